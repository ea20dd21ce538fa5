"""A user's rule keeps its name when the toolkit has a rule, or a newer key, of that name."""

import json
import re
from pathlib import Path

import pytest

from lrc_core import InputError, load_ruleset, play
from lrc_core.ruleset.keys import KEYS, RESERVED, STRUCTURE
from lrc_core.ruleset.model import rules_of
from lrc_core.ruleset.warnings import idle_plugins
from lrc_house_rules.cash import Cash

RULE = """\
import attrs
from lrc_core import hookimpl

@attrs.frozen
class {}:
    stake: int = 1

    @hookimpl
    def on_game_start(self, game):
        game.move(game.bank, game.pot, self.stake)
"""
OURS = "lrc-toolkit"


def origins(source, **changes):
    return [rule.kind.origin for rule in rules_of(load_ruleset(source, **changes))]


def own_class(name):
    cell = {"__name__": "__main__"}
    exec(RULE.format(name), cell)
    return cell[name]


def test_a_file_wins_over_a_package_and_a_package_over_the_toolkit(install, write):
    install("mint", RULE.format("Cash"), cash="Cash")
    assert origins({"rules": ["cash"]}) == ["mint"]
    assert origins({"rules": ["cash"]}, plugins=["site/mint.py"]) == ["mint.py"]
    assert origins({"rules": ["cash"]}, plugins=[own_class("Cash")]) == ["not installed"]


def test_a_bundled_ruleset_keeps_its_own_rules(install, write):
    install("mint", RULE.format("Cash"), cash="Cash")
    child = write("extends: cash\nrules: [cash: {stake: 2}]")
    assert origins("cash") == origins(child, settings={"cash.currency": "€"}) == [OURS]
    assert origins(child, settings={"rules": "[cash]"}) == ["mint"]
    (warning,) = idle_plugins(load_ruleset(child, plugins=["site/mint.py"]))
    assert "keeps its own 'cash'" in warning


def test_a_class_means_that_very_rule_also_once_the_ruleset_is_varied(write):
    mine = own_class("Cash")
    theirs = load_ruleset("last_dollar", rules=[mine(stake=2)])
    ours = load_ruleset({"rules": [Cash]}, plugins=[mine])
    assert origins(theirs, players=4) == ["not installed", OURS]
    assert origins(ours, players=4) == [OURS]


def test_a_saved_result_is_played_by_the_rules_that_it_had(write):
    mine = write(RULE.format("Cash"), "mine.py")
    for name, plugins in ("ours.json", []), ("theirs.json", [mine]):
        game = play(load_ruleset({"rules": ["cash"]}, plugins=plugins), rolls="...")
        write(json.dumps(game.to_dict()), name)
    assert origins("ours.json", plugins=[mine]) == [OURS]
    assert origins("theirs.json", plugins=[mine]) == ["mine.py"]
    with pytest.raises(InputError, match="not a bundled one"):
        load_ruleset("theirs.json")


def test_a_result_of_the_first_release_had_only_the_rules_of_that_release(write, monkeypatch):
    mine = write(RULE.format("Cash"), "mine.py")
    saved = write(json.dumps({"format": 1, "ruleset": {"rules": ["cash"]}}), "old.json")
    assert origins(saved, plugins=[mine]) == [OURS]
    monkeypatch.setattr("lrc_core.ruleset.layers.FIRST_RULES", ())
    assert origins(saved, plugins=[mine]) == ["mine.py"]
    with pytest.raises(InputError, match="not a bundled one"):
        load_ruleset(saved)


@pytest.mark.parametrize("name", sorted({*KEYS, *STRUCTURE} - RESERVED))
def test_a_rule_named_like_a_newer_key_can_still_be_set(name):
    def rules(source, **settings):
        plugin = own_class(name.title().replace("_", ""))
        return load_ruleset(source, settings=settings, plugins=[plugin]).to_dict()["rules"]

    assert rules({"rules": [name]}) == rules({}, **{name: "on"}) == [{name: {"stake": 1}}]
    assert rules({}, **{f"{name}.stake": "2"}) == [{name: {"stake": 2}}]
    assert rules({}, **{name: "{stake: 2}"}) == [{name: {"stake": 2}}]
    assert rules({"rules": [name]}, **{name: "off"}) == []


def test_a_released_result_asks_for_its_own_rules_whose_names_are_now_ours():
    with pytest.raises(InputError) as caught:
        load_ruleset(Path(__file__).parents[1] / "released" / "0.1.0" / "solve.json")
    assert re.findall(r"rule '(\w+)' that is not a bundled", str(caught.value)) == [
        "teams",
        "strategies",
    ]
