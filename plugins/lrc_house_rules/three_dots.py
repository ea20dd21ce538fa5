import attrs

from lrc_core import Game, Player, Roll, hookimpl


@attrs.frozen
class ThreeDots:
    """Roll three dots and the pot is yours.

    A roll with three dots or more takes the pot into the roller's hand, and play goes on. With
    `ends_game`, the roller wins on the spot.

    Also called: jackpot. Source: a common family variant.
    """

    ends_game: bool = False

    @hookimpl
    def on_roll(self, game: Game, player: Player, roll: Roll) -> None:
        if roll.count("dot") < 3:
            return
        if self.ends_game:
            game.say("Three dots win the game for {p}.", p=player)
            game.end(player)
        else:
            game.say("Three dots: the pot goes to {p}.", p=player)
            game.move_all(game.pot, player)

    @hookimpl
    def describe(self) -> str:
        reward = "win the game" if self.ends_game else "take the pot, and play goes on"
        return f"If you roll three dots, you {reward}."
