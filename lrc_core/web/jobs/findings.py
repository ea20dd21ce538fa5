"""What the report says and shows at each stage of a study."""

import base64
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from lrc_core.analysis.request import Request
from lrc_core.analysis.simulation.run import MOST_SAMPLED_GAMES
from lrc_core.report.html.page import contents, page
from lrc_core.report.html.svg import Chart, inline_svg
from lrc_core.report.text.tables import TextTable
from lrc_core.web.jobs.studies import Study
from lrc_core.web.jobs.variant import Variant

NARROWING_CHARTS = 2  # The others are of the first games, so more would not change them.
MOST_ROWS = 60


class Findings(NamedTuple):
    request: Request  # With which they can be found again.
    method: str
    paragraphs: tuple[str, ...]
    warnings: tuple[str, ...]
    tables: tuple[TextTable, ...]
    charts: int | None  # How many follow, if they replace all the earlier ones.


class Picture(NamedTuple):
    place: int
    title: str
    caption: str
    source: str  # As an image, in which nothing can run.
    shape: float


def by_stages(study: Study, variants: list[Variant]) -> Iterator[Findings | Picture]:
    """Each stage's words, and then its charts, which take longer."""
    redrawn = None
    for request, outcome in study.stages(study.find, [variant.load() for variant in variants]):
        yield from shown(outcome, request, redrawn)
        if (request.games or 0) >= MOST_SAMPLED_GAMES:
            redrawn = NARROWING_CHARTS


def shown(outcome: Any, request: Request, most_charts: int | None) -> Iterator[Findings | Picture]:
    said = contents(outcome)
    tables = tuple(table.cut(MOST_ROWS) for table in said.tables)
    charts = list(filter(None, said.charts))
    count = len(charts) if most_charts is None else None
    yield Findings(request, said.subtitle, tuple(said.findings), outcome.warnings, tables, count)
    yield from itertools.starmap(_picture, enumerate(charts[:most_charts]))


def report(study: Study, variants: list[Variant], request: Request) -> Iterator[str]:
    """The page that `--html` writes."""
    yield page(study.find([variant.load() for variant in variants], request), "")


def _picture(place: int, chart: Chart) -> Picture:
    svg = inline_svg(chart, "chart").replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return Picture(place, chart.title, chart.caption, source, chart.inches[0] / chart.inches[1])
