"""The game as a rule sees it."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Block
from lrc_core.engine.chance import list_rolls, odds_of
from lrc_core.engine.errors import FoulError
from lrc_core.engine.events import Event, Place
from lrc_core.engine.player import Handles, Memory, Pile, Player, whole
from lrc_core.engine.roll import Roll, roll_of
from lrc_core.engine.state import BANK, DISCARD, POT, Group, Pick, State

T = TypeVar("T")

MOST_DICE = 1_000_000
_PILES: dict[int, Place] = {POT: "pot", DISCARD: "discard", BANK: "bank"}


class Game:
    """Everything that a rule may ask and do. Lists of players run in play order from the roller."""

    __slots__ = (
        "_acted",
        "_faces",
        "_handles",
        "_log",
        "_piles",
        "_sides",
        "_state",
        "_to_mark",
        "_took",
    )

    def __init__(self, state: State, faces: Sequence[str], log: list[Event] | None = None) -> None:
        self._state = state
        self._faces = faces
        self._sides = tuple(map(state.layout.table.faces.count, faces))
        self._log = log
        self._acted = False
        self._to_mark = False  # Whether to mark the holders before the next move.
        self._took = False  # Whether a move has taken from a player.
        self._handles = Handles(state)
        self._piles: dict[int, Pile] = {}

    # Where things are

    @property
    def pot(self) -> Pile:
        """The center pot, which the winners split."""
        return self._pile(POT)

    @property
    def bank(self) -> Pile:
        """Endless tokens. A player pays for those taken from it, and is paid for those returned."""
        return self._pile(BANK)

    @property
    def discard(self) -> Pile:
        """Tokens that have left the game."""
        return self._pile(DISCARD)

    @property
    def memory(self) -> Memory:
        """What this rule remembers about this game."""
        return Memory(self._handles, None)

    @property
    def clockwise(self) -> bool:
        """Whether play is passing clockwise."""
        return self._state.direction > 0

    @property
    def over(self) -> bool:
        """Whether an ending has been declared."""
        return self._state.over

    # Who is who

    @property
    def roller(self) -> Player:
        """Whose turn it is."""
        return self._handles.player(self._state.roller)

    @property
    def players(self) -> list[Player]:
        """Everyone, at the table or not. Unlike the other lists, this one is in seat order."""
        return [self._handles.player(seat) for seat in self._state.everyone()]

    @property
    def seated(self) -> list[Player]:
        """The players at the table."""
        return self._members(Group.SEATED)

    @property
    def unseated(self) -> list[Player]:
        """The players who have left the table."""
        return self._members(Group.UNSEATED)

    @property
    def holders(self) -> list[Player]:
        """The players who have tokens."""
        return self._members(Group.HOLDERS)

    @property
    def empty_handed(self) -> list[Player]:
        """The players at the table who have no tokens."""
        return self._members(Group.EMPTY_HANDED)

    @property
    def ran_out(self) -> list[Player]:
        """The players who began this turn with tokens and have none now."""
        return self._members(Group.RAN_OUT)

    @property
    def leaders(self) -> list[Player]:
        """The players at the table who have the most tokens."""
        return self._members(Group.LEADERS)

    def holders_up_to(self, most: int) -> int:
        """The same as `min(len(game.holders), most)`, as a narrower question."""
        return self._state.read(at.HOLDERS, None, whole(most, "the most holders"))

    def richest(self, besides: Player | None = None) -> Player | None:
        """The holder with the most tokens, if any. Ties go to the first after the roller."""
        return self._pick(Pick.RICHEST, besides)

    def poorest(self, besides: Player | None = None) -> Player | None:
        """The holder with the fewest tokens, if any. Ties go to the first after the roller."""
        return self._pick(Pick.POOREST, besides)

    def next_holder(self, besides: Player | None = None) -> Player | None:
        """The first holder after the roller, if any."""
        return self._pick(Pick.NEXT, besides)

    def random_holder(self, besides: Player | None = None) -> Player | None:
        """A holder picked at random, if there is one."""
        return self._pick(Pick.RANDOM, besides)

    # Chance

    def chance(self, probability: float | Fraction | Decimal) -> bool:
        """True with this probability."""
        if not 0 <= probability <= 1:
            raise FoulError(f"a chance must be from 0 to 1, not {probability}")
        exact = Fraction(probability)
        return bool(
            self._state.draw(odds_of((exact.denominator - exact.numerator, exact.numerator)))
        )

    def choice(self, options: Sequence[T], weights: Sequence[float | Fraction] | None = None) -> T:
        """One of `options` at random: evenly, or in proportion to `weights`."""
        weights = [1] * len(options) if weights is None else weights
        if not options or len(weights) != len(options):
            raise FoulError("a choice needs at least one option, and one weight for each")
        return options[self._state.draw(odds_of(tuple(weights)))]

    def roll(self, dice: int) -> Roll:
        """Throw this many of the table's dice. The roll does nothing by itself."""
        return roll_of(self._throw(dice, "extra"), self._faces)

    def draw(self, deck: Mapping[T, int], cards: int = 1) -> list[T]:
        """Draw from this rule's shuffled `deck`, which gives the count of each kind of card.

        The cards come sorted as in `deck`, and stay out until the pile is empty. Then those of
        earlier draws are shuffled into a new one.
        """
        state = self._handles.to_change()
        counts = [whole(count, "a count of cards") for count in deck.values()]
        if whole(cards, "a number of cards") > sum(counts):
            raise FoulError(f"cannot draw {cards} cards from a deck of {sum(counts)}")
        pile = state.place(Block("pile", state.rule, repr(dict(deck)), len(deck)))
        hand = state.place(Block("scratch", "", "cards", len(deck)))
        state.deal(pile, hand, counts, cards)
        drawn = [state.read(hand + kind) for kind in range(len(deck) - 1)]
        drawn.append(cards - sum(drawn))
        return [kind for kind, count in zip(deck, drawn, strict=False) for _ in range(count)]

    # Actions

    def move(self, source: Pile, target: Pile, count: int = 1) -> None:
        """Move exactly `count` tokens. It is an error if `source` has fewer."""
        self._move(source, target, whole(count, "a count of tokens"), exact=True)

    def move_up_to(self, source: Pile, target: Pile, count: int) -> None:
        """Move `count` tokens, or all that `source` has if that is fewer."""
        self._move(source, target, whole(count, "a count of tokens"), exact=False)

    def move_all(self, source: Pile, target: Pile) -> None:
        """Move every token in `source`, without asking how many that is."""
        self._move(source, target, None, exact=False)

    def unseat(self, player: Player) -> None:
        """Send a player, who must have no tokens, from the table. The ring closes."""
        self._act().set_seated(self._seat_of(player), False)
        self._note("unseat", seat=player._place + 1)

    def seat(self, player: Player) -> None:
        """Bring a player back to their seat."""
        self._act().set_seated(self._seat_of(player), True)
        self._note("seat", seat=player._place + 1)

    def reverse(self) -> None:
        """Turn the direction of play around. Left and right stay as they are."""
        self._act().write(at.DIRECTION, None, -self._state.direction)
        self._note("reverse")

    def end(self, winners: Player | Iterable[Player] = ()) -> None:
        """Declare the winners, or that there are none. The turn plays out; the first end stands."""
        seats = [
            self._seat_of(p) for p in (winners if isinstance(winners, Iterable) else [winners])
        ]
        if self._handles.to_change().over:
            return
        state = self._act()
        state.write(at.OVER, None, 1)
        for seat in seats:
            state.write(state.layout.won, seat, 1)
        self._note("end", winners=tuple(sorted({seat + 1 for seat in seats})))

    # Reporting

    def say(self, text: str, /, **values: object) -> None:
        """Add a line to the narration: `game.say("{p} takes the pot", p=player)`."""
        if self._log is not None:
            names = self._state.layout.table.names
            shown = {k: names[v._place] if isinstance(v, Player) else v for k, v in values.items()}
            self._note("say", text=text.format_map(shown) if values else text)

    def count(self, name: str, amount: int = 1) -> None:
        """Add to one of this rule's counters. The report gives its mean per game."""
        amount = whole(amount, "a count", signed=True)
        self._state.add(
            self._state.place(Block("counter", self._state.rule, str(name))), None, amount
        )
        self._note("count", text=str(name), count=amount)

    def _begin_phase(self, name: str, carried: Hashable = None) -> None:
        self._handles.expired = True
        self._handles = Handles(self._state)
        self._piles = {}
        self._state.begin_phase(name, carried)

    def _throw(self, dice: int, cup_name: str) -> Roll:
        """A roll that, if it has too many outcomes to list, is read from a cup face by face."""
        state, faces = self._state, self._faces
        if whole(dice, "a number of dice") > MOST_DICE:
            raise FoulError(f"cannot throw {dice:,} dice at once: the limit is {MOST_DICE:,}")
        kinds = len(faces) - self._sides.count(0)
        if math.comb(dice + kinds - 1, dice) <= state.most_listed_rolls:
            rolls, odds = list_rolls(self._sides, dice)
            return roll_of((faces[k] for k in rolls[state.draw(odds)].elements()), faces)
        cup = state.place(Block("scratch", "", cup_name, len(faces)))
        state.shake(cup, self._sides, dice)
        return Roll(faces, lambda face: state.read(cup + face))

    def _move(self, source: Pile, target: Pile, count: int | None, exact: bool) -> None:
        places = self._place_of(source), self._place_of(target)
        if count == 0:
            return
        state = self._act()
        if self._to_mark:
            state.mark_holders()
        self._to_mark, self._took = False, self._took or places[0] >= 0
        if moved := state.move(*places, count, exact):
            origin, goal = (_PILES.get(place, place + 1) for place in places)
            self._note("move", source=origin, target=goal, count=moved)

    def _pile(self, place: int) -> Pile:
        return self._piles.setdefault(place, Pile(self._handles, place))

    def _members(self, group: Group) -> list[Player]:
        return [self._handles.player(seat) for seat in self._state.members(group)]

    def _pick(self, how: Pick, besides: Player | None) -> Player | None:
        seat = self._state.pick(how, None if besides is None else self._seat_of(besides))
        return None if seat is None else self._handles.player(seat)

    def _place_of(self, pile: Pile) -> int:
        if not isinstance(pile, Pile):
            raise FoulError(f"tokens move between players and piles, not {pile!r}")
        pile._handles.to_read()
        return pile._place

    def _seat_of(self, player: Player) -> int:
        if not isinstance(player, Player):
            raise FoulError(f"expected a player, not {player!r}")
        return self._place_of(player)

    def _act(self) -> State:
        self._acted = True
        return self._handles.to_change()

    def _note(self, kind: Any, **details: Any) -> None:
        if self._log is not None:
            self._log.append(Event(kind, self._state.rule, **details))
