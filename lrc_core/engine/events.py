"""What a narrated game writes down."""

from typing import Literal

import attrs

Spot = int | Literal["pot", "bank", "discard"]
Kind = Literal[
    "roll", "edit", "throw", "face", "choice", "secret", "skip", "move", "piece", "say", "count",
    "unseat", "seat", "reverse", "end", "winners", "settle", "deal",
]  # fmt: skip


@attrs.frozen
class Event:
    """One thing that happened. Seats count from 1; `rule` is whose doing it was.

    | kind | fields |
    |---|---|
    | `roll` | `seat`, `faces`, and `text` if the roll was typed in as pips |
    | `edit` | `seat`, and the `faces` that a rule changed the roll to |
    | `throw` | By a rule: `faces`, and `seat` if it is as a turn's; or `text`, the cards drawn |
    | `face` | `text` (a face), and the `count` of its dice that moved nothing |
    | `choice` | `seat`, `text` (the question), `answer`; not for the strategy `usual` |
    | `secret` | The same, for every strategy, once all the answers to a secret question are in |
    | `skip`, `unseat`, `seat` | `seat` |
    | `move` | `source`, `target`, `count` |
    | `piece` | The same, and `text` (which piece moved) |
    | `say` | `text` |
    | `count` | `text` (the counter's name), `count` |
    | `reverse` | |
    | `end` | `winners` |
    | `winners` | `winners`, as a rule changed them |
    | `settle` | (a game of a series is over, and its winners are paid next) |
    | `deal` | (the next game of a series begins) |
    """

    kind: Kind
    rule: str = ""
    seat: int | None = None
    faces: tuple[str, ...] = ()
    source: Spot | None = None
    target: Spot | None = None
    count: int = 0
    text: str = ""
    winners: tuple[int, ...] = ()
    answer: str = ""
