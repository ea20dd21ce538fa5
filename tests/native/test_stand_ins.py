"""Rules that calculate with what they read play the same with stand-ins as with real numbers."""

import json
import random
import re
import subprocess
import sys
import textwrap

import natural
import pytest
from native.test_engines_agree import assert_agree
from references import findings, pairs, reference

from lrc_core import RuleError, hookimpl, load_ruleset, simulate, solve
from lrc_core.analysis.checks.contracts import check_contracts
from lrc_core.analysis.ready import Ready

TABLE = {"players": 3, "tokens": 3}
LEAVES = [
    "a",
    "b",
    "pot",
    "m",
    "2",
    "3",
    "-1",
    "-7",
    "0.1",
    "2.5",
    "Fraction(2, 3)",
    "10**7",
    "True",
]
FORMS = [
    *(f"({{}} {op} {{}})" for op in ("+", "-", "*", "+", "-", "*")),
    *(f"({{}} {op} ({{}} or -3))" for op in ("/", "//", "%")),
    *(f"({{}} {op} {{}})" for op in ("<", "<=", ">", ">=", "==", "!=")),
    *(f"{name}({{}})" for name in ("-", "abs", "math.floor", "math.ceil", "int", "round", "float")),
    "min({}, {})",
    "max({}, {})",
    "sum([{}, {}, {}])",
    "({} if {} else {})",
]


def rule_of(body):
    source = f"""
import math, json, statistics, numpy
from fractions import Fraction
from lrc_core import hookimpl

class Made:
    @hookimpl
    def on_turn_end(self, game, player):
        a, b, pot, m = player.tokens, player.left.tokens, game.pot.tokens, game.memory["m"]
{textwrap.indent(body, " " * 8)}
"""
    exec(source, namespace := {"__name__": "made"})
    return namespace["Made"]


def expression(rng, depth):
    if not depth or rng.random() < 0.1:
        return rng.choice(LEAVES[:4] if rng.random() < 0.6 else LEAVES)
    return rng.choice(FORMS).format(*(expression(rng, depth - 1) for _ in range(3)))


def generated(seed):
    rng = random.Random(seed)
    test, count, memory, moved = (expression(rng, 3) for _ in range(4))
    return rule_of(
        f'game.count("n", math.floor({count}) % 1009)\n'
        f'game.memory["m"] = math.floor({memory}) % 3 - 1\n'
        f"if {test}:\n"
        f"    game.move_up_to(player, game.pot, math.floor({moved}) % 2)"
    )


def by_value(rule):
    """The same rule, recorded as it would be with no stand-ins."""

    class Plain:
        @hookimpl
        def on_turn_end(self, game, player):
            assert type(player.tokens) is int
            rule.on_turn_end(self, game, player)

    return Plain


def figures(result):
    counted = result.rules[0].counters.values()
    return [one.value for one in (result.turns, *(seat.net for seat in result.seats), *counted)]


@pytest.mark.parametrize("first", range(0, 40, 10))
def test_generated_arithmetic_plays_alike_on_both_engines(first):
    kept = 0
    for seed in range(first, first + 10):
        native, *_ = assert_agree(
            {**TABLE, "tokens": 5, "rules": [generated(seed)], "max_turns": 40}, 6, seed
        )
        kept += not native._learner.by_value
    assert kept >= 4  # The rest add floats with sum, or overflow.


@pytest.mark.parametrize("seed", range(100, 105))
def test_generated_arithmetic_is_solved_as_by_value(seed):
    table, rule = {**TABLE, "tokens": [2, 1, 1]}, generated(seed)
    found, plain = (solve({**table, "rules": [r]}) for r in (rule, by_value(rule)))
    assert figures(found) == pytest.approx(figures(plain), rel=1e-9, abs=1e-9)


# Each agrees with a careless stand-in while the pot is small, and not later.
LEANING_ON_INTS = [
    "type(pot) is int and pot > 5",
    "isinstance(pot, int) and pot > 5",
    "pot.__class__ == int and pot > 5",
    "pot > 4 and a is b",
    "[0, 0, 0, 0, 0, 0, 1, 0, 1, 1][pot]",
    "len(range(pot)) > 5",
    "{6: 1, 7: 1}.get(pot)",
    "pot in {6, 8} or pot in range(7, 9)",
    "f'{pot:02}' > '05'",
    "'%d' % pot == '6' or str(pot) == '7'",
    "len('x' * pot) > 5",
    "pot.bit_length() > 2 and pot & 2",
    "2**pot > 40 and Fraction(1, 2) ** pot < Fraction(1, 40)",
    "Fraction(pot, 3) > 1.9",
    "divmod(pot, 3)[0] == 2",
    "numpy.array([a, b, pot]).std() > 2",
    "statistics.mean([a, b, pot]) > 2.5",
    "json.dumps(pot) == '6'",
    "sum([0.1] * 10 + [pot]) >= 7",
    "pot ** 20 * pot * 10**15 * pot > 10**33",
    "pot * 10**7 * pot * 10**7 * pot > 2 * 10**16",
    "game.chance(pot / 10)",
    "game.choice([False, True], [a + 1, pot])",
]


@pytest.mark.parametrize("condition", LEANING_ON_INTS)
def test_rules_that_lean_on_real_ints(condition):
    rule = rule_of(
        f'if {condition}:\n    game.count("n")\n    game.move_up_to(player, game.pot, 1)'
    )
    native, _, trace = assert_agree({**TABLE, "rules": [rule]}, games=25)
    assert trace[:, next(c for b, c in native.layout.blocks.items() if b.use == "counter")].any()


def test_a_number_caught_in_try():
    rule = rule_of("try:\n    n = 6 // (pot - 6)\nexcept ZeroDivisionError:\n    game.count('n')")
    assert assert_agree({**TABLE, "rules": [rule]}, games=25)[0]._learner.by_value


def test_a_number_kept_for_the_next_hook_is_a_real_one():
    seen = []

    class Keeper:
        @hookimpl
        def on_turn_end(self, player):
            seen.append(player.tokens)

    result = simulate({**TABLE, "rules": [Keeper]}, games=20, seed=1, engine="native")
    assert result.engine == "hooks"
    assert {type(number) for number in seen} == {int}


@pytest.mark.parametrize("store", [[0], {0: 0}])
def test_a_number_stored_over_an_equal_one_is_a_real_one(store):
    class Keeper:
        @hookimpl
        def on_turn_start(self, game):
            store[0] = game.discard.tokens

        @hookimpl
        def on_turn_end(self, game, player):
            if player.tokens:
                game.count("eaten", game.discard.tokens - store[0])
            store[0] = 0

    native, *_ = assert_agree({**TABLE, "rules": [Keeper]}, games=2)
    assert "outlasts the hook" in native._learner.by_value["keeper"].construct


def test_a_long_range_is_not_searched_member_by_member():
    rule = rule_of("if pot in range(1, 10**12, 2):\n    game.count('n')")
    native, *_ = assert_agree({**TABLE, "rules": [rule]}, games=2)
    assert "range" in native._learner.by_value["made"].construct


def test_a_float_that_is_built_on_itself_asks_for_each_number_once():
    rule = rule_of(
        "x = pot / 10\nfor _ in range(50):\n    x += (1 - x) * 0.01\ngame.count('n', round(9 * x))"
    )
    native, *_ = assert_agree({**TABLE, "rules": [rule], "max_turns": 8}, games=1)
    assert not native._learner.by_value


def test_a_recording_does_not_depend_on_who_asked_for_it():
    class Sharing:
        @hookimpl
        def edit_winners(self, game, winners):
            game.move_up_to(game.pot, game.discard, 1)
            return winners

    native, *_ = assert_agree({**TABLE, "rules": [Sharing]}, games=1)
    assert not any(step.line for step in native._learner.tree.steps)


@pytest.mark.parametrize(
    "line",
    [
        "game.count('n', pot // game.memory['two'])",
        "game.count('n', math.floor(pot / Fraction(game.memory['two'])))",
        "game.count('n', [pot][game.memory['two'] - 2])",
        "game.move(game.discard, game.discard, 2)",
        "while pot > 0: pot -= game.memory['two']",
        "while type(pot) is int and pot > 0: pot -= game.memory['two']",
        "game.count('n', pot // game.players[0].memory['first'])",
    ],
)
def test_the_solver_is_not_tripped_by_a_position_that_no_game_reaches(line):
    class Prepared(rule_of(f"if pot:\n    {line}")):
        @hookimpl
        def on_game_start(self, game):
            game.memory["two"], game.roller.memory["first"] = 2, 1
            game.move(game.bank, game.discard, 2)

    table = {**TABLE, "tokens": 1}
    found = solve({**table, "rules": [Prepared]})
    assert found.turns.value == pytest.approx(solve(table).turns.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("n = 6 // (pot - 7)", "ZeroDivisionError"),
        ("n = 6 / (pot - 7)", "ZeroDivisionError"),
        ("n = Fraction(1, 2) / (7 - pot)", "ZeroDivisionError"),
        ("game.move(game.bank, game.discard, 6 - pot)", "cannot be negative"),
        ("game.move(game.pot, game.pot, pot + pot // 7)", "overdrawn"),
        ("game.memory['m'] = pot * 15 * 10**13", "may not pass"),
    ],
)
def test_a_fault_at_a_late_value_is_found_in_the_same_game(line, cause):
    ruleset, games = load_ruleset({**TABLE, "rules": [rule_of(line)]}), []
    for engine in ("native", "hooks"):
        with pytest.raises(RuleError, match=cause) as caught:
            simulate(ruleset, games=200, seed=3, engine=engine)
        games.append(caught.value.game)
    assert games[0] == games[1]


@pytest.mark.parametrize("name", [name for name in natural.RULESETS if name != "wealth_tax"])
def test_natural_rules_match_the_reference(name):
    row = next(row for row in reference("variants") if row["name"] == name)
    table = {key: row["ruleset"][key] for key in ("players", "tokens") if key in row["ruleset"]}
    for figure, found, expected in pairs(solve({**natural.RULESETS[name], **table}), row):
        assert found.value == pytest.approx(expected, abs=1e-7), figure


@pytest.mark.parametrize("name", natural.RULESETS)
def test_natural_rules_get_stand_ins_and_play_alike(name):
    native, *_ = assert_agree({**natural.RULESETS[name], "players": 5, "max_turns": 80}, games=6)
    assert not native._learner.by_value


def test_comparing_with_the_average_takes_no_more_recordings_at_a_bigger_table():
    rules = natural.RULESETS["wealth_tax"]
    assert assert_agree({**rules, "players": 16}, games=3)[1] < 60


def test_a_memory_that_is_only_added_to_is_no_part_of_a_state():
    tallying = rule_of('game.memory["m"] = m + pot\ngame.memory["other"] += m')
    assert solve({**TABLE, "rules": [tallying]}).states == solve(TABLE).states


def test_a_memory_that_feeds_a_count_by_way_of_another_is_part_of_it():
    rule = rule_of(
        'game.count("n", game.memory["late"])\ngame.memory["late"] = m\ngame.memory["m"] = a'
    )
    found, plain = (solve({**TABLE, "tokens": 2, "rules": [r]}) for r in (rule, by_value(rule)))
    assert figures(found) == pytest.approx(figures(plain), rel=1e-9)


def test_a_callback_that_changes_its_surroundings_is_slower_but_right():
    rule = rule_of(
        "rich = []\n"
        'game.group("holders").each(lambda p: rich.append(p) if p.tokens > 3 else None)\n'
        'game.count("n", len(rich))\n'
        "for p in rich[1:]:\n    game.move(p, game.pot)"
    )
    native, *_ = assert_agree({"players": 5, "rules": [rule]}, games=10)
    assert "callback" in native._learner.by_value["made"].construct


def test_a_loop_over_a_group_takes_few_recordings_at_a_big_table():
    rule = rule_of(
        'above = game.group("seated").where(lambda p: p.tokens > a + 1)\n'
        "above.each(lambda p: game.move(p, p.left))"
    )
    native, learnt, _ = assert_agree({"players": 20, "rules": [rule], "max_turns": 300}, games=3)
    assert learnt < 120
    assert not native._learner.by_value


@pytest.mark.parametrize("games", [3, 60])
def test_a_run_that_saves_on_learning_finds_the_same(games, monkeypatch):
    monkeypatch.setattr("lrc_core.native.learning.thrift.FREE_RECORDINGS", 2)
    ruleset = load_ruleset({**natural.RULESETS["last_two"], "players": 7})
    auto, hooks = (simulate(ruleset, games=games, seed=2, engine=e) for e in ("auto", "hooks"))
    assert auto.engine == "native"
    assert findings(auto) == findings(hooks)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (
            "held = [p for p in game.seated if p.tokens > 2]",
            "compares players' tokens .* game.group",
        ),
        ("held = [str(p.tokens) for p in game.seated]", "needs the exact value .* formatting"),
        ("held = statistics.mean(p.tokens for p in game.seated)", "because it uses `statistics"),
    ],
)
def test_check_points_to_the_line_that_is_slow(line, advice, tmp_path, monkeypatch):
    monkeypatch.setattr("lrc_core.analysis.checks.contracts.MOST_RECORDINGS", 100)
    (plugin := tmp_path / "slow.py").write_text(
        "import statistics\nfrom lrc_core import hookimpl\nclass Slow:\n    @hookimpl\n"
        f"    def on_turn_end(self, game):\n        {line}\n"
    )
    ruleset = load_ruleset({"players": 14}, rules=["slow"], plugins=[plugin])
    speed = check_contracts(Ready(load_ruleset(ruleset)), games=1).speed
    assert f"({plugin}, line 6)" in speed
    assert re.search(advice, speed), speed


@pytest.mark.parametrize(("table", "engine"), [("6", "hooks"), ("200", "native")])
def test_a_command_loads_the_kernel_only_for_a_run_that_needs_it(table, engine):
    words = f"-m lrc_core run classic --players {table} --games 20 --seed 1 --json".split()
    printed = json.loads(subprocess.check_output([sys.executable, *words]))
    expected = simulate({"players": int(table)}, games=20, seed=1, engine="native")
    assert (printed["engine"], printed["turns"]["value"]) == (engine, expected.turns.value)
