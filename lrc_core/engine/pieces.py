"""Things other than tokens that change hands. A rule's memories of that name count them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lrc_core.engine.cells import Block
from lrc_core.engine.errors import FoulError
from lrc_core.engine.player import Pile, Player, place_of, seat_of, spot_of
from lrc_core.engine.state import BANK, DISCARD, State

if TYPE_CHECKING:
    from lrc_core.engine.game import Game


def where_counted(state: State, rule: str, piece: str, place: int) -> tuple[int, int | None]:
    """The cell, and the seat if the place is one."""
    lasts = (rule, piece) in state.lasting
    if place >= 0:
        return state.place(Block("seat memory", rule, piece, state.players, lasts)), place
    name = f"discarded {piece}" if place == DISCARD else piece
    return state.place(Block("memory", rule, name, 1, lasts)), None


def hand_out(game: Game) -> None:
    """Those that are kept through a series are handed out only for its first game."""
    state, dealt = game._state, game._rules.pieces
    due = [key for key in dealt if dealt[key] and not (game._deals and key in state.lasting)]

    def give(player: Player) -> None:
        for key in due:
            state.write(*where_counted(state, *key, seat_of(player)), dealt[key])

    if due:
        game.group("players").each(give)


def move(game: Game, piece: str, source: Pile, target: Pile, count: int | None) -> None:
    state, origin, goal = game._handles.to_change(), place_of(source), place_of(target)
    if (state.rule, piece) not in game._rules.pieces:
        raise FoulError(f"this rule has no piece {piece!r}: declare it with setup.add_piece")
    if count is not None and (count := state.amount(count, "a count of pieces")) < 0:
        raise FoulError(f"a count of pieces cannot be negative, but is {count}")
    if origin != BANK:
        held = state.number(*where_counted(state, state.rule, piece, origin))
        count = held if count is None else min(count, held)
    if count is None:
        raise FoulError("the bank never runs out, so say how many pieces to move")
    if count > 0:
        for place, change in ((origin, -count), (goal, count)):
            if place != BANK:
                game._act().add(*where_counted(state, state.rule, piece, place), change)
        game._note("piece", text=piece, count=count, source=spot_of(origin), target=spot_of(goal))
