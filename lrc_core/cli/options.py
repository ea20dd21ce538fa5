"""The options that commands share."""

import functools
import inspect
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

from lrc_core.analysis.options import Engine as EngineName
from lrc_core.analysis.request import Request
from lrc_core.cli.output import Output
from lrc_core.cli.variant import Changes
from lrc_core.engine.errors import InputError
from lrc_core.ruleset.parsing.values import parse_count

_SIZE = re.compile(r"(\d{1,15}(?:\.\d+)?) *(?:([kmgt])(i?))?b?", re.IGNORECASE)


def count_option(flag: str, metavar: str, text: str) -> Any:
    """An option that takes a whole number, which may be written 1e6 or 1,000,000."""
    return typer.Option(
        flag, metavar=metavar, help=text, parser=lambda typed: parse_count(str(typed), flag)
    )


def _parse_size(typed: str) -> int:
    size = _SIZE.fullmatch(typed.strip())
    if not size or not size[2] or not Decimal(size[1]):
        raise InputError(f"--max-memory must be a size such as 500MB or 2GB, not '{typed}'")
    thousand: int = 1024 if size[3] else 1000
    return int(Decimal(size[1]) * thousand ** ("kmgt".index(size[2].lower()) + 1))


Source = Annotated[
    str, typer.Argument(metavar="RULESET", help="A ruleset file, or a bundled ruleset's name.")
]
Players = Annotated[
    str | None, typer.Option("--players", metavar="N", help="Seat this many players.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a key or an option: tokens=4, RULE.OPTION=5."
    ),
]
Rules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME", help="Add a house rule.")
]
Plugins = Annotated[
    list[str] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Make the rules in this file available."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]
Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Also write a spreadsheet.")
]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also write a page with charts.")
]
Games = Annotated[
    int | None,
    count_option("--games", "N", "Games to play. Default: a million, or fewer if they are slow."),
]
Seed = Annotated[
    int | None, count_option("--seed", "S", "The same seed gives the same games. Default: random.")
]
Jobs = Annotated[int | None, count_option("--jobs", "J", "Cores to use. Default: all.")]
Engine = Annotated[
    EngineName, typer.Option("--engine", help="Both play the same games; native is far faster.")
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="tcp://HOST:PORT", help="Play on this Dask cluster."),
]
SecondsPerRoll = Annotated[
    float, typer.Option("--seconds-per-roll", metavar="S", help="The pace, to estimate minutes.")
]
MaxMemory = Annotated[
    int | None,
    typer.Option(
        "--max-memory",
        metavar="SIZE",
        parser=_parse_size,
        help="The most that solving may use, such as 2GB. Default: half the machine's.",
    ),
]


Exact = Annotated[bool, typer.Option("--exact", help="Solve each variant instead of playing it.")]
Distribution = Annotated[
    bool, typer.Option("--distribution", help="Also find the odds of every length of game.")
]

# The option for each field of `Request`, `Changes` and `Output`, in the order of --help.
_OPTIONS = {
    "exact": Exact,
    "distribution": Distribution,
    "games": Games,
    "seed": Seed,
    "players": Players,
    "settings": Settings,
    "rules": Rules,
    "plugins": Plugins,
    "jobs": Jobs,
    "engine": Engine,
    "cluster": Cluster,
    "max_memory": MaxMemory,
    "seconds_per_roll": SecondsPerRoll,
    "as_json": Json,
    "csv": Csv,
    "html": Html,
}
SIMULATING = ("games", "seed", "jobs", "engine", "cluster", "max_memory", "seconds_per_roll")
SOLVING = ("distribution", "max_memory", "seconds_per_roll")
STUDYING = ("exact", *SIMULATING)

Command = Callable[..., None]


def grouped(*requested: str) -> Callable[[Command], Command]:
    """Let a command take a `Changes`, an `Output` or a `Request`, where typer sees their options.

    Of a request's options, the command has those that are `requested`.
    """

    def decorate(command: Command) -> Command:
        own = list(inspect.signature(command).parameters.values())
        groups = [given for given in own if given.annotation in (Changes, Output, Request)]
        defaults = {
            field.name: field.default
            for group in groups
            for field in attrs.fields(group.annotation)
            if group.annotation is not Request or field.name in requested
        }

        @functools.wraps(command)
        def with_groups(**given: Any) -> None:
            for group in groups:
                names = attrs.fields_dict(group.annotation).keys() & defaults.keys()
                given[group.name] = group.annotation(**{name: given.pop(name) for name in names})
            command(**given)

        first, kind = own.index(groups[0]), groups[0].kind
        own[first : first + len(groups)] = [
            inspect.Parameter(name, kind, default=defaults[name], annotation=_OPTIONS[name])
            for name in sorted(defaults, key=list(_OPTIONS).index)
        ]
        with_groups.__signature__ = inspect.Signature(own)  # type: ignore[attr-defined]
        return with_groups

    return decorate
