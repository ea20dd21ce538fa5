"""Sums over finished games.

They are all whole numbers, added without rounding, so a result cannot depend on which engine,
thread or machine played which games, or in what order.
"""

from collections import Counter
from collections.abc import Hashable
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from lrc_core.analysis.simulation.feel import GameFeel
from lrc_core.analysis.simulation.nets import Nets, count_each, count_outcomes
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.payout import EVERY_SEAT, Payout
from lrc_core.native.kernel.program import Ints
from lrc_core.ruleset.trial import trial_seat


@attrs.define
class Tally:
    games: int = 0
    unfinished: int = 0
    no_winner: int = 0
    turns: Counter[int] = attrs.Factory(Counter)
    rolls: Counter[int] = attrs.Factory(Counter)
    throws: Counter[int] = attrs.Factory(Counter)
    spend: Counter[int] = attrs.Factory(Counter)  # The most tokens that one player paid for.
    # Sums of x, x² and |x|, for the pot won (the key "pot") and each counter (its Block).
    sums: dict[Hashable, NDArray[Any]] = attrs.Factory(dict)
    # For games whose pot is split k ways: each seat's sums of x, x², w and xw, where x is k times
    # its net in tokens and w is 1 if it won. Games that nobody won go under k = 1.
    splits: dict[int, NDArray[Any]] = attrs.Factory(dict)
    nets: Nets = attrs.Factory(Nets)
    sample: dict[int, GameFeel] = attrs.Factory(dict)
    # What the games cost to play, beyond their turns.
    hook_turns: int = 0
    recordings: int = 0
    effort: int = 0

    @property
    def total_turns(self) -> int:
        return sum(turns * games for turns, games in self.turns.items())

    def agrees_with(self, other: "Tally") -> bool:
        """Whether both found the same, whatever it cost them."""

        def findings(tally: Tally) -> tuple[object, ...]:
            arrays = (tally.sums | tally.splits).items()
            rest = attrs.evolve(tally, sums={}, splits={}, hook_turns=0, recordings=0, effort=0)
            return rest, {key: sums.tolist() for key, sums in arrays if sums.any()}

        return findings(self) == findings(other)

    def add(self, other: "Tally") -> None:
        for field in attrs.fields(Tally):
            mine, theirs = getattr(self, field.name), getattr(other, field.name)
            if isinstance(mine, int):
                setattr(self, field.name, mine + theirs)
            elif field.name in ("sums", "splits"):
                mine.update({key: mine.get(key, 0) + sums for key, sums in theirs.items()})
            else:
                mine.update(theirs)


def tally_games(finals: Ints, layout: Layout) -> Tally:
    """Tally games from their last cells."""
    cells = np.ascontiguousarray(finals.T)
    payout, finished = Payout(cells, layout), cells[at.OVER] > 0
    players, dealt = layout.table.players, np.array(layout.table.tokens)[:, None]
    kept, won, ways, pot = payout.kept(EVERY_SEAT, dealt), payout.won, payout.ways, payout.pot
    if (marks := layout.blocks.get(trial_seat(players))) is not None:
        # Seats then count from the one on trial.
        on_trial = cells[marks : marks + players].argmax(axis=0)
        seats = (on_trial + np.c_[:players]) % players
        kept, won = (np.take_along_axis(by_seat, seats, axis=0) for by_seat in (kept, won))
    rolls, extra = _count(cells[at.ROLLS]), layout.blocks.get(at.EXTRA_THROWS, len(cells))
    tally = Tally(
        games=len(finals),
        unfinished=int((~finished).sum()),
        no_winner=int((finished & (payout.winners == 0)).sum()),
        turns=_count(cells[at.TURNS]),
        rolls=rolls,
        throws=_count(cells[at.ROLLS] + cells[extra]) if extra < len(cells) else rolls.copy(),
        spend=_count(payout.paid(EVERY_SEAT, dealt).max(axis=0)),
        sums={"pot": _moments(pot)},
    )
    for block, cell in list(layout.blocks.items()):
        if block.use in ("counter", "fired", "asked", "unusual") and cell < len(cells):
            tally.sums[block] = _moments(cells[cell])
        elif block.use == "seat counter" and cell < len(cells):
            tally.sums[block] = _moments(cells[cell : cell + block.size])
    for split in _count(ways):
        games = slice(None) if (ways == split).all() else ways == split
        outcomes, counts = count_outcomes(split, kept[:, games], won[:, games], pot[games])
        tally.splits[split] = _sums_by_seat(outcomes, counts, players)
        tally.nets.update(Nets(None if outcomes.dtype == object else {split: (outcomes, counts)}))
    return tally


def _sums_by_seat(outcomes: NDArray[Any], counts: Ints, seats: int) -> NDArray[Any]:
    seat, doubled = (outcomes % seats).astype(np.int64), outcomes // seats
    x, w = _roomy(doubled // 2, int(counts.max())), doubled % 2
    sums = np.zeros((4, seats), x.dtype)
    for row, values in zip(sums, (x, x * x, w, x * w), strict=True):
        np.add.at(row, seat, (values * counts).astype(x.dtype))
    return sums.astype(object)


def _count(values: Ints) -> Counter[int]:
    distinct, counts = count_each(values)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))


def _moments(values: Ints) -> NDArray[Any]:
    values = _roomy(values)
    powers = (values, values * values, abs(values))
    return np.array([np.asarray(v.sum(axis=-1)).tolist() for v in powers], dtype=object)


def _roomy(values: NDArray[Any], factor: int = 1) -> NDArray[Any]:
    """`values`, as Python's unbounded integers if a sum of their squares could overflow."""
    largest = max(int(values.max()), -int(values.min())) * factor
    return values.astype(object) if largest**2 * values.shape[-1] >= 2**63 else values
