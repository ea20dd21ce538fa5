"""Learnt tips, judged by the solver, which had no part in finding them."""

import json
import random
import threading
from pathlib import Path

import pytest
import yaml
from references import assert_close, findings

from lrc_core import InputError, hookimpl, load_ruleset, play, simulate, skill, solve, sweep
from lrc_core.analysis.good import learning, vocabulary
from lrc_core.analysis.good.pilot import topics_of
from lrc_core.analysis.good.probe import Log
from lrc_core.analysis.good.survey import Survey
from lrc_core.analysis.good.tips import Answer, Line
from lrc_core.analysis.options import quiet
from lrc_core.analysis.simulation.hooks_runner import HooksRunner
from lrc_core.analysis.variants.grid import facts_of
from lrc_core.ruleset.model import rulebook_of

pytestmark = pytest.mark.usefixtures("small_sample", "few_probes")

TINY = {"players": 3, "tokens": 2, "dice": 1, "first": "random"}


def asking(action, condition="yes", **keys):
    return TINY | {"define": {"rule": {"when": "turn_start", "if": condition, "do": action}}} | keys


# Yes is right just when the neighbour is richer, and the usual answer is always no.
SWAP = asking("swap player and player.left", 'agrees("swap")')
WASTE = asking("move 1 from player to pot", 'agrees("waste", yes)')
IDLE = asking("count nods", 'agrees("nod")')
KINDS = {
    "yes or no": SWAP,
    "a number": asking('move choose("tithe", 0..player.tokens, 2) from player to pot'),
    "a word": asking("move 1 from player to pot", 'choose("do", ["pay", "keep"]) == "pay"'),
    "a player": asking(
        'move 1 from pick("rob", others, poorest(choices)) to player', "chance(1/2)"
    ),
}


class Swap:
    @hookimpl
    def on_turn_start(self, game, player):
        if game.ask(player, "swap", ["stay", "swap"]) == "swap":
            mine, theirs = player.tokens, player.left.tokens
            game.move(player, player.left, mine)
            game.move(player.left, player, theirs)


def with_tips(keys, found):
    return keys | {"define": keys.get("define", {}) | {"good": found.good}}


def gain_of(keys, strategy):
    return solve(keys | {"strategies.1": strategy}).seats[0].win.value - 1 / 3


@pytest.mark.parametrize(
    "keys", [*KINDS.values(), TINY | {"rules": [Swap]}], ids=[*KINDS, "Python"]
)
def test_the_pasted_tips_gain_what_is_said_and_most_of_what_best_play_does(keys):
    found = skill(keys)
    gain, ranked = gain_of(with_tips(keys, found), "good"), {s.name: s for s in found.strategies}
    assert 1 <= len(found.tips) <= 5
    assert sum(tip.gain.value for tip in found.tips) == pytest.approx(gain, abs=1e-9)
    assert ranked["good"].gain.value == pytest.approx(gain, abs=1e-9)
    assert 0.7 * ranked["best"].gain.value < gain <= ranked["best"].gain.value + 1e-9


def test_a_secret_bid_in_a_league_gets_tips():
    bid = {"each": "holders", "secretly": True, "do": 'set each.bid to each.choose("bid", 0..1, 1)'}
    paying = {"each": "holders", "do": ["move each.bid from each to pot", "set each.bid to 0"]}
    keys = TINY | {"define": {"bids": {"when": "round_end", "do": [bid, paying]}}}
    keys["rules"] = [{"series": {"games": 2}}]
    found = skill(keys, games=20_000, seed=1, jobs=1)
    (good,) = (one for one in found.strategies if one.name == "good")
    assert good.gain.low > 0.05
    assert_close(good.gain, gain_of(with_tips(keys, found), "good"))


@pytest.mark.parametrize(
    ("keys", "real"), [(SWAP, True), (KINDS["a player"], True), (WASTE, False), (IDLE, False)]
)
def test_a_decision_is_real_unless_nothing_matters_or_one_answer_will_do(keys, real):
    (question,) = skill(keys).questions
    usual = solve(keys)
    assert (question.rule, question.real) == ("rule", real)
    assert question.asked.value == pytest.approx(usual.choices[0].asked.value)
    (cell,) = sweep(keys, {"pot": [0]}, sort="decisions", exact=True).cells
    each_roll = real * question.asked.value / usual.rolls.value
    assert facts_of(cell)["decisions"].value == pytest.approx(each_roll)


@pytest.mark.parametrize(
    "action", ['count choose("n", 1..4) nods', 'count x for pick("p", others)']
)
def test_a_question_that_changes_nothing_gets_no_tip_whatever_the_luck(action, monkeypatch):
    ruleset = load_ruleset(asking(action))
    for seed in range(6):
        monkeypatch.setattr(learning, "SEED", 10 * seed)
        monkeypatch.setattr(learning, "_kept", {})
        learnt = learning.learn(ruleset, quiet)
        assert not learnt.lines and [*learnt.real.values()] == [False]


@pytest.mark.parametrize("how", [{"exact": True}, {"games": 20_000, "seed": 1, "jobs": 1}])
def test_skill_is_a_good_seats_wins_over_a_careless_ones(how):
    good = gain_of(with_tips(SWAP, skill(SWAP)), "good")
    cells = sweep(SWAP, {"rule": ["on", "off"]}, sort="-skill", **how).cells
    with_choice, without = (facts_of(cell)["skill"] for cell in cells)
    assert_close(with_choice, (good + 1 / 3) / (gain_of(SWAP, "random") + 1 / 3))
    assert (without.low, without.value, without.high) == (1, 1, 1)


def test_the_tips_depend_on_nothing_but_the_ruleset(monkeypatch):
    first = skill(SWAP).good
    monkeypatch.setattr(learning, "_kept", {})
    assert skill(SWAP, games=50, seed=5, jobs=2, engine="hooks").good == first


@pytest.mark.parametrize(
    "strategies", ["good", ["good", "random", "usual"], ["good", "best", "good"]]
)
def test_a_result_repeats_with_no_learning_on_either_engine(strategies, monkeypatch):
    how = {"games": 200, "seed": 1, "jobs": 1}
    keys = SWAP | {"strategies": strategies}
    result, game = simulate(keys, engine="native", **how), play(keys, seed=1)
    monkeypatch.setattr(learning, "learn", None)
    saved = json.loads(json.dumps(result.to_dict()))["ruleset"]
    assert result.choices[0].unusual.value > 0
    assert findings(simulate(saved, engine="hooks", **how)) == findings(result)
    assert play(saved, seed=1).turns == game.turns


@pytest.mark.parametrize("keys", [SWAP, IDLE])
def test_a_sweep_of_good_players_resumes_and_is_not_taken_for_one_of_usual_players(keys, tmp_path):
    def run(strategy, out):
        base = keys | {"strategies": strategy}
        return sweep(base, {"tokens": 2}, games=20, seed=1, out=tmp_path / out)

    first, again = run("good", "good.jsonl"), run("good", "good.jsonl")
    assert (again.resumed, again.cells) == (1, first.cells)
    run("usual", "usual.jsonl")
    with pytest.raises(InputError, match="its ruleset differs"):
        run("good", "usual.jsonl")


def test_with_no_tip_good_plays_as_usual_and_says_so():
    found, result = skill(IDLE), solve(IDLE | {"strategies": "good"})
    assert (found.good, found.tips) == (None, ())
    assert result.choices[0].unusual.value == 0
    assert "plays as usual" in result.warnings[0]


def test_a_strategy_of_ones_own_keeps_the_name(lrc):
    own = {"answers": "waste", "if": "pot > 1", "with": "no"}
    keys = WASTE | {"define": WASTE["define"] | {"good": own}}
    found = skill(keys)
    (ranked,) = (one for one in found.strategies if one.name == "good")
    assert ranked.gain.value == pytest.approx(gain_of(keys, "good"), abs=1e-9)
    assert found.tips[0].gain.value > ranked.gain.value
    Path("own.json").write_text(json.dumps(keys))
    assert "define:\n  tips:\n" in lrc("skill own.json").stdout
    with pytest.raises(InputError, match="is a rule"):
        load_ruleset({"define": {"good": WASTE["define"]["rule"]}, "strategies": "good"})


def test_options_that_the_language_cannot_write_get_no_tip():
    class Pairs:
        @hookimpl
        def on_turn_start(self, game, player):
            game.move_up_to(player, game.pot, sum(game.ask(player, "pair", [(0, 1), (0, 0)])))

    found = skill(TINY | {"rules": [Pairs]})
    assert found.good is None and found.questions[0].real
    assert "'pair' gets no tip: the rule language cannot write" in found.warnings[0]


def test_a_rule_that_cannot_run_natively_is_told_why():
    class Secretive(Swap):
        @hookimpl
        def on_turn_end(self):
            random.random()

    found = skill(TINY | {"rules": [Secretive]}, games=50, seed=1)
    assert any("random" in text and "has fewer tips" in text for text in found.warnings)


def test_ctrl_c_keeps_the_tips_so_far(monkeypatch):
    def progress(stage, done, total):
        if stage.endswith("round 2"):
            raise KeyboardInterrupt

    monkeypatch.setattr(learning, "_kept", {})
    found = skill(SWAP, progress=progress)
    assert found.partial and found.good and found.tips[0].gain is None
    assert "Its worth was not measured" in found._repr_html_()


def test_the_report_leads_with_the_tips_and_a_block_that_can_be_pasted(lrc):
    Path("waste.json").write_text(json.dumps(WASTE))
    report = lrc("skill waste.json --html skill.html").stdout
    assert report.startswith('Tips\n1. When asked "waste", say no. (+')
    assert "of what best play gains" in " ".join(report.split())
    block = yaml.safe_load(report.partition("ruleset\n")[2].partition("\n\n")[0])
    data = json.loads(lrc("skill waste.json --json").stdout)
    assert block == {"define": {"good": data["good"]}}
    assert data["tips"][0].keys() == {"question", "text", "gain"}
    assert data["questions"][0].keys() == {"rule", "question", "asked", "real"}
    assert "say no." in Path("skill.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["run", "compare classic", "sweep --vary pot=1"])
def test_every_report_says_who_answers(lrc, command):
    report = lrc(f"{command} reroll --set strategies=random --games 20 --html o.html").stdout
    for text in (report, Path("o.html").read_text("utf-8")):
        assert "strategy random" in " ".join(text.lower().replace(":", "").split())


def test_a_tip_is_still_judged_when_later_games_offer_other_numbers(monkeypatch):
    """Of a long list only some are tried, and the list grows once players stop giving."""
    monkeypatch.setattr(vocabulary, "MOST_ANSWERS", 3)
    gift = 'move max(choose("ask", 0..turn, 0) - 3, 0) from player.left to player'
    seen = []
    answers = vocabulary.answers
    monkeypatch.setattr(vocabulary, "answers", lambda *given: seen.append(given) or answers(*given))
    keys = asking(gift, "chance(1/4)", max_turns=90)
    assert learning.learn(load_ruleset(keys), quiet).lines
    lost = [{*also} - {one for one, _ in answers(*given)} for *given, also in seen]
    assert any(lost)


def test_tips_are_left_alone_in_a_round_that_offers_another_kind_of_option():
    tip = Line("tithe", Answer("player.left", "pick the player on your left"))
    table = learning._Table(load_ruleset(KINDS["a number"]), ())
    log = Log(rulebook_of(table.ruleset).faces, topics_of(table.ruleset))
    runner = HooksRunner(table.rulebook([], log)[0], threading.Event())
    survey = Survey(runner, None, log, probes=3, seed=1)
    survey.play_batch()
    assert "tithe" in survey.evidence({}) and not survey.evidence({"tithe": [tip]})
