"""The options that commands share, and the ruleset that they describe."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

import lrc_core
from lrc_core.analysis.options import SECONDS_PER_ROLL
from lrc_core.analysis.options import Engine as EngineName
from lrc_core.cli.console import aside, command_line, warn
from lrc_core.engine.errors import InputError, RuleError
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


@attrs.frozen
class Variant:
    """A ruleset as the command line gives it: RULESET, --players, --set, --rule and --plugin."""

    source: str
    players: str | None = None
    settings: list[str] | None = None
    rules: list[str] | None = None
    plugins: list[str] | None = None

    def load(self, *, one_of_many: bool = False) -> "lrc_core.Ruleset":
        from lrc_core.ruleset.warnings import ambiguities, idle_plugins

        with self.replayable(), aside():
            ruleset = lrc_core.load_ruleset(
                self.source,
                players=self.players,
                settings=self._settings(),
                rules=self.rules or (),
                plugins=self.plugins or (),
            )
            warn([*ambiguities(ruleset), *(() if one_of_many else idle_plugins(ruleset))])
        return ruleset

    def varied(self, values: Mapping[str, object]) -> "Variant":
        """This variant with more `--set` values, which replace any given for the same keys."""
        settings = [f"{key}={value}" for key, value in {**self._settings(), **values}.items()]
        players = None if "players" in values else self.players
        return attrs.evolve(self, players=players, settings=settings)

    def command(self, name: str, *arguments: str, **options: object) -> str:
        """The quoted command `lrc NAME` for this variant, less the `options` left at defaults."""
        words = ["lrc", name, self.source, *arguments, *self._flags()]
        if options.get("seconds_per_roll") == SECONDS_PER_ROLL:
            del options["seconds_per_roll"]
        for option, value in options.items():
            if value is not None and value is not False:
                flag = "--" + option.replace("_", "-")
                words += [flag] if value is True else [flag, str(value)]
        return command_line(*words)

    def note_replay(self, error: RuleError, **game: object) -> None:
        """Add the command that fails again: `lrc play` with `game`, or with the error's game."""
        if error.hook == "describe":
            command = self.command("check")
        elif game or error.seed is not None or error.hook == "on_setup":
            command = self.command("play", **game or {"seed": error.seed, "game": error.game})
        else:
            error.add_note("No game that was tried reaches that position, so none can be replayed.")
            return
        error.add_note(f"To see it again:\n  {command}")

    @contextlib.contextmanager
    def replayable(self, **game: object) -> Iterator[None]:
        """Call `note_replay` for a rule that fails in this block."""
        try:
            yield
        except RuleError as error:
            self.note_replay(error, **game)
            raise

    def _flags(self) -> list[str]:
        given = {
            "--players": [] if self.players is None else [self.players],
            "--set": self.settings,
            "--rule": self.rules,
            "--plugin": self.plugins,
        }
        return [word for flag, values in given.items() for v in values or () for word in (flag, v)]

    def _settings(self) -> dict[str, str]:
        settings: dict[str, str] = {}
        for setting in self.settings or ():
            key, equals, value = setting.partition("=")
            if not equals or not key.strip():
                raise InputError(f"--set takes KEY=VALUE, such as tokens=4, not '{setting}'")
            if key.strip() in settings:
                raise InputError(f"--set gives '{key.strip()}' twice. Keep one.")
            settings[key.strip()] = value
        return settings
