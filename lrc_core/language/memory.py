"""Memories, kept in the game's own, which holds only whole numbers.

A player is never kept as a seat number, so that a recording still serves every seat. A word is kept
as its place, from 1, among those that the memory may hold.
"""

from collections.abc import Callable
from typing import Any

from lrc_core import Game, Player
from lrc_core.language.expressions import CONDITION, PLAYER, WORD, Expr

Owner = Player | None  # None is the game.


def mark_of(name: str) -> str:
    """The memory that is 1 for the player whom the game remembers by this name."""
    return f"is {name}"


def recaller(memory: Expr) -> Callable[[Game, Owner], Any]:
    name, mark, words = memory.name, mark_of(memory.name), ("", *memory.words)

    def number(game: Game, owner: Owner) -> int:
        return (owner or game).memory[name]

    def condition(game: Game, owner: Owner) -> bool:
        return (owner or game).memory[name] > 0

    def word(game: Game, owner: Owner) -> str:
        return words[(owner or game).memory[name]]

    def player(game: Game, owner: Owner) -> Player | None:
        if owner is None:
            return game.group("players").where(lambda p: p.memory[mark] > 0).next()
        along = owner.memory[name]
        return owner.along(int(along)) if along > 0 else None

    return {PLAYER: player, CONDITION: condition, WORD: word}.get(memory.type, number)


def encoder(memory: Expr) -> Callable[[Any, Any], int]:
    """From an owner and a value, to the number that is kept."""
    places = {word.casefold(): place for place, word in enumerate(("", *memory.words))}

    def player(owner: Player, value: Player | None) -> int:
        along = 0 if value is None else 1
        while along and owner.along(along) != value:
            along += 1
        return along

    encoders: dict[str, Callable[[Any, Any], int]] = {
        PLAYER: player,
        CONDITION: lambda owner, value: 1 if value else 0,
        WORD: lambda owner, value: places[value.casefold()],
    }
    return encoders.get(memory.type, lambda owner, value: value)


def keeper(memory: Expr) -> Callable[[Game, Owner, Any], None]:
    name, mark, encode = memory.name, mark_of(memory.name), encoder(memory)

    def keep(game: Game, owner: Owner, value: Any) -> None:
        (owner or game).memory[name] = encode(owner, value)

    def unmark(player: Player) -> None:
        player.memory[mark] = 0

    def mark_one(game: Game, owner: Owner, value: Player | None) -> None:
        game.group("players").each(unmark)
        if value is not None:
            value.memory[mark] = 1

    return mark_one if memory.type is PLAYER and not memory.args else keep
