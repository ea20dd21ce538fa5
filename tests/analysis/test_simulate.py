"""What a simulation reports, against plain sums over narrated games."""

import statistics
from fractions import Fraction

import pytest
from references import findings

from lrc_core import InputError, RuleError, hookimpl, load_ruleset, play, simulate
from lrc_core.analysis.simulation import pools, run
from lrc_core.ruleset.model import rulebook_of, table_of

WILD_DIE = ["L", "R", "C", "W", "dot", "dot"]
VARIANTS = [
    {"players": 4, "rules": [{"cash": {"stake": 0.25}}, "prize", {"round_limit": {"rounds": 3}}]},
    {"players": 4, "tokens": [2, 0, 3, 1], "first": "random", "rules": ["buy_back", "elimination"]},
    {"players": 3, "max_turns": 25, "rules": [{"dot_out": {"if_empty": "no_winner"}}]},
    {"players": 3, "faces": WILD_DIE, "rules": ["wild", "dot_out"]},
]


def plain_measures(game):
    """One game's figures, straight from their definitions."""
    table, stakes = table_of(game.ruleset), rulebook_of(game.ruleset).stakes
    seats, events = range(table.players), [e for turn in game.turns for e in turn.events]
    rolled = [any(e.kind == "roll" for e in turn.events) for turn in game.turns[1:]]
    before_rolls = [turn.hands for turn, roll in zip(game.turns, rolled, strict=False) if roll]
    waits, longest, leaders = [0] * table.players, 0, []
    for turn, roll in zip(game.turns, [*rolled, False], strict=True):
        waits = [0 if turn.hands[seat] else waits[seat] + roll for seat in seats]
        longest = max(longest, *waits)
        if turn.hands.count(max(turn.hands)) == 1:
            leaders.append(turn.hands.index(max(turn.hands)))
    paid = list(table.tokens)
    for event in events:
        if event.source == "bank":
            paid[event.target - 1] += event.count
    token, last = float(stakes.token), game.turns[-1]
    wins = [(seat + 1 in game.winners) / max(len(game.winners), 1) for seat in seats]
    purse = token * last.pot + float(stakes.prize)
    returned = [any(not turn.hands[w - 1] for turn in game.turns) for w in game.winners]
    return {
        "turns": last.number,
        "rolls": sum(rolled),
        "minutes": sum(rolled) * 5 / 60,
        "no_winner": game.finished and not game.winners,
        "unfinished": not game.finished,
        "idle_share": sum(h.count(0) for h in before_rolls) / table.players / len(before_rolls),
        "longest_wait": longest,
        "comeback": statistics.mean(returned) if returned else None,
        "lead_changes": sum(a != b for a, b in zip(leaders, leaders[1:], strict=False)),  # noqa: RUF007
        "pot_won": token * last.pot if game.winners else None,
        "spend": token * max(paid),
        "wins": wins,
        "nets": [token * (last.hands[s] - paid[s]) + wins[s] * purse for s in seats],
    }


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_figure_against_narrated_games(variant):
    ruleset = load_ruleset(variant)
    result = simulate(ruleset, games=200, seed=5, seconds_per_roll=5)
    games = [plain_measures(play(ruleset, seed=5, game=k)) for k in range(1, 201)]

    def column(name):
        return [game[name] for game in games if game[name] is not None]

    for name in ("turns", "rolls", "minutes", "no_winner", "unfinished"):
        assert getattr(result, name).value == pytest.approx(statistics.mean(column(name))), name
    for name in ("idle_share", "longest_wait", "comeback", "lead_changes", "pot_won"):
        assert getattr(result.feel, name).value == pytest.approx(statistics.mean(column(name))), (
            name
        )
    assert result.feel.sample == 200
    assert result.feel.spend_p95 == sorted(column("spend"))[189]
    turns = sorted(column("turns"))
    assert (result.turns.p5, result.turns.p50, result.turns.p95) == (
        turns[9],
        turns[99],
        turns[189],
    )
    assert result.turns.sd == pytest.approx(statistics.stdev(turns))
    for index, seat in enumerate(result.seats):
        nets = [nets[index] for nets in column("nets")]
        assert seat.win.value == pytest.approx(statistics.mean(w[index] for w in column("wins")))
        assert seat.net.value == pytest.approx(statistics.mean(nets))
        margin = 1.959964 * statistics.stdev(nets) / 200**0.5
        below, above = seat.net.value - seat.net.low, seat.net.high - seat.net.value
        assert min(below, above) == pytest.approx(margin)
        if 50 <= 200 * seat.win.value <= 150 and statistics.stdev(nets) > 1:
            assert below == pytest.approx(above)  # With few wins, one side is wider.


def test_firings_and_counters_against_narrated_games():
    ruleset = load_ruleset(VARIANTS[3])
    wild, dot_out = simulate(ruleset, games=100, seed=2).rules
    games = [play(ruleset, seed=2, game=k) for k in range(1, 101)]
    events = [event for game in games for turn in game.turns for event in turn.events]
    assert wild.fired.value == sum("W" in event.faces for event in events) / 100
    reantes = sum(e.count for e in events if (e.kind, e.text) == ("count", "re-antes"))
    assert dot_out.counters["re-antes"].value == reantes / 100 > 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_engines_and_threads_give_identical_results(variant):
    def found(**how):
        return findings(simulate(variant, seed=9, **how))

    assert found(games=120, engine="hooks", jobs=1) == found(games=120, engine="native", jobs=1)
    assert found(games=60_000, jobs=1) == found(games=60_000, jobs=3)


def test_processes_give_identical_results_for_a_rule_defined_here(monkeypatch):
    class Tip:
        @hookimpl
        def on_skip(self, game, player):
            game.move_up_to(game.pot, player, game.chance(Fraction(1, 9)))

    used, processes = [], pools.processes
    monkeypatch.setattr(pools, "processes", lambda *args: used.append(args[1]) or processes(*args))
    ruleset = {"players": 4, "rules": [Tip]}
    shared = simulate(ruleset, games=800, seed=1, engine="hooks", jobs=2)
    assert used == [2]
    assert findings(shared) == findings(simulate(ruleset, games=800, seed=1, jobs=1))


def test_intervals_cover_the_truth_about_95_times_in_100(small_sample):
    results = [simulate({"players": 3, "dice": 1}, games=300, seed=s, jobs=1) for s in range(200)]
    win = sum(r.seats[0].win.low <= 0.3093940248 <= r.seats[0].win.high for r in results)
    turns = sum(r.turns.low <= 38.1007006361 <= r.turns.high for r in results)
    assert 181 <= win <= 198
    assert 181 <= turns <= 198


def test_a_fair_table_of_many_seats_is_seldom_called_unfair(small_sample):
    fair = load_ruleset({"players": 30, "tokens": 1, "first": "random"})
    assert sum(simulate(fair, games=1500, seed=s, jobs=1).fairness.clear for s in range(30)) <= 3
    unfair = simulate("classic", games=300_000, seed=1).fairness
    assert unfair.clear
    assert unfair.edge.low < 0.1726190444 - 0.1609890611 < unfair.edge.high


def test_the_default_is_a_million_games_or_fewer_if_they_are_long():
    assert simulate({"players": 3, "max_turns": 20}, seed=1).games == 1_000_000
    for endless in ({"faces": ["dot"]}, {"players": 60, "rules": ["three_dots"]}):
        result = simulate(endless, seed=1)
        assert result.games * result.turns.value < run.BUDGET / 5
        assert result.unfinished.value > 0.05
        assert "max_turns" in result.warnings[0]


def test_ctrl_c_returns_the_games_finished_so_far():
    def interrupt(stage, done, total):
        if done > 30_000:
            raise KeyboardInterrupt

    partial = simulate("classic", games=10**9, seed=1, jobs=2, progress=interrupt)
    assert partial.partial
    assert partial.seats == simulate("classic", games=partial.games, seed=1).seats


def test_a_rare_failure_is_the_first_one_for_any_number_of_jobs():
    class Rare:
        @hookimpl
        def on_game_start(self, game):
            assert not game.chance(1e-5)

    failures = set()
    for jobs in (1, 3):
        with pytest.raises(RuleError) as failure:
            simulate({"players": 3, "rules": [Rare]}, games=2_000_000, seed=1, jobs=jobs)
        failures.add(failure.value.game)
    (game,) = failures
    with pytest.raises(RuleError):
        play({"players": 3, "rules": [Rare]}, seed=1, game=game)


def test_huge_sums_do_not_overflow():
    class Windfall:
        @hookimpl
        def on_game_start(self, game):
            game.move(game.bank, game.pot, 9 * 10**14)
            game.count("grains", 9 * 10**14)

    result = simulate({"players": 3, "rules": [Windfall]}, games=30_000, seed=1)
    grains = result.rules[0].counters["grains"]
    assert (grains.low, grains.high) == (9e14, 9e14)
    assert sum(seat.net.value for seat in result.seats) == pytest.approx(9e14)


def test_a_rule_that_asks_too_much_moves_to_the_hooks_and_is_named(monkeypatch):
    class Census:
        @hookimpl
        def on_turn_end(self, game):
            game.count("spread", max(player.tokens for player in game.seated))

    monkeypatch.setattr(run, "PATIENT_RECORDINGS", 30)
    monkeypatch.setattr(run, "EARLY", 0.5)
    result = simulate({"players": 8, "rules": [Census]}, games=20, seed=1)
    assert result.engine == "hooks"
    assert "Rule 'census' compares players' tokens" in result.warnings[0]


@pytest.mark.parametrize(
    "bad", [{"games": 0}, {"games": 2.5}, {"seed": -1}, {"jobs": 0}, {"engine": "c"}]
)
def test_bad_arguments(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        simulate("classic", **bad)
