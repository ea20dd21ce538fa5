import attrs

from lrc_core import Game, Player, Roll, hookimpl


@attrs.frozen
class Charity:
    """A player who runs out gets tokens back from the pot, once."""

    tokens: int = 1

    @hookimpl
    def on_token_zero(self, game: Game, player: Player) -> None:
        if not player.memory["helped"] and game.pot.tokens >= self.tokens:
            player.memory["helped"] = 1
            game.move(game.pot, player, self.tokens)

    @hookimpl
    def on_roll(self, game: Game, player: Player, roll: Roll) -> None:
        if roll.count("C") == 3 and game.chance(0.5):
            game.move(game.pot, player.left, min(1, game.pot.tokens))
