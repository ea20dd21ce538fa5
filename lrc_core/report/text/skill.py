"""What a study of skill says, in words and in tables."""

import math
from collections.abc import Iterator

import yaml

from lrc_core.analysis.results.result import ZERO, Estimate
from lrc_core.analysis.results.skill import Advice, QuestionStats, Skill, StrategyStats
from lrc_core.report.text.numbers import amount, number, percent
from lrc_core.report.text.tables import MISSING, TextTable
from lrc_core.report.text.words import PARTIAL, listing, one_played, played, plural
from lrc_core.ruleset.answerers import BEST, RANDOM, USUAL
from lrc_core.ruleset.casting import name_for_tips
from lrc_core.ruleset.model import definitions_of, table_of

# From the worst of usual and careless play to the best play found, as a part of a usual share.
VERDICTS = {0.1: "Skill matters", 0.02: "Skill matters a little", 0.0: "Skill hardly matters"}
NOTHING = 1e-9  # An exact gain below this is the solver's error.


def method(skill: Skill) -> str:
    """The table, and how the figures were found."""
    how = "exact" if skill.seed is None else f"seed {skill.seed}"
    players = plural(table_of(skill.ruleset).players, "player")
    return f"{players}, {how}{PARTIAL if skill.partial else ''}"


def tips(skill: Skill) -> list[str]:
    """A numbered line for each, and then what they come to."""
    if not skill.tips:
        return []
    lines = [f"{n}. {tip.text} {_worth(tip.gain)}" for n, tip in enumerate(skill.tips, 1)]
    overlap = len({tip.question for tip in skill.tips}) < len(skill.tips)
    order = "Where two tips apply, follow the later one. " if overlap else ""
    closing = f"{order}Otherwise, answer as usual. {_together(skill)}"
    return [*lines, closing.strip()]


def to_paste(skill: Skill) -> str:
    """The tips as a block of YAML."""
    if skill.good is None:
        return ""
    name = name_for_tips(skill.ruleset)
    block = yaml.safe_dump(
        {"define": {name: skill.good}}, sort_keys=False, allow_unicode=True, width=math.inf
    )
    joining = "Join it to the 'define' that is there. " if definitions_of(skill.ruleset) else ""
    return f"{block}# {joining}To seat it: 'strategies: {name}'\n"


def findings(skill: Skill) -> list[str]:
    """Paragraphs, of which the first says whether skill matters."""
    named = {one.name: one for one in skill.strategies}
    if skill.partial and RANDOM not in named:
        return ["This was interrupted before any strategy had been tried."]
    if not skill.choices:
        games = named[USUAL].games
        sample = f" in {plural(games, played(skill))}" if games else ""
        return [
            f"Skill plays no part: there are no choices, as no rule asked a question{sample}. "
            "To give players one, add a rule that asks them something."
        ]
    missing = [f"Best play is missing: {skill.why_no_best}"] if skill.why_no_best else []
    no_tip = "No tip was found that does better than the usual answers."
    return [
        _verdict(skill, named),
        *([no_tip] if skill.questions and not skill.tips else []),
        *(_decision(skill, one) for one in skill.questions),
        *missing,
        *(_habit(skill, one) for one in skill.advice),
    ]


def tables(skill: Skill) -> list[TextTable]:
    if not skill.choices:
        return []
    return [_ranking(skill), *(_situations(skill, one) for one in skill.advice if one.situations)]


def _worth(gain: Estimate | None) -> str:
    if gain is None:
        return "(Its worth was not measured.)"
    margin = max(gain.high - gain.value, gain.value - gain.low)
    doubt = f" ± {number(100 * margin, 2)}" if margin > 1e-6 else ""
    unclear = ": too few games to be sure of it" if doubt and gain.low <= 0 else ""
    return f"({number(100 * gain.value, 2, signed=True)}{doubt} points{unclear})"


def _together(skill: Skill) -> str:
    if None in (gains := [tip.gain for tip in skill.tips]):
        return ""
    named, gain = {one.name: one for one in skill.strategies}, sum(g.value for g in gains if g)
    usual, best = named[USUAL].win.value, named.get(BEST)
    told = (
        f"Among usual players, one who does so wins {percent(usual + gain, 2)} of "
        f"{played(skill)}s, and not {percent(usual, 2)}."
    )
    if best and best.gain.low > NOTHING:
        near = percent(min(max(gain / best.gain.value, 0), 1), 0)
        about = "" if skill.seed is None else "about "
        return f"{told} That is {about}{near} of what best play gains."
    return told


def _decision(skill: Skill, question: QuestionStats) -> str:
    times = f"{number(question.asked.value, 2)} times {one_played(skill.ruleset)}"
    often = f"It comes up {times if question.asked.value else 'only after unusual answers'}."
    if question.real:
        return f'"{question.question}" is a real decision. {often}'
    why = "no answer was seen to matter, or one fixed answer does as well as good play"
    if any(tip.question.casefold() == question.question.casefold() for tip in skill.tips):
        why = "once it is known, one fixed answer does as well as good play"
    return f'"{question.question}" is no real decision: {why}. {often}'


def _verdict(skill: Skill, named: dict[str, StrategyStats]) -> str:
    top, careless, share = named.get(BEST, skill.strategies[0]), named[RANDOM], named[USUAL].win
    if not share.value:
        return "Nobody won any of the usual games, so there is no share of the wins to compare."
    gains = [one.gain for one in skill.strategies]
    swing = top.gain.value - min(careless.gain.value, 0)
    least = max(gain.low for gain in gains) - min(careless.gain.high, 0)
    most = max(gain.high for gain in gains) - min(careless.gain.low, 0)
    verdict = _band(max(swing, 0) / share.value)
    if least < NOTHING and _band(most / share.value) != _band(0):
        verdict = "This sample cannot tell whether skill matters"
    elif BEST not in named and verdict == _band(0):
        verdict += ", as far as can be told without best play"
    elif most < NOTHING:
        verdict = "Skill plays no part"
    if top.name == BEST:
        leader = f"best play {_change(top)}"
    elif top is careless:
        leader = ""
    elif top.gain.low <= NOTHING:
        leader = "no strategy clearly beats usual play"
    else:
        leader = f"the leading strategy, {top.name}, {_change(top)}"
    changes = ", and ".join(filter(None, [leader, f"careless play (random) {_change(careless)}"]))
    wins = f"{percent(share.value)} of {played(skill)}s"
    return f"{verdict}: {changes}, where a usual player wins {wins}."


def _band(swing: float) -> str:
    return next(words for least, words in VERDICTS.items() if swing >= least)


def _change(strategy: StrategyStats) -> str:
    gain = strategy.gain
    if gain.low - NOTHING <= 0 <= gain.high + NOTHING:
        return "makes no clear difference" if strategy.games else "makes no difference"
    return f"{'gains' if gain.value > 0 else 'loses'} {number(abs(100 * gain.value), 2)} points"


def _habit(skill: Skill, advice: Advice) -> str:
    often = f"{number(advice.asked)} times {one_played(skill.ruleset)}"
    asked = f'A best player has a choice of "{advice.question}" {often}'
    if not advice.unusual:
        return f"{asked}, and always gives the usual answer."
    return (
        f"{asked}, and departs from the usual answer in {percent(advice.unusual / advice.asked)}."
    )


def _ranking(skill: Skill) -> TextTable:
    sampled = skill.seed is not None
    places = 2 if sampled else 3

    def points(share: float) -> str:
        return number(100 * share, places, signed=True)

    def row(one: StrategyStats) -> Iterator[str]:
        gain = one.gain if one.games or abs(one.gain.value) > NOTHING else ZERO
        yield from (one.name, percent(one.win.value, places), points(gain.value))
        if sampled and one.name == USUAL:
            yield MISSING
        elif sampled:
            yield f"{points(gain.low)} to {points(gain.high)}" if one.games else "exact"
        yield amount(one.net_gain.value, skill.unit, signed=True, places=places)
        if sampled:
            yield f"{one.games:,}" if one.games else MISSING

    header = ["Strategy", "Wins", "Gain", "95% interval", "Net gain", "Games"]
    alike = [one.name for one in skill.strategies if one.as_usual and one.name != USUAL]
    notes = [
        "One seat plays the strategy against usual players, averaged over the seats.",
        "Gains are in points.",
        f"{listing(alike)} only ever gave the usual answer." if alike else "",
        "Best play sees everything, rules' memory included." if skill.advice else "",
    ]
    return TextTable(
        "Strategies",
        header if sampled else [*header[:3], header[4]],
        [list(row(one)) for one in skill.strategies],
        " ".join(filter(None, notes)),
    )


def _memories(advice: Advice) -> dict[str, list[str]]:
    """A column for each that tells the situations apart."""
    sizes = {name: len(held) for s in advice.situations for name, held in s.memories.items()}
    columns = {
        f'"{name}"': [
            " ".join(map(str, s.memories.get(name, [0] * size))) for s in advice.situations
        ]
        for name, size in sizes.items()
    }
    return {name: texts for name, texts in columns.items() if len({*texts}) > 1 or len(texts) == 1}


def _situations(skill: Skill, advice: Advice) -> TextTable:
    columns = {
        "Seat": [str(s.seat) for s in advice.situations],
        "Hands": [" ".join(map(str, s.hands)) for s in advice.situations],
        "Pot": [str(s.pot) for s in advice.situations],
        "Roll": [" ".join(s.roll or [MISSING]) for s in advice.situations],
        **_memories(advice),
        "Usual": [s.usual for s in advice.situations],
        "Best": [s.best for s in advice.situations],
        "Gain": [number(100 * s.gain, 2, signed=True) for s in advice.situations],
        "Comes up": [
            f"1 {played(skill)} in {1 / s.times:,.0f}" if s.times < 0.5 else "often"
            for s in advice.situations
        ],
    }
    if set(columns["Seat"]) == {"1"}:
        del columns["Seat"]
    return TextTable(
        f'"{advice.question}": where best play gains most',
        list(columns),
        list(zip(*columns.values(), strict=True)),
        "Hands and memories go leftwards from the chooser's. Gain is the points won each time.",
        keys=len(columns) - 2,
    )
