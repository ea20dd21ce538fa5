"""Who leaves with what: everyone keeps their hand, and the winners split the pot and the prize."""

from decimal import Decimal, localcontext
from typing import Any

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.table import Stakes

EVERY_SEAT = slice(None)


class Payout:
    """Read from a game's last cells, or from an array with a row per cell and a column per game.

    With an array, each figure is one too, and `seat` may be EVERY_SEAT.
    """

    def __init__(self, cells: Any, layout: Layout) -> None:
        self._hands = cells[at.HANDS : layout.seated]
        self._bought = cells[layout.bought : layout.won]
        self._layout = layout
        self.won = cells[layout.won : layout.won + layout.table.players]
        self.winners: Any = sum(self.won) if isinstance(cells, list) else self.won.sum(axis=0)
        self.ways: Any = self.winners + (self.winners == 0)
        self.pot = cells[at.POT] * (self.winners > 0)  # With no winner, nobody gets it.

    def paid(self, seat: Any, dealt: Any) -> Any:
        """The tokens that a seat has paid for."""
        return dealt + self._bought[seat]

    def kept(self, seat: Any, dealt: Any) -> Any:
        """A seat's net in tokens, before the pot."""
        return self._hands[seat] - self._bought[seat] - dealt

    def purse(self, token: Any, prize: Any) -> Any:
        """What the winners split, in the unit of net."""
        return token * self.pot + prize

    def in_coins(self, stakes: Stakes) -> tuple[Decimal, ...]:
        """Each seat's net from one game. Odd cents go to the lowest seats."""
        with localcontext(prec=100):  # The default of 28 digits would round the largest sums.
            dealt = enumerate(self._layout.table.tokens)
            net = [stakes.token * self.kept(seat, tokens) for seat, tokens in dealt]
            purse = self.purse(stakes.token, stakes.prize)
            coin = Decimal(1).scaleb(min(-2, int(purse.as_tuple().exponent)))
            share, odd = divmod(purse // coin, self.ways)
            for rank, seat in enumerate(seat for seat, won in enumerate(self.won) if won):
                net[seat] += coin * (share + (rank < odd))
        return tuple(net)
