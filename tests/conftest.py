import gc
import os
import random

import pytest
from hypothesis.internal.conjecture import providers

# Before numba is imported: a kernel that strays outside an array must fail, not pass by luck.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
gc.set_threshold(10_000)  # As the command does.
_learnt_from_few = {}


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """A run that is given no seed picks the same ones whenever its test is run.

    Hypothesis would also draw on the constants of whichever modules earlier tests had imported.
    """
    monkeypatch.setattr("lrc_core.analysis.options.urandom", random.Random(1).randbytes)
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)


@pytest.fixture
def small_sample(monkeypatch):
    """For many short runs whose feel is not looked at, and would take most of their time."""
    from lrc_core.analysis.simulation import run  # Only now, in case it imports numba.

    monkeypatch.setattr(run, "MOST_SAMPLED_GAMES", 10)


@pytest.fixture
def few_probes(monkeypatch):
    """Tips are learnt from a twentieth of the games, which is enough to find plain ones."""
    from lrc_core.analysis.good import learning, survey

    monkeypatch.setattr(survey, "BATCH", survey.BATCH // 20)
    monkeypatch.setattr(learning, "_kept", _learnt_from_few)


@pytest.fixture
def few_games(monkeypatch):
    """Shorter rungs, for searches whose calls are either easy or hopeless."""
    from lrc_core.analysis.design import race, tuning

    for module in (race, tuning):
        monkeypatch.setattr(module, "GAMES", (125, 250, 500, 1_000, 2_000))
