"""The learner works out numbers and answers on arrays. The language must mean the same by them."""

import threading

import pytest

from lrc_core import load_ruleset, play
from lrc_core.analysis.good import vocabulary
from lrc_core.analysis.good.pilot import topics_of
from lrc_core.analysis.good.probe import Log, Probe
from lrc_core.analysis.good.tips import Answer, Line, Number, Threshold, in_english
from lrc_core.analysis.simulation.hooks_runner import HooksRunner
from lrc_core.engine.choices import AS_USUAL
from lrc_core.engine.player import PerSeat
from lrc_core.ruleset.model import rulebook_of

CHOICES = "others where tokens < 4"
REMEMBERING = [
    "add roll.dot to player.dots",
    "add roll.C to burnt",
    "set player.lucky to roll.L == 0",
    'set mood to random(["calm", "wild"])',
    {"if": "roll.R == 2", "do": "reverse"},
    "move roll.C gold from player to pot",
]


def ruleset(asker, *actions):
    ask = f'set chosen to {asker}.pick("whom", {CHOICES})'
    rule = {"pieces": {"gold": 2}, "when": "roll", "do": [*REMEMBERING, ask, *actions]}
    return {"players": 5, "max_turns": 30, "rules": ["elimination"], "define": {"rule": rule}}


def first_choices(source):
    """Each turn's, as the probe logs them while it leaves the game as it would have been."""
    loaded = load_ruleset(source)
    rules = rulebook_of(loaded)

    class Watching(Probe):
        def answer(self, question):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(type(question.game), "chance", lambda *_: True)
                patch.setattr(type(question.options), "random", lambda _: question.usual)
                return super().answer(question)

    log = Log(rules.faces, topics_of(loaded))
    rules.answerers, rules.answers_see_roll = PerSeat(Watching(AS_USUAL, log)), True
    runner = HooksRunner(rules, threading.Event())
    _, trace = runner.play(1, range(1, 4), 1000)
    ((_, _, choosers, seen),) = log.read(trace, runner.layout)
    return choosers, seen, log


def said_by(source, part):
    """What a strategy with this part answers at each of those choices, in games of its own."""
    source = source | {"define": source["define"] | {"told": part}, "strategies": "told"}
    events = (e for n in (1, 2, 3) for t in play(source, seed=1, game=n).turns for e in t.events)
    return [event for event in events if event.kind == "choice"]


@pytest.mark.parametrize("asker", ["player", "player.left"])
def test_every_number_and_answer_means_what_the_language_does(asker):
    source = ruleset(asker)
    choosers, seen, log = first_choices(source)
    assert len(choosers) > 30

    def seats(**part):
        return [int(e.answer[-1]) - 1 for e in said_by(source, {"answers": "whom", **part})]

    usual = ((choosers + seen.usual) % 5).tolist()
    for answer, given in vocabulary.answers(seen, {0: ()}, log.topic("whom")):
        expected = [
            (c + n) % 5 if n >= 0 else u for c, n, u in zip(choosers, given, usual, strict=True)
        ]
        assert seats(**{"if": answer.guard or "yes", "with": answer.text}) == expected, answer
    other = "richest(choices where member != {})"
    marker = seats(**{"with": other.format("poorest(choices)")})
    for number, values in vocabulary.numbers(seen, log.faces):
        bound = sorted(values)[len(values) // 2]
        test = number.text if values.dtype == bool else f"{number.text} == {bound}"
        held = values if values.dtype == bool else values == bound
        expected = [m if h else u for h, m, u in zip(held, marker, usual, strict=True)]
        assert seats(**{"if": test, "with": other.format("poorest(choices)")}) == expected, number


HAND = Number("", "you hold", ("token", "tokens"))
LEAD = Number("", "you are", None, "the rest", is_lead=True)
FLAG = Number("", "'lucky' is", None, "yes")


@pytest.mark.parametrize(
    ("thresholds", "condition"),
    [
        ([(HAND, "<=", 0)], "you hold no tokens"),
        ([(HAND, ">=", 1)], "you hold at least 1 token"),
        (
            [(HAND, "==", 2), (FLAG, "==", False)],
            "you hold exactly 2 tokens and 'lucky' is not yes",
        ),
        ([(LEAD, ">=", 2)], "you are at least 2 ahead of the rest"),
        ([(LEAD, ">=", -2)], "you are not more than 2 behind the rest"),
        ([(LEAD, "<=", 2)], "you are not more than 2 ahead of the rest"),
        ([(LEAD, "<=", -2)], "you are at least 2 behind the rest"),
        ([(LEAD, "<=", 0)], "you are not ahead of the rest"),
    ],
)
def test_a_tip_in_english(thresholds, condition):
    line = Line("swap", Answer("yes", "say yes"), tuple(Threshold(*one) for one in thresholds))
    assert in_english(line) == f'When asked "swap", if {condition}, say yes.'
