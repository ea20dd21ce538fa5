"""Narration, on games whose every move can be followed from the rolls."""

import json
import re
from pathlib import Path

import pytest

TRIO = "--players '[Ann, Bob, Cy]'"


def words(result):
    """The story without the hands beside it, however its lines were broken."""
    return " ".join(re.sub(r"  [\d ]+$", "", result.stdout, flags=re.MULTILINE).split())


def test_given_rolls_are_told_with_the_hands_after_each(lrc):
    told = lrc(f"play cash {TRIO} --set tokens=2 --rolls 'LC CC. .R RR L'").stdout
    assert told.splitlines()[1:] == [
        "Seated clockwise: Ann, Bob and Cy.",
        "Everyone starts with 2 tokens. Ann goes first, and play passes clockwise.",
        "House rules: cash.",
        "",
        "Turn                                                  Tokens at seat  1 2 3  Pot",
        "      The start.                                                      2 2 2    0",
        "   1  Ann rolls L C, passes 1 to Bob and 1 to the pot, and runs out.  0 3 2    1",
        "   2  Bob rolls C C dot, and passes 2 to the pot.                     0 1 2    3",
        "   3  Cy rolls R dot, and passes 1 to Bob.                            0 2 1    3",
        "   4  Ann skips.                                                      0 2 1    3",
        "   5  Bob rolls R R, passes 2 to Ann, and runs out.                   2 0 1    3",
        "   6  Cy rolls L, passes 1 to Ann, and runs out.                      3 0 0    3",
        "",
        "Ann wins after 6 turns and 5 rolls, and takes the pot of 3 tokens.",
        "   Net",
        "+$4.00  Ann",
        "-$2.00  Bob and Cy",
    ]


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("classic --rolls LLC", "The rolls run out after 1 turn and 1 roll, and the game is not"),
        ("classic --set 'faces=[dot]' --set max_turns=5", "is stopped there by max_turns."),
        (
            "classic --set dot_out.if_empty=no_winner --set 'tokens=[1,0,0]' --rolls C",
            "Nobody wins: the game ends after 1 turn",
        ),
        ("classic --set 'tokens=[2,0,0]'", "Ann wins"),
        ("table_prize --set 'tokens=[1,1,0]' --rolls C", "of 1 token and a prize of 10 tokens."),
        ("elimination --rolls CCC", "runs out. [elimination] Ann leaves the table."),
        ("wild --rolls W..", "[wild] Ann takes 1 from Bob."),
        ("last_dollar --set 'tokens=[1,0,0]' --rolls C", "Ann buys 1."),
        ("three_dots --set pot=2 --rolls ...", "Ann takes 2 from the pot."),
        ("plain_dice --rolls 641", "Ann rolls 6 4 1 (dot dot L), and passes 1 to Bob."),
        ("no_dice_cap --set tokens=13 --rolls LL...........", "Ann rolls 2 L and 11 dot,"),
        ("counterclockwise --set first=Cy --rolls ...", "Cy goes first, and play passes counter"),
    ],
)
def test_what_happens_is_put_in_words(lrc, arguments, sentence):
    assert sentence in words(lrc(f"play {arguments} {TRIO}"))


def test_a_shared_pot_gives_the_odd_cent_to_the_lowest_seat(lrc):
    game = "--set round_limit.rounds=1 --set pot=1 --rolls '... ... ...'"
    told = words(lrc(f"play cash {TRIO} {game}"))
    assert "Ann, Bob and Cy share the win" in told
    assert told.endswith("+$0.34 Ann +$0.33 Bob and Cy")


def test_every_action_of_a_plugin_is_told(lrc):
    Path("busy.py").write_text(
        "from lrc_core import hookimpl\n"
        "class Busy:\n"
        "    @hookimpl\n"
        "    def on_game_start(self, game):\n"
        "        game.say('Hello, {p}', p=game.roller)\n"
        "        game.move(game.roller, game.bank)\n"
        "        game.move(game.roller, game.discard)\n"
        "        game.move(game.bank, game.pot, 2)\n"
        "        game.reverse()\n"
        "        game.end(game.roller)\n"
    )
    assert (
        "[busy] Hello, Ann. Ann sells 1, and discards 1. The bank gives 2 to the pot. "
        "Play changes direction. That ends the game."
    ) in words(lrc(f"play classic {TRIO} --plugin busy.py --rule busy"))


def test_pips_fit_their_faces_and_leave_the_game_as_it_is(lrc):
    plain, classic = (words(lrc(f"play {name} --seed 3")) for name in ("plain_dice", "classic"))
    rolls = re.findall(r"rolls ([\d ]+) \((.*?)\)", plain)
    shown = {
        pair for pips, faces in rolls for pair in zip(pips.split(), faces.split(), strict=True)
    }
    assert shown == set(zip("123456", ["L", "C", "R", "dot", "dot", "dot"], strict=True))
    assert [faces for _, faces in rolls] == re.findall(r"rolls ([LRCdot ]+)[,.]", classic)


def test_a_big_table_gives_only_the_hands_that_changed(lrc):
    told = words(lrc("play classic --players 600 --rolls RC."))
    assert "Player 11 and 589 more." in told
    assert "Now Player 1 has 1, Player 600 has 4 and the pot has 1." in told


def test_game_k_is_that_game_of_the_run(lrc):
    games = [json.loads(lrc(f"play wild --seed 5 --game {k} --json").stdout) for k in (1, 2, 3)]
    run = json.loads(lrc("run wild --seed 5 --games 3 --engine hooks --json").stdout)
    lengths = sorted(game["turns"][-1]["number"] for game in games)
    assert lengths == [run["turns"][key] for key in ("p5", "p50", "p95")]


def test_odds_follow_each_turn(lrc):
    exact = json.loads(lrc("solve classic --players 3 --set tokens=1 --json").stdout)
    told = lrc("play classic --players 3 --set tokens=1 --rolls 'C C' --odds").stdout
    odds = [line.split() for line in re.findall("Odds by seat:(.*)", told)]
    assert odds[0] == [f"{seat['win']['value']:.1%}" for seat in exact["seats"]]
    assert odds[2:] == [["0.0%", "0.0%", "100.0%"]]


@pytest.mark.parametrize(
    ("players", "dice", "hands", "pot", "ending"),
    [
        (3, "LR.CCR.L.RLLLCLR.LL..R...CLR.", [0, 0, 6], 3, "Player 3 wins"),
        (5, "RL....C.L", [1, 4, 1, 4, 4], 1, "Player 4, in seat 4, rolls next."),
        (5, "RL....C.LC.", [1, 4, 1, 4, 4], 1, "rolls next. 2 dice were not used: C dot."),
        (3, "LLL......R", [0, 6, 3], 0, "in seat 2, rolls next. 1 die was not used: R."),
    ],
)
def test_an_unbroken_run_of_dice_is_cut_into_rolls(lrc, players, dice, hands, pot, ending):
    command = f"play classic --players {players} --rolls {dice}"
    game = json.loads(lrc(f"{command} --json").stdout)
    assert (game["turns"][-1]["hands"], game["turns"][-1]["pot"]) == (hands, pot)
    rolled = [face for turn in game["turns"] for event in turn["events"] for face in event["faces"]]
    assert sorted(rolled + game["spare_dice"]) == sorted(die.replace(".", "dot") for die in dice)
    assert ending in words(lrc(command))


def test_an_unbroken_run_may_be_pips(lrc):
    told = lrc("play plain_dice --seed 1 --rolls 146225").stdout
    assert told == lrc("play plain_dice --seed 1 --rolls '146 225'").stdout
