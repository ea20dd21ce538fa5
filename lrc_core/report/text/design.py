"""What a search for a design found, as a colleague would tell it."""

from collections.abc import Iterator

from lrc_core.analysis.design.brief import SOUND
from lrc_core.analysis.design.designs import (
    Design,
    Designs,
    criteria_of,
    facts_at,
    players_of,
    tried_all,
)
from lrc_core.analysis.design.verdict import OWN, Standing, standing_of
from lrc_core.analysis.results.figures import GAPS, SKILLED, Figure
from lrc_core.analysis.variants.by_players import runs
from lrc_core.analysis.variants.criteria import Condition, Facts
from lrc_core.report.text.numbers import measured
from lrc_core.report.text.tables import MISSING, TextTable, interval
from lrc_core.report.text.words import PARTIAL, listing, plural
from lrc_core.ruleset.answerers import GOOD, USUAL

_UNDER = {USUAL: "", GOOD: " under good play", OWN: " under the ruleset's own strategies"}
_MARKS = {Standing.MET: "", Standing.OPEN: "? ", Standing.MISSED: "! "}
_NOTES = {
    "!": "! misses its condition.",
    "?": "? is too close to its bound to be sure of.",
    OWN: "Own play is by the strategies that the ruleset seats.",
    "equal": "The seats are equal if who starts is random and no rule tells them apart.",
}


def method(found: Designs) -> str:
    return (
        f"{found.ruleset.name}: {plural(found.tried, 'variant')} tried, in "
        f"{plural(found.games, 'game')}, seed {found.seed}{PARTIAL if found.partial else ''}"
    )


def verdict(found: Designs) -> str:
    """Whether the brief is met, and if not, what the nearest design misses."""
    best, sizes = found.designs[0], _sizes(players_of(found))
    if best.met and not best.changes:
        return f"The game meets the brief as it is, with {sizes}."
    if best.met:
        count = len(found.designs)
        designs = "This design meets" if count == 1 else f"These {count} designs meet"
        return f"{designs} the brief, with {sizes}."
    misses = " ".join(_misses(found, best))
    if found.partial:
        return f"Nothing has been shown to meet the brief yet. {misses}".strip()
    wider = "allow more to change" if tried_all(found) else "search with a larger budget"
    return f"Nothing was found that meets the brief. {misses} Loosen a condition, or {wider}."


def heading(found: Designs, design: Design) -> str:
    if not design.met:
        return "The nearest so far" if found.partial else "The nearest design"
    number = next(n for n, other in enumerate(found.designs, 1) if other is design)
    return f"Design {number}" if len(found.designs) > 1 else "The design"


def findings(found: Designs) -> list[str]:
    """The verdict, and a paragraph for each design."""
    told = (f"{heading(found, one)}. {' '.join(what_to_change(one))}" for one in found.designs)
    return [verdict(found), *told]


def what_to_change(design: Design) -> tuple[str, ...]:
    return design.changes or ("Change nothing.",)


def tables(found: Designs) -> list[TextTable]:
    return [figures_table(found, design) for design in found.designs]


def figures_table(found: Designs, design: Design) -> TextTable:
    """Every condition's figure at every table, with its interval."""
    conditions = criteria_of(found).conditions
    readings = list(_readings(design))
    names = [
        name
        for name in criteria_of(found).names
        if name != "players" and any(_is_news(found, name, facts) for _, _, facts in readings)
    ]
    coached = any(play != USUAL for _, play, _ in readings)
    rows = [
        [
            str(players),
            *([play] if coached else []),
            *(_cell(name, facts, _asked(conditions, name, play)) for name in names),
        ]
        for players, play, facts in readings
    ]
    shown = " ".join(text for row in rows for text in row).split()
    notes = [note for mark, note in _NOTES.items() if mark in shown]
    header = ["Players", *(["Play"] if coached else []), *names]
    note = " ".join(["Brackets hold 95% intervals.", *notes])
    return TextTable(heading(found, design), header, rows, note, keys=1 + coached)


def _readings(design: Design) -> Iterator[tuple[int, str, Facts]]:
    for table in design.tables:
        yield from ((table.players, *reading) for reading in facts_at(table).items())


def _asked(conditions: tuple[Condition, ...], name: str, play: str) -> list[Condition]:
    return [c for c in conditions if c.name == name and (play == USUAL or name not in SKILLED)]


def _is_news(found: Designs, name: str, facts: Facts) -> bool:
    """A game that is not broken needs no column to say so."""
    implied = (c for c in criteria_of(found).conditions if c.name == name and c in SOUND)
    return all(standing_of(condition, facts) == Standing.MISSED for condition in implied)


def _cell(name: str, facts: Facts, conditions: list[Condition]) -> str:
    if (fact := facts.get(name)) is None:
        return MISSING
    mark = _MARKS[max((standing_of(c, facts) for c in conditions), default=Standing.MET)]
    if not isinstance(fact, Figure):
        return mark + fact
    if name in GAPS and fact.low == fact.high:
        return f"{mark}equal"
    ends = interval(name, fact).replace("%", "")
    return mark + measured(name, fact.value) + ("" if ends == MISSING else f" ({ends})")


def _misses(found: Designs, design: Design) -> Iterator[str]:
    places: dict[Standing, dict[str, list[int]]] = {Standing.MISSED: {}, Standing.OPEN: {}}
    absent: dict[str, None] = {}
    for players, play, facts in _readings(design):
        for condition in criteria_of(found).conditions:
            if condition.name not in facts:
                absent |= {} if condition.name in SKILLED else {condition.name: None}
            elif (standing := standing_of(condition, facts)) != Standing.MET:
                what = f"{condition}{_UNDER[play]}"
                places[standing].setdefault(what, []).append(players)
    for standing, verb in ((Standing.MISSED, "misses"), (Standing.OPEN, "is too close to call on")):
        if missed := [f"{what} with {_sizes(sizes)}" for what, sizes in places[standing].items()]:
            yield f"The nearest {verb} {'; '.join(missed)}."
    if absent:
        yield f"These games have no figure for {listing(absent)}."
    if untried := sorted({*players_of(found)} - {table.players for table in design.tables}):
        yield f"It has no figures with {_sizes(untried)}."


def _sizes(counts: tuple[int, ...] | list[int]) -> str:
    spans = (f"{a} to {b}" if b > a else str(a) for a, b, _ in runs(dict.fromkeys(counts)))
    return f"{listing(spans)} players"
