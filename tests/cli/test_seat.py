"""`lrc play --as`, and the game behind it."""

import random
import shlex

import pytest
from typer.testing import CliRunner

from lrc_core import LimitError, hookimpl, load_ruleset, play, solve
from lrc_core.analysis.playing.seated import SeatedGame
from lrc_core.cli.app import app

WILD = "play wild --players '[Ann, Bob, Cy]' --seed 3"


def typing(text, line, status=0):
    result = CliRunner().invoke(app, shlex.split(line), input=text, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def to_the_end(game, answer):
    answers = []
    while (step := game.after(answers))[1]:
        answers.append(answer(*step))
    assert answers
    return step[0]


def test_a_person_who_answers_as_a_strategy_would_plays_its_game():
    table = load_ruleset("wild", players=4, settings={"strategies.1": "random"})

    def poorest(so_far, question):
        hands = [so_far.turns[-1].hands[seat - 1] for seat in question.seats]
        return hands.index(min(hands))

    played = to_the_end(SeatedGame(table, 2, seed=3), poorest)
    expected = play(load_ruleset(table, settings={"strategies.2": "poorest"}), seed=3)
    assert (played.turns, played.net) == (expected.turns, expected.net)


class Stake:
    """As the game opens, seat 2 may put a token in the pot."""

    @hookimpl
    def on_game_start(self, game):
        player = game.players[1]
        game.move(player, game.pot, game.ask(player, "stake", [0, 1]))


@pytest.mark.parametrize(("strategy", "figure"), [("usual", "win"), ("best_net", "net")])
def test_an_option_is_worth_what_the_position_after_it_is(strategy, figure):
    table = load_ruleset({"players": 3, "rules": [Stake], "strategies.2": strategy})
    _, question = SeatedGame(table, 2, odds=True).after([])
    staked = solve({"players": 3, "tokens": [3, 2, 3], "pot": 1}).seats[1]
    after = [getattr(seat, figure).value for seat in (solve({"players": 3}).seats[1], staked)]
    assert question.worth == pytest.approx([after[0], after[1] - (figure == "net")], abs=1e-9)


def test_the_table_is_shown_and_an_answer_may_be_typed_in_several_ways():
    told = [typing(f"{answer}\n", f"{WILD} --as ann") for answer in ("Cy", "c", "3")]
    assert told[0] == told[1] == told[2]
    assert "Seat Player Tokens 1 Ann" in told[0]
    assert 'Ann answers "steal from" with Cy' in told[0]


def test_an_answer_that_is_no_option_is_asked_for_again():
    told = typing(b"Ann\n9\n\xff\n", f"{WILD} --as 1")
    assert told.count("The options are Bob and Cy.") == 3
    assert told.endswith("The input has ended, so you leave the table.")


def test_usual_answers_end_as_the_narrated_game_does():
    ending = typing("", WILD).partition(" wins after ")[2]
    assert ending
    assert typing("\n" * 99, f"{WILD} --as 1 --odds").endswith(ending)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--as 4", "there is no seat '4': give a number from 1 to 3"),
        ("--as Anne", "Did you mean 'Ann'?"),
        ("--as 1 --json", "takes no --json"),
        ("--as 1 --rolls LLC", "takes no --rolls"),
    ],
)
def test_mistakes(flags, cause):
    assert cause in typing("", f"{WILD} {flags}", status=2)


def test_rules_with_luck_of_their_own_are_refused_and_not_misreported():
    luck = random.Random(1)

    class Fickle:
        @hookimpl
        def on_game_start(self, game):
            game.say("{number}", number=luck.random())

    game = SeatedGame(load_ruleset("reroll", rules=[Fickle]), 1, seed=1)
    game.after([])
    with pytest.raises(LimitError, match="do not play the same game twice"):
        game.after([0])
