"""What happens to the table between two games of a series."""

from lrc_core.engine.cells import DEALS
from lrc_core.engine.dispatcher import Dispatcher
from lrc_core.engine.errors import LimitError
from lrc_core.engine.group import Group
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.state import Who

MOST_DEALS = 200  # In one turn: games that are over as they open would never reach max_turns.


def pay_winners(hooks: Dispatcher) -> None:
    """Seat everyone, and hand the winners the pot in equal whole shares."""
    game, state = hooks.game, hooks.state
    hooks.begin("pay winners")
    state.add(state.place(DEALS), None, 1)
    game._note("settle")
    game.group("unseated").each(lambda player: state.set_seated(seat_of(player), True))
    if winners := Group(game._handles, state.gather(Who.WINNERS)):
        share = game.pot.tokens // winners.count
        winners.each(lambda winner: game.move(game.pot, winner, share))


def deal(hooks: Dispatcher) -> None:
    """Sell the hands that are not carried over, buy new ones, and forget the last game."""
    game, state = hooks.game, hooks.state
    game._roll, game._deals = None, game._deals + 1
    if game._deals > MOST_DEALS:
        raise LimitError(f"{MOST_DEALS} games of this series in a row were over before a turn")
    hooks.begin("deal")
    game._note("deal")

    def buy_in(player: Player) -> None:
        if not state.read(game._carried(), seat_of(player), 1):
            game.move_all(player, game.bank)
            game.move(game.bank, player, player.starting_tokens)

    game.group("seated").each(buy_in)
    state.forget()
