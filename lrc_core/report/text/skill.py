"""What a study of skill says, in words and in tables."""

from collections.abc import Iterator

from lrc_core.analysis.results.result import ZERO
from lrc_core.analysis.results.skill import Advice, Skill, StrategyStats
from lrc_core.report.text.numbers import amount, number, percent
from lrc_core.report.text.tables import MISSING, TextTable
from lrc_core.report.text.words import PARTIAL, listing, one_played, played, plural
from lrc_core.ruleset.answerers import BEST, RANDOM, USUAL
from lrc_core.ruleset.model import table_of

# From the worst of usual and careless play to the best play found, as a part of a usual share.
VERDICTS = {0.1: "Skill matters", 0.02: "Skill matters a little", 0.0: "Skill hardly matters"}
NOTHING = 1e-9  # An exact gain below this is the solver's error.


def method(skill: Skill) -> str:
    """The table, and how the figures were found."""
    how = "exact" if skill.seed is None else f"seed {skill.seed}"
    players = plural(table_of(skill.ruleset).players, "player")
    return f"{players}, {how}{PARTIAL if skill.partial else ''}"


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
            "To give players one, add a rule such as reroll."
        ]
    missing = [f"Best play is missing: {skill.why_no_best}"] if skill.why_no_best else []
    return [_verdict(skill, named), *missing, *(_habit(skill, one) for one in skill.advice)]


def tables(skill: Skill) -> list[TextTable]:
    if not skill.choices:
        return []
    return [_ranking(skill), *(_situations(skill, one) for one in skill.advice if one.situations)]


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


def _situations(skill: Skill, advice: Advice) -> TextTable:
    columns = {
        "Seat": [str(s.seat) for s in advice.situations],
        "Hands": [" ".join(map(str, s.hands)) for s in advice.situations],
        "Pot": [str(s.pot) for s in advice.situations],
        "Roll": [" ".join(s.roll or [MISSING]) for s in advice.situations],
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
        "Hands go leftwards from the chooser's. Gain is the points won each time.",
        keys=len(columns) - 2,
    )
