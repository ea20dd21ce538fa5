import random

import attrs
import pytest

from lrc_core import Event, InputError, RuleError, hookimpl
from lrc_core.testing import Scenario, assert_contracts


class Gambler:
    """Uses each kind of chance, and says what came of it."""

    @hookimpl
    def on_skip(self, game, player):
        game.say(
            "{coin} {colour} {neighbour} {holder} {roll} {cards}",
            coin=game.chance(0.5),
            colour=game.choice(["red", "green", "blue"], [1, 0, 2]),
            neighbour=game.choice([player.left, player.right]),
            holder=game.random_holder(),
            roll=list(game.roll(2)),
            cards=game.draw({"ace": 1, "king": 2}, 2),
        )


CHANCES = [True, "blue", 3, 2, ".L", ["king", "ace"]]


def test_a_position_is_set_up_from_ruleset_keys():
    game = Scenario(tokens=[2, 0, 1, 4], pot=5, first=3)
    assert (game.hands, game.pot, game.roller) == ([2, 0, 1, 4], 5, 3)
    assert (game.seated, game.winners, game.events) == ([1, 2, 3, 4], None, [])


def test_each_word_is_a_turn():
    game = Scenario(tokens=[1, 0, 2]).play(". -").play("RC")
    assert game.events == [
        Event("roll", "classic", seat=1, faces=("dot",)),
        Event("skip", "classic", seat=2),
        Event("roll", "classic", seat=3, faces=("R", "C")),
        Event("move", "classic", source=3, target=2, count=1),
        Event("move", "classic", source=3, target="pot", count=1),
    ]
    assert game.play("C").winners == [2]


def test_every_kind_of_chance_can_be_scripted():
    game = Scenario(Gambler, tokens=[0, 1, 1]).play("-", chances=CHANCES)
    assert game.events[-1].text == "True blue Player 3 Player 2 ['L', 'dot'] ['ace', 'king']"


def test_chances_before_the_first_turn():
    class HeadStart:
        @hookimpl
        def on_game_start(self, game):
            game.move(game.bank, game.choice(game.seated))

    assert Scenario(HeadStart, players=3, chances=[2]).hands == [3, 4, 3]


@pytest.mark.parametrize(
    ("turns", "chances", "cause"),
    [
        ("-", [], "game.chance: give its result"),
        ("-", [*CHANCES, False], r"no rule asked for these chances: \[False\]"),
        ("-", [True, "pink"], "'pink' is not one of"),
        ("-", [True, "green"], "cannot happen"),
        ("-", [*CHANCES[:3], 1], r"1 is not one of \[2, 3\]"),
        ("-", [*CHANCES[:4], "LLL"], "has 3 dice"),
        ("-", [*CHANCES[:4], True], "game.roll needs"),
        ("-", [*CHANCES[:5], ["ace"]], "a list of 2 cards"),
        ("-", [*CHANCES[:5], ["ace", "ace"]], "cannot happen"),
        ("L", CHANCES, "seat 1 skips"),
        ("- -", CHANCES, "give each roll"),
        ("- LL", CHANCES, "has 2 dice"),
        ("- X", CHANCES, "no face"),
        ("- C .", CHANCES, "the game is over"),
    ],
)
def test_a_script_that_does_not_fit_is_an_error(turns, chances, cause):
    with pytest.raises(InputError, match=cause):
        Scenario(Gambler, tokens=[0, 1, 1]).play(turns, chances=chances)


def test_the_first_seat_cannot_be_left_to_chance():
    with pytest.raises(InputError, match="first seat"):
        Scenario(first="random")


def test_a_rules_own_failure_names_it():
    class Greedy:
        @hookimpl
        def on_roll(self, game, player):
            game.move(game.pot, player)

    with pytest.raises(RuleError, match="'greedy' failed in on_roll: overdrawn"):
        Scenario(Greedy).play("...")


def test_the_contracts_fail_a_game_that_never_ends():
    class Endless:
        @hookimpl
        def on_token_zero(self, game, player):
            game.move(game.bank, player)

    with pytest.raises(AssertionError, match="games end"):
        assert_contracts(Endless, games=5, players=3, max_turns=100)


def test_the_contracts_fail_a_rule_with_luck_of_its_own():
    luck = random.Random(1)

    @attrs.frozen
    class Fickle:
        @hookimpl
        def on_roll(self, game):
            if luck.random() < 0.5:
                game.reverse()

    with pytest.raises(AssertionError, match="same seed"):
        assert_contracts(Fickle(), games=5, players=3)
