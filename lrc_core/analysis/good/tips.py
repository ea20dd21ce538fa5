"""A tip, in the rule language and in English. Light to import."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import attrs

_HOW = {"<=": "at most", "==": "exactly", ">=": "at least"}


class Answer(NamedTuple):
    text: str  # As the language writes it.
    said: str
    guard: str = ""  # That it is on offer, if it would be a foul otherwise.
    option: int | str | None = None  # If it is always the same one.


class Number(NamedTuple):
    """In English, an amount goes between `before` and `after`, with the noun if it is a count."""

    text: str  # As the language writes it.
    before: str
    noun: tuple[str, str] | None = None  # For one, and for any other count.
    after: str = ""
    is_lead: bool = False


class Threshold(NamedTuple):
    number: Number
    how: Literal["<=", "==", ">="]
    bound: int  # True or False, if the number is itself a condition.


@attrs.frozen
class Line:
    """One tip, as a part of a strategy. Of those that apply to a choice, the last stands."""

    question: str
    answer: Answer
    thresholds: tuple[Threshold, ...] = ()


def as_definition(lines: Iterable[Line]) -> dict[str, Any]:
    """The strategy as it would stand under `define`."""
    parts = list(map(_as_part, lines))
    return parts[0] if len(parts) == 1 else {"parts": parts}


def _as_part(line: Line) -> dict[str, str]:
    condition = " and ".join(filter(None, [*map(_written, line.thresholds), line.answer.guard]))
    part = {"answers": line.question, "if": condition, "with": line.answer.text}
    return {key: text for key, text in part.items() if text}


def _written(threshold: Threshold) -> str:
    number, how, bound = threshold
    if isinstance(bound, bool):
        return number.text if bound else f"not {number.text}"
    return f"{number.text} {how} {bound}"


def in_english(line: Line) -> str:
    *first, last = [*map(_said, line.thresholds)] or [""]
    condition = " and ".join(filter(None, [", ".join(first), last]))
    return f'When asked "{line.question}"{condition and f", if {condition}"}, {line.answer.said}.'


def _said(threshold: Threshold) -> str:
    number, how, bound = threshold
    if isinstance(bound, bool):
        amount = "" if bound else "not"
    elif number.is_lead:
        amount = _lead(how, bound)
    elif number.noun and not bound and how != ">=":
        amount = f"no {number.noun[1]}"
    else:
        amount = f"{_HOW[how]} {bound} {number.noun[bound != 1] if number.noun else ''}".strip()
    return " ".join(filter(None, [number.before, amount, number.after]))


def _lead(how: str, bound: int) -> str:
    if not bound:
        return {"<=": "not ahead of", "==": "level with", ">=": "not behind"}[how]
    turned = how if bound > 0 else {"<=": ">=", ">=": "<="}.get(how, how)
    words = "not more than" if turned == "<=" else _HOW[turned]
    return f"{words} {abs(bound)} {'ahead of' if bound > 0 else 'behind'}"
