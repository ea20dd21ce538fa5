"""What a rule holds in its hands: players, piles of tokens, and memory."""

from typing import TYPE_CHECKING, Generic, TypeVar, cast

import attrs

from lrc_core.engine.cells import DIRECTION, HANDS
from lrc_core.engine.errors import FoulError
from lrc_core.engine.events import Spot
from lrc_core.engine.state import BANK, DISCARD, POT, State, whole

T_co = TypeVar("T_co", covariant=True)

PILES: dict[int, Spot] = {POT: "pot", DISCARD: "discard", BANK: "bank"}
_KEPT = "a player, pile or memory was kept after its hook returned"


class _Expired:
    """Takes the place of the state, for whatever a rule has kept from an earlier phase."""

    def __getattr__(self, *_: object) -> None:
        raise FoulError(_KEPT)

    __setattr__ = __getattr__


EXPIRED = cast(State, _Expired())


class Handles(dict[int, "Player"]):
    """The players, by seat, and piles named in one phase: one object each, so that `is` works."""

    __slots__ = ("_piles", "numbered", "read_only", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.read_only = ""  # Why nothing may change, if that is so.
        self.numbered = True  # False once a group's loop has named nobody knows whom.
        self._piles: dict[int, Pile] = {}

    def __missing__(self, seat: int) -> "Player":
        self[seat] = player = Player(self, seat, len(self) if self.numbered else 0)
        return player

    def pile(self, place: int) -> "Pile":
        if place not in self._piles:
            self._piles[place] = Pile(self, place)
        return self._piles[place]

    def to_change(self) -> State:
        if self.read_only:
            raise FoulError(self.read_only)
        return self.state

    def touched(self) -> State:
        """`to_change`, for a change that may bear on the rest of the game."""
        self.state.untouched = False
        return self.to_change() if self.read_only else self.state


def place_of(pile: "Pile") -> int:
    if not isinstance(pile, Pile):
        raise FoulError(f"tokens move between players and piles, not {pile!r}")
    if pile._handles.state is EXPIRED:
        raise FoulError(_KEPT)
    return pile._place


def spot_of(place: int) -> Spot:
    """A place as an event names it."""
    return PILES.get(place, place + 1)


def seat_of(player: "Player") -> int:
    if not isinstance(player, Player):
        raise FoulError(f"expected a player, not {player!r}")
    if player._handles.state is EXPIRED:
        raise FoulError(_KEPT)
    return player._place


class Pile:
    """Somewhere that tokens lie: the pot, the discard, the bank or a player's hand."""

    __slots__ = ("_handles", "_place")

    def __init__(self, handles: Handles, place: int) -> None:
        self._handles = handles
        self._place = place

    @property
    def tokens(self) -> int:
        """How many tokens are here."""
        return self._read(None)

    @property
    def has_tokens(self) -> bool:
        """Whether any token is here. A narrower question than `tokens`."""
        return self._read(1) > 0

    def tokens_up_to(self, most: int) -> int:
        """The same as `min(tokens, most)`, as a narrower question."""
        return self._read(whole(most, "the most tokens"))

    # `if game.pot` and `game.pot == 0` would otherwise give one answer whatever the pot holds.

    def __bool__(self) -> bool:
        if self._place < 0:
            raise FoulError("a pile is neither true nor false: ask for its has_tokens")
        return True

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | str):
            raise FoulError(f"a player or pile never equals {other!r}: compare its tokens or seat")
        return self is other

    def __hash__(self) -> int:
        return self._place

    def __repr__(self) -> str:
        return f"the {PILES[self._place]}"

    def _read(self, most: int | None) -> int:
        state = self._handles.state
        if self._place == BANK:
            raise FoulError("the bank never runs out, so its tokens cannot be counted")
        cell, seat = (HANDS + self._place, None) if self._place < 0 else (HANDS, self._place)
        return state.number(cell, seat) if most is None else state.read(cell, seat, most)


class Player(Pile):
    """A player, and the tokens in their hand. Good only until the hook returns."""

    __slots__ = ("_order",)

    def __init__(self, handles: Handles, seat: int, order: int) -> None:
        self._handles, self._place, self._order = handles, seat, order

    @property
    def left(self) -> "Player":
        """The player in the next occupied seat clockwise."""
        return self._handles[self._handles.state.neighbour(self._place, 1)]

    @property
    def right(self) -> "Player":
        """The player in the next occupied seat counterclockwise."""
        return self._handles[self._handles.state.neighbour(self._place, -1)]

    @property
    def next(self) -> "Player":
        """The neighbour in the direction of play."""
        state = self._handles.state
        return self._handles[state.neighbour(self._place, state.cells[DIRECTION])]

    def along(self, seats: int) -> "Player":
        """The player that many seats clockwise (or if negative, back), at the table or not."""
        state = self._handles.state
        seats = whole(seats, "a number of seats", signed=True) % state.players
        return self._handles[state.along(self._place, seats)]

    @property
    def seated(self) -> bool:
        """Whether the player is still at the table."""
        state = self._handles.state
        return state.read(state.layout.seated, self._place, 1) > 0

    @property
    def seat(self) -> int:
        """The seat's number, from 1."""
        return self._handles.state.seat_number(self._place)

    @property
    def name(self) -> str:
        """The player's name. To narrate it, pass the player to `game.say` instead."""
        return self._handles.state.layout.table.names[self.seat - 1]

    @property
    def starting_tokens(self) -> int:
        """How many tokens the player began the game with."""
        return PerSeat(*self._handles.state.layout.table.tokens)[self]

    @property
    def net(self) -> int:
        """The tokens in hand, less all that were dealt or bought. In a series, for the evening."""
        state = self._handles.state
        return self.tokens - state.number(state.layout.bought, self._place) - self.starting_tokens

    @property
    def memory(self) -> "Memory":
        """What this rule remembers about this player."""
        return Memory(self._handles, self._place)

    def __hash__(self) -> int:
        # Neither the address nor the seat: a set of players must iterate alike in every game.
        return self._order

    def __repr__(self) -> str:
        return self.name


class Memory:
    """Whole numbers by name, 0 until set, private to one rule: `memory["helped"] = 1`."""

    __slots__ = ("_handles", "_seat")
    __iter__ = None

    def __init__(self, handles: Handles, seat: int | None) -> None:
        self._handles = handles
        self._seat = seat

    def __getitem__(self, name: str) -> int:
        state, seat = self._handles.state, self._seat
        return state.number(state.memory_cell(name, seat is not None), seat)

    def __setitem__(self, name: str, value: int) -> None:
        state, seat = self._handles.touched(), self._seat
        value = state.amount(value, "a memory", signed=True)
        state.write(state.memory_cell(name, seat is not None), seat, value)

    if not TYPE_CHECKING:  # Or a checker would allow any attribute.

        def __getattr__(self, name: str) -> None:
            advice = 'Write memory["name"], which is 0 until it is set'
            raise AttributeError(f"a memory is not a dict, and has no '{name}'. {advice}")

    def add(self, name: str, amount: int = 1) -> None:
        """The same as `memory[name] += amount`, without asking what it was."""
        state, seat = self._handles.touched(), self._seat
        amount = state.amount(amount, "a memory", signed=True)
        state.add(state.memory_cell(name, seat is not None), seat, amount)


@attrs.frozen(init=False)
class PerSeat(Generic[T_co]):
    """An option with one value for everyone, or one per seat. Read it as `option[player]`."""

    values: tuple[T_co, ...]

    def __init__(self, *values: T_co) -> None:
        alike = values == values[:1] * len(values)
        object.__setattr__(self, "values", values[:1] if alike else values)

    def __getitem__(self, player: Player) -> T_co:
        return self.values[0 if len(self.values) == 1 else player.seat - 1]
