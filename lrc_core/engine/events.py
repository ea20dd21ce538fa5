"""What a narrated game writes down."""

from typing import Literal

import attrs

Place = int | Literal["pot", "bank", "discard"]


@attrs.frozen
class Event:
    """One thing that happened. Seats count from 1; `rule` is whose doing it was.

    | kind | fields |
    |---|---|
    | `roll` | `seat`, `faces`, and `text` if the roll was typed in as pips |
    | `skip`, `unseat`, `seat` | `seat` |
    | `move` | `source`, `target`, `count` |
    | `say` | `text` |
    | `count` | `text` (the counter's name), `count` |
    | `reverse` | |
    | `end` | `winners` |
    """

    kind: Literal["roll", "skip", "move", "say", "count", "unseat", "seat", "reverse", "end"]
    rule: str = ""
    seat: int | None = None
    faces: tuple[str, ...] = ()
    source: Place | None = None
    target: Place | None = None
    count: int = 0
    text: str = ""
    winners: tuple[int, ...] = ()
