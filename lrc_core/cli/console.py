"""Where output goes: results to stdout; progress, warnings and errors to stderr."""

import contextlib
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator

from rich.console import Console, RenderableType
from rich.text import Text

from lrc_core.analysis.options import COMPILING, Progress
from lrc_core.report.words import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Carry on unheard: a reader such as `head` leaving is no reason to lose a --csv file."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


def _console(*, stderr: bool = False) -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(report: RenderableType) -> None:
    """Print a result. Text is never read as markup."""
    console = _console()
    if console.is_terminal:
        console.print(report)
        return
    with console.capture() as padded:
        console.print(report)
    console.out("\n".join(line.rstrip() for line in padded.get().splitlines()))


def show_json(data: object) -> None:
    """Print a result as JSON, in ASCII so that any encoding carries it."""
    _console().out(json.dumps(data, indent=2, allow_nan=False))


def tell(message: str, label: str = "", style: str = "") -> None:
    """Print to stderr, unwrapped so that a path or a command can be copied."""
    lines = "\n".join(map(printable, message.split("\n")))
    _console(stderr=True).print(Text.assemble((label, style), lines), soft_wrap=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(warning, "Warning: ", "yellow")


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """A `Progress` that draws a bar on a terminal, and gives the compile notice anywhere."""
    from rich import progress as bars

    console = _console(stderr=True)
    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=24),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not (sys.stderr.isatty() and console.is_interactive),
    )
    shape: tuple[str, int | None] | None = None

    def advance(stage: str, done: int, total: int | None) -> None:
        nonlocal shape
        if stage == COMPILING:
            console.print(stage, soft_wrap=True)
            return
        count = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        if shape != (stage, total):  # A task cannot go back to having no total.
            shape = stage, total
            for task in display.task_ids:
                display.remove_task(task)
            display.add_task(printable(stage), total=total, completed=done, count=count)
        display.update(display.task_ids[0], completed=done, count=count)

    with display:
        yield advance
