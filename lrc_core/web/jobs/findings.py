"""What the report says and shows at each stage of a study."""

import base64
import itertools
import pickle
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from lrc_core.analysis.simulation.shipping import pack
from lrc_core.report.html.page import contents, page
from lrc_core.report.html.svg import Chart, inline_svg
from lrc_core.report.text import skill as skill_words
from lrc_core.report.text.tables import TextTable
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import table_of
from lrc_core.ruleset.warnings import ambiguities
from lrc_core.web.jobs import effects, studies, tips
from lrc_core.web.jobs.advice import for_the_page
from lrc_core.web.jobs.effects import Measured
from lrc_core.web.jobs.sketch import Sketch, is_slow
from lrc_core.web.jobs.studies import StudyStage

FIRST_CHARTS = 2  # Those that narrow. The others are drawn once, at the end.
MOST_ROWS = 60


class Findings(NamedTuple):
    lead: tuple[str, ...]  # What goes before the report's other words.
    paragraphs: tuple[str, ...]
    method: str
    warnings: tuple[str, ...]
    tables: tuple[TextTable, ...]
    charts: int  # How many follow.
    kept: bytes  # For a later job, so that nothing is worked out twice.


class Picture(NamedTuple):
    number: int
    title: str
    caption: str
    source: str  # As an image, in which nothing can run.
    shape: float


class Contrast(NamedTuple):
    """How the current variant differs from the pinned one, and the players at each one's table."""

    changes: tuple[str, ...]
    tables: tuple[int, int]
    is_slow: bool


class Offer(NamedTuple):
    """The tips that Skill has learnt, and any text that would add them to the ruleset."""

    tips: tips.Tips
    to_define: str


def odds(sketch: Sketch, earlier: bytes | None) -> Iterator[Findings | Picture]:
    """`earlier` is what the last findings kept, of whatever the variant was then."""
    ruleset, before = sketch.load(), None
    if earlier:
        last, before = pickle.loads(earlier)[1]
        before = last if effects.changed(last.ruleset, ruleset) else before
    for stage in studies.odds(ruleset):
        now = Measured(ruleset, stage)
        lead = [*effects.of_a_change(before, now), *effects.in_money(stage.outcome)]
        yield from shown(stage, lead, told=ambiguities(ruleset), history=(now, before))


def contrast(pinned: Sketch, sketch: Sketch) -> Iterator[Contrast]:
    first, second = pinned.load(), sketch.load()
    tables = table_of(first).players, table_of(second).players
    yield Contrast(tuple(effects.changed(first, second)), tables, is_slow(first) or is_slow(second))


def comparison(pinned: Sketch, sketch: Sketch, players: int) -> Iterator[Findings | Picture]:
    """With `players`, both sit at a table of that size."""
    first, second = rulesets = [pinned.load(), sketch.load()]
    for n, name in enumerate(("pinned", "current")):
        settings: dict[str, object] = {"name": name} if first.name == second.name else {}
        if players not in (0, table_of(rulesets[n]).players):
            settings["players"] = players
        rulesets[n] = load_ruleset(rulesets[n], settings=settings)
    for stage in studies.comparison(rulesets):
        yield from shown(stage, after=effects.on_feel(stage.sample) if stage.sample else ())


def skill(sketch: Sketch) -> Iterator[Offer | Findings | Picture]:
    found = studies.skill(ruleset := sketch.load())
    learnt = tips.of_skill(found)
    yield Offer(learnt, learnt.to_define(ruleset))
    stage = StudyStage(found, is_last=True)
    yield from shown(stage, skill_words.tips(found), told=ambiguities(ruleset))


def shown(
    stage: StudyStage,
    lead: Sequence[str] = (),
    after: Iterable[str] = (),
    told: Sequence[str] = (),
    history: object = None,
) -> Iterator[Findings | Picture]:
    """Its words, and then its charts, which take longer. `told` warnings are beside the editor."""
    said = contents(stage.outcome)
    charts = list(filter(None, said.charts))[: None if stage.is_last else FIRST_CHARTS]
    yield Findings(
        lead=tuple(filter(None, lead)),
        paragraphs=(*(for_the_page(one) for one in said.findings if one not in lead), *after),
        method=said.subtitle,
        warnings=tuple(for_the_page(one) for one in stage.outcome.warnings if one not in told),
        tables=tuple(map(_cut, said.tables)),
        charts=len(charts),
        kept=pack((stage.outcome, history)),
    )
    yield from itertools.starmap(_picture, enumerate(charts))


def report(kept: bytes) -> Iterator[str]:
    """The page that `--html` writes."""
    yield page(pickle.loads(kept)[0], "")


def _cut(table: TextTable) -> TextTable:
    cut = table.cut(MOST_ROWS)
    return attrs.evolve(cut, note=for_the_page(cut.note))


def _picture(place: int, chart: Chart) -> Picture:
    svg = inline_svg(chart, "chart").replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return Picture(place, chart.title, chart.caption, source, chart.inches[0] / chart.inches[1])
