"""`game.ask`: who answers, what is counted and told, and what is refused."""

import threading

import pytest
from references import assert_close, findings, pairs, reference

from lrc_core import InputError, RuleError, hookimpl, load_ruleset, narrate, play, simulate, solve
from lrc_core.analysis.simulation.job import Job, Worker
from lrc_core.native.learning.learner import Learner
from lrc_core.native.runner import NativeRunner
from lrc_core.ruleset.model import rulebook_of
from lrc_core.testing import Scenario

CHOICES = [row for row in reference("variants") if row["group"] == "choices"]
# The other rows are tested with best play and with the language.
WITHOUT_BEST = [row for row in CHOICES if "best" not in row and "define" not in row["ruleset"]]


def asking(options, **usual):
    class Asks:
        @hookimpl
        def on_turn_start(self, game, player):
            game.say("{answer}", answer=str(game.ask(player, "which", options, **usual)))

    return Asks


def answering(function):
    class Own:
        @hookimpl
        def answer(self, game, player, question, options, roll):
            return function(game, player, question, options, roll)

    return Own


def said(scenario):
    return [event.text for event in scenario.events if event.kind == "say"]


@pytest.mark.parametrize("row", WITHOUT_BEST, ids=lambda row: row["name"])
def test_the_solver_matches_the_reference(row):
    for name, found, expected in pairs(solve(row["ruleset"]), row):
        assert found.value == pytest.approx(expected, abs=1e-8), name


def test_exact_and_simulated_choices_agree(small_sample):
    table = {"extends": "wild", "players": 3, "tokens": 2, "strategies": "random"}
    (exact,), (sampled,) = solve(table).choices, simulate(table, games=20_000, seed=1).choices
    assert_close(sampled.asked, exact.asked.value)
    assert_close(sampled.unusual, exact.unusual.value)


def test_the_usual_answer_is_the_first_unless_one_is_given():
    assert said(Scenario(asking(["up", "down"])).play("...")) == ["up"]
    assert said(Scenario(asking([1, 2, 3], usual=3)).play("...")) == ["3"]


def test_usual_play_does_not_list_the_options():
    assert said(Scenario(asking(lambda: 1 / 0, usual=2)).play("...")) == ["2"]


def test_a_strategy_sees_the_question_and_none_means_usual():
    seen = []
    own = answering(lambda game, player, *rest: seen.append((player.seat, *rest[:2], [*rest[2]])))
    game = Scenario("reroll", players=3, strategies=own).play("LLC ..")
    assert seen == [(1, "roll again", [False, True], ["L", "L", "C"])]
    assert (game.hands, game.pot) == ([2, 3, 3], 1)


def test_scripted_answers_come_before_the_strategy():
    game = Scenario(asking([1, 2, 3]), strategies=answering(lambda *_: 2))
    assert said(game.play("... ...", answers=[3])) == ["3", "2"]


@pytest.mark.parametrize(
    ("tokens", "turns", "answers", "hands", "pot"),
    [
        ([3, 3, 3], "L.. .R", [True], [1, 3, 4], 1),  # Two dice, as paying left two tokens.
        ([3, 3, 3], "LLC", [False], [0, 5, 3], 1),
        ([3, 3, 3], "LLC LC", [], [0, 4, 3], 2),  # Only once a turn.
        ([3, 3, 3], "LC.", [], [1, 4, 3], 1),
        ([1, 3, 3], "L", [], [0, 4, 3], 0),  # Not asked: it would take the last token.
    ],
)
def test_reroll(tokens, turns, answers, hands, pot):
    game = Scenario("reroll", tokens=tokens).play(turns, answers=answers)
    assert (game.hands, game.pot) == (hands, pot)


def test_wild_asks_afresh_for_each_token_among_the_other_holders():
    table = {"extends": "wild", "tokens": [3, 1, 0, 5]}
    assert Scenario(**table).play("WW.", answers=[2, 4]).hands == [5, 0, 0, 4]
    with pytest.raises(InputError, match=r"the answer 2 is not one of \[4\]"):
        Scenario(**table).play("WW.", answers=[2, 2])


def test_a_buy_back_that_is_declined_is_kept_for_later():
    game = Scenario("buy_back", tokens=[1, 3, 3]).play("C", answers=[False])
    assert game.hands == [0, 3, 3]
    assert game.play("R.. ... C", answers=[True]).hands == [1, 2, 3]
    assert game.play(".. ... C").hands == [0, 2, 3]


def test_the_result_counts_the_choices_that_are_narrated():
    table = {"players": 3, "rules": ["reroll"], "strategies": "random"}
    games = [play(table, seed=2, game=number) for number in range(1, 21)]
    turns = [turn.events for game in games for turn in game.turns]
    asked = [(e[0].faces, e[1].answer) for e in turns if len(e) > 1 and e[1].kind == "choice"]
    unusual = sum(("dot" in faces) == (answer == "yes") for faces, answer in asked)
    for engine in ("hooks", "native"):
        result = simulate(table, games=20, seed=2, jobs=1, engine=engine)
        (choice,) = result.to_dict()["choices"]
        assert (choice["rule"], choice["question"]) == ("reroll", "roll again")
        assert choice["asked"]["value"] == result.to_records()[0]["choices"] == len(asked) / 20
        assert choice["unusual"]["value"] == unusual / 20


def test_choices_are_narrated():
    table = {"extends": "wild", "players": ["Ann", "Bob", "Cy"], "tokens": [3, 2, 4]}
    story = narrate(play({**table, "strategies": "poorest"}, rolls="W.. .", seed=1))
    assert '[wild] Ann answers "steal from" with Bob, and takes 1' in story
    never = {"players": 3, "rules": ["reroll"], "strategies": answering(lambda *_: False)}
    assert 'Player 1 says no to "roll again".' in narrate(play(never, rolls="LLC ...", seed=1))


@pytest.mark.parametrize("strategy", ["usual", "random"])
@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (asking([]), "the question 'which' has no options"),
        (asking(list), "the question 'which' has no options"),
        (asking([1, 2], usual=3), "3 is not an option for 'which': 1, 2"),
        (asking("yes"), "must be a list, not str"),
        (asking({"a", "b"}), "must be a list, not set"),
        (asking(3), "must be a list, not int"),
    ],
)
def test_a_bad_question_blames_the_rule(rule, cause, strategy):
    with pytest.raises(RuleError, match=f"'asks'.*{cause}"):
        play({"rules": [rule], "strategies": strategy}, seed=1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda *_: "maybe", "maybe is not an option for 'roll again': no, yes"),
        (lambda game, player, *_: player, "Player 1 is not an option"),
        (lambda game, player, *_: game.move(player, game.pot), "it may not change the game"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bad_answer_blames_the_strategy(answer, cause):
    with pytest.raises(RuleError, match=f"'own'.*{cause}"):
        play({"rules": ["reroll"], "strategies": answering(answer)}, seed=1)


def test_a_script_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match=r"no rule asked for these answers: \[True\]"):
        Scenario("reroll").play("...", answers=[False, True])
    with pytest.raises(RuleError, match="has no options"):
        Scenario(asking([])).play("...", answers=[1])


def test_a_choice_among_a_group_is_quick_to_learn_at_a_big_table():
    table = {"extends": "wild", "players": 20, "strategies": "poorest"}
    worker = Worker(Job(load_ruleset(table), seed=1, native=True))
    early, late = worker.tally(range(1, 21), 0), worker.tally(range(21, 41), 0)
    assert late.recordings < early.recordings / 4


def test_the_engines_agree_on_choices_among_a_group(small_sample):
    table = {"extends": "wild", "players": 4, "strategies": ["random", "poorest", "next", "usual"]}
    hooks, native = (
        simulate(table, games=40, seed=1, jobs=1, engine=e) for e in ("hooks", "native")
    )
    assert (hooks.seats, hooks.choices) == (native.seats, native.choices)
    assert hooks.choices[0].unusual.value


class Tithe:
    """After each answer, pays whoever comes first in a set, whose order depends on who is named."""

    @hookimpl
    def on_roll_resolved(self, game, player):
        before = player.tokens
        for _ in range(game.ask(player, "how many", [0, 1, 2], 1)):
            first, *_ = {player.along(2), player.right, player.left}
            game.move_up_to(player, first, 1)
        game.count("before", before)


class Nosy:
    @hookimpl
    def answer(self, game, player):
        other = player.along(2) if game.chance(0.5) else player.left
        return 2 if other.tokens > player.tokens else None


class Fussy:
    @hookimpl
    def answer(self, game, player):
        return int(game.group("holders").where(lambda p: p.tokens > 2).count > 1)


def test_the_engines_agree_however_mixed_strategies_come_to_an_answer(small_sample):
    keys = {"players": 5, "rules": [Tithe], "max_turns": 30}
    ruleset = load_ruleset(keys | {"strategies": [Nosy, "usual", Fussy, "random", "poorest"]})
    on_hooks, native = (simulate(ruleset, games=300, seed=1, engine=e) for e in ("hooks", "native"))
    assert findings(native) == findings(on_hooks)


def test_what_follows_an_answer_is_learnt_once_for_all_strategies():
    def branches(strategies):
        keys = {"players": 4, "dice": 2, "rules": ["reroll"], "strategies": strategies}
        keys["define"] = {name: {"answers": "roll again", "with": "yes"} for name in "abcd"}
        learner = Learner(rulebook_of(load_ruleset(keys)))
        NativeRunner(learner, threading.Event()).play(1, range(3_000))
        return learner.tree.branches

    assert branches(list("abcd")) < 2 * branches("a")
