"""The file that a sweep saves its cells in, so that it can resume.

It is JSON Lines: a header that says which sweep this is, then a line for each finished cell, and
another if it later gains a figure. A later version puts a header of its own before the cells that
it adds. A line counts once its newline is written, so a kill can only tear the last, which is
dropped on resuming.
"""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

import attrs
import filelock

from lrc_core.analysis.results.figures import Figure
from lrc_core.analysis.results.result import FORMAT, Result, restore
from lrc_core.analysis.variants.grid import Cell, further_of, texts_of
from lrc_core.engine.errors import InputError, LimitError
from lrc_core.ruleset.answerers import GOOD
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.casting import with_good
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, code_digests_of, kinds_of, seats_playing, versions_of
from lrc_core.ruleset.rules.digests import digest_of_class, digest_of_values
from lrc_core.ruleset.rules.kinds import RuleKind

_MARK = b'{"lrc_sweep": '

# The parts of a header that no version may change, and what to say when one differs.
_DIFFERS = {
    "lrc_sweep": "it is in another format",
    "vary": "it varies other keys or values",
    "exact": "its --exact differs",
    "games": "its --games differs",
    "seconds_per_roll": "its --seconds-per-roll differs",
    "seed": "its --seed differs",
}

_PROSE = {"name", "description"}


class Checkpoint:
    """An open, locked file of cells. Nothing in it changes until a new cell is saved."""

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._path, self._file = path, file
        self.warnings: list[str] = []
        self.timed_by_rolls: list[Cell] = []  # Those recalled from before minutes counted throws.
        self._headers: list[dict[str, Any]] = []  # Those in the file.
        self._header: dict[str, Any] = {}  # This sweep's.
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
        return self._headers[0].get("seed") if self._headers else None

    def claim(self, variants: Iterable[Ruleset], **identity: object) -> None:
        """Say which sweep this is, and refuse the file if another began it."""
        samples = {kinds_of(v): v for v in variants}.values()
        kinds = {kind for v in samples for kind in kinds_of(v)}
        header = {
            "lrc_sweep": FORMAT,
            **identity,
            "code": {name: digest for v in samples for name, digest in code_digests_of(v).items()},
            "uses": {kind.name: _digest_now(kind) for kind in kinds if _is_users_python(kind)},
            "versions": {
                name: version for v in samples for name, version in versions_of(v).items()
            },
        }
        self._header = json.loads(json.dumps(header))
        for saved in self._headers:
            for part, cause in _DIFFERS.items():
                if (theirs := saved.get(part)) != self._header[part]:
                    was = f" (it has {theirs})" if type(theirs) in (int, float) else ""
                    raise self._mismatch(f"{cause}{was}")
            with self._trusting(1):
                self._check_code(saved, kinds)

    def _check_code(self, saved: Mapping[str, Any], kinds: Iterable[RuleKind]) -> None:
        """Between versions, bundled rules may change, and so may the way to digest a class."""
        version = saved["versions"][TOOLKIT]
        upgraded = version != self._header["versions"][TOOLKIT]
        for kind in sorted(kinds, key=lambda kind: kind.name):
            ours = self._header["code"][kind.name]
            if saved["code"].get(kind.name, ours) == ours or (upgraded and kind.package == TOOLKIT):
                continue
            if not upgraded or kind.file or kind.package:
                raise self._mismatch(f"the code of its plugins differs, in '{kind.name}'")
            self.warnings.append(
                f"{self._path} is from version {version}, so an edit since then to the class of "
                f"'{kind.name}' cannot be seen. If you made one, give --out another file."
            )
        for name, ours in sorted(self._header["uses"].items()) if not upgraded else ():
            if saved.get("uses", {}).get(name, ours) != ours:
                raise self._mismatch(f"a variable or helper that '{name}' uses has changed")
        if theirs := saved["versions"].keys() - self._header["versions"].keys():
            raise self._mismatch(f"it has rules from {', '.join(sorted(theirs))}")

    def recall(self, cell: Cell, ruleset: Ruleset) -> Cell:
        """The cell with its saved result, if there is one."""
        if (saved := self._cells.get(_key(texts_of(cell)))) is None:
            return cell
        number, entry = saved
        with self._trusting(number):
            result = entry["result"]
            if entry.get("good") == seats_playing(ruleset, GOOD):
                with contextlib.suppress(InputError):  # The tips may be for other rules.
                    ruleset = with_good(ruleset, result["ruleset"].get("define", {}).get(GOOD))
            if not _is_of(result, ruleset):
                raise self._mismatch("its ruleset differs")
            if (horizon := result["ruleset"]["max_turns"]) != ruleset.to_dict()["max_turns"]:
                ruleset = load_ruleset(ruleset, settings={"max_turns": horizon})
            further = {name: Figure(*ends) for name, ends in entry.get("further", {}).items()}
            cell = attrs.evolve(cell, result=restore(result, ruleset), further=further)
        self.timed_by_rolls += [] if "throws" in result else [cell]
        return cell

    def save(self, cell: Cell, result: Result, variant: Ruleset) -> None:
        further = {name: attrs.astuple(figure) for name, figure in further_of(cell).items()}
        entry: dict[str, Any] = {"values": texts_of(cell), "result": result.to_dict()}
        entry["further"] = further
        if seats := seats_playing(variant, GOOD):  # The result has only what they learnt.
            entry["good"] = seats
        lines: list[Any] = [] if self._header in self._headers[-1:] else [self._header]
        if saved := self._cells.get(_key(texts_of(cell))):  # Its result stays as it was saved.
            entry["result"], lines = saved[1]["result"], []
            if further == {name: tuple(ends) for name, ends in saved[1].get("further", {}).items()}:
                return
        lines.append(entry)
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
        self._headers += lines[:-1]

    def _read(self, number: int, line: bytes) -> None:
        with self._trusting(number):
            entry = json.loads(line)
            if line.startswith(_MARK):
                self._headers.append(entry)
            else:
                self._cells[_key(entry["values"])] = number, entry

    @contextlib.contextmanager
    def _trusting(self, number: int) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._refusal(f"is damaged at line {number}") from None

    def _mismatch(self, cause: str) -> InputError:
        return self._refusal(f"holds a different sweep: {cause}")

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self._path} {cause}. It is unchanged: give --out another file.")


def _is_of(result: Mapping[str, Any], variant: Ruleset) -> bool:
    """Whether a saved result is of this variant, whatever either is called."""
    saved, wanted = result["ruleset"], variant.to_dict()
    if any(f"max_turns: {saved['max_turns']}." in text for text in result["warnings"]):
        saved = {**saved, "max_turns": "auto"}  # The solver says that it chose this limit.
    if saved == wanted:
        return True
    try:  # Loading fills in any key or option that is newer than the file.
        own = [kind.cls for kind in kinds_of(variant) if kind.digest]
        saved = load_ruleset(saved, plugins=own).to_dict()
    except InputError:
        return False
    return all(saved.get(key) == wanted.get(key) for key in {*saved, *wanted} - _PROSE)


def _is_users_python(kind: RuleKind) -> bool:
    return kind.package != TOOLKIT and not kind.cls.__module__.startswith("lrc_core.")


def _digest_now(kind: RuleKind) -> str:
    """What the rule uses as the sweep starts, which may have changed since it was loaded."""
    return (digest_of_values if kind.file or kind.package else digest_of_class)(kind.cls)


def _key(values: Mapping[str, str]) -> str:
    return json.dumps(values, sort_keys=True)


@contextlib.contextmanager
def open_checkpoint(path: Path) -> Iterator[Checkpoint]:
    """The checkpoint at `path`. A new one is removed again if nothing is saved in it."""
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
            yield Checkpoint(path, file)
        finally:
            with contextlib.suppress(OSError):  # After a failed save, closing fails as well.
                file.close()
                if new and not path.stat().st_size:
                    path.unlink()


def _lock(path: Path, file: IO[bytes]) -> None:
    with contextlib.suppress(OSError):  # Some network drives have no locks.
        if not filelock.lock_descriptor(file.fileno(), blocking=False):
            raise InputError(f"{path} is in use by a sweep that is still running")
