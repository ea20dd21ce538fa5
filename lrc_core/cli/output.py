"""How a command that finds figures hands them over."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import attrs
from rich.console import RenderableType

from lrc_core.analysis.request import Request
from lrc_core.cli.console import progress_bar, show, show_json, warn

if TYPE_CHECKING:
    from lrc_core import Comparison, Designs, Result, Ruleset, Skill, Sweep
    from lrc_core.report.exports import Exports

Outcome = TypeVar("Outcome", bound="Result | Comparison | Sweep | Skill | Designs")


@attrs.frozen
class Output:
    """--json, --csv and --html."""

    as_json: bool = False
    csv: Path | None = None
    html: Path | None = None

    def prepare(
        self, rulesets: "list[Ruleset]", out: Path | None = None, save: Path | None = None
    ) -> "Delivery":
        """Before the work, check that the files can be written."""
        from lrc_core.report.exports import Exports  # Not for `lrc --help` to load.
        from lrc_core.ruleset.warnings import ambiguities

        told = tuple(warning for ruleset in rulesets for warning in ambiguities(ruleset))
        return Delivery(self.as_json, Exports(rulesets, self.csv, self.html, out, save), told)


@attrs.frozen
class Delivery:
    as_json: bool
    exports: "Exports"
    told: tuple[str, ...]  # The warnings that were given as the rulesets were loaded.

    def make(
        self, outcome: Outcome, report: Callable[[Outcome], RenderableType], command: str
    ) -> None:
        """JSON or the `report`, then warnings, then the files, which `command` makes again."""
        if self.as_json:
            show_json(outcome.to_dict())
        else:
            show(report(outcome))
        warn(warning for warning in outcome.warnings if not warning.endswith(self.told))
        self.exports.write(outcome, command)
        if outcome.partial:
            raise KeyboardInterrupt


@contextlib.contextmanager
def watching(request: Request) -> Iterator[Request]:
    """The request, with its progress shown."""
    with progress_bar() as progress:
        yield attrs.evolve(request, progress=progress)
