"""Another game altogether, written as a third party would: on the public API, with no trick."""

import attrs

from lrc_core import Game, Player, Setup, hookimpl

SIDES = ("nun", "gimel", "hey", "shin")


@attrs.frozen
class Dreidel:
    """Spin for nothing, all of the pot, half of it, or to put one in. Who cannot pay is out.

    Everyone antes at the start, and whenever the pot is empty. The last player seated wins.
    """

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        for side in SIDES:
            setup.add_face(side)

    @hookimpl
    def on_game_start(self, game: Game) -> None:
        _ante(game)

    @hookimpl
    def dice_count(self) -> int:
        return 1

    @hookimpl
    def resolve_face(self, game: Game, player: Player, face: str) -> bool:
        if face == "gimel":
            game.move_all(game.pot, player)
        elif face == "hey":
            game.move(game.pot, player, (game.pot.tokens + 1) // 2)
        elif face == "shin":
            _pay(game, player)
        return True

    @hookimpl
    def on_turn_end(self, game: Game) -> None:
        if not game.pot.has_tokens:
            _ante(game)
        if len(game.seated) == 1:
            game.end(game.seated)

    @hookimpl
    def last_holder_wins(self) -> bool:
        return False

    @hookimpl
    def empty_table_ends(self) -> bool:
        return False


def _ante(game: Game) -> None:
    game.group("seated").each(lambda player: _pay(game, player))


def _pay(game: Game, player: Player) -> None:
    if player.has_tokens:
        game.move(player, game.pot)
    else:
        game.unseat(player)
