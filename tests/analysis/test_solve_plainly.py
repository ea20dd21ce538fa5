"""The solver against every path played on the hooks, for rules that use the whole of the game."""

import functools
import sys
import zlib
from collections import defaultdict

import attrs
import pytest
from plain import Plain
from strategies import Mischief

from lrc_core import hookimpl, solve
from lrc_core.engine import cells as at
from lrc_core.engine.game import Game


def assert_solved_plainly(ruleset):
    result, means = solve(ruleset), Plain(ruleset).means()
    found = {name: getattr(result, name).value for name in ("turns", "rolls", "no_winner")}
    for place, seat in enumerate(result.seats):
        found |= {("win", place): seat.win.value, ("net", place): seat.net.value}
    assert found == pytest.approx({name: means[name] for name in found}, abs=1e-9)
    rules = {rule.name: rule for rule in result.rules}
    for (block, place), mean in ((k, m) for k, m in means.items() if k not in found and m):
        if block == at.DEALS:
            assert result.deals.value == pytest.approx(mean, abs=1e-9)
        elif block == at.EXTRA_THROWS:
            assert result.throws.value == pytest.approx(means["rolls"] + mean, abs=1e-9)
        elif block.use == "fired":
            assert rules[block.rule].fired.value == pytest.approx(mean, abs=1e-9)
        elif block.use == "counter":
            assert rules[block.rule].counters[block.name].value == pytest.approx(mean, abs=1e-9)
        elif block.use == "seat counter":
            by_seat = rules[block.rule].seat_counters[block.name]
            assert by_seat[place].value == pytest.approx(mean, abs=1e-9)
    return result


@pytest.mark.parametrize("seed", range(6))
def test_mischief(seed, monkeypatch):
    """Its own chances would give a turn millions of paths, so they are read off the table."""

    def number(game, salt):
        line = sys._getframe(2).f_lineno
        table = (seed, salt, line, game.roller.seat, int(game.roller.tokens), int(game.pot.tokens))
        return zlib.crc32(repr(table).encode()) % 1000

    def choice(game, options, weights=None):
        spread = [o for o, w in zip(options, weights or [1] * 99, strict=False) for _ in range(w)]
        picked = spread[number(game, len(spread)) % len(spread)]
        return 2 if options == [None, 0, 2, 11] and picked == 11 else picked  # Too many dice.

    roll = Game.roll
    monkeypatch.setattr(Game, "chance", lambda game, chance: number(game, 0) < 1500 * chance)
    monkeypatch.setattr(Game, "choice", choice)
    monkeypatch.setattr(Game, "roll", lambda game, dice, *faces: roll(game, 1, *faces))
    table = {"players": 3, "tokens": [2, 1, 2], "dice": 1, "faces": ["C", "dot"]}
    assert_solved_plainly(table | {"max_turns": 3, "rules": [Mischief]})


class Tips:
    """Treats seats alike, so the table rotates. It reads what earlier turns have added up."""

    @hookimpl
    def on_roll(self, game, player, roll):
        if "C" in roll and player.net > -2 and game.rolls % 2:
            game.move(game.bank, player.left)
            game.count("tips", game.turn, player=player.right)


@pytest.mark.parametrize("direction", ["clockwise", "counterclockwise"])
def test_counters_by_seat_and_nets_rotate_with_the_table(direction):
    table = {"players": 4, "tokens": [2, 1, 1, 1], "dice": 1, "first": 2, "direction": direction}
    result = assert_solved_plainly(table | {"max_turns": 5, "rules": [Tips]})
    assert len({tips.value for tips in result.rules[0].seat_counters["tips"]}) > 2


@attrs.frozen
class Hoard:
    """Each loop ends in every real game, but not if what the solver's states leave out is 0."""

    reads: str

    @hookimpl
    def on_game_start(self, game):
        game.move(game.bank, game.discard)
        for player in game.seated:
            game.move(game.bank, player)

    @hookimpl
    def on_skip(self, game, player):
        if self.reads == "nothing":
            while not player.has_tokens:
                game.move_up_to(game.discard, player, 1)
            game.move(player, game.discard)
            return
        number = game.discard.tokens if self.reads == "discard" else -player.net - 1
        while number != 1:
            number //= 2
            game.count("halvings")


@pytest.mark.parametrize("reads", ["discard", "net", "nothing"])
def test_rules_see_only_what_a_real_game_could_hold(reads):
    table = {"players": 3, "tokens": 1, "faces": ["L", "C"], "max_turns": 5}
    assert_solved_plainly(table | {"rules": [Hoard(reads)]})


def most_for(plain, seat, figure):
    """What the only best seat can expect, by backward induction over every path on the hooks."""

    def of_paths(paths, step):
        first, after = paths[0]
        if step == len(first.taken):
            return first.chance * of_position(after)
        ways = defaultdict(list)
        for path, after in paths:
            ways[path.taken[step]].append((path, after))
        chosen = any(len(before) == step for before, _, _ in first.choices)
        return (max if chosen else sum)(of_paths(way, step + 1) for way in ways.values())

    @functools.cache
    def of_position(cells):
        if plain.playing(cells):
            return of_paths(plain.turn(cells), 0)
        plain.endings = lambda _: {cells: 1.0}
        return plain.means()[figure, seat]

    return of_position(plain.opening)


ROB = {"when": "face W", "do": 'move 1 from pick("rob", others, richest(choices)) to player'}
CROSSED = {"players": 4, "tokens": 1, "dice": 1, "faces": ["C", "W"], "define": {"rob": ROB}}
SERIES = {"series": {"games": 2}}


@pytest.mark.parametrize(
    ("rules", "seat", "figure"), [(["teams", SERIES], 1, "win"), ([SERIES, "teams"], 1, "net")]
)
def test_a_best_seat_asked_by_a_defined_rule_in_a_series_with_teams(rules, seat, figure):
    strategies = ["usual", "usual", "random", "usual"]
    ruleset = CROSSED | {"rules": rules, "max_turns": 6, "strategies": strategies.copy()}
    usual = getattr(assert_solved_plainly(ruleset).seats[seat], figure).value
    strategies[seat] = "best" if figure == "win" else "best_net"
    ruleset |= {"strategies": strategies}
    best = getattr(solve(ruleset).seats[seat], figure).value
    assert best == pytest.approx(most_for(Plain(ruleset), seat, figure), abs=1e-9)
    assert best > usual + 1e-6
