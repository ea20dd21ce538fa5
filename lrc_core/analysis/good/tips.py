"""A tip, and tips as a definition. Light to import."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import attrs


class Answer(NamedTuple):
    text: str  # As the language writes it.
    guard: str = ""  # That it is on offer, if it would be a foul otherwise.


class Comparison(NamedTuple):
    number: str  # As the language writes it.
    how: Literal["<=", "==", ">="]
    bound: int  # True or False, if the number is itself a condition.


@attrs.frozen
class Line:
    """One tip, as a part of a strategy. Of those that apply to a choice, the last stands."""

    question: str
    answer: Answer
    comparisons: tuple[Comparison, ...] = ()


def as_definition(lines: Iterable[Line]) -> dict[str, Any]:
    """The strategy as it would stand under `define`."""
    parts = list(map(_as_part, lines))
    return parts[0] if len(parts) == 1 else {"parts": parts}


def _as_part(line: Line) -> dict[str, str]:
    condition = " and ".join(filter(None, [*map(_written, line.comparisons), line.answer.guard]))
    part = {"answers": line.question, "if": condition, "with": line.answer.text}
    return {key: text for key, text in part.items() if text}


def _written(comparison: Comparison) -> str:
    number, how, bound = comparison
    if isinstance(bound, bool):
        return number if bound else f"not {number}"
    return f"{number} {how} {bound}"
