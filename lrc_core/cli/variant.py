"""A ruleset as the command line gives it, and the commands that name it again."""

import contextlib
from collections.abc import Iterator, Mapping

import attrs

import lrc_core
from lrc_core.cli.console import aside, command_line, warn
from lrc_core.engine.errors import InputError, RuleError


@attrs.frozen
class Changes:
    """What --players, --set, --rule and --plugin do to a ruleset."""

    players: str | None = None
    settings: list[str] | None = None
    rules: list[str] | None = None
    plugins: list[str] | None = None


@attrs.frozen
class Variant:
    source: str
    changes: Changes

    def load(self, *, one_of_many: bool = False) -> "lrc_core.Ruleset":
        from lrc_core.ruleset.warnings import ambiguities, idle_plugins

        with self.replayable(), aside():
            ruleset = lrc_core.load_ruleset(
                self.source,
                players=self.changes.players,
                settings=self._settings(),
                rules=self.changes.rules or (),
                plugins=self.changes.plugins or (),
            )
            warn([*ambiguities(ruleset), *(() if one_of_many else idle_plugins(ruleset))])
        return ruleset

    def varied(self, values: Mapping[str, object]) -> "Variant":
        """This variant with more `--set` values, which replace any given for the same keys."""
        settings = [f"{key}={value}" for key, value in {**self._settings(), **values}.items()]
        players = None if "players" in values else self.changes.players
        return Variant(self.source, attrs.evolve(self.changes, players=players, settings=settings))

    def command(self, name: str, *arguments: str, **options: object) -> str:
        """The quoted command `lrc NAME` for this variant, less the `options` that are off."""
        words = ["lrc", name, self.source, *arguments, *self._flags()]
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
            "--players": [] if self.changes.players is None else [self.changes.players],
            "--set": self.changes.settings,
            "--rule": self.changes.rules,
            "--plugin": self.changes.plugins,
        }
        return [word for flag, values in given.items() for v in values or () for word in (flag, v)]

    def _settings(self) -> dict[str, str]:
        settings: dict[str, str] = {}
        for setting in self.changes.settings or ():
            key, equals, value = setting.partition("=")
            if not equals or not key.strip():
                raise InputError(f"--set takes KEY=VALUE, such as tokens=4, not '{setting}'")
            if key.strip() in settings:
                raise InputError(f"--set gives '{key.strip()}' twice. Keep one.")
            settings[key.strip()] = value
        return settings
