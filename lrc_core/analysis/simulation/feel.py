"""How games feel, measured turn by turn on a sample of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.native.kernel.program import Ints


class GameFeel(NamedTuple):
    """One game's measures. Time is counted in rolls, since a skip takes none."""

    idle_share: float  # Of the rolls, the share that a player sits through with no tokens.
    longest_wait: int  # The most rolls in a row that any one player sits through with none.
    comeback: float | None  # The share of the winners who had once had none. None if no winner.
    lead_changes: int  # How often a player alone has the most tokens, and was not the last to.


def measure(traces: Sequence[Ints], layout: Layout) -> list[GameFeel]:
    """Measure games from their cells after the opening and after each turn, all in one array."""
    rows = np.concatenate([trace[:, : layout.won + layout.table.players] for trace in traces])
    hands = np.ascontiguousarray(rows[:, at.HANDS : layout.seated].T)
    opening = rows[:, at.TURNS] == 0
    starts = np.flatnonzero(opening)
    ends = np.append(starts[1:], len(rows)) - 1
    empty = hands == 0

    rolled = np.append(np.diff(rows[:, at.ROLLS]), 0)  # From each position to the next.
    rolled[ends] = 0
    seat_rolls = np.maximum(rows[ends, at.ROLLS], 1) * len(hands)
    idle_share = np.add.reduceat(empty.sum(axis=0) * rolled, starts) / seat_rolls

    clock = np.cumsum(rolled)
    since = np.maximum.accumulate(np.where(empty, (clock - rolled) * opening, clock), axis=1)
    longest_wait = np.maximum.reduceat(clock - since.min(axis=0), starts)

    won = rows[ends, layout.won :].T > 0
    returned = (np.logical_or.reduceat(empty, starts, axis=1) & won).sum(axis=0)
    winners = won.sum(axis=0)
    comeback = [int(r) / int(w) if w else None for r, w in zip(returned, winners, strict=True)]

    led = np.flatnonzero((hands == hands.max(axis=0)).sum(axis=0) == 1)
    leader, game = hands.argmax(axis=0)[led], np.cumsum(opening)[led] - 1
    changed = (np.diff(leader) != 0) & (np.diff(game) == 0)
    lead_changes = np.bincount(game[1:][changed], minlength=len(traces))

    columns = idle_share.tolist(), longest_wait.tolist(), comeback, lead_changes.tolist()
    return [GameFeel(*values) for values in zip(*columns, strict=True)]
