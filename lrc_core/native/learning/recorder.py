"""Writes down what one turn asks and does."""

import sys
from collections.abc import Callable, Container, Hashable, Sequence
from types import FrameType
from typing import Any, NamedTuple, cast

from lrc_core.engine import cells as at
from lrc_core.engine.cells import LARGEST, Block, Layout
from lrc_core.engine.chance import ChanceSource, Choice, Odds
from lrc_core.engine.state import POT, Fold, Pick, State, Who, whole
from lrc_core.engine.table import CLASSIC
from lrc_core.native.kernel import ops, slots
from lrc_core.native.kernel.ops import Calc, Compare, Instruction, Step
from lrc_core.native.learning import numbers
from lrc_core.native.learning.numbers import Formula, UnfitError, Whole, formula_of, peek
from lrc_core.native.purity.fingerprint import Fingerprint

MOST_STEPS = 10_000  # In a phase. `n in range(10**9)` compares a stand-in with every member.

_DIVISIONS = (Calc.FLOOR_DIV, Calc.MOD, Calc.FLOAT_DIV)
_CHANGING_LISTS = {op for op, parts in enumerate(ops.CHANGES) if parts & ops.DEPENDS[ops.LIST.op]}
_CALLING_A_RULE = tuple(f"lrc_core.engine.{name}" for name in ("rulebook", "dispatcher", "turn"))
_ASKING_FOR_A_RULE = ("lrc_core.engine.", "lrc_core.native.", "fractions", "numbers")


class PhaseStart(NamedTuple):
    """All that a phase depends on, apart from the answers to its own questions."""

    name: str
    carried: Hashable
    shape: int
    direction: int
    over: bool


class Phase(NamedTuple):
    start: PhaseStart
    steps: list[Step]
    answers: list[int]


class _Fork(NamedTuple):
    where: Hashable
    named: int
    free_slot: int


class _Group(list[int]):
    slot: int


class Recorder(State):
    """A `State` that plays as any other does, and keeps its `phases`.

    Rules get stand-ins for the numbers that they read, unless they are recorded `by_value`.
    """

    recording = True
    known = staticmethod(numbers.known)

    def __init__(
        self, layout: Layout, chances: ChanceSource, cells: list[int], by_value: Container[str] = ()
    ) -> None:
        super().__init__(layout, chances, cells)
        self.phases: list[Phase] = []
        self.slots = self._free_slot = slots.first_slot(self.players)
        self._by_value = by_value
        self._listed: dict[Who, list[int]] = {}
        self._name_ring()

    @property
    def steps(self) -> list[Step]:
        return [step for phase in self.phases for step in phase.steps]

    @staticmethod
    def amount(number: Any, what: str, *, signed: bool = False) -> int:
        return (
            cast(int, number) if isinstance(number, Whole) else whole(number, what, signed=signed)
        )

    def begin_phase(self, name: str, carried: Hashable) -> None:
        if self._ring_changed:
            self._name_ring()
            self._ask(ops.RING, self._shape)
        del self._named[ops.RIGHT + 1 :]
        self._free_slot = slots.first_slot(self.players)
        self._start_phase(name, carried)

    def fork(self) -> "_Fork":
        start, steps, answers = self.phases[-1]
        return _Fork((start, len(steps), *answers), len(self._named), self._free_slot)

    def rejoin(self, fork: Any, carried: Hashable, seats: Sequence[int] = ()) -> None:
        if set(seats) <= set(self._named[: fork.named]):
            del self._named[fork.named :]
            self._free_slot, named = fork.free_slot, tuple(map(self._register, seats))
            so_far = self.flags, self._ring_changed
            self._start_phase("rejoined", (fork.where, so_far, carried, named))

    # Questions

    def read(self, cell: int, seat: int | None = None, most: int | None = None) -> int:
        value, most = super().read(cell, seat, most), LARGEST if most is None else most
        operands, steps = (cell, self._register(seat), min(most, LARGEST)), self.phases[-1].steps
        if steps and steps[-1][:3] == (ops.READ, operands, self.rule):
            return value  # A rule's parts often begin with the same test.
        return self._ask(ops.READ, value, *operands)

    def number(self, cell: int, seat: int | None = None) -> int:
        if self.rule in self._by_value:
            return self.read(cell, seat)
        self._do(ops.LOAD, cell, self._register(seat), into := self._reserve(1))
        return self._stand_in(super().number(cell, seat), Formula(into, 0, frozenset([cell])))

    def seat_number(self, seat: int) -> int:
        return self._ask(ops.NUMBER, super().seat_number(seat), self._register(seat))

    def everyone(self) -> list[int]:
        return self._list(ops.LIST, ops.EVERYONE, super().everyone())

    def neighbour(self, seat: int, step: int) -> int:
        other = super().neighbour(seat, step)
        if seat != self.roller or self._ring_changed:
            self._name_player(ops.NEIGHBOUR, other, self._register(seat), step)
        return other

    def along(self, seat: int, seats: int) -> int:
        other = super().along(seat, seats)
        self._name_player(ops.ALONG, other, self._register(seat), seats)
        return other

    def members(self, who: Who) -> list[int]:
        if who not in self._listed:  # Rules often ask twice in one line.
            self._listed[who] = self._list(ops.LIST, who, super().members(who))
        return self._listed[who]

    def pick(self, how: Pick, besides: int | None) -> int | None:
        seat = super().pick(how, besides)
        self._name_player(ops.PICK, seat, how, self._register(besides))
        return seat

    def ends_round(self, seat: int) -> bool:
        return bool(self._ask(ops.ROUND, super().ends_round(seat), self._register(seat)))

    def draw(self, odds: Odds) -> int:
        return odds.outcomes[self._ask(ops.DRAW, self.chances.draw(odds), odds=odds)]

    def choose(self, choice: Choice) -> int:
        question = self.place(Block("asked", choice.rule, choice.question))
        about = self._register(choice.seat), len(choice.options), choice.usual, question
        return self._ask(ops.CHOICE, super().choose(choice), *about)

    # Groups

    def gather(self, who: Who) -> list[int]:
        group = self._new_group(super().gather(who))
        self._do(ops.GATHER, who, group.slot)
        return group

    def sift(self, group: list[int], keeps: Callable[[int], bool], code: object) -> list[int]:
        kept = self._new_group([])
        self._do(ops.NEW_GROUP, kept.slot)

        def visit(seat: int) -> None:
            if keeps(seat):
                kept.append(seat)
                self._do(ops.KEEP, kept.slot, self._register(seat))

        if self.rule in self._by_value:
            for seat in self.tell(group):
                visit(seat)
        else:
            self._loop(group, kept, visit, Fingerprint(None if self.rule == CLASSIC else code))
        return kept

    def fold(self, group: list[int], how: Fold, cell: int) -> int:
        self._do(ops.FOLD, how, _slot(group), cell, into := self._reserve(1))
        value, formula = super().fold(group, how, cell), Formula(into, 0, frozenset([cell]))
        if self.rule not in self._by_value:
            return self._stand_in(value, formula)
        self.ask_value(formula, value)
        return value

    def pick_from(self, group: list[int], how: Pick) -> int | None:
        seat = super().pick_from(group, how)
        self._name_player(ops.PICK_FROM, seat, how, _slot(group))
        return seat

    def includes(self, group: list[int], seat: int) -> bool:
        return bool(self._ask(ops.INCLUDES, seat in group, _slot(group), self._register(seat)))

    def tell(self, group: list[int]) -> list[int]:
        return self._list(ops.TELL, _slot(group), group)

    # What stand-ins do

    def calculate(self, how: Calc, a: Formula, b: Formula) -> Formula:
        self._check_length()
        may_fail_on = b.sources if how in _DIVISIONS else frozenset()
        self._do(ops.CALC, how, *a[:2], *b[:2], into := self._reserve(1), sources=may_fail_on)
        return Formula(into, 0, a.sources | b.sources)

    def compare(self, how: Compare, a: Formula, b: Formula, answer: bool) -> None:
        self._check_length()
        self._ask(ops.TEST, answer, how, *a[:2], *b[:2], sources=a.sources | b.sources)

    def ask_value(self, formula: Formula, answer: int) -> None:
        self._ask(ops.VALUE, answer, *formula[:2], sources=formula.sources)

    # Actions

    def write(self, cell: int, seat: int | None, value: int) -> None:
        super().write(cell, seat, peek(value))
        formula = formula_of(value)
        self._do(ops.WRITE, cell, self._register(seat), *formula[:2], sources=formula.sources)

    def add(self, cell: int, seat: int | None, amount: int) -> None:
        super().add(cell, seat, peek(amount))
        formula, shift = formula_of(amount), (0, 0, 0, amount) if cell == at.ROLLS else None
        self._do(
            ops.ADD, cell, self._register(seat), *formula[:2], sources=formula.sources, shift=shift
        )

    def move(self, source: int, target: int, count: int | None, exact: bool) -> int:
        origin, goal = (place if place < 0 else self._register(place) for place in (source, target))
        how = ops.ALL if count is None else ops.EXACTLY if exact else ops.UP_TO
        slot, tokens, sources = formula_of(0 if count is None else count)
        shift, near = None, (ops.LEFT, ops.RIGHT, POT)
        if slot == slots.ZERO:
            tokens = min(tokens, 2 * LARGEST)
            if origin == ops.ROLLER and goal in near and tokens and not self._ring_changed:
                left, right, pot = (tokens * (goal == place) for place in near)
                shift = (left, right, pot, 0)
        self._do(ops.MOVE, origin, goal, slot, tokens, how, sources=sources, shift=shift)
        return super().move(source, target, peek(count), exact)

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

    def forget(self) -> None:
        super().forget()
        self._ring_changed = True
        self._do(ops.FORGET, self.direction)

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

    def _loop(
        self, group: list[int], kept: _Group, visit: Callable[[int], None], outside: Fingerprint
    ) -> None:
        """Make each visit a phase of its own, so that the members' paths add up, not multiply.

        That is right only if nothing but the game carries over from one visit to the next.
        """
        fork = self.fork()
        for seat in (*group, None):
            self.rejoin(fork, "loop")
            self._name_player(ops.EACH, seat, _slot(group), kept.slot)
            if seat is not None:
                visit(seat)
                if changed := outside.iterator or outside.changed():
                    raise UnfitError(f"a group's callback that changes {changed}")

    def _start_phase(self, name: str, carried: Hashable) -> None:
        start = PhaseStart(name, carried, self._shape, self.direction, self.over)
        self.phases.append(Phase(start, [], []))
        self._listed.clear()

    def _name_ring(self) -> None:
        roller = self.roller
        left, right = super().neighbour(roller, 1), super().neighbour(roller, -1)
        self._named: list[int | None] = [None, roller, left, right]
        self._shape = (left == right) + (left == roller)
        self._ring_changed = False

    def _register(self, seat: int | None) -> int:
        return self._named.index(seat)

    def _name_player(self, question: Instruction, seat: int | None, *operands: int) -> None:
        free = len(self._named)
        if seat not in self._named:
            self._named.append(seat)
        self._ask(question, self._register(seat), *operands, free)

    def _list(self, question: Instruction, which: int, seats: list[int]) -> list[int]:
        self._ask(question, len(seats), which)
        whole_ring = question is ops.LIST and which == Who.SEATED and not self._ring_changed
        for place, seat in enumerate(seats):
            self._name_player(ops.ITEM, seat, place)
            if whole_ring and seats[0] == self.roller and len(self._named) == ops.RIGHT + 1:
                self._named += seats[2:-1]  # All but the roller's neighbours are sure to be new.
                self._do(ops.NAME_RING, len(seats))
                break
        return seats

    def _reserve(self, size: int) -> int:
        self._free_slot += size
        self.slots = max(self.slots, self._free_slot)
        return self._free_slot - size

    def _new_group(self, seats: list[int]) -> _Group:
        group = _Group(seats)
        group.slot = self._reserve(slots.SEATS + self.players)
        return group

    def _check_length(self) -> None:
        if self.rule != CLASSIC and len(self.phases[-1].steps) > MOST_STEPS:
            raise UnfitError("a very long loop or `range`")

    def _stand_in(self, value: int, formula: Formula) -> int:
        return cast(int, Whole(self, value, formula))

    def _ask(self, question: Instruction, answer: int, *operands: int, **about: Any) -> int:
        line = None if self.rule == CLASSIC else _line_that_asks(sys._getframe())
        self._do(question, *operands, line=line, **about)
        self.phases[-1].answers.append(int(answer))
        return answer

    def _do(self, instruction: Instruction, *operands: int, **about: Any) -> None:
        if instruction.op in _CHANGING_LISTS:
            self._listed.clear()
        self.phases[-1].steps.append(Step(instruction, operands, self.rule, **about))


def _slot(group: list[int]) -> int:
    return cast(_Group, group).slot


def _line_that_asks(frame: FrameType | None) -> tuple[str, int] | None:
    while frame and (module := frame.f_globals.get("__name__", "")) not in _CALLING_A_RULE:
        if not module.startswith(_ASKING_FOR_A_RULE):
            return frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back
    return None
