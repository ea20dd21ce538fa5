"""Writes down what one turn asks and does."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from lrc_core.engine import cells as at
from lrc_core.engine.cells import LARGEST, Layout
from lrc_core.engine.chance import ChanceSource, Odds
from lrc_core.engine.state import POT, Group, Pick, State
from lrc_core.native.kernel import ops


class Step(NamedTuple):
    """An instruction, and whose hook caused it."""

    op: int
    operands: tuple[int, ...]
    rule: str
    odds: Odds | None = None
    shift: tuple[int, int, int, int] | None = None  # Its part in a SHIFT, if it can join one.


class Label(NamedTuple):
    """All that a phase depends on, apart from the answers to its own questions."""

    name: str
    carried: Hashable
    shape: int
    direction: int
    over: bool


class Phase(NamedTuple):
    label: Label
    steps: list[Step]
    answers: list[int]


class Recorder(State):
    """A `State` that plays as any other does, and keeps its `phases`."""

    def __init__(self, layout: Layout, luck: ChanceSource, cells: list[int]) -> None:
        super().__init__(layout, luck, cells)
        self.phases: list[Phase] = []
        self._name_ring()

    @property
    def steps(self) -> list[Step]:
        return [step for phase in self.phases for step in phase.steps]

    def begin_phase(self, name: str, carried: Hashable) -> None:
        if self._ring_changed:
            self._name_ring()
            self._ask(ops.RING, (), self._shape)
        del self._named[ops.RIGHT + 1 :]
        self.phases.append(
            Phase(Label(name, carried, self._shape, self.direction, self.over), [], [])
        )

    def read(self, cell: int, seat: int | None = None, most: int | None = None) -> int:
        operands = (cell, self._register(seat), LARGEST if most is None else min(most, LARGEST))
        return self._ask(ops.READ, operands, super().read(cell, seat, most))

    def seat_number(self, seat: int) -> int:
        return self._ask(ops.NUMBER, (self._register(seat),), super().seat_number(seat))

    def everyone(self) -> list[int]:
        return self._list(ops.EVERYONE, super().everyone())

    def neighbour(self, seat: int, step: int) -> int:
        other = super().neighbour(seat, step)
        if seat != self.roller or self._ring_changed:
            self._name_player(ops.NEIGHBOUR, self._register(seat), step, other)
        return other

    def members(self, group: Group) -> list[int]:
        return self._list(group, super().members(group))

    def pick(self, how: Pick, besides: int | None) -> int | None:
        seat = super().pick(how, besides)
        self._name_player(ops.PICK, how, self._register(besides), seat)
        return seat

    def ends_round(self, seat: int) -> bool:
        return bool(self._ask(ops.ROUND, (self._register(seat),), super().ends_round(seat)))

    def draw(self, odds: Odds) -> int:
        return odds.outcomes[self._ask(ops.DRAW, (), self.luck.draw(odds), odds)]

    def write(self, cell: int, seat: int | None, value: int) -> None:
        super().write(cell, seat, value)
        self._do(ops.WRITE, cell, self._register(seat), value)

    def add(self, cell: int, seat: int | None, amount: int) -> None:
        super().add(cell, seat, amount)
        shift = (0, 0, 0, amount) if cell == at.ROLLS else None
        self._do(ops.ADD, cell, self._register(seat), amount, shift=shift)

    def move(self, source: int, target: int, count: int | None, exact: bool) -> int:
        moved = super().move(source, target, count, exact)
        origin, goal = (place if place < 0 else self._register(place) for place in (source, target))
        count = ops.ALL if count is None else min(count, 2 * LARGEST)
        shift = None
        near = (ops.LEFT, ops.RIGHT, POT)
        if origin == ops.ROLLER and goal in near and count > 0 and not self._ring_changed:
            left, right, pot = (count * (goal == place) for place in near)
            shift = (left, right, pot, 0)
        self._do(ops.MOVE, origin, goal, count, exact, shift=shift)
        return moved

    def set_seated(self, seat: int, seated: bool) -> None:
        super().set_seated(seat, seated)
        self._ring_changed = True
        self._do(ops.SEAT, self._register(seat), seated)

    def shake(self, cup: int, sides: Sequence[int], dice: int) -> None:
        super().shake(cup, sides, dice)
        self._do(ops.SHAKE, cup, dice, len(sides), *sides)

    def deal(self, pile: int, hand: int, deck: Sequence[int], cards: int) -> None:
        super().deal(pile, hand, deck, cards)
        self._do(ops.DEAL, pile, hand, cards, len(deck), *deck)

    def start_with(self, seat: int) -> None:
        super().start_with(seat)
        self._ring_changed = True
        self._do(ops.START, self._register(seat))

    def mark_holders(self) -> None:
        super().mark_holders()
        self._do(ops.MARK)

    def line_up(self, seat: int) -> None:
        super().line_up(seat)
        self._do(ops.LINE_UP, self._register(seat))

    def pass_dice(self, seat: int | None) -> None:
        super().pass_dice(seat)
        if seat is None:
            self._do(ops.PASS_LINED_UP)
        else:
            self._do(ops.PASS, self._register(seat), self._ring_changed)

    def _name_ring(self) -> None:
        roller = self.roller
        left, right = super().neighbour(roller, 1), super().neighbour(roller, -1)
        self._named: list[int | None] = [None, roller, left, right]
        self._shape = (left == right) + (left == roller)
        self._ring_changed = False

    def _register(self, seat: int | None) -> int:
        return self._named.index(seat)

    def _name_player(self, op: int, a: int, b: int, seat: int | None) -> None:
        free = len(self._named)
        if seat not in self._named:
            self._named.append(seat)
        self._ask(op, (a, b, free), self._register(seat))

    def _list(self, group: int, seats: list[int]) -> list[int]:
        self._ask(ops.LIST, (group,), len(seats))
        for index, seat in enumerate(seats):
            self._name_player(ops.ITEM, index, 0, seat)
        return seats

    def _ask(
        self, op: int, operands: tuple[int, ...], answer: int, odds: Odds | None = None
    ) -> int:
        self.phases[-1].steps.append(Step(op, operands, self.rule, odds))
        self.phases[-1].answers.append(int(answer))
        return answer

    def _do(self, op: int, *operands: int, shift: tuple[int, int, int, int] | None = None) -> None:
        self.phases[-1].steps.append(Step(op, operands, self.rule, shift=shift))
