"""The solver against simulation, and against a plain enumeration of short games."""

import itertools
import math
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from references import assert_close, figures
from strategies import rulesets

from lrc_core import LimitError, RuleError, hookimpl, load_ruleset, play, simulate, solve
from lrc_core.analysis.exact import limits, order, probe
from lrc_core.ruleset.model import table_of


def assert_like_simulation(ruleset, games=20_000):
    exact = solve(ruleset)
    sample = simulate(exact.ruleset, games=games, seed=1, jobs=1)
    assert exact.error_bound < 1e-9
    solved = figures(exact) | {"unfinished": [exact.unfinished]}
    for name, estimates in (figures(sample) | {"unfinished": [sample.unfinished]}).items():
        for estimate, truth in zip(estimates, solved[name], strict=True):
            # A sample with no spread has missed whatever is rarer than a few in `games`.
            if estimate.low < estimate.high or abs(estimate.value - truth.value) > 50 / games:
                assert_close(estimate, truth.value, name)
    return exact, sample


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(rulesets(most_players=3, most_tokens=2, most_rules=3))
def test_random_small_rulesets_against_simulation(ruleset):
    assert_like_simulation(ruleset)


class Lottery:
    """Turns play around, pays by seat, draws until it loses, and digs in the discard."""

    @hookimpl
    def on_roll(self, game, player, roll):
        if roll.count("R") == 2:
            game.reverse()
            game.move_up_to(game.discard, player, player.seat)
        if roll.count("L") == 2:
            while not game.chance(0.9):
                game.count("tickets")
                game.move_up_to(game.pot, game.discard, 1)


def test_a_third_party_rule_with_its_counters():
    exact, sample = assert_like_simulation({"players": 3, "rules": [Lottery]}, games=300_000)
    assert_close(sample.rules[0].fired, exact.rules[0].fired.value)
    assert_close(sample.rules[0].counters["tickets"], exact.rules[0].counters["tickets"].value)
    assert_close(sample.feel.pot_won, exact.feel.pot_won.value)


def plain_lengths(hands, max_turns):
    """The classic game's joint distribution of turns and rolls, and who wins, die by die."""
    seats, playing, ended, wins = len(hands), {(hands, 0): 1.0}, Counter(), Counter()
    for turn in range(max_turns):
        me, following = turn % seats, Counter()
        for (hands, rolls), chance in playing.items():
            dice = min(hands[me], 3)
            for throw in itertools.product("LRC...", repeat=dice):
                after = list(hands)
                after[me] -= dice - throw.count(".")
                after[(me + 1) % seats] += throw.count("L")
                after[me - 1] += throw.count("R")
                if after.count(0) == seats - 1:
                    ended[turn + 1, rolls + (dice > 0)] += chance / 6**dice
                    wins[after.index(max(after))] += chance / 6**dice
                else:
                    following[tuple(after), rolls + (dice > 0)] += chance / 6**dice
        playing = {position: chance for position, chance in following.items() if chance > 1e-17}
    for (_, rolls), chance in playing.items():
        ended[max_turns, rolls] += chance
    return ended, [wins[seat] for seat in range(seats)]


@pytest.mark.parametrize("max_turns", [1, 6, 25, 400])
def test_distributions_and_spread_against_plain_enumeration(max_turns):
    ended, wins = plain_lengths((2, 1, 1), max_turns)
    result = solve({"players": 3, "tokens": [2, 1, 1], "max_turns": max_turns}, distribution=True)
    assert [seat.win.value for seat in result.seats] == pytest.approx(wins, abs=1e-10)
    assert result.unfinished.value == pytest.approx(1 - sum(wins), abs=1e-10)
    for axis, length in enumerate((result.turns, result.rolls)):
        plain = Counter()
        for lengths, chance in ended.items():
            plain[lengths[axis]] += chance
        found = dict(length.distribution)
        assert max(abs(found.get(n, 0) - plain[n]) for n in {*found, *plain}) < 1e-11
        mean = sum(n * p for n, p in plain.items())
        sd = math.sqrt(sum((n - mean) ** 2 * p for n, p in plain.items()))
        assert (length.value, length.sd) == pytest.approx((mean, sd), abs=1e-8)
        assert length.low <= mean <= length.high
        assert length.p50 == min(n for n in plain if sum(plain[m] for m in range(n + 1)) >= 0.5)


def test_sorting_large_groups_changes_nothing(monkeypatch):
    usual = solve({"players": 4, "rules": ["three_dots"]})
    monkeypatch.setattr(order, "LARGE_BLOCK", 10)
    for name, estimates in figures(solve(usual.ruleset)).items():
        for estimate, truth in zip(estimates, figures(usual)[name], strict=True):
            assert estimate.value == pytest.approx(truth.value, abs=1e-8)


def test_percentiles_need_the_distribution():
    assert solve({"players": 3}).turns.p50 is None


def test_a_game_that_never_ends():
    result = solve({"faces": ["dot"]})
    assert result.unfinished.value == 1
    assert result.turns.value == table_of(result.ruleset).max_turns == 34_000
    assert "max_turns" in result.warnings[0]


def test_a_game_that_may_never_end():
    class Jinx:
        @hookimpl
        def on_game_start(self, game):
            game.memory["jinxed"] = game.chance(0.25)

        @hookimpl
        def dice_count(self, game):
            return 0 if game.memory["jinxed"] else None

    result = solve({"players": 3, "rules": [Jinx]})
    assert result.unfinished.value == pytest.approx(0.25, abs=1e-10)
    assert result.seats[0].win.value == pytest.approx(0.75 * 0.3068430142, abs=1e-9)
    assert result.turns.value == pytest.approx(0.25 * 22_000 + 0.75 * 18.8630284854)


def test_an_endless_infinite_chain_is_solved_for_the_max_turns_that_it_reports():
    ruleset = {"players": 3, "tokens": 1, "faces": ["L", "C"], "rules": ["dot_out"]}
    exact, _ = assert_like_simulation(ruleset, games=2000)
    assert exact.unfinished.value == pytest.approx(1)
    assert f"for max_turns: {table_of(exact.ruleset).max_turns}." in exact.warnings[0]


def test_an_infinite_chain_reports_what_is_unexplored():
    ruleset = {"players": 3, "tokens": 1, "faces": ["L", "C", "C", "dot"], "rules": ["dot_out"]}
    whole, cramped = solve(ruleset), solve(ruleset, max_memory=400_000)
    assert 0 < whole.unexplored < 1e-12 < cramped.unexplored <= cramped.error_bound
    assert cramped.turns.low <= whole.turns.value <= cramped.turns.high
    for rough, seat in zip(cramped.seats, whole.seats, strict=True):
        assert rough.win.low <= seat.win.value <= rough.win.high
        assert rough.net.low <= seat.net.value <= rough.net.high


class Raffle:
    @hookimpl
    def on_game_start(self, game):
        game.count("tickets", sum(game.chance(1) for _ in range(1200)))


@pytest.mark.parametrize(
    ("ruleset", "cause"),
    [
        ({"players": 3, "rules": [Raffle]}, "more than 1,000 times"),
        ({"players": 12}, r"too big .* [\d,]+ states"),
        ({"tokens": 60, "dice": "unlimited"}, "outcomes"),
    ],
)
def test_too_big(ruleset, cause):
    with pytest.raises(LimitError, match=cause):
        solve(ruleset, max_memory=50_000_000)


class RollOff:
    @hookimpl
    def on_game_start(self, game):
        tied = game.players
        while len(tied) > 1:
            dots = [game.roll(3).count("dot") for _ in tied]
            tied = [player for player, got in zip(tied, dots, strict=True) if got == max(dots)]
        game.end(tied)


@attrs.frozen
class Flips:
    coins: int

    @hookimpl
    def on_game_start(self, game):
        game.count("heads", sum(game.chance(0.5) for _ in range(self.coins)))


@attrs.frozen
class Deal:
    cards: int

    @hookimpl
    def on_game_start(self, game):
        game.count("reds", game.draw({"red": 26, "black": 26}, self.cards).count("red"))
        game.end()


REANTES = {"players": 3, "tokens": 1, "dice": "unlimited", "faces": ["L", "C", "W", "dot"]}
REANTES |= {"rules": ["dot_out", "wild"]}


@pytest.fixture
def impatient(monkeypatch):
    """The solver looks ahead almost at once, and takes its tree to be small."""
    monkeypatch.setattr(limits, "MANY_RECORDINGS", 100)
    monkeypatch.setattr(limits, "MANY_PATHS", 100)
    monkeypatch.setattr(limits, "MANY_OUTCOMES", 4)
    for module in (limits, probe):
        monkeypatch.setattr(module, "MOST_BRANCHES", 3000)


@pytest.mark.parametrize(
    ("ruleset", "cause"),
    [
        ({"players": 3, "rules": [RollOff]}, "rule 'roll_off' drawing again and again"),
        ({"players": 3, "rules": [Flips(30)]}, "rule 'flips' drawing again and again"),
        ({"players": 3, "rules": [Deal(40)]}, r"one turn can go about [\d,]+ ways"),
        (REANTES, "rolls of many dice"),
    ],
)
def test_what_cannot_be_finished_is_refused_early(ruleset, cause, impatient):
    with pytest.raises(LimitError, match=cause):
        solve(ruleset)


@pytest.mark.parametrize(
    "ruleset",
    [
        {"players": 3, "tokens": 1, "rules": [Flips(8)]},
        {"players": 3, "rules": [Deal(12)]},
        REANTES | {"tokens": [6, 1, 1], "max_turns": 1},
        {"players": 3, "tokens": [6, 0, 1], "dice": "unlimited", "rules": ["buy_back"]},
    ],
)
def test_looking_ahead_changes_nothing_that_can_be_finished(ruleset, request):
    """Release 0.1.0 solved whatever fitted in the tree and in memory, however slowly."""
    usual = solve(ruleset)
    request.getfixturevalue("impatient")
    assert solve(ruleset).to_dict() == usual.to_dict()


def test_a_failing_rule_comes_with_a_game_to_replay():
    class Greedy:
        @hookimpl
        def on_skip(self, game, player):
            game.move(game.pot, player, 2)

    with pytest.raises(RuleError) as failure:
        solve({"players": 3, "rules": [Greedy]})
    with pytest.raises(RuleError, match="overdrawn"):
        play({"players": 3, "rules": [Greedy]}, seed=failure.value.seed, game=failure.value.game)


@pytest.mark.parametrize("max_turns", [12, 1000])
def test_odds_after_each_turn_are_those_of_a_game_that_starts_there(max_turns):
    ruleset = load_ruleset({"players": 4, "max_turns": max_turns, "rules": ["three_dots"]})
    game = play(ruleset, seed=3, odds=True)
    for turn, following in itertools.islice(itertools.pairwise(game.turns), 0, None, 3):
        position = {"tokens": list(turn.hands), "pot": turn.pot, "first": following.seat}
        from_here = load_ruleset(
            ruleset, settings={**position, "max_turns": max_turns - turn.number}
        )
        assert turn.odds == pytest.approx([s.win.value for s in solve(from_here).seats], abs=1e-9)
    assert game.turns[-1].odds == tuple(float(seat in game.winners) for seat in range(1, 5))


def test_odds_follow_what_rules_remember():
    ruleset = load_ruleset({"players": 3, "tokens": 1, "rules": ["buy_back", "round_limit"]})
    before = play(ruleset, rolls="C C", odds=True).turns[-1].odds
    after = [play(ruleset, rolls=f"C C {face}", odds=True).turns[3].odds for face in "LRC..."]
    assert before == pytest.approx([sum(odds) / 6 for odds in zip(*after, strict=True)])
