"""Best play against published values, a search over every policy, and its own simulation."""

import attrs
import pytest
from plain import Plain
from references import assert_close, findings, reference

from lrc_core import InputError, LimitError, hookimpl, load_ruleset, play, simulate, solve
from lrc_core.analysis.exact.coach import Coach
from lrc_core.analysis.exact.departures import departures
from lrc_core.analysis.exact.responses import best_responses
from lrc_core.analysis.options import quiet
from lrc_core.analysis.playing.seated import SeatedGame
from lrc_core.analysis.request import Request
from lrc_core.analysis.simulation.job import Job
from lrc_core.analysis.simulation.shipping import pack, work_elsewhere

DUEL = {"players": 2, "min_players": 2, "tokens": 1}
WILD = {"players": 3, "tokens": 2, "faces": ["L", "R", "C", "W", "dot", "dot"], "rules": ["wild"]}
REROLL = {"players": 3, "tokens": 2, "dice": 1, "rules": ["reroll"]}


@pytest.mark.parametrize(
    "row", [row for row in reference("variants") if "best" in row], ids=lambda row: row["name"]
)
def test_reference_values(row):
    result = solve(row["ruleset"])
    assert result.exploitability < 1e-9
    for expected in row["best"]:
        seat, figure = result.seats[expected["seat"] - 1], "win" if "win" in expected else "net"
        assert getattr(seat, figure).value == pytest.approx(expected[figure], abs=1e-7)


class NoDice:
    @hookimpl
    def dice_count(self):
        return 0


@attrs.frozen
class Piglet(NoDice):
    """Flip until you hold, or until a tail wipes out the turn's heads."""

    goal: int = 2

    @hookimpl
    def on_skip(self, game, player):
        heads = 0
        while game.chance(0.5):
            heads += 1
            if player.memory["score"] + heads >= self.goal:
                return game.end(player)
            if game.ask(player, "hold", [True, False]):
                return player.memory.add("score", heads)
        return None


@pytest.mark.parametrize(("goal", "first_wins"), [(2, 4 / 7), (3, 6 / 11)])
def test_piglet_gives_the_fractions_of_neller_and_presser(goal, first_wins):
    result = solve(DUEL | {"rules": [Piglet(goal)], "strategies": "best"})
    assert result.seats[0].win.value == pytest.approx(first_wins, abs=1e-9)
    assert result.to_dict()["exploitability"] < 1e-9


class Gamble:
    """On a C, pass it to a neighbour instead; and then, perhaps, buy a token that may be lost."""

    @hookimpl
    def resolve_face(self, game, player, face):
        if face != "C" or not (player.seat == 1 and game.turn < 3):
            return None
        game.move_up_to(player, game.ask(player, "to", [game.pot, player.left, player.right]), 1)
        if game.ask(player.left, "buy", [False, True]):
            game.move(game.bank, player.left)
            game.move(player.left, game.choice([player.left, game.pot, player.right]))
        return True


TINY = {"players": 3, "tokens": [2, 1, 1], "dice": 1, "faces": ["L", "C", "C", "dot"]}


@pytest.mark.parametrize(
    ("ruleset", "strategies"),
    [
        (TINY | {"rules": [Gamble], "max_turns": 6}, ["best", "random", "usual"]),
        (TINY | {"rules": [Gamble], "max_turns": 6}, ["random", "best_net", "usual"]),
        (TINY | {"rules": [Gamble], "max_turns": 5}, ["best_net", "best", "usual"]),
        (TINY | {"rules": ["reroll"], "max_turns": 3}, ["best", "usual", "usual"]),
        (DUEL | {"rules": [Piglet(3)], "max_turns": 2}, ["best", "best"]),
    ],
)
def test_against_a_search_over_every_policy(ruleset, strategies):
    ruleset = ruleset | {"strategies": strategies}
    result, plain = solve(ruleset), Plain(ruleset)
    goals = [
        ("win" if name == "best" else "net", seat)
        for seat, name in enumerate(strategies)
        if name.startswith("best")
    ]
    found = [getattr(result.seats[seat], figure).value for figure, seat in goals]
    worth = [(policy, plain.means(policy)) for policy in plain.policies()]
    choosers = {choice: seat for choice, (seat, _) in plain.choices().items()}

    def can_do_better(policy, means, goal):
        others = [choice for choice, seat in choosers.items() if seat != goal[1]]
        return any(
            theirs[goal] > means[goal] + 1e-9 and all(other[c] == policy[c] for c in others)
            for other, theirs in worth
        )

    alike = [(p, m) for p, m in worth if [m[goal] for goal in goals] == pytest.approx(found)]
    assert 0 < len(alike) < len(worth)
    assert any(not any(can_do_better(*pair, goal) for goal in goals) for pair in alike)
    assert result.exploitability < 1e-9


class Fidget:
    @hookimpl
    def on_turn_start(self, game, player):
        game.count("fidgets", game.ask(player, "fidget", [3, 1, 2], usual=1))


def test_ties_go_to_the_usual_answer():
    result = solve({"players": 3, "rules": [Fidget], "strategies": "best"})
    assert result.rules[0].counters["fidgets"].value == pytest.approx(result.turns.value)
    assert solve({"players": 3, "rules": [Fidget]}).exploitability is None


def test_a_best_seat_that_is_never_asked_plays_the_classic_game():
    ruleset = {"players": 3, "strategies": ["best", "usual", "usual"]}
    assert solve(ruleset).seats[0].win.value == pytest.approx(0.3068430142)
    assert play(ruleset, seed=1, odds=True).turns[0].odds[0] == pytest.approx(0.3068430142)


class Dare(NoDice):
    """Seat 1 may wait, as it usually does, or take a one in four chance of the win and the pot."""

    @hookimpl
    def on_skip(self, game, player):
        if player.seat == 1 and game.ask(player, "dare", [False, True]):
            game.move(player, game.pot)
            game.end(player if game.chance(0.25) else player.left)


def test_the_usual_answer_does_not_win_a_tie_by_stalling():
    result = solve(DUEL | {"rules": [Dare], "strategies": ["best", "usual"]})
    assert (result.seats[0].win.value, result.turns.value) == pytest.approx((0.25, 1))


def test_stalling_for_ever_is_refused_until_max_turns_is_set():
    ruleset = DUEL | {"rules": [Dare], "strategies": ["best_net", "usual"]}
    for analysis in (solve, simulate, play):
        with pytest.raises(LimitError, match=r"stall for ever.*max_turns.*usual, random"):
            analysis(ruleset)
    result = solve(ruleset | {"max_turns": 9})
    assert (result.unfinished.value, result.turns.value) == pytest.approx((1, 9))


class Creditor(NoDice):
    """Seat 1 may pay one token now, or risk three on every turn."""

    @hookimpl
    def on_skip(self, game, player):
        if player.seat == 1:
            pays = game.ask(player, "pay", [True, False])
            if pays or game.chance(0.1):
                game.move(player, game.pot, 1 if pays else 3)
                game.end(player.left)


def test_best_net_runs_out_the_clock_where_that_pays():
    ruleset = DUEL | {"tokens": 3, "rules": [Creditor], "strategies": ["best_net", "usual"]}
    assert solve(ruleset).seats[0].net.value == pytest.approx(-1)
    assert solve(ruleset | {"max_turns": 4}).seats[0].net.value == pytest.approx(-3 * 0.19)


class Quit(NoDice):
    """You would rather that the next player quit than that you did, and least of all the third."""

    @hookimpl
    def on_skip(self, game, player):
        if game.ask(player, "quit", [True, False]):
            game.end(game.choice([player, player.right], [1, 3]))
        elif game.chance(0.05):
            game.end()


def test_best_players_who_never_settle_are_not_called_exact():
    result = solve({"players": 3, "rules": [Quit], "strategies": "best"})
    quits = result.turns.value == pytest.approx(1)
    assert result.exploitability == pytest.approx(0.95 * 0.75 - 0.25 if quits else 0.25)
    assert "never settle" in result.warnings[0]
    assert "exact" not in repr(result)
    assert "never settle" in simulate(result.ruleset, games=100, seed=1).warnings[0]


def test_a_table_out_of_reach_offers_the_other_strategies():
    with pytest.raises(LimitError, match=r"too big.*usual, random, and any other"):
        play(WILD | {"players": 12, "strategies": "best"}, max_memory=500_000)


class Clocked:
    """Reads a clock in only a few turns, draws cards, and rolls too many dice to list in a run."""

    @hookimpl
    def on_roll(self, game, player, roll):
        if "C" in roll and game.ask(player, "draw", [False, True]):
            if game.draw({"win": 1, "lose": 2, "blank": 0}) == ["lose"]:
                game.move_all(player, game.random_holder())
            elif game.round % 2:
                game.move_up_to(player.left, player, 2)

    @hookimpl
    def on_round_end(self, game):
        if game.round == 3:
            game.end(game.leaders)


@pytest.mark.parametrize(
    "ruleset",
    [
        WILD | {"strategies": "best", "first": "random"},
        REROLL | {"strategies": ["random", "best", "best_net"], "direction": "counterclockwise"},
        REROLL | {"strategies": "best", "max_turns": 6},
        {"players": 3, "tokens": 1, "rules": [Clocked], "strategies": "best"},
        {"players": 3, "tokens": 1, "rules": ["buy_back", "dot_out"], "strategies": "best_net"},
    ],
)
def test_a_policy_plays_as_it_was_solved_on_either_engine(ruleset, small_sample):
    exact, sample = solve(ruleset), simulate(ruleset, games=200_000, seed=1, jobs=2)
    assert (sample.engine, sample.exploitability) == ("native", exact.exploitability)
    for estimate, truth in zip(sample.seats, exact.seats, strict=True):
        assert_close(estimate.win, truth.win.value)
        assert_close(estimate.net, truth.net.value)
    assert_close(sample.rules[0].fired, exact.rules[0].fired.value)
    native, hooks = (simulate(ruleset, games=60, seed=2, engine=e) for e in ("native", "hooks"))
    assert findings(native) == findings(hooks)
    assert len(play(ruleset, seed=2).turns) - 1 == simulate(ruleset, games=1, seed=2).turns.value


def test_a_policy_follows_rolls_that_a_run_would_throw_die_by_die(monkeypatch):
    ruleset = REROLL | {"strategies": "best"}
    usual = simulate(ruleset, games=200, seed=1)
    monkeypatch.setattr("lrc_core.engine.state.State.most_listed_rolls", 1)
    assert findings(simulate(ruleset, games=200, seed=1, engine="hooks")) == findings(usual)


def test_a_policy_travels_with_its_job():
    ruleset = load_ruleset(WILD | {"strategies": "best"})
    job = Job(ruleset, 1, native=False, policy=Coach(ruleset, None, quiet).policy)
    there = work_elsewhere(pack(job), range(1, 41), 0)
    assert there.total_turns / 40 == simulate(ruleset, games=40, seed=1).turns.value


def test_typed_rolls_meet_the_same_policy():
    ruleset = load_ruleset(WILD | {"strategies": "best"})
    for seed in range(2):
        game = play(ruleset, seed=seed)
        rolls = [e.faces for turn in game.turns for e in turn.events if e.kind == "roll"]
        again = play(ruleset, rolls=" ".join(",".join(roll) for roll in rolls) + " ")
        assert [turn.hands for turn in again.turns] == [turn.hands for turn in game.turns]
    with pytest.raises(InputError, match="typed rolls would go round rule 'cards'"):
        play({"rules": ["cards"], "strategies": "best"}, rolls="LLL CCC")


def test_odds_under_best_play_are_those_of_a_game_that_starts_there():
    ruleset = load_ruleset(REROLL | {"strategies": ["usual", "best", "usual"]})
    before, after = play(ruleset, seed=3, odds=True).turns[2:4]
    position = {"tokens": list(before.hands), "pot": before.pot, "first": after.seat}
    from_here = solve(load_ruleset(ruleset, settings=position))
    assert before.odds == pytest.approx([seat.win.value for seat in from_here.seats], abs=1e-9)


@pytest.mark.parametrize(("goal", "daring"), [("best", 0.25), ("best_net", -0.5)])
def test_a_person_is_told_what_each_option_is_worth(goal, daring):
    class Toll(Dare):
        @hookimpl
        def on_round_end(self, game):
            if game.round == 2:
                game.end(game.players[1])
            game.move(game.players[0], game.discard)

    ruleset = load_ruleset(DUEL | {"tokens": 4, "pot": 1, "rules": [Toll]})
    ruleset = load_ruleset(ruleset, settings={"strategies": [goal, "usual"]})
    game = SeatedGame(ruleset, 1, seed=1, odds=True)
    told = [worth for answers in ([], [0]) for worth in game.after(answers)[1].worth]
    assert game.after([0, 0])[1] is None
    toll, never = (1, -2) if goal == "best_net" else (0, 0)
    assert told == pytest.approx([daring - toll, daring, never, daring - toll])


def test_departures_say_where_best_play_gains():
    # With a goal of 2, best play never holds. After one head, that wins 5/7; holding wins 3/5.
    ruleset = load_ruleset(DUEL | {"rules": [Piglet(2)], "strategies": "best"})
    (hold,) = departures(Coach(ruleset, None, quiet))
    assert (hold.question, hold.asked, hold.departs) == ("hold", pytest.approx(2), hold.asked)
    (situation,) = hold.situations
    assert (situation.options, situation.usual, situation.best) == (("yes", "no"), 0, 1)
    assert situation.gain == pytest.approx(5 / 7 - 3 / 5)


def test_a_situation_shows_the_table_at_the_choice():
    ruleset = load_ruleset(WILD | {"strategies": ["usual", "best", "usual"]})
    (steal,) = departures(Coach(ruleset, None, quiet), most=3)
    assert 0 < steal.departs < steal.asked
    weights = [situation.gain * situation.times for situation in steal.situations]
    assert weights == sorted(weights, reverse=True)
    for situation in steal.situations:
        assert (situation.seat, sum(situation.hands) + situation.pot) == (1, 6)
        assert "W" in situation.roll
        assert situation.hands[situation.option_seats[situation.usual]] == max(
            situation.hands[0], situation.hands[2]
        )


@pytest.mark.parametrize(("tokens", "solves"), [(2, 1), ([2, 1, 2], 3)])
def test_best_responses_average_over_the_seats(tokens, solves):
    ruleset = REROLL | {"tokens": tokens}
    each = [
        solve(ruleset | {"strategies": ["usual"] * seat + ["best"] + ["usual"] * (2 - seat)})
        .seats[seat]
        .win.value
        for seat in range(3)
    ]
    responses = best_responses(load_ruleset(ruleset), "best", Request())
    wins = [response.result.seats[response.seat].win.value for response in responses]
    assert (len(wins), sum(wins) / len(wins)) == (solves, pytest.approx(sum(each) / 3, abs=1e-9))
