import pytest
from cli.conftest import lrc  # noqa: F401

from lrc_core.analysis.design import race, tuning


@pytest.fixture
def few_games(monkeypatch):
    """Shorter rungs, for searches whose calls are either easy or hopeless."""
    for module in (race, tuning):
        monkeypatch.setattr(module, "GAMES", (125, 250, 500, 1_000, 2_000))
