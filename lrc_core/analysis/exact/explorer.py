"""Explores a ruleset's states breadth first, within limits on memory and on learning."""

import copy
import itertools
from collections.abc import Sequence

import attrs
import numpy as np

from lrc_core.analysis.exact import expand as kernels
from lrc_core.analysis.exact.expand import CHOICES, EDGES, EXPANDED, KEYS, Found, Stage
from lrc_core.analysis.exact.graph import CHOICE, OPENING, Graph, Ints32, Kinds, Report
from lrc_core.analysis.exact.key import StateKey, key_for
from lrc_core.analysis.exact.limits import Limits, OutgrownError, Size, TooBigError
from lrc_core.analysis.exact.numbering import grow, make_room, new_numbering, number, resize
from lrc_core.analysis.exact.order import Chain, ordered
from lrc_core.analysis.exact.probe import breadth, extent
from lrc_core.analysis.exact.rewards import COUNTED
from lrc_core.analysis.exact.routes import Routes
from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS, LARGEST, Layout
from lrc_core.engine.chance import Stream
from lrc_core.engine.errors import LimitError, RuleError, TooLargeError
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.kernel import draws, ops, ring
from lrc_core.native.kernel.program import Ints
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.needs import NO_NEEDS, Needs, relearning
from lrc_core.native.policy import MOST_LISTED_ROLLS, WHOLE_TABLE
from lrc_core.ruleset.answerers import best_seats

_TOO_LARGE = "a hand or a memory is too large to solve exactly."


class Explorer:
    """`positions` are cells, laid out by `layout`, to explore from as well as from the opening.

    If it is `timed`, the count of turns is part of a state, and play stops at max_turns.
    """

    depth: int  # Every state within this many turns of a root is in, or before, the layer.
    _layer: range

    def __init__(
        self,
        rules: Rulebook,
        limits: Limits,
        layout: Layout | None = None,
        positions: Sequence[list[int]] = (),
        timed: bool = False,
    ) -> None:
        self.timed = timed
        self._hasty = False
        self._choosing = bool(best_seats(rules))
        self._rules = rules
        self._blocks = list(layout.blocks) if layout else []
        self._limits = limits
        self._positions = positions
        self._learn_afresh(NO_NEEDS)

    @property
    def states(self) -> int:
        """How many have been found, with those that have no key."""
        return int(self._found.states.used[0])

    @property
    def complete(self) -> bool:
        return bool(self._found.cursor[EXPANDED] == self.states)

    @property
    def keys(self) -> Ints32:
        """A row for each state. Once the chain is made, they are kept only for best play."""
        return self._found.states.rows[: self.states]

    def cells_of(self, state: int) -> list[int]:
        kernels.set_up(self._stage, int(state), self.keys[state])
        return list(map(int, self._stage.before))

    def explore(self, depth: int, report: Report, while_rotating: bool = False) -> None:
        """Expand every state within `depth` turns, and go on while each layer is smaller."""
        while (self.key.rotates or not while_rotating) and self._goes_on(depth):
            cursor, starts = self._found.cursor, self._found.graph.starts
            if self._limits.time_to_look(cursor[EDGES] - starts[cursor[EXPANDED]], self.learner):
                self._look_ahead(depth, report)
            if self._limits.time_for_census():
                sampled = extent(self._rules, self.learner.layout, self.key, depth)
                self._limits.check_extent(sampled, self.learner)
            self._expand()
            report(self.states, None)

    def chain(self, report: Report) -> Chain:
        """The chain so far, in order. If it is complete, the explorer lets go of its own."""
        found, ranks = self._found, self._ranks()
        self._limits.check_memory(self._size(), kept=not self.complete)
        if self.complete:
            resize(found.states.slots, 0)
            resize(found.states.rows, self.states if self._choosing else 0)
        resize(found.graph.starts, int(found.cursor[EXPANDED]) + 1)
        effects = found.effects.rows[: found.effects.used[0]].copy()
        resize(found.choices, int(found.cursor[CHOICES]))
        choices = found.choices if self.complete else found.choices.copy()
        chain = ordered(found.graph, self._kinds(), effects, choices, self._roots, ranks, report)
        for array in found.graph if self.complete else ():
            resize(array, 0)
        return chain

    def _goes_on(self, depth: int) -> bool:
        if self._found.cursor[EXPANDED] == self._layer.stop:
            following = range(self._layer.stop, self.states)
            if not following or (self.depth >= depth and len(following) >= len(self._layer)):
                return False
            self._layer, self.depth = following, self.depth + 1
        return True

    def _look_ahead(self, depth: int, report: Report) -> None:
        """Refuse now if this turn, or the rolls within `depth` turns, cannot all be learnt."""
        rules, limits = copy.copy(self._rules), self._limits
        rules.clocks = self.learner.needs.clocks
        limits.check_breadth(breadth(rules, self.learner.layout, self._real_cells()), self.learner)
        if limits.mostly("dice"):
            self._hasty = True
            self._start_over()
            while self._goes_on(depth) and self.depth <= depth:
                steps = len(self.learner.tree.steps)
                self._expand()
                report(self.states, None)
                if len(self.learner.tree.steps) > steps:
                    limits.check_rolls(self.learner)
            self._hasty = False
            self._start_over()

    def _kinds(self) -> Kinds:
        kinds, effects = self._found.kinds, self._found.effects.rows
        chances, of_kind = kinds.rows[: kinds.used[0]].T.copy()
        turns, rolls, rotations = (
            effects[of_kind, cell] for cell in (at.TURNS, at.ROLLS, at.ROLLER)
        )
        if not np.isin(rolls, (0, 1)).all():
            raise AssertionError("a turn counts as one roll or as none")
        extra = self.learner.layout.blocks.get(at.EXTRA_THROWS, self.key.width)
        throws = rolls + effects[of_kind, extra] if extra < self.key.width else rolls[:0]
        return Kinds(
            chances.view(np.float64),
            of_kind.astype(np.int32),
            turns > 0,
            rolls > 0,
            throws.astype(np.int32),
            rotations.astype(np.int32),
        )

    def _ranks(self) -> Ints:
        """The hands of each state as the digits of a number. Like hands lead to like hands."""
        table, ranks = self._rules.table, np.zeros(self.states, np.int64)
        for distance in range(min(table.players, 10), 0, -1):
            seat = (distance - 1) * (1 if table.clockwise else -1) % table.players
            hands = self._found.states.rows[: self.states, self.key.cells.index((HANDS, seat))]
            ranks <<= 6
            ranks |= np.minimum(hands, 63)
        return ranks

    def _size(self) -> Size:
        found = self._found
        expanded, edges, choices = found.cursor[: CHOICES + 1].tolist()
        lengths = 2 + (at.EXTRA_THROWS in self.learner.layout.blocks)
        columns = lengths + (self._stage.players if self.key.rotates else 1)
        return Size(
            states=self.states,
            expanded=expanded,
            key=found.states.rows.strides[0],
            row=8 * columns,
            edges=edges * (12 if self._choosing else 8),
            choices=choices * CHOICE.itemsize,
            values=8 * len(best_seats(self._rules)),
            kinds=int(found.effects.used[0]) * 8 * (2 * self.key.width + columns)
            + int(found.kinds.used[0]) * 50,
        )

    def _learn_afresh(self, needs: Needs) -> None:
        self.learner = Learner(self._rules, MOST_LISTED_ROLLS, needs)
        for block in self._blocks:
            self.learner.layout.place(block)
        self._start_over()

    def _start_over(self) -> None:
        self.key = self._needed_key()
        self._stage = self._new_stage()
        self._found = found = Found(
            states=new_numbering(len(self.key.cells), np.int32, OPENING + 1),
            effects=new_numbering(self.key.width, np.int64),
            kinds=new_numbering(2, np.int64),
            graph=Graph(np.zeros(1, np.int64), *(np.zeros(0, np.int32) for _ in range(3))),
            choices=np.zeros(0, CHOICE),
            cursor=np.zeros(KEYS + 1, np.int64),
        )
        found.cursor[EXPANDED] = OPENING
        self._make_room(len(self._positions))
        keys = np.zeros((len(self._positions), len(self.key.cells)), np.int32)
        starts = [np.array(at.padded(p, self.key.width), np.int64) for p in self._positions]
        for cells, row in zip(starts, keys, strict=True):
            if not kernels.write_key(self._stage, cells, row):
                raise LimitError(_TOO_LARGE)
        self._roots: list[int] = [OPENING, *number(found.states, keys).tolist()]
        self._routes = Routes(found, zip(self._roots, [self._stage.opening, *starts], strict=True))
        self._layer, self.depth = range(self.states), 0

    def _needed_key(self) -> StateKey:
        key, turns = key_for(self.learner), ((at.TURNS, WHOLE_TABLE),)
        return attrs.evolve(key, cells=key.cells + turns) if self.timed else key

    def _new_stage(self) -> Stage:
        layout = self.learner.layout
        opening, players = np.array(layout.opening(), np.int64), layout.table.players
        counted = np.zeros_like(opening)
        counted[[at.OVER, at.ROLLS]] = 1
        for cell in (HANDS, layout.bought, layout.won):
            counted[cell : cell + players] = 1
        for block, cell in layout.blocks.items():
            counted[cell : cell + block.size] = block.use in COUNTED
        return Stage(
            opening=opening,
            before=opening.copy(),
            after=opening.copy(),
            work=ring.working_memory(players),
            path=np.zeros(draws.STEPS + draws.STEP * draws.MOST_STEPS),
            counted=counted,
            effect=opening.copy(),
            kind=np.zeros(2, np.int64),
            key_cells=self.key.as_array(),
            rotates=self.key.rotates,
            players=players,
            last_turn=layout.table.max_turns if self.timed else LARGEST,
            hasty=self._hasty,
        )

    def _expand(self) -> None:
        found, width = self._found, len(self.key.cells)
        graph, cursor, first_edge = found.graph, found.cursor, int(found.cursor[EDGES])
        paths = min(max(first_edge // 8, 100), 500_000 // width + 1)
        self._limits.check_memory(self._size(), kept=False)
        self._make_room(paths)
        keys = np.empty((paths, width), np.int32)
        code, slots = self.learner.tree.program.code, self.learner.tree.program.slots
        self._stage = self._stage._replace(work=ring.with_room(self._stage.work, slots))
        self._routes.mark(self._stage.path)
        status = kernels.expand(code, found, self._stage, self._layer.stop, keys)
        if status == kernels.TOO_LARGE:
            raise LimitError(_TOO_LARGE)
        if status == kernels.TOO_LONG:
            raise LimitError(
                f"one turn draws or asks more than {draws.MOST_STEPS:,} times, which is too many "
                "to solve exactly."
            )
        targets = graph.targets[first_edge : cursor[EDGES]]
        targets[targets == kernels.UNNUMBERED] = number(found.states, keys[: cursor[KEYS]])
        if status == kernels.UNKNOWN_TURN:
            relearning(self._learn, self.learner.needs)

    def _learn(self, needs: Needs) -> None:
        if needs != self.learner.needs:
            self._learn_afresh(needs)
            return
        learner, path = self.learner, self._stage.path
        made = path[draws.STEPS :].reshape(-1, draws.STEP)[: int(path[draws.MADE])].astype(int)
        self._limits.count_recording(made[:, draws.WIDTH].tolist(), learner)
        steps = len(learner.tree.steps)
        source = draws.PathChances(made[:, draws.TAKEN].tolist(), Stream(steps))
        try:
            learner.take_turn(self._real_cells(), source)
        except RuleError as error:
            if not isinstance(error.__cause__, TooLargeError):
                raise
            raise OutgrownError(
                f"the solver cannot follow this game far enough. A number in '{error.rule}' passes "
                f"{LARGEST:,} in games that are too rare to meet, but may weigh on a mean."
            ) from None
        news = list(itertools.islice(reversed(learner.tree.steps), len(learner.tree.steps) - steps))
        if any(step.instruction is ops.SHAKE for step in news):
            raise TooBigError(
                f"a roll at this table has more than {MOST_LISTED_ROLLS:,} outcomes, which is too "
                "many to solve exactly."
            )
        if (news or learner.layout.size != self.key.width) and self._needed_key() != self.key:
            self._start_over()

    def _real_cells(self) -> list[int]:
        """Of the state that is being expanded."""
        state = int(self._found.cursor[EXPANDED])
        cells = self._routes.cells_at(state, self.learner.tree.program.code, self._stage)
        if cells is None:
            raise LimitError(_TOO_LARGE)
        return cells

    def _make_room(self, paths: int) -> None:
        found = self._found
        make_room(found.states, paths + 1)
        for table in (found.effects, found.kinds):
            make_room(table, 100)
        grow(found.graph.starts, int(found.cursor[EXPANDED]) + paths + 1)
        grow(found.choices, int(found.cursor[CHOICES]) + 2 * draws.MOST_STEPS)
        for array in found.graph[1:] if self._choosing else found.graph[1:3]:
            grow(array, int(found.cursor[EDGES]) + paths)
