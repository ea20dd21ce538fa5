"""Many choices of one question, and the table as it stood at each."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs
import numpy as np

from lrc_core.analysis.good.prospects import Array


class Recollection(NamedTuple):
    """One of the asking rule's, that a strategy can name."""

    name: str  # As the language writes it.
    stored: str  # Its name in the engine.
    by_seat: bool
    words: tuple[str, ...] = ()  # What 1, 2... stand for, if it is no number. "" is yes.


class Topic(NamedTuple):
    """What is known of a question before it is probed."""

    rate: float = 1 / 3  # How much of the time it is answered at random.
    memories: tuple[Recollection, ...] = ()
    words: tuple[str, ...] = ()  # Those that need no quotes.
    is_range: bool = False  # Then a number that is not on offer means the nearest that is.
    is_strict: bool = True  # Whether an answer that is not on offer is a foul.


@attrs.frozen
class Situations:
    """Each array ends in an axis of choices. Seats count clockwise from the chooser.

    An option is a seat if the choice is among players, and otherwise its place in the menu.
    """

    hands: Array
    seated: Array
    pot: Array
    roller: Array
    direction: Array
    roll: Array  # The count of each face.
    memories: Mapping[Recollection, Array]
    menu: Array  # The number of its list of options.
    offered: Array  # Of each seat, whether it is an option.
    usual: Array
    tried: Array

    @classmethod
    def joined(cls, some: Sequence["Situations"]) -> "Situations":
        def join(parts: Sequence[Any]) -> Any:
            if isinstance(parts[0], Mapping):
                return {key: join([part[key] for part in parts]) for key in parts[0]}
            return np.concatenate(parts, axis=-1)

        return cls(*(join([getattr(one, f.name) for one in some]) for f in attrs.fields(cls)))


def compact(values: Array) -> Array:
    """In the smallest signed type that holds them."""
    if values.dtype == np.bool_:
        return values
    largest = max(int(values.max(initial=0)), -int(values.min(initial=0)))
    return values.astype(np.min_scalar_type(-largest - 1))
