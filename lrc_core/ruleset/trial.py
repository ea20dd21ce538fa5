"""A strategy on trial: in each game, one seat picked at random plays it and the rest play as usual.

That averages over the seats in a single run, whose turns are learnt once. A run for each seat would
learn them all again.
"""

import attrs

from lrc_core.engine.cells import Block
from lrc_core.engine.choices import AS_USUAL, Answerer
from lrc_core.engine.game import Game, state_of
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.table import Setup

TRIAL = "skill.trial"  # The rule that picks the seat. No other name may have a dot.


def trial_seat(players: int) -> Block:
    """The counter that marks the seat whose figures a trial is about."""
    return Block("seat counter", TRIAL, "on trial", players)


@attrs.frozen
class OnTrial(Answerer):
    strategy: Answerer

    def standing_in(self, game: Game, player: Player) -> Answerer:
        state = state_of(game)
        marks = state.place(Block("seat memory", TRIAL, "on trial", state.players, lasts=True))
        return self.strategy if state.read(marks, seat_of(player), 1) else AS_USUAL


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
