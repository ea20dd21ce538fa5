"""What to change, in plain words."""

import pytest

from lrc_core import load_ruleset
from lrc_core.analysis.variants.changes import changes, changes_by_table


@pytest.mark.parametrize(
    ("before", "settings", "said"),
    [
        ("classic", {"name": "other"}, []),
        (
            "classic",
            {"players": 4, "dice": 1},
            ["Seat 4 players, not 6.", "Roll at most 1 die, not 3."],
        ),
        ("classic", {"tokens.2": 5}, ["Deal 3, 5, 3, 3, 3, 3 tokens, in seat order, not 3."]),
        ("classic", {"first": "random"}, ["Pick who starts at random."]),
        ("cash", {"cash": "off"}, ["Drop the rule cash."]),
        ("robin_hood", {"robin_hood.gap": 4}, ["Set robin_hood.gap to 4, not 2."]),
        (
            "classic",
            {"round_limit.rounds": 9},
            [
                "Add the rule round_limit: If nobody has won by the end of round 9, "
                "the most tokens wins."
            ],
        ),
    ],
)
def test_each_change_is_a_sentence(before, settings, said):
    assert changes(load_ruleset(before), load_ruleset(before, settings=settings)) == said


def test_a_rewritten_definition_is_read_back():
    before, after = (
        load_ruleset({"define": {"mine": {"when": "skip", "do": action}}})
        for action in ("reverse", "go again")
    )
    (said,) = changes(before, after)
    assert said.startswith("Change the rule mine: When a turn is skipped")


def test_numbers_are_told_table_by_table():
    numbers = {3: (9, 3, 4), 4: (5, 3, 4), 5: (5, 4, 4), 7: (5, 4, 6)}
    keys = "tokens", "dice", "round_limit.rounds"
    tables = {
        players: (
            load_ruleset("classic", players=players),
            load_ruleset("classic", players=players, settings=dict(zip(keys, each, strict=True))),
        )
        for players, each in numbers.items()
    }
    tokens, dice, _, rounds = changes_by_table(tables)
    assert tokens == "Deal 9 tokens each for 3 players, 5 for 4 to 5, and 5 for 7."
    assert dice == "Roll at most 4 dice for 5 players, and 4 for 7."
    assert rounds == "Set round_limit.rounds to 4 for 3 to 5 players, and 6 for 7."
