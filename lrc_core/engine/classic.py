"""The classic rules: the first plugin, and the last to be asked."""

import attrs

from lrc_core.engine.cells import LARGEST
from lrc_core.engine.game import Game
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.player import Player
from lrc_core.engine.roll import TURN_CUP, Roll
from lrc_core.engine.table import DOT, Setup

FACES = ("L", "R", "C", DOT)


@attrs.frozen
class Classic:
    """Roll a die per token: L and R pass one to that neighbour, and C puts one in the pot.

    Each decision takes all its arguments, so that the rulebook can call it without ceremony.
    """

    dice: int | None

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        for face in FACES:
            setup.add_face(face)

    @hookimpl
    def first_player(self, game: Game) -> Player:
        return game.roller

    @hookimpl
    def dice_count(self, game: Game, player: Player) -> int:
        return player.tokens_up_to(LARGEST if self.dice is None else self.dice)

    @hookimpl
    def throw(self, game: Game, player: Player, dice: int) -> Roll:
        return game._throw(dice, game._rules.sides, TURN_CUP)

    @hookimpl
    def face_order(self, game: Game, player: Player, roll: Roll) -> tuple[str, ...]:
        return FACES

    @hookimpl
    def resolve_face(self, game: Game, player: Player, face: str, count: int) -> bool:
        if face == "L":
            game.move_up_to(player, player.left, count)
        elif face == "R":
            game.move_up_to(player, player.right, count)
        elif face == "C":
            game.move_up_to(player, game.pot, count)
        return True

    @hookimpl
    def empty_table_ends(self, game: Game) -> bool:
        return True

    @hookimpl
    def last_holder_wins(self, game: Game) -> bool:
        return True

    @hookimpl
    def next_player(self, game: Game, player: Player) -> Player:
        return player.next

    @hookimpl
    def play_again(self, game: Game, winners: list[Player]) -> bool:
        return False
