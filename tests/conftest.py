import gc
import os

import pytest

# Before numba is imported: a kernel that strays outside an array must fail, not pass by luck.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
gc.set_threshold(10_000)  # As the command does.


@pytest.fixture
def small_sample(monkeypatch):
    """For many short runs whose feel is not looked at, and would take most of their time."""
    from lrc_core.analysis.simulation import run  # Only now, in case it imports numba.

    monkeypatch.setattr(run, "MOST_SAMPLED_GAMES", 10)
