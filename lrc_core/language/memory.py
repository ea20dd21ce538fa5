"""Memories, kept in the game's own, which holds only whole numbers.

A player is never kept as a seat number, so that a recording still serves every seat.
"""

from collections.abc import Callable
from typing import Any

from lrc_core import Game, Player
from lrc_core.language.terms import Kind

Owner = Player | None  # None is the game.


def mark_of(name: str) -> str:
    """The memory that is 1 for the player whom the game remembers by this name."""
    return f"is {name}"


def recaller(name: str, kind: Kind) -> Callable[[Game, Owner], Any]:
    mark = mark_of(name)

    def number(game: Game, owner: Owner) -> int:
        return (owner or game).memory[name]

    def condition(game: Game, owner: Owner) -> bool:
        return (owner or game).memory[name] > 0

    def player(game: Game, owner: Owner) -> Player | None:
        if owner is None:
            return game.group("players").where(lambda p: p.memory[mark] > 0).next()
        along = owner.memory[name]
        return owner.along(int(along)) if along > 0 else None

    return player if kind is Kind.PLAYER else condition if kind is Kind.CONDITION else number


def keeper(name: str, kind: Kind) -> Callable[[Game, Owner, Any], None]:
    mark = mark_of(name)

    def number(game: Game, owner: Owner, value: int) -> None:
        (owner or game).memory[name] = value

    def condition(game: Game, owner: Owner, value: bool) -> None:
        (owner or game).memory[name] = 1 if value else 0

    def unmark(player: Player) -> None:
        player.memory[mark] = 0

    def player(game: Game, owner: Owner, value: Player | None) -> None:
        if owner is None:
            game.group("players").each(unmark)
            if value is not None:
                value.memory[mark] = 1
            return
        along = 0 if value is None else 1
        while along and owner.along(along) != value:
            along += 1
        owner.memory[name] = along

    return player if kind is Kind.PLAYER else condition if kind is Kind.CONDITION else number
