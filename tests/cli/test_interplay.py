"""`run` and `check` say when rules get in each other's way, and not otherwise."""

import json
from pathlib import Path

import pytest

from lrc_core import load_ruleset
from lrc_core.analysis.checks import contracts, interplay, rehearsal
from lrc_core.analysis.ready import Ready
from lrc_core.ruleset.bundled import bundled_rulesets

PLUGIN = """
from lrc_core import hookimpl

class OneDie:
    @hookimpl
    def dice_count(self, player):
        return player.tokens_up_to(1)

class TwoDice:
    @hookimpl
    def dice_count(self, player):
        return player.tokens_up_to(2)

    @hookimpl
    def on_game_start(self, game):
        game.move(game.bank, game.roller)

class Windfall:
    @hookimpl
    def on_turn_end(self, game, player):
        if game.chance(1e-12):
            game.move_all(game.pot, player)

class Hoard:
    @hookimpl
    def on_turn_start(self, game, player):
        if game.turn == 150:
            game.move_all(game.pot, player)

class Diarist:
    @hookimpl
    def on_skip(self, player):
        player.memory["skipped"] = 1

class Auditor:
    @hookimpl
    def on_roll_resolved(self, game):
        game.count("audits", game.chance(0.5))
"""


@pytest.fixture
def found(lrc, monkeypatch):
    monkeypatch.setattr(interplay, "LONG_RUN_GAMES", 20_000)
    monkeypatch.setattr(rehearsal, "MOST_TURNS", 600)
    Path("mine.py").write_text(PLUGIN)

    def run(command, rules, more=""):
        flags = " ".join(f"--rule {rule}" for rule in rules.split())
        games = "--games 5 --seed 1" if command == "run" else ""
        line = f"{command} classic --plugin mine.py {flags} {games} {more} --json"
        result = lrc(line)
        data = json.loads(result.stdout)
        data["warnings"] = [w for w in data["warnings"] if w.startswith("Rule ")]
        assert all(warning in result.stderr for warning in data["warnings"])
        return data

    return run


@pytest.mark.parametrize(
    ("rules", "more", "words"),
    [
        ("first_out_wins dot_out", "", ["'dot_out' never acted", "without 'first_out_wins'"]),
        ("three_dots candy", "--set dice=2", ["'three_dots' never acted", "these dice"]),
        ("one_die two_dice", "", ["'two_dice' is always pre-empted at dice_count: 'one_die'"]),
    ],
)
def test_a_rule_that_cannot_act_is_named_even_in_a_small_run(found, rules, more, words):
    (warning,) = found("run", rules, more)["warnings"]
    assert all(part in warning for part in words)


def test_a_rule_that_is_rare_or_only_watches_is_left_alone(found):
    assert found("run", "windfall hoard diarist auditor")["warnings"] == []


def test_check_warns_and_names_the_pairs_whose_order_matters(found, monkeypatch):
    monkeypatch.setattr(contracts, "MOST_HANDS", 600)
    monkeypatch.setattr(contracts, "NATIVE_TURNS", 1000)
    data = found("check", "one_die candy auditor two_dice", "--players 3")
    assert data["order_matters"] == [["one_die", "two_dice"]]
    assert "'two_dice' is always pre-empted" in data["warnings"][0]


@pytest.mark.parametrize("name", bundled_rulesets())
def test_no_bundled_ruleset_raises_an_alarm(name):
    assert interplay.idle_rules(Ready(load_ruleset(name))) == []
