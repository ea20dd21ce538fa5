"""Mistakes in a ruleset, each with its place, gathered so that all are reported at once."""

import contextlib
import re
from collections.abc import Iterator

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.parsing.limits import MOST_MISTAKES

# Controls, line breaks, overrides of the text's direction, and what UTF-8 or XML cannot hold.
_OBEYED = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@attrs.frozen(order=True)
class Place:
    """Where something was typed. Settings and Python values have no file."""

    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.file and self.line else self.file


@attrs.frozen
class Mistake:
    place: Place
    cause: str
    pointer: str = ""  # Lines to go under it.

    def __str__(self) -> str:
        line = spelt_out(f"{self.place}: {self.cause}" if self.place.file else self.cause)
        return line + self.pointer


class RulesetError(InputError):
    """Its arguments are mistakes, which it lists one a line."""

    def __str__(self) -> str:
        mistakes = sorted(self.args, key=lambda mistake: mistake.place)
        lines = [str(mistake) for mistake in mistakes]
        if len(lines) >= MOST_MISTAKES:
            lines.append(f"Stopped after {MOST_MISTAKES} mistakes.")
        return "\n".join(lines)


def refusal(place: Place, cause: str) -> RulesetError:
    return RulesetError(Mistake(place, cause))


@attrs.define
class Mistakes:
    """The mistakes found so far."""

    found: list[Mistake] = attrs.Factory(list)

    def add(self, place: Place, cause: str, pointer: str = "") -> None:
        if (mistake := Mistake(place, cause, pointer)) not in self.found:
            self.found.append(mistake)
        if len(self.found) >= MOST_MISTAKES:
            raise self.error()

    @contextlib.contextmanager
    def gathering(self, subject: str = "") -> Iterator[None]:
        """Keep the mistakes that the block raises, as being about `subject`, and carry on."""
        try:
            yield
        except RulesetError as error:
            for mistake in error.args:
                cause = f"{subject}: {mistake.cause}" if subject else mistake.cause
                self.add(mistake.place, cause, mistake.pointer)

    def raise_any(self) -> None:
        if self.found:
            raise self.error()

    def error(self) -> RulesetError:
        return RulesetError(*self.found[:MOST_MISTAKES])


def shown(text: str) -> str:
    """The offending text, in quotes and cut to fit a line."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def pointer(text: str, start: int, end: int) -> str:
    """Two indented lines: the text around `text[start:end]`, and carets under that."""
    from rich.cells import cell_len

    before, within, after = map(spelt_out, (text[:start], text[start:end], text[end:]))
    before = before if len(before) <= 60 else f"...{before[-40:]}"
    rest = within + after if len(within + after) <= 80 else f"{(within + after)[:60]}..."
    carets = "^" * max(1, min(cell_len(within), cell_len(rest)))
    return f"\n    {before}{rest}\n    {' ' * cell_len(before)}{carets}"


def printable(text: str) -> str:
    """The text as typed, but on one line, and with nothing that a terminal would obey."""
    return _OBEYED.sub(lambda found: spelt_out(found[0]), text)


def spelt_out(text: str) -> str:
    """The text with every character that cannot be seen as its code: it may be the mistake."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
