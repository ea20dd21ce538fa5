"""One player."""

from collections.abc import Callable
from typing import Any

from lrc_core import Player
from lrc_core.language.checker import Checker
from lrc_core.language.expressions import GROUP, NUMBER, PLAYER, Expr, Type
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader
from lrc_core.language.vocabulary import (
    Scope,
    Value,
    function,
    name,
    rounded_down,
    section,
    value_of,
    word,
)

teach = section("Players")


def attribute(op: str, gives: Type, thing: str, apply: Callable[[Any], Any]) -> None:
    def english(reader: Reader, expr: Expr) -> str:
        return reader.belonging(thing, expr.args[0])

    function(op, gives, english, PLAYER, apply)


teach("player, roller", "Whom the moment is about, and whose turn it is.", "if: player == roller")
name("player", PLAYER, "{player}", lambda scope: scope["player"])
name("roller", PLAYER, "the roller", lambda scope: scope["game"].roller)

teach(
    "each",
    "Each member of the group under the key `each`, in turn.",
    "do: move 1 from each to pot",
)
_UNDER_EACH = "in the 'do' of a part that has the key 'each'. After 'where', write 'member'"
name("each", PLAYER, "that player", lambda scope: scope["each"], only=_UNDER_EACH)

teach("nobody", "No player. Its tokens and memories are 0.", "do: set king to nobody")
name("nobody", PLAYER, "nobody", lambda scope: None)

teach("seat(N)", "The player in that seat.", "do: seat(1) goes next")


def _check_seat(checker: Checker, phrase: Phrase) -> Expr:
    seat, seats = checker.expect(phrase.parts[0], NUMBER), checker.surroundings.players
    if seat.constant is not None and seats and seat.constant not in range(1, seats + 1):
        cause = f"there is no seat {seat.constant}. They run from 1 to {seats}."
        checker.refuse(phrase.parts[0], cause)
    return Expr("seat()", PLAYER, (seat,))


@word("seat()", PLAYER, "the player in seat {0}", NUMBER, check=_check_seat)
def _seat(expr: Expr) -> Value:
    number = rounded_down(expr.args[0])

    def seated_there(scope: Scope) -> Player | None:
        seat = number(scope)
        players: list[Player] = scope["game"].players
        return players[seat - 1] if 1 <= seat <= len(players) else None

    return seated_there


teach(
    "P.left, P.right, P.next",
    "The next seated player clockwise, counterclockwise, or in the direction of play.",
    "do: swap player and player.left",
)
attribute(".left", PLAYER, "left-hand neighbour", lambda player: player and player.left)
attribute(".right", PLAYER, "right-hand neighbour", lambda player: player and player.right)
attribute(".next", PLAYER, "follower in play", lambda player: player and player.next)

teach(
    "richest(G), poorest(G)",
    "Ties go to the first after the roller, who comes last.",
    "do: move 1 from richest(others) to player",
)


@word("richest()", PLAYER, "the richest of {0}", GROUP)
def _richest(expr: Expr) -> Value:
    group = value_of(expr.args[0])
    if expr.args[0].op != "others":
        return lambda scope: group(scope).richest()
    # The game finds the richest other holder without a visit to every seat.
    return lambda scope: scope["game"].richest(scope["player"]) or group(scope).richest()


function("poorest()", PLAYER, "the poorest of {0}", GROUP, lambda group: group.poorest())
