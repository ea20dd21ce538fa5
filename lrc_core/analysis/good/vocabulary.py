"""The numbers and answers that a tip may use: in the language, in English, and worked out.

Within each, the plainest come first.
"""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lrc_core.analysis.good.prospects import Array
from lrc_core.analysis.good.situations import Situations, Topic
from lrc_core.analysis.good.tips import Answer, Number
from lrc_core.engine.choices import in_words
from lrc_core.engine.table import DOT

Named = Iterator[tuple[Number, Array]]
Options = tuple[bool | int | str | None, ...]

MOST_ANSWERS = 16  # Of a long list, so many are tried, evenly spread.
MOST_SUMMED = 5  # Faces, or memories: their sums and differences grow as the square of this.
_TOKENS = "token", "tokens"


def numbers(seen: Situations, faces: Sequence[str]) -> Named:
    hands, others = seen.hands.astype(np.int64), _others(seen)
    left, right = (np.take_along_axis(hands, seat[None], 0)[0] for seat in _beside(seen))
    richest = _most(hands, others)

    def held(text: str, who: str, after: str = "") -> Number:
        return Number(text, who, _TOKENS, after)

    yield held("player.tokens", "you hold"), hands[0]
    yield from _of_the_roll(seen, faces)
    yield from _of_the_memories(seen)
    holders = Number("count(holders)", "", ("player holds", "players hold"), "tokens")
    yield holders, (hands > 0).sum(axis=0)
    yield held("pot", "the pot holds"), seen.pot
    seated = Number("count(seated)", "", ("player is", "players are"), "at the table")
    yield seated, seen.seated.sum(axis=0)
    yield held("player.left.tokens", "the player on your left holds"), left
    yield held("player.right.tokens", "the player on your right holds"), right
    yield held("richest(others).tokens", "the richest other player holds"), richest
    yield held("total(others)", "the others hold", "in all"), (hands * others).sum(axis=0)
    beside = (hands * _neighbours(seen)).sum(axis=0)
    yield held("total(neighbours)", "your neighbours hold", "in all"), beside
    lead = "player.tokens - richest(others).tokens"
    yield Number(lead, "you are", None, "the richest other player", True), hands[0] - richest
    for end, sign in (("richest", 1), ("poorest", -1)) if seen.offered.any() else ():
        number = held(f"{end}(choices).tokens", f"the {end} player on offer holds")
        yield number, sign * _most(sign * hands, seen.offered)


def _of_the_roll(seen: Situations, faces: Sequence[str]) -> Named:
    def showing(*some: int) -> tuple[Number, Array]:
        names = [faces[face] for face in some]
        text = " + ".join(f"roll.{name}" if name.isalnum() else f'roll."{name}"' for name in names)
        said = " or ".join("a dot" if name == DOT else name for name in names)
        return Number(text, "", ("die shows", "dice show"), said), seen.roll[[*some]].sum(axis=0)

    yield from map(showing, range(len(faces)))
    yield Number("roll.dice", "the roll has", ("die", "dice")), seen.roll.sum(axis=0)
    for size in (2, 3):
        summed = itertools.combinations(range(min(len(faces), MOST_SUMMED)), size)
        yield from itertools.starmap(showing, summed)


def _of_the_memories(seen: Situations) -> Named:
    own: dict[tuple[str, str], Array] = {}  # By its text, and what it is called.
    rivals: dict[tuple[str, str], tuple[str, str, Array]] = {}
    for (name, _, by_seat, words), values in seen.memories.items():
        key = text, called = "player." * by_seat + name, "your " * by_seat + f"'{name}'"
        for value, word in enumerate(words, 1):
            test, said = (f'{text} == "{word}"', f'"{word}"') if word else (text, "yes")
            yield Number(test, f"{called} is", None, said), values[0] == value
        if not words:
            own[key] = values[0].astype(np.int64)
            if by_seat:
                best = f"the highest '{name}' of the others"
                rivals[key] = f"most(others, {name})", best, _most(values, _others(seen))
    for text, called, values in (*((*key, own[key]) for key in own), *rivals.values()):
        yield Number(text, f"{called} is"), values
    few = list(own)[:MOST_SUMMED]
    for some in (*itertools.combinations(few, 1), *itertools.combinations(few, 2)):
        text, called = " + ".join(t for t, _ in some), " plus ".join(c for _, c in some)
        yield Number(text, f"{called} is"), (total := np.sum([own[key] for key in some], axis=0))
        for rival, best, highest in (rivals[key] for key in some if key in rivals):
            yield Number(f"{text} - {rival}", f"{called} is", None, best, True), total - highest


def answers(
    seen: Situations, menus: Mapping[int, Options], topic: Topic, also: Collection[Answer] = ()
) -> Iterator[tuple[Answer, Array]]:
    """Each gives an option, or -1 where it gives no answer. `also` are those of earlier tips.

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
    earlier: list[Any] = [one.option for one in also if type(one.option) is type(offered[0])]
    for option in sorted({*(offered[int(place)] for place in kept), *earlier}):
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
    said = f"{'say' if isinstance(option, bool) else 'choose'} {text}"
    said += ", or as near as you may" if topic.is_range else ""
    return Answer(str(option) if option in topic.words else text, said, guard, option)


def _place(option: Any, options: Any, is_range: bool) -> int:
    option = min(max(option, min(options)), max(options)) if is_range else option
    return int(options.index(option)) if option in options else -1


def _picks(seen: Situations) -> Iterator[tuple[Answer, Array]]:
    beside, hands, seats = _neighbours(seen), seen.hands, np.c_[: len(seen.hands)]
    strangers, neighbours = seen.offered & ~beside, seen.offered & beside
    for text, whom, members in (
        ("choices", "player on offer", seen.offered),
        ("choices where member not in neighbours", "player who is not your neighbour", strangers),
        ("choices where member in neighbours", "of your neighbours", neighbours),
    ):
        for end, order in (("richest", -hands), ("poorest", hands)):
            yield Answer(f"{end}({text})", f"pick the {end} {whom}"), _first(seen, order, members)
    left, right = _beside(seen)
    for text, whom, seat in (
        ("player.left", "the player on your left", left),
        ("player.right", "the player on your right", right),
        ("player", "yourself", 0),
    ):
        is_offered = (seen.offered & (seats == seat)).any(axis=0)
        yield Answer(text, f"pick {whom}", f"{text} in choices"), np.where(is_offered, seat, -1)
    for (name, _, by_seat, words), values in seen.memories.items():
        if by_seat and not words:
            ahead = seen.offered & (values == _most(values, seen.offered))
            text = f"richest(choices where {name} == most(choices, {name}))"
            said = f"pick the richest of those with the highest '{name}'"
            yield Answer(text, said), _first(seen, -hands, ahead)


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
