"""The `lrc` command, and how its failures become messages and exit statuses.

Every command's module is imported for `--help`, so each imports its work only when it is called.
"""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from lrc_core.cli import compare, design, discover, games, new, skill, sweep, web
from lrc_core.cli.console import show, tell
from lrc_core.engine.errors import InputError, LrcError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except LrcError as error:
            tell("\n".join([str(error), *getattr(error, "__notes__", ())]), "Error: ", "bold red")
            raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None
        except KeyboardInterrupt:
            tell("Interrupted.")
            raise typer.Exit(INTERRUPTED) from None


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Typer's rich help takes longer to import than all the rest.
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(games.run)
app.command()(games.play)
app.command()(games.solve)
app.command()(compare.compare)
app.command()(sweep.sweep)
app.command()(design.design)
app.command()(skill.skill)
app.command()(web.web)
app.command()(discover.check)
app.command()(discover.rules)
app.command()(discover.rulesets)
app.command()(discover.schema)
app.add_typer(new.app, name="new")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        show(f"lrc-toolkit {version('lrc-toolkit')}")
        raise typer.Exit


@app.callback()
def lrc(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Narrate, simulate and exactly solve variants of Left Center Right.

    Start with `lrc run classic`, or see what there is with `lrc rulesets` and `lrc rules`.
    """
