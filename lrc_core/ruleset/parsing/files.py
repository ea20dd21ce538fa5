"""Finds a ruleset's file and reads its text, however it was saved."""

import codecs
import os
import re
from pathlib import Path

from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.parsing.limits import MOST_BYTES
from lrc_core.ruleset.parsing.mistakes import Place, refusal, shown
from lrc_core.ruleset.parsing.values import fold, nearest

_SUFFIXES = (".yaml", ".yml", ".json")
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


def find(name: str, folder: Path, place: Place) -> Path:
    """The file of this name in `folder`, or else the bundled ruleset."""
    path = folder / os.path.expanduser(name)  # noqa: PTH111 (Path's raises for an unknown user)
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path's raises for an impossible name)
    if os.path.exists(path) and not is_folder:  # noqa: PTH110
        return path
    if file := _bundled(name):
        return file
    if is_folder:
        raise refusal(place, f"{shown(name)} is a folder. Name a ruleset file.")
    advice = nearest(path.name, [*bundled_rulesets(), *_rulesets_in(path.parent)])
    raise refusal(place, f"there is no file or bundled ruleset '{name}'. {advice}")


def find_bundled(name: str, place: Place) -> Path:
    """The bundled ruleset of this name. No other file is looked at, even for advice."""
    if file := _bundled(name):
        return file
    cause = f"{shown(name)} is not a bundled ruleset, and no other can be extended here."
    raise refusal(place, f"{cause} {nearest(name, bundled_rulesets())}")


def _bundled(name: str) -> Path | None:
    return next((f for known, f in bundled_rulesets().items() if fold(known) == fold(name)), None)


def read_text(path: Path) -> str:
    """The file's text, with plain newlines."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise refusal(Place(str(path)), f"cannot be read: {error.strerror}.") from None
    return text_of(data, str(path))


def text_of(data: bytes, file: str) -> str:
    if len(data) > MOST_BYTES:
        raise refusal(Place(file), f"the file is past the limit of {MOST_BYTES:,} bytes.")
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if found := _NOT_TEXT.search(text):
        raise refusal(
            Place(file, text.count("\n", 0, found.start()) + 1),
            f"this is a binary file, or has the control character {shown(found[0])}. "
            "Save the ruleset as plain text.",
        )
    return text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8"
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # Bytes that Windows-1252 lacks become NUL, which marks the file as binary.
        return data.decode("cp1252", "replace").replace("\ufffd", "\0")


def _rulesets_in(folder: Path) -> list[str]:
    try:
        return [file.name for file in folder.iterdir() if file.suffix.lower() in _SUFFIXES]
    except (OSError, ValueError):
        return []
