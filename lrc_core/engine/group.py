"""Players taken together, so that a rule need not ask about them one by one."""

from collections.abc import Callable, Iterator

from lrc_core.engine.cells import HANDS
from lrc_core.engine.player import Handles, Player, seat_of
from lrc_core.engine.state import Fold, Pick


class Group:
    """Players in play order from the roller, fixed when the group is made.

    Unlike a loop over a list, nothing here slows learning at a big table. `player in group`,
    `if group` and iterating work too. Ties go to the first after the roller, who comes last.
    """

    __slots__ = ("_handles", "_seats")

    def __init__(self, handles: Handles, seats: list[int]) -> None:
        self._handles = handles
        self._seats = seats

    def where(self, test: Callable[[Player], object]) -> "Group":
        """The members of whom `test` is true."""
        handles = self._handles
        handles.numbered = False
        kept = handles.state.sift(self._seats, lambda s: bool(test(handles[s])), test)
        return type(self)(handles, kept)

    def each(self, action: Callable[[Player], object]) -> None:
        """Call `action` for each member in turn."""
        handles = self._handles
        handles.numbered = False

        def act(seat: int) -> bool:
            action(handles[seat])
            return False

        handles.state.sift(self._seats, act, action)

    @property
    def count(self) -> int:
        """How many members there are."""
        return self._handles.state.fold(self._seats, Fold.COUNT, HANDS)

    @property
    def tokens(self) -> int:
        """How many tokens they hold in all."""
        return self._handles.state.fold(self._seats, Fold.TOTAL, HANDS)

    def most(self, memory: str) -> int:
        """The highest value that a member has for this memory, or 0 if there is no member."""
        state = self._handles.state
        return state.fold(self._seats, Fold.HIGHEST, state.memory_cell(memory, by_seat=True))

    def richest(self) -> Player | None:
        """The member with the most tokens."""
        return self._pick(Pick.RICHEST)

    def poorest(self) -> Player | None:
        """The member with the fewest tokens, which may be none."""
        return self._pick(Pick.POOREST)

    def next(self) -> Player | None:
        """The first member after the roller."""
        return self._pick(Pick.NEXT)

    def random(self) -> Player | None:
        """A member picked at random."""
        return self._pick(Pick.RANDOM)

    def _pick(self, how: Pick) -> Player | None:
        seat = self._handles.state.pick_from(self._seats, how)
        return None if seat is None else self._handles[seat]

    def __contains__(self, player: Player | None) -> bool:
        return player is not None and self._handles.state.includes(self._seats, seat_of(player))

    def __bool__(self) -> bool:
        return self.count > 0

    def __len__(self) -> int:
        return int(self.count)

    def __iter__(self) -> Iterator[Player]:
        return iter([self._handles[s] for s in self._handles.state.tell(self._seats)])
