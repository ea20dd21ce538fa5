"""What a search for a design found."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import attrs
import yaml

from lrc_core.analysis.design.draft import Draft
from lrc_core.analysis.design.space import Space
from lrc_core.analysis.design.verdict import OWN
from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import Figure, Record, columns, game_record
from lrc_core.analysis.results.result import FORMAT, Estimate, Result, restore
from lrc_core.analysis.variants.by_players import by_players, top_level
from lrc_core.analysis.variants.changes import changes_by_table, differences
from lrc_core.analysis.variants.criteria import Criteria, Facts
from lrc_core.ruleset.answerers import GOOD, USUAL
from lrc_core.ruleset.casting import played_by
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, as_saved, kinds_of, table_of


@attrs.frozen
class DesignTable:
    """A design at one count of players.

    `result` and `figures`, which are those that the brief names, are of usual players. If the game
    has choices, `good_figures` are of good ones, and `own_figures` of any others that it seats.
    """

    players: int
    result: Result
    figures: Mapping[str, Estimate]
    good_figures: Mapping[str, Estimate] | None
    own_figures: Mapping[str, Estimate] | None
    _facts: Mapping[str, Facts] = attrs.field(repr=False)


@attrs.frozen
class Design:
    """One game for every table. It has `met` the brief only if fresh games showed that."""

    met: bool
    changes: tuple[str, ...]
    ruleset: Ruleset
    tables: tuple[DesignTable, ...]
    _file: Mapping[str, Any] = attrs.field(repr=False)

    def to_yaml(self) -> str:
        """The ruleset's file, as `--save` writes it."""
        return yaml.safe_dump(
            self._file, default_flow_style=None, sort_keys=False, allow_unicode=True, width=100
        )


@attrs.frozen(repr=False)
class Designs(Displayable):
    """What `design` returns: up to three `designs`, best first, or else the nearest.

    The search `tried` this many variants, in this many `games`. If interrupted, it is `partial`.
    """

    ruleset: Ruleset
    designs: tuple[Design, ...]
    tried: int
    games: int
    seed: int
    partial: bool
    warnings: tuple[str, ...]
    _criteria: Criteria
    _players: tuple[int, ...]
    _exhausted: bool = False  # Whether the search ran out of variants, and not of budget.

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {
            "format": FORMAT,
            "seed": self.seed,
            "partial": self.partial,
            "warnings": list(self.warnings),
            **as_saved(self.ruleset),
            "where": list(map(str, self._criteria.conditions)),
            "sort": list(self._criteria.order),
            "tried": self.tried,
            "games": self.games,
            "designs": list(map(_design_dict, self.designs)),
        }

    def to_records(self) -> list[Record]:
        """A row for each table of each design, as `--csv` writes and a data frame takes."""
        return [
            {"design": number, "met": design.met, "changes": " ".join(design.changes)}
            | {"players": table.players}
            | game_record(table.result)
            | columns(table.figures.items())
            | columns(
                (f"{play}.{name}", figure)
                for play, figures in ((GOOD, table.good_figures), (OWN, table.own_figures))
                for name, figure in (figures or {}).items()
            )
            for number, design in enumerate(self.designs, 1)
            for table in design.tables
        ]

    def __repr__(self) -> str:
        return (
            f"<Designs for {self.ruleset.name!r}: {sum(d.met for d in self.designs)} met, "
            f"{self.tried:,} variants tried{', partial' if self.partial else ''}>"
        )


# What reports need. As members, these would be public.


def criteria_of(found: Designs) -> Criteria:
    return found._criteria


def players_of(found: Designs) -> tuple[int, ...]:
    return found._players


def tried_all(found: Designs) -> bool:
    return found._exhausted


def facts_at(table: DesignTable) -> Mapping[str, Facts]:
    """By who played."""
    return table._facts


def _design_dict(design: Design) -> dict[str, Any]:
    def plain(figures: Mapping[str, Estimate] | None) -> object:
        return figures and {name: attrs.asdict(figure) for name, figure in figures.items()}

    tables = [
        {
            "players": table.players,
            "figures": plain(table.figures),
            "good_figures": plain(table.good_figures),
            "own_figures": plain(table.own_figures),
            "result": table.result.to_dict(),
        }
        for table in design.tables
    ]
    changes, file = list(design.changes), json.loads(json.dumps(design._file))
    return {"met": design.met, "changes": changes, "ruleset": file, "tables": tables}


def design_of(draft: Draft, space: Space, criteria: Criteria) -> Design:
    variants = {n: space.ruleset(n, draft.settings(n)) for n in sorted(space.tables)}
    top = variants.get(table_of(space.base).players) or variants[min(variants)]
    varied = {key for variant in variants.values() for key in differences(top, variant)}
    # Its old name and notes were of another game.
    file = top_level(top, variants.values())
    del file["name"], file["description"]
    if block := {n: e for n, e in by_players(top, variants.values(), varied).items() if e}:
        file["by_players"] = block
    own = [kind.cls for kind in kinds_of(top) if kind.digest]
    return Design(
        met=draft.met,
        changes=tuple(changes_by_table({n: (space.tables[n], v) for n, v in variants.items()})),
        ruleset=load_ruleset({"name": top.name, **file}, plugins=own),
        tables=tuple(_tables(draft, variants, criteria)),
        file=file,
    )


def _tables(
    draft: Draft, variants: Mapping[int, Ruleset], criteria: Criteria
) -> Iterator[DesignTable]:
    def estimates(facts: Facts) -> dict[str, Estimate]:
        named = ((name, facts.get(name)) for name in criteria.names)
        return {name: Estimate(f.value, *f.span) for name, f in named if isinstance(f, Figure)}

    for players, variant in variants.items():
        if (verdict := draft.verdict(players)) and verdict.result:
            by_play = {USUAL: verdict.facts, **verdict.others}
            found = {play: estimates(facts) for play, facts in by_play.items()}
            result = restore(verdict.result, played_by(variant, USUAL))
            yield DesignTable(
                players, result, found[USUAL], found.get(GOOD), found.get(OWN), by_play
            )
