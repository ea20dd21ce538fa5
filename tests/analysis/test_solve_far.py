"""Games that end late, last long, or hold their largest numbers in their rarest turns."""

import itertools

import attrs
import numpy as np
import pytest
from puzzles import Pig, chase

from lrc_core import LimitError, RuleError, hookimpl, load_ruleset, play, solve
from lrc_core.analysis.exact import flow, limits, probe, shortcut, solver, values
from lrc_core.ruleset.model import table_of

NO_DICE = {"players": 3, "faces": ["dot"]}


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(probe, "MOST_TURNS", 5000)


@pytest.mark.parametrize("strategies", ["usual", "best"])
def test_a_long_clock_runs_out(strategies):
    asks = {"when": "game_start", "if": 'agrees("reverse")', "do": "reverse"}
    keys = {"rules": [{"round_limit": {"rounds": 400}}], "define": {"asks": asks}}
    result = solve(NO_DICE | keys | {"strategies": strategies})
    assert [seat.win.value for seat in result.seats] == pytest.approx([1 / 3] * 3)
    assert (result.turns.value, result.unfinished.value, result.warnings) == (1200, 0, ())


@attrs.frozen
class Tally:
    """Ends at so many heads, except in games that are `jinxed`."""

    heads: int
    jinxed: float = 0.0

    @hookimpl
    def on_game_start(self, game):
        game.memory["jinxed"] = game.chance(self.jinxed)

    @hookimpl
    def on_turn_end(self, game, player):
        if not game.memory["jinxed"] and game.chance(0.5):
            game.memory["heads"] += 1
            if game.memory["heads"] == self.heads:
                game.end(player)


def test_so_does_a_count_that_may_stand_still():
    result = solve(NO_DICE | {"rules": [Tally(600)]})
    assert (result.turns.value, result.unfinished.value) == (pytest.approx(1200), 0)


def test_games_that_end_late_are_followed_though_others_never_end(monkeypatch):
    monkeypatch.setattr(solver, "STEPPING_BUDGET", 30_000)
    result = solve(NO_DICE | {"rules": [Tally(100, jinxed=0.25)]})
    assert result.unfinished.value == pytest.approx(0.25)


@attrs.frozen
class Doubling:
    """Every so many turns the stake doubles, or the game ends."""

    chance: float
    every: int = 8

    @hookimpl
    def on_turn_start(self, game, player):
        if game.turn % self.every == 0:
            if game.chance(self.chance):
                game.memory["doubles"] += 1
            else:
                game.count("stake", 2 ** game.memory["doubles"])
                game.end(player)


@pytest.mark.parametrize("chance", [0.45, 0.499])
def test_a_mean_that_rests_on_numbers_too_large_to_hold_is_refused(chance):
    with pytest.raises(LimitError, match=r"passes 1,000,000,000,000,000 .* too rare") as refusal:
        solve(NO_DICE | {"rules": [Doubling(chance)]})
    assert "failed" not in str(refusal.value)


@pytest.mark.parametrize(
    ("chance", "every", "max_turns"), [(0.4, 8, "auto"), (0.01, 1, "auto"), (0.45, 8, 320)]
)
def test_one_that_does_not_is_within_its_interval(chance, every, max_turns):
    result = solve(NO_DICE | {"rules": [Doubling(chance, every)], "max_turns": max_turns})
    doubles = range(40 if max_turns == 320 else 500)
    truth = sum((1 - chance) * (2 * chance) ** n for n in doubles)
    stake = result.rules[0].counters["stake"]
    assert stake.low <= truth <= stake.high
    assert stake.value == pytest.approx(truth, abs=1e-4)


def test_a_rule_is_still_blamed_for_a_number_that_real_games_reach():
    with pytest.raises(RuleError, match=r"game \d+ of seed 0.* may not pass"):
        solve(NO_DICE | {"rules": [Doubling(0.95, 1)]})


def test_a_rare_jackpot_counts_in_full():
    class Jackpot:
        @hookimpl
        def on_turn_end(self, game, player):
            if not game.chance(0.1):
                game.end(player)
            elif game.chance(0.1):
                game.memory["steps"] += 1
                if game.memory["steps"] == 7:
                    game.count("jackpot", 10**14)
                    game.end(player)

    found = solve(NO_DICE | {"rules": [Jackpot]}).rules[0].counters["jackpot"]
    assert found.value == pytest.approx(10**14 / 91**7, rel=1e-6)


class PigLoop:
    """Pig to 100, with a whole turn in one hook."""

    @hookimpl
    def on_turn_start(self, game, player):
        total = 0
        while (pips := game.choice(range(1, 7))) != 1:
            total += pips
            if player.memory["score"] + total >= 100:
                game.end(player)
                return
            if game.ask(player, "hold", [False, True], usual=total >= 20):
                player.memory["score"] += total
                return


@pytest.mark.parametrize(("max_memory", "why"), [(None, "very long"), (10**8, "100.0 MB")])
def test_a_whole_turn_of_pig_in_one_hook_is_refused_with_the_remedy(max_memory, why, monkeypatch):
    monkeypatch.setattr(limits, "MANY_LONG_TURNS", 10)
    monkeypatch.setattr(limits.Limits, "check_breadth", lambda *_: pytest.fail("it went on"))
    remedy = rf"{why}.*'pig_loop'.* each throw a turn of its own.* go again"
    with pytest.raises(LimitError, match=remedy):
        solve(NO_DICE | {"rules": [PigLoop], "dice": 1}, max_memory=max_memory)


def test_with_a_throw_a_turn_two_best_players_of_pig_are_solved():
    goal = 12
    states = [s for s in itertools.product(range(goal), repeat=3) if s[0] + s[2] < goal]
    wins = dict.fromkeys(states, 0.0)  # By score, other score and total, before a throw.
    for _ in range(60):
        for mine, theirs, total in reversed(states):
            after = [
                max(wins[mine, theirs, now], 1 - wins[theirs, mine + now, 0])
                if mine + now < goal
                else 1
                for now in range(total + 2, total + 7)
            ]
            wins[mine, theirs, total] = (sum(after) + 1 - wins[theirs, mine, 0]) / 6
    result = solve({"players": 2, "min_players": 2, "rules": [Pig(goal)], "strategies": "best"})
    assert result.seats[0].win.value == pytest.approx(wins[0, 0, 0], abs=1e-9)


def plain_chase(players):
    """The mean and spread of the turns, and each seat's wins, by solving the whole matrix."""
    pairs = list(itertools.combinations(range(players), 2))
    moves, ends = np.zeros((len(pairs), len(pairs))), np.zeros((len(pairs), players))
    for row, (one, other) in enumerate(pairs):
        for steps in itertools.product((-1, 0, 0, 0, 0, 1), repeat=2):
            low, high = sorted(((one + steps[0]) % players, (other + steps[1]) % players))
            if low == high:
                ends[row, low] += 1 / 36
            else:
                moves[row, pairs.index((low, high))] += 1 / 36
    visits, start = np.linalg.inv(np.eye(len(pairs)) - moves), pairs.index((0, players // 2))
    turns = visits.sum(axis=1)
    square = (2 * visits @ turns - turns)[start]
    return turns[start], np.sqrt(square - turns[start] ** 2), visits[start] @ ends


@pytest.fixture
def hurried(monkeypatch):
    """A small chase then goes the way of a large one."""
    monkeypatch.setattr(flow, "SLOW", 3)
    monkeypatch.setattr(values.Values, "hopeless", lambda _, block, sweeps, left: sweeps % 30 == 0)
    monkeypatch.setattr(solver, "STEPPING_BUDGET", 1000)


@pytest.mark.parametrize("close_enough", [shortcut.CLOSE_ENOUGH, -1])
def test_long_games_by_the_shortcut_or_by_sweeps_if_it_fails(close_enough, hurried, monkeypatch):
    monkeypatch.setattr(shortcut, "CLOSE_ENOUGH", close_enough)
    mean, sd, wins = plain_chase(24)
    result = solve(chase(24))
    assert (result.turns.value, result.turns.sd) == pytest.approx((mean, sd), rel=1e-9)
    assert [seat.win.value for seat in result.seats] == pytest.approx(wins, abs=1e-10)
    assert result.error_bound < 1e-10


def test_odds_during_a_long_game(hurried):
    turn = play(chase(24), seed=1, odds=True).turns[5]
    from_here = load_ruleset(chase(24), settings={"tokens": list(turn.hands)})
    assert turn.odds == pytest.approx([s.win.value for s in solve(from_here).seats], abs=1e-9)


def test_a_slight_chance_of_passing_max_turns_is_left_in_the_error_bound(monkeypatch):
    class Rare:
        @hookimpl
        def on_turn_end(self, game, player):
            if game.chance(1 / 1500):
                game.end(player)

    monkeypatch.setattr(solver, "STEPPING_BUDGET", 100)
    result = solve(NO_DICE | {"rules": [Rare]})
    passing = (1 - 1 / 1500) ** table_of(result.ruleset).max_turns
    assert passing <= result.error_bound < 1e-3
    assert result.turns.low <= 1500 * (1 - passing) <= result.turns.high
    assert "max_turns" in result.warnings[0]
