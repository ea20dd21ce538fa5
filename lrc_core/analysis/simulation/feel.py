"""How games feel, measured turn by turn on a sample of them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrc_core.analysis.results.figures import PERCENTS
from lrc_core.analysis.results.result import Band, Course
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.native.kernel.program import Ints

MOST_POINTS = 100


class GameFeel(NamedTuple):
    """One game's measures. Time is counted in rolls, since a skip takes none."""

    idle_share: float  # Of the rolls, the share that a player sits through with no tokens.
    longest_wait: int  # The most rolls in a row that any one player sits through with none.
    comeback: float | None  # The share of the winners who had once had none. None if no winner.
    lead_changes: int  # How often a player alone has the most tokens, and was not the last to.
    course: bytes  # For each number of rolls from 0, the int64s that `course_of` reads.


def measure(trace: Ints, layout: Layout) -> list[GameFeel]:
    """Measure games from their cells after the opening and after each turn, all in one array."""
    rows = trace[:, : layout.fixed_size]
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
    lead_changes = np.bincount(game[1:][changed], minlength=len(starts))

    standing = np.column_stack([hands.sum(axis=0), rows[:, [at.POT, at.HOLDERS, at.SITTING]]])
    settled = rolled > 0  # The last position before each roll, and the last of all.
    settled[ends] = True
    by_game = np.split(standing[settled], np.cumsum(settled)[ends[:-1]])
    courses = [game.tobytes() for game in by_game]

    columns = idle_share.tolist(), longest_wait.tolist(), comeback, lead_changes.tolist(), courses
    return [GameFeel(*values) for values in zip(*columns, strict=True)]


def course_of(sample: Sequence[GameFeel]) -> Course:
    """The games' positions at evenly spaced rolls, until all but one in a hundred have ended."""
    positions = np.frombuffer(b"".join(game.course for game in sample), np.int64).reshape(-1, 4)
    counts = np.array([len(game.course) for game in sample]) // positions.strides[0]
    starts, lasts = (np.cumsum(counts) - counts)[:, None], (counts - 1)[:, None]
    end = int(np.percentile(lasts, 99, method="inverted_cdf"))
    rolls = np.append(np.arange(0, end, end // MOST_POINTS + 1), end)
    rows = (starts + np.minimum(rolls, lasts)).T.copy()
    bands = (_band(quantity[rows]) for quantity in positions.T.copy())
    playing = (rolls < lasts).mean(axis=0).tolist()
    return Course(tuple(rolls.tolist()), tuple(playing), *bands)


def _band(values: Ints) -> Band:
    """`values` has a row for each point, and a column for each game."""
    ranks = [math.ceil(percent * values.shape[1] / 100) - 1 for percent in PERCENTS]
    percentiles = np.sort(values)[:, ranks].T  # Several times as fast as np.percentile.
    return Band(tuple(values.mean(axis=1).tolist()), *map(tuple, percentiles.tolist()))
