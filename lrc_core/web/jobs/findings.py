"""What the report says of a variant: a first estimate, then narrower ones, or the exact figures."""

import base64
import contextlib
import itertools
import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import attrs

from lrc_core.analysis.request import Request
from lrc_core.analysis.simulation.run import DEFAULT_GAMES, MOST_SAMPLED_GAMES
from lrc_core.analysis.studies.compare import run_comparison
from lrc_core.analysis.studies.method import find_result
from lrc_core.engine.errors import LimitError
from lrc_core.report.html.page import contents, page
from lrc_core.report.html.svg import Chart, inline_svg
from lrc_core.report.text.tables import TextTable
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of
from lrc_core.web.jobs.variant import Variant

SEED = 1  # So that a link shows everyone the same figures.
FIRST_WORK = 100_000  # The first estimate's games, times its players, times its tokens.
NARROWING_SECONDS, SOLVING_SECONDS = 20, 6
MOST_STATES = 200_000
NARROWING_CHARTS = 2  # The others are of the first games, and more would not change them.
SOLVER_MEMORY, BEST_PLAY_MEMORY = 150_000_000, 800_000_000
MOST_ROWS = 60

Study = Callable[[list[Ruleset], Request], Any]


class Picture(NamedTuple):
    place: int
    title: str
    caption: str
    source: str  # As an image, in which nothing can run.
    shape: float


@attrs.frozen
class Findings:
    request: Request  # With which they can be found again.
    method: str
    paragraphs: tuple[str, ...]
    warnings: tuple[str, ...]
    tables: tuple[TextTable, ...]
    charts: int | None  # How many follow, if they replace all the earlier ones.


def odds(rulesets: list[Ruleset], request: Request) -> Any:
    return find_result(rulesets[0], request, request.seed)


def comparison(rulesets: list[Ruleset], request: Request) -> Any:
    if len({ruleset.name for ruleset in rulesets}) == 1:
        named = zip(rulesets, ("pinned", "current"), strict=True)
        rulesets = [load_ruleset(ruleset, settings={"name": name}) for ruleset, name in named]
    return run_comparison(rulesets, request)


skill = odds


def narrowing(study: Study, variants: list[Variant]) -> Iterator[Findings | Picture]:
    """Each estimate's words, and then its charts, which take longer."""
    rulesets = [variant.load() for variant in variants]
    sizes = [(table.players, sum(table.tokens) + 1) for table in map(table_of, rulesets)]
    players, tokens = max(sizes, key=math.prod)
    games = min(10 ** max(0, round(math.log10(FIRST_WORK / players / tokens))), MOST_SAMPLED_GAMES)
    states = math.comb(tokens + players, min(players, 20))  # Roughly, if no rule remembers.
    is_small, redrawn = states <= MOST_STATES, None
    while True:
        request = Request(games=games, seed=SEED, jobs=1, max_memory=BEST_PLAY_MEMORY)
        started = time.process_time()
        outcome = study(rulesets, request)
        took = time.process_time() - started
        yield from shown(outcome, request, redrawn)
        redrawn = NARROWING_CHARTS if games >= MOST_SAMPLED_GAMES else None
        times = 100 if took < 0.5 and games * 100 <= DEFAULT_GAMES else 10
        is_last = games >= DEFAULT_GAMES or time.process_time() + 10 * took > NARROWING_SECONDS
        if is_small and (is_last or games * 10 >= states):
            is_small = False
            with contextlib.suppress(LimitError):
                request = Request(exact=True, jobs=1, max_memory=SOLVER_MEMORY)
                hurried = attrs.evolve(request, progress=_for_seconds(SOLVING_SECONDS))
                yield from shown(study(rulesets, hurried), request, redrawn)
                return
        if is_last:
            return
        games *= times


def shown(outcome: Any, request: Request, most_charts: int | None) -> Iterator[Findings | Picture]:
    said = contents(outcome)
    tables = tuple(table.cut(MOST_ROWS) for table in said.tables)
    charts = list(filter(None, said.charts))
    kept = len(charts) if most_charts is None else None
    yield Findings(request, said.subtitle, tuple(said.findings), outcome.warnings, tables, kept)
    yield from itertools.starmap(_picture, enumerate(charts[:most_charts]))


def report(study: Study, variants: list[Variant], request: Request) -> Iterator[str]:
    """The page that `--html` writes."""
    yield page(study([variant.load() for variant in variants], request), "")


def _picture(place: int, chart: Chart) -> Picture:
    svg = inline_svg(chart, "chart").replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return Picture(place, chart.title, chart.caption, source, chart.inches[0] / chart.inches[1])


def _for_seconds(seconds: float) -> Callable[[str, int, int | None], None]:
    deadline = time.process_time() + seconds

    def progress(stage: str, done: int, total: int | None) -> None:
        if time.process_time() > deadline:
            raise LimitError("this table is not small.")

    return progress
