from collections import Counter

import pytest

from lrc_core import load_ruleset, play
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.model import table_of


@pytest.mark.parametrize("name", bundled_rulesets())
def test_the_narrated_moves_add_up_to_the_table_after_every_turn(name):
    ruleset = load_ruleset(name)
    start = table_of(ruleset)
    books = Counter({"pot": start.pot, **dict(enumerate(start.tokens, 1))})
    for turn in play(ruleset, seed=1).turns:
        for move in (event for event in turn.events if event.kind == "move"):
            books[move.source] -= move.count
            books[move.target] += move.count
        assert tuple(books[seat] for seat in range(1, start.players + 1)) == turn.hands
        assert books["pot"] == turn.pot
