"""The numbers and answers that a tip may use: each as the language writes it, and worked out.

Within each, the plainest come first.
"""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lrc_core.analysis.good.prospects import Array
from lrc_core.analysis.good.situations import Situations, Topic
from lrc_core.analysis.good.tips import Answer
from lrc_core.engine.choices import in_words

Named = Iterator[tuple[str, Array]]
Options = tuple[bool | int | str | None, ...]

MOST_ANSWERS = 16  # Of a long list, so many are tried, evenly spread.
MOST_SUMMED = 5  # Faces, or memories: their sums and differences grow as the square of this.


def numbers(seen: Situations, faces: Sequence[str]) -> Named:
    hands, others = seen.hands.astype(np.int64), _others(seen)
    left, right = (np.take_along_axis(hands, seat[None], 0)[0] for seat in _beside(seen))
    richest = _most(hands, others)
    yield "player.tokens", hands[0]
    yield from _of_the_roll(seen, faces)
    yield from _of_the_memories(seen)
    yield "count(holders)", (hands > 0).sum(axis=0)
    yield "pot", seen.pot
    yield "count(seated)", seen.seated.sum(axis=0)
    yield "player.left.tokens", left
    yield "player.right.tokens", right
    yield "richest(others).tokens", richest
    yield "total(others)", (hands * others).sum(axis=0)
    yield "total(neighbours)", (hands * _neighbours(seen)).sum(axis=0)
    yield "player.tokens - richest(others).tokens", hands[0] - richest
    if seen.offered.any():
        yield "richest(choices).tokens", _most(hands, seen.offered)
        yield "poorest(choices).tokens", -_most(-hands, seen.offered)


def _of_the_roll(seen: Situations, faces: Sequence[str]) -> Named:
    names = (face if face.isalnum() else f'"{face}"' for face in faces)
    counts = {f"roll.{name}": count for name, count in zip(names, seen.roll, strict=True)}
    yield from counts.items()
    yield "roll.dice", seen.roll.sum(axis=0)
    for size in (2, 3):
        for some in itertools.combinations(list(counts)[:MOST_SUMMED], size):
            yield " + ".join(some), np.sum([counts[face] for face in some], axis=0)


def _of_the_memories(seen: Situations) -> Named:
    own: dict[str, Array] = {}
    rivals: dict[str, tuple[str, Array]] = {}
    for (name, _, by_seat, tests), values in seen.memories.items():
        text = f"player.{name}" if by_seat else name
        yield from ((text + test, values[0] == value) for value, test in enumerate(tests, 1))
        if not tests:
            own[text] = values[0].astype(np.int64)
            if by_seat:
                rivals[text] = f"most(others, {name})", _most(values, _others(seen))
    yield from (*own.items(), *rivals.values())
    few = list(own)[:MOST_SUMMED]
    for some in (*itertools.combinations(few, 1), *itertools.combinations(few, 2)):
        text, total = " + ".join(some), np.sum([own[one] for one in some], axis=0)
        yield text, total
        for rival, highest in (rivals[one] for one in some if one in rivals):
            yield f"{text} - {rival}", total - highest


def answers(
    seen: Situations, menus: Mapping[int, Options], topic: Topic
) -> Iterator[tuple[Answer, Array]]:
    """Each gives an option, or -1 where it gives no answer.

    Options that the language cannot write are known by their places, which no tip can name.
    """
    if not any(menus.values()):
        yield from _picks(seen)
        return
    if not can_write(menus.values()):
        menus = {number: tuple(range(len(options))) for number, options in menus.items()}
    offered: list[Any] = list({option for options in menus.values() for option in options})
    offered.sort()
    kept = np.linspace(0, len(offered) - 1, min(len(offered), MOST_ANSWERS)).round()
    for option in (offered[int(place)] for place in kept):
        places = np.full(max(menus) + 1, -1)
        places[list(menus)] = [_place(option, menu, topic.is_range) for menu in menus.values()]
        yield _written(option, topic), places[seen.menu]


def can_write(menus: Collection[Options]) -> bool:
    """Whether all the options are players; or yes and no; or whole numbers; or words."""
    types = {type(option) for options in menus for option in options or [()]}
    return len(types) == 1 and type(None) not in types


def _written(option: int | str, topic: Topic) -> Answer:
    text = f'"{option}"' if isinstance(option, str) else in_words(option)
    guard = f"{text} in choices" if topic.is_strict and not isinstance(option, bool) else ""
    return Answer(str(option) if option in topic.words else text, guard)


def _place(option: Any, options: Any, is_range: bool) -> int:
    option = min(max(option, min(options)), max(options)) if is_range else option
    return int(options.index(option)) if option in options else -1


def _picks(seen: Situations) -> Iterator[tuple[Answer, Array]]:
    beside, hands, seats = _neighbours(seen), seen.hands, np.c_[: len(seen.hands)]
    groups = {
        "choices": seen.offered,
        "choices where member not in neighbours": seen.offered & ~beside,
        "choices where member in neighbours": seen.offered & beside,
    }
    for text, members in groups.items():
        yield Answer(f"richest({text})"), _first(seen, -hands, members)
        yield Answer(f"poorest({text})"), _first(seen, hands, members)
    left, right = _beside(seen)
    for text, seat in (("player.left", left), ("player.right", right), ("player", 0)):
        is_offered = (seen.offered & (seats == seat)).any(axis=0)
        yield Answer(text, f"{text} in choices"), np.where(is_offered, seat, -1)
    for (name, _, by_seat, tests), values in seen.memories.items():
        if by_seat and not tests:
            ahead = seen.offered & (values == _most(values, seen.offered))
            text = f"richest(choices where {name} == most(choices, {name}))"
            yield Answer(text), _first(seen, -hands, ahead)


def _others(seen: Situations) -> Array:
    others: Array = seen.seated & (np.c_[: len(seen.seated)] > 0)
    return others


def _beside(seen: Situations) -> tuple[Array, Array]:
    """The seats to the left and right, which are the chooser's if nobody else is there."""
    others = _others(seen)
    return others.argmax(axis=0), (len(others) - 1 - others[::-1].argmax(axis=0)) * others.any(0)


def _neighbours(seen: Situations) -> Array:
    seats, (left, right) = np.c_[: len(seen.seated)], _beside(seen)
    neighbours: Array = seen.seated & ((seats == left) | (seats == right))
    return neighbours


def _most(values: Array, members: Array) -> Array:
    highest: Array = np.where(members, values, values.min()).max(axis=0) * members.any(axis=0)
    return highest


def _first(seen: Situations, values: Array, members: Array) -> Array:
    """The member with the lowest value. Ties go to the first after the roller, who comes last."""
    players = len(values)
    after = (
        (np.arange(players, dtype=np.int16)[:, None] - seen.roller) * seen.direction - 1
    ) % players
    lowest = members & (values == -_most(-values, members))
    first = np.where(lowest, after, players).min(axis=0)
    return np.where(first < players, (seen.roller + (first + 1) * seen.direction) % players, -1)
