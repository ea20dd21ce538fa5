"""Choosing a number or a word, asking anyone, choosing in secret, and what strategies see."""

import attrs
import pytest
from language.test_meaning import part, said

from lrc_core import InputError, RuleError, hookimpl, load_ruleset, play, simulate, solve
from lrc_core.analysis.playing.seated import SeatedGame
from lrc_core.report.text.story import Storyteller
from lrc_core.testing import Scenario

BIDS = {"each": "seated", "secretly": True, "do": "set each.bid to each.choose('bid', 0..1)"}
# Seat 3 wins by matching seat 1, which it could always do if it saw that bid.
MATCH = {"if": "seat(1).bid == seat(3).bid", "do": "seat(3) wins", "else": "seat(1) wins"}
PENNIES = {"players": 3, "define": {"pennies": part("turn_start", [BIDS, MATCH])}}


def table(rule, *answers, strategy=None, **keys):
    define = {"mine": rule} | ({"canny": {"parts": answers, **(strategy or {})}} if answers else {})
    return Scenario(
        define=define, tokens=[3, 3, 3], strategies="canny" if answers else "usual", **keys
    )


def choices(scenario):
    return [(event.seat, event.answer) for event in scenario.events if event.kind == "choice"]


def test_a_scenario_answers_with_numbers_and_words_and_one_option_asks_nobody():
    rule = part(
        "roll", """say "{choose('a', 2..1)} {choose('b', 1..3)} {choose('c', ['x', 'y'])}\""""
    )
    assert said(table(rule).play("...", answers=[3, "y"])) == ["2 3 y"]


def test_a_question_may_be_put_to_anyone():
    asks = ["count player.left.choose('a', 0..player.seat) n", "seat(3).pick('b', others) leaves"]
    rule = part("roll", asks, "king.agrees('c', yes)") | {"else": "set king to player"}
    assert choices(table(rule).play("...", answers=[1, 3])) == [(2, "1"), (3, "Player 3")]


@pytest.mark.parametrize(
    ("options", "answer", "chosen"),
    [
        ("1..3, 2", "9", "3"),
        ("1..3, 2", "pot - 1", "1"),
        ("[1, 2, 3], 2", "9", "2"),
        ("[1, 2, 3], 2", "7 / 2", "3"),
        ("['left', 'Pot']", "pot", "Pot"),
        ("['left', 'Pot']", '"POT"', "Pot"),
        ("['stay', 'go left']", "go left", "go left"),
        ("['a', 'b'], 'b'", "way", "b"),
    ],
)
def test_a_strategys_answer_is_brought_to_what_is_on_offer(options, answer, chosen):
    rule = part("roll", [f"say \"{{choose('q', {options})}}\"", 'set way to "a"'])
    assert said(table(rule, {"answers": "q", "with": answer}).play("...")) == [chosen]


def test_a_strategy_sees_the_memories_pieces_and_options_of_whichever_rule_asks():
    def asks(n, **keys):
        return part("roll", [f"set n to {n}", """say "{choose('q', 0..99)}\""""], **keys)

    rules = {
        "a": asks(1, options={"rate": 10, "own": 1}, pieces={"gold": 2}),
        "b": asks(2, options={"rate": 20}, pieces={"gold": 4}),
        "canny": {"answers": "q", "with": "n + rate + own + player.gold", "options": {"own": 50}},
    }
    assert said(Scenario(define=rules, strategies="canny").play("...")) == ["63", "76"]


def test_the_rule_that_a_strategy_reads_may_be_turned_off():
    asks = part("roll", "add 1 to n", "agrees('q')")
    keys = {
        "define": {"a": asks, "canny": {"answers": "q", "with": "n < 2"}},
        "strategies": "canny",
    }
    without = play(load_ruleset(keys, settings={"a": "off"}), seed=1)
    assert without.turns == play("classic", seed=1).turns


def test_a_rule_in_python_that_only_spells_out_the_question_need_not_have_the_memory():
    asks, canny = (
        part("roll", "add 1 to n", "agrees('games')"),
        {"answers": "games", "with": "n < 1"},
    )
    scenario = Scenario("series", define={"a": asks, "canny": canny}, strategies="canny")
    assert choices(scenario.play("... ...")) == [(1, "yes"), (2, "no")]


def test_in_a_loop_a_strategy_sees_the_dice_as_they_lie():
    rule = part("roll", "reroll") | {"while": "agrees('again')"}
    scenario = table(rule, {"answers": "again", "with": "roll.C > 0"}).play("CCC C.. ...")
    assert [answer for _, answer in choices(scenario)] == ["yes", "yes", "no"]


@attrs.frozen
class Stash:
    limit: int = 2

    @hookimpl
    def on_roll(self, game, player):
        ask = game.ask
        player.memory.add("Saved")
        game.say(ask(player, "go", ["wait", "pot"]))


@pytest.mark.parametrize("answer", ["pot", '"pot"'])
def test_a_strategy_sees_those_of_a_rule_in_python_however_it_asks(answer):
    canny = {"answers": "go", "if": "player.saved >= limit", "with": answer}
    scenario = Scenario(Stash, define={"canny": canny}, tokens=[1, 1, 1], strategies="canny")
    assert said(scenario.play(". . . .")) == ["wait", "wait", "wait", "pot"]
    with pytest.raises(InputError, match="Did you mean 'saved'"):
        Scenario(Stash, define={"canny": canny | {"if": "player.savd > 0"}})


def test_a_strategy_that_is_never_asked_is_warned_of_after_play():
    keys = {"define": {"canny": {"answers": "og", "with": "yes"}}, "strategies": "canny"}
    result = simulate(load_ruleset(keys, rules=[Stash]), games=2, seed=1, engine="hooks")
    assert any("canny" in warning and "'og'" in warning for warning in result.warnings)


def test_a_strategy_in_python_reads_that_memory_and_cannot_change_it():
    class Reads:
        @hookimpl
        def answer(self, game, player, rule):
            game.say(f"{rule} {game.memory['n']} {player.memory['n']}")

    class Writes:
        @hookimpl
        def answer(self, game):
            game.memory["n"] = 0

    rule = part("roll", ["set n to 1", "set player.n to 2", "set n to choose('q', 0..1)"])
    keys = {"define": {"mine": rule}, "max_turns": 1}
    events = play(load_ruleset(keys | {"strategies": "reads"}, plugins=[Reads])).turns[1].events
    assert [event.text for event in events if event.kind == "say"] == ["mine 1 2"]
    with pytest.raises(RuleError, match="may not change the game"):
        play(load_ruleset(keys | {"strategies": "writes"}, plugins=[Writes]))


def test_secret_answers_come_from_the_game_as_it_stood():
    secret = BIDS | {"do": "set each.bid to each.choose('bid', 0..9, each.right.bid + 1)"}
    rule = part("roll", [secret, 'say "{most(seated, bid)}"'])
    assert said(table(rule).play("... ...")) == ["1", "2"]
    copying = {"answers": "bid", "with": "most(others, bid) + 2"}
    assert said(table(rule, copying).play("...")) == ["2"]


def test_secret_answers_are_told_together_even_if_they_are_the_usual_ones():
    told = Storyteller(game := play(PENNIES, seed=1)).tell(game.turns[1])
    assert 'Player 1, Player 2 and Player 3 each reveal 0 for "bid".' in next(told)[1]


def test_best_does_not_see_a_secret_answer():
    ruleset = PENNIES | {"strategies": ["random", "usual", "best"]}
    assert solve(ruleset).seats[2].win.value == pytest.approx(0.5)
    in_turn = part("turn_start", [BIDS | {"secretly": False}, MATCH])
    assert solve(ruleset | {"define": {"open": in_turn}}).seats[2].win.value == pytest.approx(1)


def test_nor_does_a_person():
    game = SeatedGame(load_ruleset(PENNIES | {"strategies": "random"}), 3, seed=1)
    so_far, question = game.after([])
    assert (question.options, question.secret) == (("0", "1"), True)
    assert not [event for event in so_far.turns[-1].events if event.kind == "secret"]
    events = game.after([1])[0].turns[1].events
    assert [event.seat for event in events if event.kind == "secret"] == [1, 2, 3]


def test_two_who_would_have_to_bluff_are_refused():
    with pytest.raises(InputError, match="mixed play"):
        solve(PENNIES | {"strategies": ["best", "usual", "best"]})
    with pytest.raises(InputError, match="mixed play"):
        SeatedGame(load_ruleset(PENNIES | {"strategies.1": "best"}), 3, seed=1).after([])


def test_a_rule_in_python_asks_in_secret():
    class Vote:
        @hookimpl
        def on_roll(self, game):
            game.ask_secretly(game.group("seated"), "vote", lambda p: game.ask(p, "up", [0, 5]))
            game.group("seated").each(lambda p: game.move(game.bank, p, p.memory["vote"]))

    assert Scenario(Vote, tokens=[1, 1, 1]).play(".", answers=[5, 0, 5]).hands == [6, 1, 6]
