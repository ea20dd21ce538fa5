"""A strategy on trial: in each game, one seat picked at random plays it and the rest play as usual.

That averages over the seats in a single run, whose turns are learnt once. A run for each seat would
learn them all again.
"""

from lrc_core.engine.game import Game
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.player import Player
from lrc_core.engine.table import Setup


class Trial:
    """The rule that picks the seat, once for a whole series."""

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.keep_memory("picked", "on trial")

    @hookimpl(tryfirst=True)
    def first_player(self, game: Game) -> None:
        if not game.memory["picked"] and (player := game.group("players").random()):
            game.memory["picked"] = player.memory["on trial"] = 1
            game.count("on trial", player=player)


class SolvedTrial(Trial):
    """The solver adds up what each turn does, so every turn has to say who is on trial."""

    @hookimpl(tryfirst=True)
    def on_turn_start(self, game: Game) -> None:
        def mark(player: Player) -> None:
            if player.memory["on trial"]:
                game.count("on trial", player=player)

        game.group("players").each(mark)
