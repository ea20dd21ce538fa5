"""A game's state, and the few questions and actions through which all play touches it.

Seats count from 0. Where tokens move, a place is a seat or one of the three piles.
"""

import functools
import operator
from collections.abc import Callable, Container, Hashable, Sequence
from enum import IntEnum
from typing import Any, SupportsIndex, TypeVar

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS, LARGEST, Block, Layout, Use
from lrc_core.engine.chance import ChanceSource, Choice, Odds
from lrc_core.engine.errors import FoulError, TooLargeError

T = TypeVar("T")

# A place's tokens are in the cell HANDS + place. The bank has no cell: it never runs out.
POT, DISCARD, BANK = at.POT - HANDS, at.DISCARD - HANDS, -1


class Who(IntEnum):
    PLAYERS, SEATED, UNSEATED, HOLDERS, EMPTY_HANDED, RAN_OUT, LEADERS, WINNERS, EMPTIED = range(9)


class Pick(IntEnum):
    RICHEST, POOREST, NEXT, RANDOM, ANYONE = range(5)


class Fold(IntEnum):
    COUNT, TOTAL, HIGHEST = range(3)


def whole(number: SupportsIndex, what: str, *, signed: bool = False) -> int:
    """`number` as an int, or a foul that says `what` it was meant to be."""
    if type(number) is not int:
        if not hasattr(number, "__index__"):
            raise FoulError(f"{what} must be a whole number, not {number!r}")
        number = int(operator.index(number))
    if number < 0 and not signed:
        raise FoulError(f"{what} cannot be negative, but is {number}")
    return number


@functools.lru_cache(maxsize=64)
def _in_play_order(roller: int, step: int, players: int) -> list[int]:
    """Shared, so not to be changed."""
    return [(roller + step * distance) % players for distance in range(players)]


class State:
    recording = False
    most_listed_rolls = 256  # With more outcomes than this, the dice are thrown one by one.

    def __init__(
        self, layout: Layout, chances: ChanceSource, cells: list[int] | None = None
    ) -> None:
        self.layout = layout
        self.chances = chances
        self.cells = layout.opening() if cells is None else cells
        self.players = layout.table.players
        self.rule = ""  # Whose hook is running.
        self.foul: FoulError | None = None  # The last action refused during that hook.
        self.acted = False  # Whether that hook has done something.
        self.to_mark = False  # Whether to mark the holders before the next move.
        self.took = False  # Whether a move has taken from a player.
        self.untouched = False  # If that is being watched: whether rules have only counted or said.
        self.cups = 0  # How many are in use for the extra rolls of this phase.
        self.in_hand = 0  # The dice that a `throw` hook may yet throw as part of the one throw.
        self.told_apart = False  # Whether a rule has asked which seat is which.
        self.lasting: Container[tuple[str, str]] = ()  # Memories, by rule, that outlast a game.
        self.lent: dict[str, str] = {}  # The rule whose memory each strategy is reading.
        self._memories: dict[tuple[str, str, bool], int] = {}
        self._began_with: dict[int, int] = {}
        self._marked: list[int] = []
        self._following = 0

    @property
    def roller(self) -> int:
        return self.cells[at.ROLLER]

    @property
    def direction(self) -> int:
        return self.cells[at.DIRECTION]

    @property
    def over(self) -> bool:
        return self.cells[at.OVER] != 0

    @property
    def flags(self) -> Hashable:
        """All that one part of a phase can leave for the next, outside the cells."""
        return self.acted, self.to_mark, self.took, self.untouched, self.cups, self.in_hand

    @property
    def playing(self) -> bool:
        return not self.cells[at.OVER] and self.cells[at.TURNS] < self.layout.table.max_turns

    # A recorder gives rules stand-ins for numbers. These two are where the engine takes them back.

    amount = staticmethod(whole)  # For a number that is only handed on, so need not be known.

    @staticmethod
    def known(number: T) -> T:
        return number

    def place(self, block: Block) -> int:
        cell = self.layout.blocks.get(block) or self.layout.place(block)
        if cell >= len(self.cells):
            self.cells += [0] * (self.layout.size - len(self.cells))
        return cell

    def memory_cell(self, name: str, by_seat: bool) -> int:
        """The place of the running rule's memory of this name."""
        if not isinstance(name, str):
            raise FoulError(f"a memory's name must be text, not {type(name).__name__}")
        rule = self.lent.get(self.rule, self.rule)
        if (cell := self._memories.get(key := (rule, name, by_seat))) is None:
            use: Use = "seat memory" if by_seat else "memory"
            size, lasts = self.players if by_seat else 1, (rule, name) in self.lasting
            cell = self._memories[key] = self.place(Block(use, rule, name, size, lasts))
        return cell

    def begin_phase(self, name: str, carried: Hashable) -> None:
        """From here on, the turn depends only on the cells, the phase and what is `carried`."""

    def fork(self) -> Any:
        """This point of a phase, for `rejoin`; or None if nothing is being recorded."""

    def rejoin(self, fork: Any, carried: Hashable, seats: Sequence[int] = ()) -> None:
        """Of the way since the `fork`, only the cells, `carried` and these `seats` now matter."""

    # Questions

    def read(self, cell: int, seat: int | None = None, most: int | None = None) -> int:
        value = self.cells[cell + (seat or 0)]
        return value if most is None or value < most else most

    def number(self, cell: int, seat: int | None = None) -> int:
        """`read`, for a rule to calculate with."""
        return self.cells[cell + (seat or 0)]

    def seat_number(self, seat: int) -> int:
        self.told_apart = True
        return seat + 1

    def everyone(self) -> list[int]:
        self.told_apart = True
        return list(range(self.players))

    def neighbour(self, seat: int, step: int) -> int:
        """The next occupied seat clockwise (`step` 1) or counterclockwise (-1), else `seat`."""
        if self.cells[at.SITTING] == self.players:
            return (seat + step) % self.players
        for distance in range(1, self.players):
            other = (seat + step * distance) % self.players
            if self.cells[self.layout.seated + other]:
                return other
        return seat

    def along(self, seat: int, seats: int) -> int:
        return (seat + seats) % self.players

    def members(self, who: Who) -> list[int]:
        """Their seats, in play order from the roller."""
        return self._members(who)

    def pick(self, how: Pick, besides: int | None) -> int | None:
        """One holder, or with ANYONE one seat."""
        seats = self._members(Who.PLAYERS if how is Pick.ANYONE else Who.HOLDERS)
        return self._pick(how, [seat for seat in seats if seat != besides])

    def ends_round(self, seat: int) -> bool:
        """Whether passing the dice to `seat` reaches or passes the first player's seat."""
        seat = self._taking_dice(seat)
        rolls_again = seat == self.roller and self.cells[at.SITTING] > 1
        return not rolls_again and self._lap(self.cells[at.FIRST]) <= self._lap(seat)

    def draw(self, odds: Odds) -> int:
        return odds.outcomes[self.chances.draw(odds)]

    def choose(self, choice: Choice) -> int:
        return self.chances.choose(choice)

    # Questions about a group: seats that a rule has in hand, but has not been told one by one

    def gather(self, who: Who) -> list[int]:
        return self._members(who)

    def sift(self, group: list[int], keeps: Callable[[int], bool], code: object) -> list[int]:
        """The group of those that `keeps`, which runs a rule's `code`, is true of."""
        return [seat for seat in group if keeps(seat)]

    def fold(self, group: list[int], how: Fold, cell: int) -> int:
        values = [1 if how is Fold.COUNT else self.cells[cell + seat] for seat in group]
        return max(values, default=0) if how is Fold.HIGHEST else sum(values)

    def pick_from(self, group: list[int], how: Pick) -> int | None:
        return self._pick(how, group)

    def includes(self, group: list[int], seat: int) -> bool:
        return seat in group

    def tell(self, group: list[int]) -> list[int]:
        return group

    # Actions

    def write(self, cell: int, seat: int | None, value: int) -> None:
        self._store(cell + (seat or 0), value)

    def fill(self, cell: int, values: Sequence[int]) -> None:
        if self.recording:
            for offset, value in enumerate(values):
                self.write(cell + offset, None, value)
        else:
            self.cells[cell : cell + len(values)] = values

    def add(self, cell: int, seat: int | None, amount: int) -> None:
        cell += seat or 0
        self._store(cell, self.cells[cell] + amount)

    def move(self, source: int, target: int, count: int | None, exact: bool) -> int:
        """Move `count` tokens (None is all), or unless `exact` as many of them as there are."""
        held = count if source == BANK else self.cells[HANDS + source]
        if held is None:
            raise self._foul("the bank never runs out, so say how many tokens to move")
        if count is not None and count > held and exact:
            raise self._foul(f"overdrawn move: {count} asked of {self._name(source)}, with {held}")
        count = held if count is None or held < count else count
        if count and target >= 0 and not self.cells[self.layout.seated + target]:
            raise self._foul(f"{self._name(target)} has left the table and cannot take tokens")
        self._change(source, -count, target == BANK)
        self._change(target, count, source == BANK)
        return count

    def set_seated(self, seat: int, seated: bool) -> None:
        if not seated and self.cells[HANDS + seat]:
            raise self._foul(f"{self._name(seat)} cannot leave with tokens: move them first")
        self.cells[at.SITTING] += seated - self.cells[self.layout.seated + seat]
        self.cells[self.layout.seated + seat] = int(seated)

    def shake(self, cup: int, sides: Sequence[int], dice: int) -> None:
        """Throw dice one by one, leaving the count of each face in the cells from `cup`."""
        self.cells[cup : cup + len(sides)] = [0] * len(sides)
        for _ in range(dice):
            self.cells[cup + self.chances.among(sides)] += 1

    def deal(self, pile: int, hand: int, deck: Sequence[int], cards: int) -> None:
        """Draw from the cells at `pile` into those at `hand`, reshuffling when they run out."""
        cells, kinds = self.cells, len(deck)
        cells[hand : hand + kinds] = [0] * kinds
        for _ in range(cards):
            if not any(cells[pile : pile + kinds]):
                cells[pile : pile + kinds] = [deck[k] - cells[hand + k] for k in range(kinds)]
            kind = self.chances.among(cells[pile : pile + kinds])
            cells[pile + kind] -= 1
            cells[hand + kind] += 1

    def start_with(self, seat: int) -> None:
        self.cells[at.ROLLER] = self.cells[at.FIRST] = self._taking_dice(seat)

    def forget(self) -> None:
        """Clear away a game that is over, for another with the same first player."""
        cells, layout = self.cells, self.layout
        cells[at.OVER], cells[at.ROLLER] = 0, cells[at.FIRST]
        cells[at.DIRECTION] = 1 if layout.table.clockwise else -1
        cells[layout.won : layout.won + self.players] = [0] * self.players
        for block, cell in layout.blocks.items():
            if block.forgotten and cell < len(cells):
                cells[cell : cell + block.size] = [0] * block.size
        self._began_with.clear()

    def mark_holders(self) -> None:
        """Note who has tokens now. Those of them who later have none are EMPTIED."""
        self._marked = self.cells[HANDS : self.layout.seated]

    def line_up(self, seat: int) -> None:
        """Note who plays next, for a later phase to pass the dice to."""
        self._following = seat

    def pass_dice(self, seat: int | None) -> None:
        """End the turn. With no `seat`, the dice go to the one that was lined up."""
        self.cells[at.ROLLER] = self._taking_dice(self._following if seat is None else seat)
        self.cells[at.TURNS] += 1
        self._began_with.clear()

    def _change(self, place: int, change: int, bought: bool) -> None:
        if place == BANK:
            return
        cells = self.cells
        before = cells[HANDS + place]
        if (after := before + change) > LARGEST:
            self._store(HANDS + place, after)  # Which refuses it.
        cells[HANDS + place] = after
        if place >= 0:
            self._began_with.setdefault(place, before)
            cells[at.HOLDERS] += (after > 0) - (before > 0)
            if bought:
                self._store(self.layout.bought + place, cells[self.layout.bought + place] + change)

    def _members(self, who: Who) -> list[int]:
        cells, layout = self.cells, self.layout
        if who is Who.RAN_OUT:
            seats = [s for s, had in self._began_with.items() if had and not cells[HANDS + s]]
            return sorted(seats, key=self._distance) if seats else seats
        if who is Who.EMPTY_HANDED and cells[at.SITTING] == cells[at.HOLDERS]:
            return []
        roller, step, players = cells[at.ROLLER], cells[at.DIRECTION], self.players
        seats = _in_play_order(roller, step, players)
        if who is Who.HOLDERS:
            return [s for s in seats if cells[HANDS + s]]
        if who is Who.WINNERS:
            return [s for s in seats if cells[layout.won + s]]
        if who is Who.EMPTIED:
            return [s for s in seats if self._marked[s] and not cells[HANDS + s]]
        if who is not Who.PLAYERS:
            seats = [s for s in seats if cells[layout.seated + s] != (who is Who.UNSEATED)]
        if who in (Who.EMPTY_HANDED, Who.LEADERS):
            tokens = max(cells[HANDS : layout.seated]) if who is Who.LEADERS else 0
            return [s for s in seats if cells[HANDS + s] == tokens]
        return list(seats)

    def _pick(self, how: Pick, seats: list[int]) -> int | None:
        """Ties go to the first after the roller."""
        if not seats:
            return None
        if seats[0] == self.roller:
            seats = seats[1:] + seats[:1]
        if how in (Pick.RANDOM, Pick.ANYONE):
            return seats[self.chances.among([1] * len(seats))]
        if how is Pick.NEXT:
            return seats[0]
        hands = self.cells[HANDS : self.layout.seated]
        return (max if how is Pick.RICHEST else min)(seats, key=hands.__getitem__)

    def _taking_dice(self, seat: int) -> int:
        """`seat` or, if it is empty, the next that is not."""
        seated = self.cells[self.layout.seated + seat]
        return seat if seated else State.neighbour(self, seat, self.direction)

    def _distance(self, seat: int) -> int:
        """Seats from the roller in play order: the roller comes first."""
        return (seat - self.roller) * self.direction % self.players

    def _lap(self, seat: int) -> int:
        """Seats from the roller in play order: the roller comes last."""
        return self._distance(seat) or self.players

    def _store(self, cell: int, value: int) -> None:
        if not -LARGEST <= value <= LARGEST:
            raise self._foul(
                f"a hand, pot, memory or counter may not pass {LARGEST:,}", TooLargeError
            )
        self.cells[cell] = value

    def _foul(self, cause: str, kind: type[FoulError] = FoulError) -> FoulError:
        """Kept, so that it stands even if caught: a rule must ask about the game, not probe it."""
        self.foul = kind(cause)
        return self.foul

    def _name(self, place: int) -> str:
        return {POT: "the pot", DISCARD: "the discard"}.get(place) or self.layout.table.names[place]
