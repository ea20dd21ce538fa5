"""A ruleset as the page holds it: text, which is only ever data."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import PurePath

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.report.html.rule_sheet import rule_sheet
from lrc_core.ruleset.layers import Untrusted
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, files_of
from lrc_core.ruleset.parsing import files
from lrc_core.ruleset.parsing.mistakes import Place, refusal

MOST_CHARACTERS = 100_000


@attrs.frozen
class Variant:
    name: str
    text: str
    plugins: tuple[str, ...] = ()  # From the command line, and never from a visitor.

    def load(self) -> Ruleset:
        self.check_size()
        file = Untrusted(self.name, self.text.encode(errors="replace"))
        return load_ruleset(file, plugins=self.plugins)

    def check_size(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            cause = f"the ruleset is past this page's limit of {MOST_CHARACTERS:,} characters."
            raise refusal(Place(self.name), cause)


def uploaded(file_name: str, data: bytes, plugins: tuple[str, ...]) -> Iterator[Variant]:
    """A visitor's file, even with mistakes. JSON, such as a saved result, becomes YAML."""
    name, text = PurePath(file_name).stem or "ruleset", files.text_of(data, file_name)
    if file_name.lower().endswith(".json"):
        text = _in_full(load_ruleset(Untrusted(name, data), plugins=plugins))
    variant = Variant(name, text, plugins)
    variant.check_size()
    yield variant


def of_command_line(source: str, plugins: Sequence[str]) -> Variant:
    """The host's own ruleset. One that extends another of their files is written out in full."""
    ruleset = load_ruleset(source, plugins=plugins)
    file = files_of(ruleset)[0]
    variant = Variant(file.stem, files.read_text(file), tuple(plugins))
    with contextlib.suppress(InputError):
        if file.suffix.lower() != ".json" and variant.load() == ruleset:
            return variant
    return attrs.evolve(variant, text=_in_full(ruleset))


def _in_full(ruleset: Ruleset) -> str:
    return rule_sheet("", ruleset).text
