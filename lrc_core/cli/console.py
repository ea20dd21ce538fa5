"""Where output goes: results to stdout; progress, warnings and errors to stderr."""

import contextlib
import functools
import io
import json
import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from typing import IO

from rich.console import Console, RenderableType
from rich.text import Text

from lrc_core.analysis.options import COMPILING, Progress
from lrc_core.engine.errors import LimitError
from lrc_core.ruleset.parsing.mistakes import printable

# These go on one line. No string can match, as JSON escapes the line breaks in those.
_NUMBER_LIST = re.compile(r"\[\n([-+.,\de\s]+)\]")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Carry on unheard: a reader such as `head` leaving is no reason to lose a --csv file."""
        _silence(self.file)


def _console(stream: IO[str]) -> Console:
    return _Console(file=stream, markup=False, emoji=False, highlight=False)


@contextlib.contextmanager
def _stdout() -> Iterator[Console]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield _console(sys.stdout)
    except OSError as error:
        _silence(sys.stdout)  # Or Python would fail again, flushing it at exit.
        raise LimitError(f"cannot write the result: {error.strerror}") from None


def _silence(stream: IO[str]) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show(report: RenderableType) -> None:
    """Print a result. Text is never read as markup."""
    from lrc_core.report.terminal.layout import unpadded  # Not for `lrc --help` to load.

    with _stdout() as console:
        if console.is_terminal:
            console.print(report)
        else:
            console.out(unpadded(console, report))


def show_json(data: object) -> None:
    """Print a result as JSON, in ASCII so that any encoding carries it."""
    text = json.dumps(data, indent=2, allow_nan=False)
    with _stdout() as console:
        console.out(_NUMBER_LIST.sub(lambda found: f"[{' '.join(found[1].split())}]", text))


def tell(message: str, label: str = "", style: str = "") -> None:
    """Print to stderr, unwrapped so that a path or a command can be copied."""
    lines = "\n".join(map(printable, message.split("\n")))
    _console(sys.stderr).print(Text.assemble((label, style), lines), soft_wrap=True)


def command_line(*words: str) -> str:
    """A command, quoted for this system's shell."""
    if sys.platform == "win32":
        import mslex

        return mslex.join(list(words))
    return shlex.join(words)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(warning, "Warning: ", "yellow")


def aside() -> contextlib.AbstractContextManager[object]:
    """For a block in which rules run: what they print is no part of the result."""
    return contextlib.redirect_stdout(sys.stderr)


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """A `Progress` that draws a bar on a terminal, and gives the compile notice anywhere."""
    console = _console(sys.stderr)
    draw: Progress | None = None
    say_once = functools.cache(functools.partial(console.print, soft_wrap=True))

    def advance(stage: str, done: int, total: int | None) -> None:
        nonlocal draw
        if stage == COMPILING:
            say_once(stage)
        elif console.file.isatty() and console.is_interactive:
            draw = draw or started.enter_context(_bar(console))
            draw(stage, done, total)

    with aside(), contextlib.ExitStack() as started:
        yield advance


@contextlib.contextmanager
def _bar(console: Console) -> Iterator[Progress]:
    from rich import progress as bars  # Most commands end without needing it.

    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=24),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeRemainingColumn(compact=True),
        console=console,
        transient=True,
    )

    def draw(stage: str, done: int, total: int | None) -> None:
        stage = printable(stage)
        count = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        for task in display.tasks:
            if (task.description, task.total) == (stage, total):
                display.update(task.id, completed=done, count=count)
                return
            display.remove_task(task.id)  # Unlike a reset, this can take the total away.
        display.add_task(stage, total=total, completed=done, count=count)

    with display:
        yield draw
