"""Files of results, which are checked before the work, and written whole or not at all."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.model import files_of

if TYPE_CHECKING:
    from lrc_core import Comparison, Designs, Result, Ruleset, Skill, Sweep

# Suffixes that promise a format, so that a program would fail to open another under that name.
_FORMATS = {".csv", ".html", ".json", ".pdf", ".png", ".jpg", ".svg"}
_FORMATS |= {".xls", ".xlsx", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pptx"}


def export(
    outcome: Result | Comparison | Sweep | Skill | Designs,
    *,
    csv: str | os.PathLike[str] | None = None,
    html: str | os.PathLike[str] | None = None,
) -> None:
    """Write a spreadsheet, a page with charts, or both."""
    from lrc_core import Comparison, Designs, Result, Skill, Sweep  # Not for every command to load.

    if not isinstance(outcome, Result | Comparison | Sweep | Skill | Designs):
        kinds = "a Result, Comparison, Sweep, Skill or Designs"
        raise InputError(f"export takes {kinds}, not {outcome!r:.40}")
    paths = (None if path is None else Path(path) for path in (csv, html))
    Exports([], *paths).write(outcome, "")


class Exports:
    """The files asked for. Making one checks that they can be written, and nothing is lost."""

    def __init__(
        self,
        rulesets: list[Ruleset],
        csv: Path | None,
        html: Path | None,
        out: Path | None = None,
        save: Path | None = None,
    ) -> None:
        self._csv, self._html, self._save = csv, html, save
        _check_suffix("--save", save, ".yaml", "Every command takes that as its ruleset.")
        _check_suffix("--csv", csv, ".csv", "Excel and other spreadsheets open that.")
        _check_suffix("--html", html, ".html", "A browser can print that, or save it as a PDF.")
        given = [os.path.realpath(path) for path in (csv, html, out, save) if path]
        if len(set(given)) < len(given):
            raise InputError(f"{max(given, key=given.count)} is named for two outputs. Change one.")
        inputs = {os.path.realpath(file) for ruleset in rulesets for file in files_of(ruleset)}
        for path in filter(None, (csv, html, save)):
            if os.path.realpath(path) in inputs:
                raise InputError(f"cannot write {path}: this command reads it. Name another file.")
            with _temporary(path):
                pass

    def write(self, outcome: Result | Comparison | Sweep | Skill | Designs, command: str) -> None:
        """Write the files. The page gives `command` as the way to reproduce it."""
        if self._save:
            from lrc_core import Designs

            assert isinstance(outcome, Designs)
            _replace(self._save, outcome.designs[0].to_yaml())
        if self._csv:
            from lrc_core.report.spreadsheet import spreadsheet

            _replace(self._csv, spreadsheet(outcome))
        if self._html:
            from lrc_core.report.html.page import page  # This imports matplotlib.

            _replace(self._html, page(outcome, command))


def _check_suffix(flag: str, path: Path | None, wanted: str, advice: str) -> None:
    if path and path.suffix.lower() in _FORMATS - {wanted}:
        raise InputError(
            f"{flag} cannot write {path.suffix} files. Name it {path.with_suffix(wanted)}. {advice}"
        )


@contextlib.contextmanager
def _temporary(path: Path) -> Iterator[tuple[Path, Path]]:
    """The file that `path` leads to, and a new one beside it that is gone after the block."""
    try:
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise InputError(f"cannot write {path}: it is {kind}")
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {target.parent}")
        with contextlib.suppress(FileNotFoundError):
            target.open("r+b").close()  # It may be read-only, or open in Excel.
        temporary = target.with_name(f".lrc-{os.urandom(6).hex()}.tmp")
        temporary.touch(exist_ok=False)
        try:
            yield target, temporary
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(path: Path, text: str) -> None:
    with _temporary(path) as (target, temporary):
        with temporary.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
