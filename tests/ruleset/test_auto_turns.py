"""`max_turns: auto`, when a rule deals more than one game."""

import pytest

from lrc_core import hookimpl, load_ruleset
from lrc_core.ruleset.model import table_of


@pytest.mark.parametrize(
    ("games", "max_turns", "limit"), [(7, "auto", 7 * 34_000), (10**9, "auto", 10**12), (7, 50, 50)]
)
def test_an_automatic_limit_on_turns_allows_for_a_series(games, max_turns, limit):
    class Evening:
        @hookimpl
        def on_setup(self, setup):
            setup.expect_games(games)

    ruleset = load_ruleset({"rules": [Evening], "max_turns": max_turns})
    assert (
        table_of(ruleset).max_turns == table_of(load_ruleset(ruleset, players=6)).max_turns == limit
    )
