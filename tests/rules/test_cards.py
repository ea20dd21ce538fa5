"""The `cards` rule, against a model that shuffles nothing and lists every draw."""

import itertools
from collections import Counter, defaultdict

import pytest

from lrc_core import InputError, hookimpl, load_ruleset, play, simulate, solve
from lrc_core.testing import Scenario
from lrc_house_rules.cards import Cards

# So small that most draws run the pile out.
DECK = {"L": 2, "R": 1, "C": 1, "dot": 1}
TOKENS = (3, 1, 1)
SMALL_GAME = {"players": 3, "tokens": list(TOKENS), "rules": [{"cards": {"deck": DECK}}]}


def draws(pile, cards):
    """Every equally likely (hand, pile left) from drawing `cards` cards."""
    hand = ()
    if len(pile) < cards:
        hand, pile = pile, tuple((Counter(DECK) - Counter(pile)).elements())
    return [
        (hand + picked, tuple(sorted((Counter(pile) - Counter(picked)).elements())))
        for picked in itertools.combinations(pile, cards - len(hand))
    ]


def brute_force():
    """Each seat's chance of winning, and the mean number of turns."""
    wins, mean_turns = [0.0] * 3, 0.0
    positions = {(TOKENS, ()): 1.0}
    for roller in itertools.cycle(range(3)):
        if sum(positions.values()) < 1e-12:
            return wins, mean_turns
        mean_turns += sum(positions.values())
        following = defaultdict(float)
        for (hands, pile), chance in positions.items():
            outcomes = draws(pile, min(hands[roller], 3))
            for drawn, left in outcomes:
                after = list(hands)
                after[roller] -= len(drawn) - drawn.count("dot")
                after[(roller + 1) % 3] += drawn.count("L")
                after[roller - 1] += drawn.count("R")
                if after.count(0) == 2:
                    wins[after.index(max(after))] += chance / len(outcomes)
                else:
                    following[tuple(after), left] += chance / len(outcomes)
        positions = following
    raise AssertionError


def test_the_exact_odds_are_the_models():
    wins, turns = brute_force()
    result = solve(SMALL_GAME)
    assert [seat.win.value for seat in result.seats] == pytest.approx(wins, abs=1e-8)
    assert result.turns.value == pytest.approx(turns, abs=1e-7)


def test_simulated_odds_are_the_models():
    wins, turns = brute_force()
    result = simulate(SMALL_GAME, games=200_000, seed=1, jobs=1)
    assert [seat.win.value for seat in result.seats] == pytest.approx(wins, abs=0.004)
    assert result.turns.value == pytest.approx(turns, rel=0.006)


def test_no_card_comes_twice_until_the_pile_runs_out():
    ruleset, reshuffles = load_ruleset("cards"), 0
    deck = Counter(L=12, R=12, C=12, dot=19)
    for game in range(1, 21):
        pile = deck.copy()
        events = [event for turn in play(ruleset, seed=1, game=game).turns for event in turn.events]
        for drawn in (Counter(event.faces) for event in events if event.kind == "roll"):
            if drawn.total() > pile.total():
                assert pile <= drawn
                reshuffles += 1
                # The cards in the hand stay out of the new pile.
                pile = deck.copy()
            assert drawn <= pile
            pile -= drawn
    assert reshuffles > 10


def test_a_draw_is_a_roll_to_other_rules():
    game = Scenario("cards", "three_dots", players=3, pot=2).play("-", chances=[["dot"] * 3])
    assert game.hands == [5, 3, 3]


def test_the_deck_may_hold_another_rules_face_in_place_of_the_die():
    game = Scenario(Cards({"W": 1, "C": 5}), "wild", tokens=[1, 2, 1])
    assert game.play("-", chances=[["W"]]).hands == [2, 1, 1]


def test_a_card_in_the_hand_is_not_reshuffled():
    game = Scenario(Cards(DECK), tokens=[3, 3, 3]).play("-", chances=[["L", "L", "dot"]])
    with pytest.raises(InputError, match="cannot happen"):
        game.play("-", chances=[["R", "C", "C"]])


def test_a_hand_that_has_outgrown_the_deck_draws_all_of_it():
    class Windfall:
        @hookimpl
        def on_game_start(self, game):
            game.move(game.bank, game.roller, 9)

    game = Scenario(Cards(DECK), Windfall, tokens=[1, 1, 1], dice="unlimited")
    assert game.play("-", chances=[["L", "L", "R", "C", "dot"]]).hands == [6, 3, 2]
