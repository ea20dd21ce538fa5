"""A result or a study as one HTML page that needs nothing else."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files

import attrs
import jinja2
from markupsafe import Markup

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.design.designs import Designs
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result, ready_of
from lrc_core.analysis.results.skill import Skill
from lrc_core.analysis.sweep.sweep import Sweep, criteria_of
from lrc_core.report.html import charts
from lrc_core.report.html.rule_sheet import rule_sheet
from lrc_core.report.html.skill_chart import gains
from lrc_core.report.html.svg import COLOURS, Chart, inline_svg
from lrc_core.report.html.sweep_charts import sweep_charts
from lrc_core.report.text import design, findings, skill, tables, words
from lrc_core.report.text.rules import description
from lrc_core.report.text.sweep import by_players_block, sweep_findings, sweep_method, sweep_tables
from lrc_core.report.text.tables import TextTable
from lrc_core.ruleset.model import Ruleset, versions_of
from lrc_core.ruleset.parsing.mistakes import printable

MOST_ROWS = 1000
MOST_SAMPLE_GAMES = 4
COURSE_GAMES = 1000


@attrs.frozen
class Contents:
    """What a page says and shows, before it is laid out."""

    title: str
    subtitle: str
    findings: Sequence[str]
    charts: Sequence[Chart | None]
    tables: Sequence[TextTable]
    rules: Mapping[str, Ruleset]  # By the heading that each goes under.
    to_paste: str = ""
    notes: str = ""


def contents(outcome: Result | Comparison | Sweep | Skill | Designs) -> Contents:
    if isinstance(outcome, Result):
        return _of_result(outcome)
    if isinstance(outcome, Comparison):
        return _of_comparison(outcome)
    if isinstance(outcome, Skill):
        return _of_skill(outcome)
    if isinstance(outcome, Designs):
        return _of_designs(outcome)
    return _of_sweep(outcome)


def page(outcome: Result | Comparison | Sweep | Skill | Designs, command: str) -> str:
    """The page for `outcome`, which `command` reproduces."""
    content = contents(outcome)
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda text: printable(text) if type(text) is str else text,
    )
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    shown = enumerate(filter(None, content.charts))
    versions = {k: v for ruleset in content.rules.values() for k, v in versions_of(ruleset).items()}
    return environment.from_string(template).render(
        page=content,
        warnings=outcome.warnings,
        charts=[(chart, Markup(inline_svg(chart, f"chart {n}"))) for n, chart in shown],
        tables=[table.cut(MOST_ROWS) for table in content.tables],
        notes=[" ".join(text.split()) for text in re.split(r"\n\s*\n", content.notes) if text],
        sheets=[rule_sheet(title, ruleset) for title, ruleset in content.rules.items()],
        command=command,
        versions=versions,
    )


def _of_result(result: Result) -> Contents:
    named = {result.ruleset.name: result}
    sample = result if result.games else _played(result)
    lengths = charts.lengths(named) or charts.lengths(
        dict.fromkeys(named, sample), f"From {COURSE_GAMES:,} simulated games."
    )
    more = words.duration(result), words.choices(result)
    return Contents(
        title=result.ruleset.name,
        subtitle=f"{len(result.seats):,} players; {words.method(result)}",
        findings=[*words.headlines(result), *filter(None, more)],
        charts=[
            charts.seat_odds(named),
            lengths,
            charts.sample_game(result, f"A sample {words.played(result)}"),
            *charts.unfolding(sample),
        ],
        tables=tables.of_result(result),
        rules={f"{result.ruleset.name}: the rules": result.ruleset},
        notes=description(result.ruleset),
    )


def _played(exact: Result) -> Result:
    """Some games of a solved ruleset, as the solver does not follow their course."""
    request = Request(games=COURSE_GAMES, jobs=1, seconds_per_roll=exact.seconds_per_roll)
    return find_result(ready_of(exact), request, seed=0)


def _of_comparison(comparison: Comparison) -> Contents:
    named = dict(zip(comparison.names, comparison.results, strict=True))
    charted = dict(list(named.items())[: len(COLOURS)])
    limit = [f"The charts show the first {len(charted)} variants."] if charted != named else []
    games = [
        charts.sample_game(result, f"A sample {words.played(result)} of {name}")
        for name, result in list(named.items())[:MOST_SAMPLE_GAMES]
    ]
    return Contents(
        title=" vs ".join(named),
        subtitle=findings.comparison_method(comparison),
        findings=findings.comparison_findings(comparison) + limit,
        charts=[
            charts.seat_odds(charted),
            charts.lengths(charted),
            *charts.unfolding_together(charted),
            *games,
        ],
        tables=tables.of_comparison(comparison),
        rules={f"{name}: the rules": result.ruleset for name, result in named.items()},
    )


def _of_sweep(sweep: Sweep) -> Contents:
    shown: list[Chart | None] = [*sweep_charts(sweep)]
    rules = {"The rules before anything is varied": sweep.ruleset}
    criteria = criteria_of(sweep)
    ranked = criteria.order and not criteria.best_per
    if sweep.cells and ranked and (best := sweep.cells[0].result):
        name = sweep.cells[0].label
        shown += [
            attrs.evolve(charts.seat_odds({name: best}), title=f"Seat odds with {name}"),
            charts.sample_game(best, f"A sample {words.played(best)} with {name}"),
        ]
        rules = {f"The rules with {name}": best.ruleset}
    return Contents(
        title=f"{sweep.ruleset.name}, varying {words.listing(sweep.vary)}",
        subtitle=sweep_method(sweep),
        findings=sweep_findings(sweep),
        charts=shown,
        tables=sweep_tables(sweep),
        rules=rules,
        notes=description(sweep.ruleset, varied=True),
        to_paste=by_players_block(sweep),
    )


def _of_designs(found: Designs) -> Contents:
    return Contents(
        title=f"Designs from {found.ruleset.name}",
        subtitle=design.method(found),
        findings=design.findings(found),
        charts=[],
        tables=design.tables(found),
        rules={f"{design.heading(found, one)}: the rules": one.ruleset for one in found.designs},
    )


def _of_skill(found: Skill) -> Contents:
    return Contents(
        title=f"Skill in {found.ruleset.name}",
        subtitle=skill.method(found),
        findings=[*skill.tips(found), *skill.findings(found)],
        to_paste=skill.to_paste(found),
        charts=[gains(found)],
        tables=skill.tables(found),
        rules={f"{found.ruleset.name}: the rules": found.ruleset},
        notes=description(found.ruleset),
    )
