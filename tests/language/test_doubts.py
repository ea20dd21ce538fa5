"""What loads, but is seldom meant, gets a warning at its line."""

import pytest

from lrc_core import hookimpl, load_ruleset, simulate, solve
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.warnings import ambiguities

HEAD_START = {"when": "game_start", "do": "move 1 from bank to seat(3)"}
RICHEST_STARTS = {"when": "game_start", "do": "richest(seated) goes next"}


@pytest.fixture
def warnings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def warnings(lines, above=""):
        body = "".join(f"    {line}\n" for line in lines.split("; "))
        (tmp_path / "my.yaml").write_text(f"define:\n  mine:\n{body}{above}", "utf-8")
        return ambiguities(load_ruleset("my.yaml"))

    return warnings


@pytest.mark.parametrize(
    ("do", "cause"),
    [
        ("add 1 to center", "'center' is a memory that is set and never read"),
        ("add 1 to centre", "Did you mean 'pot'?"),
        ("add 1 to player.chips", "Did you mean 'tokens'?"),
        ("set player.token to player.token + 1", "Did you mean 'tokens'?"),
        ("[set strikes to 1, count strikes n, add 1 to strike]", "Did you mean 'strikes'?"),
        ("[set n to 1, count n n, add 1 to player.n]", "reads the game's 'n'"),
        (
            "move 50% from pot to player",
            "rounded down to 0. For a share, say of what, as in: pot / 2",
        ),
        ("move 30% from player.left to pot", "player.left.tokens * 0.3"),
        ("move 1/4 from pot to player", "pot / 4"),
        ("move 1.5 from pot to player", "rounded down to 1"),
        ("change 0.5 L to R", "rounded down to 0"),
        ("|;   count pot;   reverse", "counts a figure named 'reverse'"),
        ("count pot;   reroll", "named 'reroll'"),
        ("move min(pot, 1.000) from pot to player", "1.000 is read as 1. If you mean 1000"),
        ("move max(1,000) from pot to player", "parts two numbers"),
        ("count random(3..1) n", "holds only 3"),
    ],
)
def test_a_doubtful_action(warnings, do, cause):
    (warning,) = warnings(f"when: roll; do: {do}")
    assert warning.startswith("my.yaml, line 4: mine: ")
    assert cause in warning


@pytest.mark.parametrize(
    "lines",
    [
        "when: roll; do: move pot * 50% from pot to player",
        "options: {share: 3}; when: roll; do: move share / 2 from pot to player",
        'when: roll; do: count pot "reverse"',
        "when: roll; do: count roll.C reroll",
        "when: roll; if: chance(0.125); do: reverse",
        "when: roll; do: [add 1 to player.n, 'count most(seated, n) n']",
        'when: roll; each: others; if: agrees("go"); do: reverse',
        'when: roll; each: others; do: move player.choose("q", 0..1) from pot to each',
    ],
)
def test_what_is_meant_gets_none(warnings, lines):
    assert warnings(lines) == []


def test_no_bundled_ruleset_gets_one():
    assert [found for name in bundled_rulesets() for found in ambiguities(load_ruleset(name))] == []


def test_a_memory_may_be_there_for_a_strategy(warnings):
    rule = 'when: roll; if: agrees("go"); do: add 1 to player.goes'
    assert warnings(rule, "  wary: {answers: go, with: player.goes < 2}") == []


def test_a_bare_question_under_each(warnings):
    (warning,) = warnings('when: roll; each: others; do:;   - if: agrees("go");     do: reverse')
    assert "line 6" in warning
    assert "each.agrees" in warning


def test_points_that_are_not_kept(warnings):
    rule = "when: game_end; do: [add 1 to player.points, count player.points points]"
    assert warnings(rule) == warnings(f"keep: [points]; {rule}", "rules: [series]") == []
    assert "add keep: [points]" in warnings(rule, "rules: [series]")[0]


def test_an_evening_that_never_comes():
    ruleset = load_ruleset({"define": {"mine": {"when": "evening_end", "do": "leaders win"}}})
    assert "never comes with no series" in ambiguities(ruleset)[0]
    assert simulate(ruleset, games=2, engine="hooks").rules[0].fired.value == 0


def test_naming_the_starter_before_an_earlier_rule_has_acted():
    table, rules = {"players": 3, "tokens": 1}, {"a": HEAD_START, "b": RICHEST_STARTS}
    apart = solve(table | {"define": rules})
    (warning,) = apart.warnings
    assert warning.startswith("b: 'goes next' runs before the game_start of the earlier rule a.")
    assert "parts of one rule" in warning
    together = solve(table | {"define": {"both": {"parts": list(rules.values())}}})
    wins = [[round(100 * seat.win.value, 2) for seat in r.seats] for r in (apart, together)]
    assert wins == [[33.88, 28.68, 37.43], [30.15, 35.21, 34.64]]
    assert not together.warnings
    assert ambiguities(load_ruleset(table | {"define": rules, "rules": ["b", "a"]})) == []


def test_the_earlier_rule_may_be_in_python():
    class Gift:
        @hookimpl
        def on_game_start(self, game):
            game.move(game.bank, game.roller)

    (warning,) = ambiguities(load_ruleset({"define": {"b": RICHEST_STARTS}}, rules=[Gift]))
    assert "earlier rule gift" in warning


def test_naming_a_starter_whom_a_series_overrules():
    table = {"define": {"mine": {"when": "game_start", "do": "seat(2) goes next"}}}
    (warning,) = ambiguities(load_ruleset(table | {"rules": ["series"]}))
    assert "is ignored whenever the earlier rule series names a starter" in warning
    assert ambiguities(load_ruleset(table | {"rules": ["mine", "series"]})) == []
