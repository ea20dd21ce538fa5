"""The file that a sweep saves its cells in, so that it can resume.

It is JSON Lines: a header that says which sweep this is, then a line for each finished cell. A line
counts once its newline is written, so a kill can only tear the last, which is dropped on resuming.
"""

import contextlib
import json
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from lrc_core.analysis.results import FORMAT, Result, restore
from lrc_core.engine.errors import InputError, LimitError
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset

_MARK = b'{"lrc_sweep": '

# The parts of a header, and what to say when one differs.
_DIFFERS = {
    "lrc_sweep": "it is in another format",
    "vary": "it varies other keys or values",
    "rulesets": "its ruleset differs",
    "code": "the code of its plugins differs",
    "versions": "the versions of the toolkit or its plugins differ",
    "exact": "its --exact differs",
    "games": "its --games differs",
    "seconds_per_roll": "its --seconds-per-roll differs",
    "seed": "its --seed differs",
}


class Journal:
    """An open, locked file of cells. Nothing in it changes until a new cell is saved."""

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._path, self._file = path, file
        self._header: dict[str, Any] = {}
        self._cells: dict[str, tuple[int, Any]] = {}
        self._end = 0  # Of the last whole line.
        file.seek(0)
        if not _MARK.startswith(file.read(len(_MARK))):
            raise self._refusal("is not a sweep's file")
        file.seek(0)
        for number, line in enumerate(file, 1):
            if line.endswith(b"\n"):
                self._read(number, line)
                self._end += len(line)

    @property
    def seed(self) -> int | None:
        """The seed of the sweep that began this file, if one has."""
        return self._header.get("seed")

    def claim(self, **identity: object) -> None:
        """Say which sweep this is, and refuse the file if another began it."""
        header = json.loads(json.dumps({"lrc_sweep": FORMAT, **identity}))
        for part, cause in _DIFFERS.items() if self._end else ():
            if (theirs := self._header.get(part)) != header[part]:
                was = f" (it has {theirs})" if type(theirs) in (int, float) else ""
                raise self._refusal(f"holds a different sweep: {cause}{was}")
        self._header = header

    def find(self, values: Mapping[str, str], ruleset: Ruleset) -> Result | None:
        """The saved result of the cell with these values, if there is one."""
        if (saved := self._cells.get(_key(values))) is None:
            return None
        number, result = saved
        with self._trusting(number):
            if (horizon := result["ruleset"]["max_turns"]) != ruleset.to_dict()["max_turns"]:
                ruleset = load_ruleset(ruleset, settings={"max_turns": horizon})  # The solver's.
            return restore(result, ruleset)

    def save(self, values: Mapping[str, str], result: Result) -> None:
        lines = [] if self._end else [self._header]
        lines.append({"values": values, "result": result.to_dict()})
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        try:
            self._file.truncate(self._end)
            self._file.write(data)
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise LimitError(
                f"cannot save to {self._path}: {error.strerror}. Its earlier cells are safe."
            ) from None
        self._end += len(data)

    def _read(self, number: int, line: bytes) -> None:
        with self._trusting(number):
            entry = json.loads(line)
            if number == 1:
                self._header = entry
            else:
                self._cells[_key(entry["values"])] = number, entry["result"]

    @contextlib.contextmanager
    def _trusting(self, number: int) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._refusal(f"is damaged at line {number}") from None

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self._path} {cause}. It is unchanged: give --out another file.")


def _key(values: Mapping[str, str]) -> str:
    return json.dumps(values, sort_keys=True)


@contextlib.contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """The journal at `path`. A new one is removed again if nothing is saved in it."""
    try:
        new = not path.exists()
        if not new and not path.is_file():
            raise InputError(f"cannot write {path}: it is not an ordinary file")
        file = path.open("a+b")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    with file:
        _lock(path, file)
        try:
            yield Journal(path, file)
        finally:
            with contextlib.suppress(OSError):  # After a failed save, closing fails as well.
                file.close()
                if new and not path.stat().st_size:
                    path.unlink()


def _lock(path: Path, file: IO[bytes]) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{path} is in use by a sweep that is still running") from None
        except OSError:
            pass  # Some network drives have no locks.
