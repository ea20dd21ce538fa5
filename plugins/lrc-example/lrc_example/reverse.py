from lrc_core import Game, Roll, hookimpl


class Reverse:
    """Three Rs reverse the direction of play.

    The tokens are passed as usual, and left and right stay as they were.
    """

    @hookimpl
    def on_roll(self, game: Game, roll: Roll) -> None:
        if roll.count("R") >= 3:
            game.reverse()
