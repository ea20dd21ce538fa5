"""The keys of a ruleset, each with its type, its default and a line of help."""

from typing import Annotated, Any, Literal

import attrs

from lrc_core.engine.player import PerSeat
from lrc_core.engine.table import Face
from lrc_core.ruleset.parsing import limits
from lrc_core.ruleset.parsing.converters import Label, StrategyName
from lrc_core.ruleset.parsing.values import fold

FORMAT = 1

_Players = Annotated[int, range(2, limits.MOST_PLAYERS + 1)]
_Tokens = Annotated[int, range(limits.MOST_TOKENS + 1)]
_Dice = Annotated[int, range(1, limits.MOST_DICE + 1)]
_Pips = Annotated[int, range(limits.MOST_SIDES + 1)]
_Names = Annotated[list[str], Label("names such as [Ann, Bob, Cy]")]
_Sides = Annotated[list[Face], Label("sides such as [L, R, C, dot]")]
_ByPips = Annotated[dict[_Pips, Face], Label("pips such as {1: L, 2: C}")]
_First = Annotated[str, Label("a seat number, a name or random")]
_Turns = Annotated[int, range(1, limits.MOST_TURNS + 1)]


@attrs.frozen
class Key:
    type: Any
    default: object
    help: str


KEYS = {
    "name": Key(str, "custom", "Shown in reports. Defaults to the file's name."),
    "description": Key(str | None, "", "Shown in reports."),
    "players": Key(_Players | _Names, 6, "How many play, or their names in clockwise order."),
    "min_players": Key(_Players, 3, "The smallest table allowed. Set 2 for the two-player game."),
    "tokens": Key(PerSeat[_Tokens], 3, "What each player starts with: one count, or one per seat."),
    "pot": Key(_Tokens, 0, "What the pot starts with."),
    "dice": Key(_Dice | Literal["unlimited"], 3, "The most dice that a player rolls."),
    "faces": Key(
        _Sides | _ByPips,
        ["L", "R", "C", "dot", "dot", "dot"],
        "Each side of the die, or the face that each number of pips stands for.",
    ),
    "direction": Key(
        Literal["clockwise", "counterclockwise", "anticlockwise"],
        "clockwise",
        "Which way the dice pass.",
    ),
    "first": Key(
        _First | dict[Literal["seat"], int],
        1,
        "Who starts: a seat number, a player's name or random.",
    ),
    "max_turns": Key(_Turns | Literal["auto"], "auto", "When to stop a game that will not end."),
    "strategies": Key(
        PerSeat[StrategyName], "usual", "How players make choices: one strategy, or one per seat."
    ),
}
# These say how to put a ruleset together, and are read before the rest.
STRUCTURE = ("format", "extends", "rules", "by_players", "define")
# No rule may have these names. Never add a later key: some user's rule may have had it first.
RESERVED = frozenset(
    {"name", "description", "players", "min_players", "tokens", "pot", "dice", "faces"}
    | {"direction", "first", "max_turns", "format", "extends", "rules"}
)

_SPELLINGS = {fold(key): key for key in (*KEYS, *STRUCTURE)} | {"chips": "tokens"}


def key_named(typed: str) -> str | None:
    return _SPELLINGS.get(fold(typed))
