"""Rules as an author wrote them for 0.1.0, with names that later releases also have a use for."""

from fractions import Fraction

import attrs

from lrc_core import Game, PerSeat, Player, Roll, Setup, hookimpl


@attrs.frozen
class Teams:
    """Two dots, and a richer player may give a token to whoever sits two seats on."""

    chance: Fraction = Fraction(1, 2)
    keep: PerSeat[int] = attrs.field(default=PerSeat(1))

    @hookimpl
    def on_roll_resolved(self, game: Game, player: Player, roll: Roll) -> None:
        mate = self.first_player(player)
        richer = player.tokens > max(mate.tokens, self.keep[player])
        if roll.count("dot") == 2 and richer and game.chance(self.chance):
            game.say("{p} helps {mate}.", p=player, mate=mate)
            game.count("gifts")
            game.move(player, mate)

    def first_player(self, player):
        return player.left.left


class Strategies:
    """A star takes a token from the pot, twice a game at most."""

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.add_face("star")

    @hookimpl
    def resolve_face(self, game, player, face, count):
        if face != "star":
            return None
        if self.play_again(game):
            game.memory["stars"] += 1
            game.move_up_to(game.pot, player, count)
        return True

    def play_again(self, game):
        return game.memory["stars"] < 2
