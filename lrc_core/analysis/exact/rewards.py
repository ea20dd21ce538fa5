"""What each effect of a turn adds to the figures of a game."""

import numpy as np
from numpy.typing import NDArray

from lrc_core.analysis.exact.flow import Flow
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.payout import EVERY_SEAT, Payout
from lrc_core.engine.table import Stakes
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.program import Ints
from lrc_core.ruleset.trial import trial_seat

Numbers = NDArray[np.float64 | np.int64]

COUNTED = ("counter", "seat counter", "fired", "asked", "unusual")


class Rewards:
    """Each has a row for each effect. If the table rotates, seats count from the roller."""

    def __init__(self, effects: Ints, layout: Layout, stakes: Stakes, rotates: bool) -> None:
        payout, token = Payout(effects.T, layout), float(stakes.token)
        shares = payout.won / payout.ways
        purse = payout.purse(token, float(stakes.prize))
        self.rotations = layout.table.players if rotates else 1
        self.wins: Floats = shares.T
        self.nets: Floats = (token * payout.kept(EVERY_SEAT, 0) + shares * purse).T
        self.pot_won: Floats = token * payout.pot
        self.ends, self.turns, self.rolls = effects.T[[at.OVER, at.TURNS, at.ROLLS]]
        self.no_winner: Ints = self.ends * (payout.winners == 0)
        self.counters = {
            block: effects[:, cell : cell + block.size]
            for block, cell in layout.blocks.items()
            if block.use in COUNTED and cell < effects.shape[1]
        }
        extra = self.counters.get(at.EXTRA_THROWS)
        self.throws = self.rolls if extra is None else self.rolls + extra[:, 0]
        if (marks := self.counters.get(trial_seat(len(shares)))) is not None:
            # Every seat then has the figures of the one on trial, however the table is rotated.
            self.wins, self.nets = (
                (by_seat * marks).sum(axis=1, keepdims=True).repeat(len(shares), axis=1)
                for by_seat in (self.wins, self.nets)
            )


def mean(flow: Flow, reward: Numbers) -> float:
    """What a game adds up to."""
    return float(flow.effects.sum(axis=1) @ reward)


def mean_square(flow: Flow, reward: Numbers, so_far: int) -> float:
    """Of a length of the game, which a turn takes from n² to n² + 2n * reward + reward²."""
    return 2 * float(flow.so_far[:, so_far] @ reward) + mean(flow, np.square(reward))


def means_by_seat(flow: Flow, rewards: Numbers) -> list[float]:
    by_rotation = flow.effects.T @ rewards
    turned = [np.roll(row, rotation) for rotation, row in enumerate(by_rotation)]
    return list(map(float, np.sum(turned, axis=0)))
