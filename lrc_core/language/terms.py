"""A checked definition: every name is known, and every value has its kind."""

import enum
from collections.abc import Iterator
from fractions import Fraction

import attrs


class Kind(enum.StrEnum):
    NUMBER = "a number"
    PLAYER = "a player"
    GROUP = "a group"
    CONDITION = "a condition"
    PILE = "a pile"
    TEXT = "text in quotes"
    ACTION = "an action"
    UNKNOWN = "a mistake"  # Fits anywhere, so that one mistake is reported once.


@attrs.frozen
class Term:
    """An operation. `name` is the memory, face, option or text that it is about."""

    op: str
    kind: Kind
    args: tuple["Term", ...] = ()
    name: str = ""
    constant: Fraction | None = None  # A number's value, if that is known before play.

    def walk(self) -> Iterator["Term"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@attrs.frozen
class Clause:
    """A checked part. `subject` is the face of the moment "face X", or a strategy's question."""

    moment: str
    subject: str
    condition: Term | None
    each: Term | None
    do: tuple[Term, ...]
    otherwise: tuple[Term, ...]

    @property
    def stage(self) -> str:
        """The moment or, if it settles something that comes before that, the hook that asks."""
        if self.moment == "game_start" and self.find("next"):
            return "first_player"
        return "edit_roll" if self.find("change", "reroll") else self.moment

    def find(self, *ops: str) -> list[Term]:
        """The terms, at any depth, that have one of these operations."""
        roots = filter(None, (self.condition, self.each, *self.do, *self.otherwise))
        return [term for root in roots for term in root.walk() if term.op in ops]
