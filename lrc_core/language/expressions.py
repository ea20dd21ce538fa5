"""A checked definition: every name is known, and every value has its type."""

import enum
from collections.abc import Iterator, Mapping
from fractions import Fraction

import attrs

from lrc_core.language.definition import Text


class Type(enum.StrEnum):
    NUMBER = "a number"
    PLAYER = "a player"
    GROUP = "a group"
    CONDITION = "a condition"
    PILE = "a pile"
    WORD = "a word in quotes"
    NUMBERS = "a range or list of numbers"
    WORDS = "a list of words"
    ACTION = "an action"
    UNKNOWN = "a mistake"  # Fits anywhere, so that one mistake is reported once.


NUMBER, PLAYER, GROUP, CONDITION, PILE, WORD, NUMBERS, WORDS, ACTION, UNKNOWN = Type


@attrs.frozen
class Expr:
    """A value or an action. `name` is the memory, face, option or text that it is about."""

    op: str
    type: Type
    args: tuple["Expr", ...] = ()
    name: str = ""
    constant: Fraction | None = None  # A number's value, if that is known before play.
    is_whole: bool = True  # False for a number that may be a fraction.
    words: tuple[str, ...] = ()  # All that a word may be, or the faces that are looked at.
    moment: str = ""  # Of an action.
    typed: Text = attrs.field(default=Text(""), eq=False)

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def find(self, *ops: str) -> list["Expr"]:
        """The expressions, at any depth, that have one of these operations."""
        return [expr for expr in self.walk() if expr.op in ops]


MISTAKEN = Expr("unknown", UNKNOWN)


def number(value: int) -> Expr:
    return Expr("number", NUMBER, name=str(value), constant=Fraction(value))


def steps(*actions: Expr) -> Expr:
    return Expr("steps", ACTION, actions)


@attrs.frozen
class Clause:
    """A checked part. `subject` is the face of the moment "face X", or a strategy's question.

    What is in a rule's box is a clause of the moment "setup". A strategy's part is checked once for
    each rule that asks its question, which is then the `asker`.
    """

    moment: str
    subject: str
    body: Expr
    asker: str = ""
    part: int = 0  # Which of a strategy's parts it came from, from 1.

    @property
    def stage(self) -> str:
        """The moment or, if it settles something that comes before that, the hook that asks."""
        if self.body.find("starts"):
            return "first_player"
        return "edit_roll" if self.body.find("change", "reroll", "reroll_some") else self.moment


@attrs.frozen
class Remembered:
    """What a memory holds. Of one that `is_paired`, the game and each player both have one."""

    type: Type
    words: tuple[str, ...] = ()
    is_piece: bool = False
    is_paired: bool = False
    spelling: str = ""  # Of a rule in Python, whose names are not all in lower case.


Memories = Mapping[tuple[bool, str], Remembered]  # By whether each player has one, and by name.


@attrs.frozen
class Asked:
    """What a rule asks. The `type` of its answer is unknown if the rule is in Python."""

    text: str
    type: Type = UNKNOWN
    words: tuple[str, ...] = ()  # Those that may be on offer.
    is_range: bool = False


@attrs.frozen
class Asker:
    """A rule, as a strategy sees it. Questions and options are keyed in lower case."""

    name: str
    questions: Mapping[str, Asked] = attrs.Factory(dict)
    memories: Memories = attrs.Factory(dict)
    options: Mapping[str, Fraction] = attrs.Factory(dict)
    is_guessed: bool = False  # It is in Python, so may not ask all of those questions.
