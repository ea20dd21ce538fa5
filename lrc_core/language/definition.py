"""A definition as its designer typed it, and what may be wrong with one."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

import attrs

from lrc_core import InputError

MOST_CHARACTERS = 500  # In one condition, group or action.
MOST_DEPTH = 30  # Of operations within one another.
MOST_WHERES = 2  # Within one another, as each multiplies the work by the number of players.
MOST_ACTIONS = 100  # In one definition.
MOST_OPTIONS = 100  # In a range, a list or a die, and kinds of card in a deck.
MOST_PASSES = 1000  # Of a rule's loops in one turn. That pass stops the run.
LARGEST_NUMBER = 10**9

OPTION_IN_BRACES = re.compile(r"\{\s*(\w+)\s*\}")  # In `says`.
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")  # As a face or a card.


@attrs.frozen
class Text:
    """One value of a definition. `place` is whatever its reader needs to say where it stands."""

    text: str
    place: object = attrs.field(default=None, eq=False)


@attrs.frozen
class Part:
    """When, if, do. A step is a part whose `when` is empty.

    In a strategy, `when` is the question and the one `do` is the answer.
    """

    when: Text
    do: "tuple[Text | Part, ...]"
    condition: Text | None = None
    each: Text | None = None
    otherwise: "tuple[Text | Part, ...]" = ()
    repeats: bool = False  # Whether the condition is a `while`.
    secretly: bool = False

    def actions(self) -> Iterator[Text]:
        """Its own and its steps'."""
        for item in (*self.do, *self.otherwise):
            yield from item.actions() if isinstance(item, Part) else [item]

    @property
    def moment(self) -> str:
        """As `MOMENTS` spells it, if it is one."""
        typed = self.when.text.strip().casefold()
        return "face X" if self.face else "_".join(re.split(r"[\s_-]+", typed))

    @property
    def face(self) -> str | None:
        """The X of `when: face X`, as it was typed."""
        found = re.fullmatch(r"face\s+(\S.*)", self.when.text.strip(), re.IGNORECASE)
        return found[1].strip("\"'“”") if found else None


@attrs.frozen
class Definition:
    name: str
    parts: tuple[Part, ...]
    options: tuple[tuple[Text, Fraction], ...] = attrs.field(default=(), eq=frozenset)
    says: Text | None = None
    is_strategy: bool = False
    decks: tuple[tuple[Text, tuple[tuple[Text, int], ...]], ...] = ()
    dice: tuple[tuple[Text, tuple[Text, ...]], ...] = ()
    pieces: tuple[tuple[Text, int], ...] = ()
    keep: tuple[Text, ...] = ()


@attrs.frozen
class Surroundings:
    """What a definition is checked against. A check that needs something unknown is left out."""

    faces: Mapping[str, str] = attrs.field(hash=False)  # By each spelling, in lower case.
    players: int | None = None
    has_all_rules: bool = True  # False if one has a mistake, or a setting has turned it off.


@attrs.frozen
class Flaw:
    """What is wrong with the characters of `within` from `start` up to `end`."""

    within: Text
    start: int
    end: int
    cause: str

    @classmethod
    def of(cls, text: Text, cause: str) -> "Flaw":
        return cls(text, 0, len(text.text), cause)


class DefinitionError(InputError):
    """Its arguments are all the flaws in a definition."""

    def __str__(self) -> str:
        return "\n".join(flaw.cause for flaw in self.args)


def nearest(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the known word nearest to `typed`."""
    words = {word.casefold(): word for word in known}
    if close := difflib.get_close_matches(typed.casefold(), words, n=1):
        return f"Did you mean '{words[close[0]]}'?"
    return otherwise or f"Choose from: {', '.join(words.values())}."
