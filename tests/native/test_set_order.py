"""A rule must not rely on the order of a set of words, which differs from process to process."""

import pytest

from lrc_core import load_ruleset
from lrc_core.analysis.checks import set_order
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.model import rulebook_of
from lrc_core.testing import assert_contracts

RULE = """
from lrc_core import hookimpl
HELD = {{"L", "C"}}
class MostCommon:
    @hookimpl
    def on_roll_resolved(self, game, player, roll):
        if max({faces}, key=roll.count) == "C":
            game.move_up_to(player, game.pot, 1)
"""


def rule_of(faces):
    exec(RULE.format(faces=faces), names := {"__name__": "made"})
    return names["MostCommon"]


def test_a_tie_that_is_broken_by_a_set_fails_the_check():
    with pytest.raises(AssertionError, match="from run to run: rule 'most_common' relies on a set"):
        assert_contracts(rule_of("set(roll)"), players=3, games=10)


def test_a_sorted_set_passes(monkeypatch):
    monkeypatch.setattr(set_order, "HASH_SEEDS", [1])
    assert_contracts(rule_of("sorted(set(roll))"), players=3, games=10)


@pytest.mark.parametrize(
    ("faces", "suspect"),
    [
        ("frozenset(roll)", True),
        ("{*roll}", True),
        ("{face for face in roll}", True),
        ("[face for face in {'L', 'R', 'C'}]", True),
        ("HELD", True),
        ("[face for face in roll if face in {'L', 'R', 'C'}]", False),
        ("roll", False),
    ],
)
def test_which_rules_are_tried_in_other_processes(faces, suspect):
    assert set_order.uses_sets(rule_of(faces)()) == suspect


def test_no_bundled_ruleset_has_to_wait_for_that():
    plugins = (rulebook_of(load_ruleset(name)).plugins for name in bundled_rulesets())
    assert [name for rules in plugins for name in rules if set_order.uses_sets(rules[name])] == []
