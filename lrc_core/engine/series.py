"""What happens to the table between two games of a series."""

from lrc_core.engine.errors import LimitError
from lrc_core.engine.game import Game
from lrc_core.engine.group import Group
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.state import Who

MOST_DEALS = 200  # In one turn: games that are over as they open would never reach max_turns.


def pay_winners(game: Game) -> None:
    """Seat everyone, and hand the winners the pot in equal whole shares."""
    state = game._state
    game._begin_phase("pay winners")
    game._note("settle")
    game.group("unseated").each(lambda player: state.set_seated(seat_of(player), True))
    if winners := Group(game._handles, state.gather(Who.WINNERS)):
        share = game.pot.tokens // winners.count
        winners.each(lambda winner: game.move(game.pot, winner, share))


def deal(game: Game) -> None:
    """Sell the hands that are not carried over, buy new ones, and forget the last game."""
    state = game._state
    game._roll, game._deals = None, game._deals + 1
    if game._deals > MOST_DEALS:
        raise LimitError(f"{MOST_DEALS} games of this series in a row were over before a turn")
    game._begin_phase("deal")
    game._note("deal")

    def buy_in(player: Player) -> None:
        if not state.read(game._carried(), seat_of(player), 1):
            game.move_all(player, game.bank)
            game.move(game.bank, player, player.starting_tokens)

    game.group("seated").each(buy_in)
    state.forget()
