"""A search for a design, and what it has found at each stage."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import attrs

from lrc_core.analysis.design.designing import run_design
from lrc_core.analysis.design.designs import Design, Designs
from lrc_core.analysis.results.figures import measure
from lrc_core.report.text import design as words
from lrc_core.report.text.tables import TextTable
from lrc_core.web.jobs import reporting
from lrc_core.web.jobs.advice import for_the_page
from lrc_core.web.jobs.brief import brief_of
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.jobs.studies import playing


class Proposal(NamedTuple):
    heading: str
    changes: tuple[str, ...]
    figures: TextTable
    sketch: Sketch


class Shortlist(NamedTuple):
    verdict: str
    method: str
    warnings: tuple[str, ...]
    proposals: tuple[Proposal, ...]


def search(sketch: Sketch, fields: Mapping[str, str]) -> Iterator[Shortlist]:
    """The best so far is sent as it changes, so that stopping the job loses nothing."""
    brief, conditions = brief_of(fields)
    named = re.compile("|".join(map(re.escape, conditions)))

    def shortlist(found: Designs) -> Shortlist:
        return Shortlist(
            named.sub(lambda one: f"“{conditions[one[0]]}”", words.verdict(found)),
            words.method(attrs.evolve(found, partial=False)),
            tuple(map(for_the_page, found.warnings)),
            tuple(_proposal(found, design, sketch) for design in found.designs),
        )

    def watch(so_far: Designs) -> None:
        reporting.tell(shortlist(so_far))

    yield shortlist(run_design(sketch.load(), brief, playing(None), watch))


def _proposal(found: Designs, design: Design, sketch: Sketch) -> Proposal:
    table = words.figures_table(found, design)
    keys, names = table.header[: table.keys], table.header[table.keys :]
    return Proposal(
        words.heading(found, design),
        words.what_to_change(design),
        attrs.evolve(table, title="", header=[*keys, *(measure(name).label for name in names)]),
        attrs.evolve(sketch, name=f"{sketch.name} design", text=design.to_yaml()),
    )
