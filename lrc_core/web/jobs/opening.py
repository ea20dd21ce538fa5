"""From a file to the text that the editor holds."""

import base64
import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.report.html.rule_sheet import rule_sheet
from lrc_core.ruleset.layers import Untrusted
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, files_of
from lrc_core.ruleset.parsing import files
from lrc_core.web.jobs.sketch import Sketch

_RULE_SHEET = re.compile(r'href="data:application/yaml;base64,((?:[\w+/=]{4})+)"', re.ASCII)


def uploaded(file_name: str, data: bytes, plugins: tuple[str, ...]) -> Iterator[list[Sketch]]:
    """A visitor's ruleset, even with mistakes; or each one in a report or a saved result."""
    name, text = PurePath(file_name).stem or "ruleset", files.text_of(data, file_name)
    if text.lstrip().lower().startswith(("<!doctype html", "<html")):
        saved = _in_report(text, file_name)
    else:
        saved = _in_json(text) if file_name.lower().endswith(".json") else []
    sketches = [
        in_full(load_ruleset(Untrusted(name, one), plugins=plugins), plugins) for one in saved
    ] or [Sketch(name, text, plugins)]
    for sketch in sketches:
        sketch.check_size()
    yield sketches


def of_command_line(source: str, plugins: Sequence[str]) -> Sketch:
    """The host's own ruleset. One that extends another of their files is written out in full."""
    ruleset = load_ruleset(source, plugins=plugins)
    file = files_of(ruleset)[0]
    sketch = Sketch(file.stem, files.read_text(file), tuple(plugins))
    with contextlib.suppress(InputError):
        if file.suffix.lower() != ".json" and sketch.load() == ruleset:
            return sketch
    return attrs.evolve(sketch, text=in_full(ruleset, sketch.plugins).text)


def in_full(ruleset: Ruleset, plugins: tuple[str, ...]) -> Sketch:
    return Sketch(ruleset.name, rule_sheet("", ruleset).text, plugins)


def _in_report(page: str, file_name: str) -> list[bytes]:
    with contextlib.suppress(ValueError):
        if sheets := list(map(base64.b64decode, _RULE_SHEET.findall(page))):
            return sheets
    raise InputError(f"{file_name} is a web page, but not a report with a ruleset in it.")


def _in_json(text: str) -> list[bytes]:
    """A comparison has several results. What is not JSON at all is left for the loader to name."""
    with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
        if results := json.loads(text)["results"]:
            return [json.dumps(result).encode() for result in results]
    return [text.encode()]
