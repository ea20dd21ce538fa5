"""Solved play, as a table.

A choice is known by a digest of the cells as its turn began, and of the turn's chances and answers.
"""

from __future__ import annotations

import bisect
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import attrs

from lrc_core.engine import cells as at
from lrc_core.engine.cells import CLOCKS, Block, Layout
from lrc_core.engine.chance import GOLDEN, ChanceSource, Choice, Odds

if TYPE_CHECKING:
    from lrc_core.engine.rulebook import Rulebook
    from lrc_core.engine.state import State

WHOLE_TABLE = -1
OPENING_DIGEST = 2**62  # The opening has no key.
MOST_LISTED_ROLLS = 20_000  # A solver needs every outcome of a roll listed, and so does its policy.


class KeyCell(NamedTuple):
    """A cell in any layout: within a block if it has one, and one per seat if it has a `seat`."""

    block: Block | None
    offset: int
    seat: int


def fold(digest: int, number: int) -> int:
    digest = (digest + number + 1) * GOLDEN % 2**64
    return digest ^ digest >> 32


@attrs.frozen(eq=False)
class Policy:
    """Holds only the choices at which it departs from the usual answer, in order of digest.

    `key` has the cells that matter. If the table `rotates`, their seats count from the roller.
    """

    key: tuple[KeyCell, ...]
    rotates: bool
    digests: Sequence[int]
    picks: Sequence[int]
    exploitability: float

    def begin_turn(self, rules: Rulebook, state: State) -> None:
        """Have this turn's choices made by the policy."""
        for block, _, _ in self.key:
            if block:
                state.place(block)
            if block in CLOCKS:
                rules.clocks_read.add(block)
        digest = OPENING_DIGEST
        if state.cells[at.TURNS] != at.OPENING:
            digest = functools.reduce(fold, self.key_of(state.cells, state.layout), 0)
        source = state.chances.source if isinstance(state.chances, Trail) else state.chances
        state.chances = Trail(self.pick, source, digest)
        state.most_listed_rolls = MOST_LISTED_ROLLS

    def cells_in(self, layout: Layout) -> list[tuple[int, int]]:
        """The key as (cell, seat) pairs."""
        return [(offset + (layout.place(b) if b else 0), seat) for b, offset, seat in self.key]

    def key_of(self, cells: Sequence[int], layout: Layout) -> list[int]:
        turned, players = cells[at.ROLLER] * self.rotates, layout.table.players
        return [
            cells[cell if seat == WHOLE_TABLE else cell + (seat + turned) % players]
            for cell, seat in self.cells_in(layout)
        ]

    def pick(self, digest: int, choice: Choice) -> int:
        place = bisect.bisect_left(self.digests, digest)
        found = place < len(self.digests) and self.digests[place] == digest
        return self.picks[place] if found else choice.usual


@attrs.define
class Trail:
    """Takes its chances from a `source`, and keeps the digest by which a policy knows a choice."""

    pick: Callable[[int, Choice], int]
    source: ChanceSource
    digest: int

    def draw(self, odds: Odds) -> int:
        return self.note(self.source.draw(odds))

    def among(self, weights: Sequence[int]) -> int:
        index = self.source.among(weights)
        self.note(sum(weight > 0 for weight in weights[:index]))
        return index

    def choose(self, choice: Choice) -> int:
        return self.note(self.pick(self.digest, choice))

    def note(self, outcome: int) -> int:
        """`outcome` counts only those that were possible."""
        self.digest = fold(self.digest, outcome)
        return outcome
