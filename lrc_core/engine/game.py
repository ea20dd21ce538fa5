"""The game as a rule sees it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

from lrc_core.engine import cells as at
from lrc_core.engine import choices, pieces
from lrc_core.engine.cells import Block
from lrc_core.engine.chance import list_rolls, odds_of, odds_of_chance
from lrc_core.engine.errors import FoulError, suggest
from lrc_core.engine.events import Event, Kind
from lrc_core.engine.group import Group
from lrc_core.engine.player import (
    EXPIRED,
    Handles,
    Memory,
    Pile,
    Player,
    place_of,
    seat_of,
    spot_of,
)
from lrc_core.engine.roll import TURN_CUP, Cup, Roll, count_faces, cup_block, roll_of
from lrc_core.engine.state import BANK, DISCARD, POT, Pick, State, Who, whole

if TYPE_CHECKING:
    from lrc_core.engine.rulebook import Rulebook

T = TypeVar("T")

GroupName = Literal[
    "players", "seated", "unseated", "holders", "empty_handed", "ran_out", "leaders"
]
MOST_DICE = 1_000_000


class Game:
    """Everything that a rule may ask and do. Lists of players run in play order from the roller."""

    __slots__ = (
        "_deals", "_handles", "_hook", "_log", "_phase", "_roll", "_rules", "_secrets", "_state",
        "_unseen",
    )  # fmt: skip

    def __init__(self, state: State, rules: Rulebook, log: list[Event] | None = None) -> None:
        self._state = state
        self._rules = rules
        self._log = log
        state.lasting = rules.lasting
        # Players that no house rule has been shown can serve from one phase to the next.
        self._handles = self._unseen = Handles(state)
        self._phase = self._hook = ""
        self._roll: Roll | None = None  # This turn's, once it is thrown.
        self._deals = 0  # How many games of a series this turn has begun.
        self._secrets: list[Event] | None = None  # The answers so far, while they are secret.

    # Where things are

    @property
    def pot(self) -> Pile:
        """The center pot, which the winners split."""
        return self._handles.pile(POT)

    @property
    def bank(self) -> Pile:
        """Endless tokens. A player pays for those taken from it, and is paid for those returned."""
        return self._handles.pile(BANK)

    @property
    def discard(self) -> Pile:
        """Tokens that have left the game."""
        return self._handles.pile(DISCARD)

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

    @property
    def turn(self) -> int:
        """Which turn of this game it is, from 1. Skips count. It is 0 before the first."""
        return self._clock(at.TURN_CLOCK)

    @property
    def round(self) -> int:
        """Which round of this game it is, from 1. In `on_round_end`, the one that is ending."""
        return self._clock(at.ROUND_CLOCK) + 1

    @property
    def rolls(self) -> int:
        """How many turns of this game have had a roll, this one included once it is thrown."""
        return self._clock(at.ROLL_CLOCK)

    @property
    def throws(self) -> int:
        """How often dice have been thrown or cards drawn in this game, by a turn or by a rule."""
        return self._clock(at.THROW_CLOCK)

    # Who is who

    @property
    def roller(self) -> Player:
        """Whose turn it is."""
        return self._handles[self._state.cells[at.ROLLER]]

    @property
    def players(self) -> list[Player]:
        """Everyone, at the table or not. Unlike the other lists, this one is in seat order."""
        return [self._handles[seat] for seat in self._state.everyone()]

    @property
    def seated(self) -> list[Player]:
        """The players at the table."""
        return self._members(Who.SEATED)

    @property
    def unseated(self) -> list[Player]:
        """The players who have left the table."""
        return self._members(Who.UNSEATED)

    @property
    def holders(self) -> list[Player]:
        """The players who have tokens."""
        return self._members(Who.HOLDERS)

    @property
    def empty_handed(self) -> list[Player]:
        """The players at the table who have no tokens."""
        return self._members(Who.EMPTY_HANDED)

    @property
    def ran_out(self) -> list[Player]:
        """The players who began this turn with tokens and have none now."""
        return self._members(Who.RAN_OUT)

    @property
    def leaders(self) -> list[Player]:
        """The players at the table who have the most tokens."""
        return self._members(Who.LEADERS)

    def group(self, name: GroupName) -> Group:
        """One of the lists above as a `Group`, to filter, total or pick from."""
        if name not in (names := get_args(GroupName)):
            raise FoulError(f"there is no group {name!r}. {suggest(str(name), names)}")
        return Group(self._handles, self._state.gather(Who[name.upper()]))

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

    # Chance and choice

    def chance(self, probability: float | Fraction | Decimal) -> bool:
        """True with this probability."""
        return bool(self._state.draw(odds_of_chance(self._state.known(probability))))

    def choice(self, options: Sequence[T], weights: Sequence[float | Fraction] | None = None) -> T:
        """One of `options` at random: evenly, or in proportion to `weights`."""
        weights = [1] * len(options) if weights is None else weights
        if not options or len(weights) != len(options):
            raise FoulError("a choice needs at least one option, and one weight for each")
        return options[self._state.draw(odds_of(tuple(map(self._state.known, weights))))]

    def roll(self, dice: int, faces: Sequence[str] | None = None) -> Roll:
        """Throw this many of the table's dice, or of dice with these `faces`, one for each side.

        The roll does nothing by itself.
        """
        sides = self._rules.sides if faces is None else count_faces(faces, self._rules.faces)
        if not any(sides):
            raise FoulError("a die needs at least one face")
        roll = self._throw(dice := whole(dice, "a number of dice"), sides)
        self._count_throw(dice, lambda: {"faces": tuple(roll)})
        return roll

    def throw(self, player: Player) -> Roll:
        """Throw afresh as `player`'s turn would, by the hooks `dice_count` and `throw`.

        Those two may not call it. The roll does nothing by itself: return it from `edit_roll`.
        """
        if self._hook in ("dice_count", "throw"):
            raise FoulError(f"game.throw asks {self._hook}, so {self._hook} may not call it")
        seat = seat_of(player)
        if not (dice := self._rules.dice_count(self, player)):
            return roll_of((), self._rules.faces)
        roll = self._rules.throw(self, player, dice)
        self._count_throw(dice, lambda: {"seat": seat + 1, "faces": tuple(roll)})
        return roll

    def ask(
        self,
        player: Player,
        question: str,
        options: Iterable[T] | Callable[[], Iterable[T]],
        usual: T = choices.FIRST_OPTION,
        *,
        roll: Iterable[str] | None = None,
    ) -> T:
        """Let `player` choose among players, piles, booleans, numbers or words, by their strategy.

        `usual` is the answer of the default strategy, and is the first option unless given. If it
        is given, that strategy does not call `options`, which may be a function. Strategies see the
        turn's roll, or else the `roll` that is given, for a rule that has thrown again.
        """
        return choices.ask(self, player, question, options, usual, roll)

    def ask_secretly(self, group: Group, memory: str, answer: Callable[[Player], int]) -> None:
        """Set this `memory` of each member to `answer(member)`, all at once.

        `answer` calls `ask` for that member, and changes nothing. Nobody sees another's answer:
        `game.ask_secretly(game.group("holders"), "bid", lambda p: game.ask(p, "bid", [0, 1]))`.
        """
        choices.ask_secretly(self, group, memory, answer)

    def draw(self, deck: Mapping[T, int], cards: int = 1, *, name: str = "") -> list[T]:
        """Draw from this rule's shuffled `deck`, which gives the count of each kind of card.

        The cards come sorted as in `deck`, and stay out until the pile is empty. Then those of
        earlier draws are shuffled into a new one. A `name` tells apart decks of the same cards.
        """
        state = self._handles.touched()
        counts = [whole(count, "a count of cards") for count in deck.values()]
        if (cards := whole(cards, "a number of cards")) > sum(counts):
            raise FoulError(f"cannot draw {cards} cards from a deck of {sum(counts)}")
        pile = state.place(Block("pile", state.rule, name + repr(dict(deck)), len(deck)))
        hand = state.place(Block("scratch", "", "cards", len(deck)))
        state.deal(pile, hand, counts, cards)
        drawn = [state.read(hand + kind) for kind in range(len(deck) - 1)]
        drawn.append(cards - sum(drawn))
        kinds = [kind for kind, count in zip(deck, drawn, strict=False) for _ in range(count)]
        self._count_throw(cards, lambda: {"text": ", ".join(map(str, kinds))})
        return kinds

    # Actions

    def move(self, source: Pile, target: Pile, count: int = 1) -> None:
        """Move exactly `count` tokens. It is an error if `source` has fewer."""
        self._move(source, target, self._state.amount(count, "a count of tokens"), exact=True)

    def move_up_to(self, source: Pile, target: Pile, count: int) -> None:
        """Move `count` tokens, or all that `source` has if that is fewer."""
        self._move(source, target, self._state.amount(count, "a count of tokens"), exact=False)

    def move_all(self, source: Pile, target: Pile) -> None:
        """Move every token in `source`, without asking how many that is."""
        self._move(source, target, None, exact=False)

    def move_pieces(self, piece: str, source: Pile, target: Pile, count: int | None = 1) -> None:
        """Move `count` of one of this rule's pieces, or as many as there are. None is all."""
        pieces.move(self, piece, source, target, count)

    def unseat(self, player: Player) -> None:
        """Send a player, who must have no tokens, from the table. The ring closes.

        In `play_again`, they sell their hand and sit out the next game.
        """
        if self._phase == "play_again":
            self.move_all(player, self.bank)
        self._act().set_seated(seat_of(player), False)
        self._note("unseat", seat=player._place + 1)

    def seat(self, player: Player) -> None:
        """Bring a player back to their seat."""
        self._act().set_seated(seat_of(player), True)
        self._note("seat", seat=player._place + 1)

    def reverse(self) -> None:
        """Turn the direction of play around. Left and right stay as they are."""
        self._act().write(at.DIRECTION, None, -self._state.direction)
        self._note("reverse")

    def end(self, winners: Player | Iterable[Player] = ()) -> None:
        """Declare the winners, or that there are none. The turn plays out; the first end stands."""
        seats = seats_of(winners)
        if not self._handles.to_change().over:
            self._act().write(at.OVER, None, 1)
            self._name_winners(seats, "end")

    def carry(self, player: Player) -> None:
        """In `play_again`: `player` starts the next game with the hand that they have now."""
        self._between_games("carry").write(self._carried(), seat_of(player), 1)

    def crown(self, winners: Player | Iterable[Player]) -> None:
        """In `play_again` or `on_evening_end`: these win the evening and any prize, but no pot."""
        self._between_games("crown")
        self.move_all(self.pot, self.discard)
        self._replace_winners(seats_of(winners))

    # Reporting

    def say(self, text: str, /, **values: object) -> None:
        """Add a line to the narration: `game.say("{p} takes the pot", p=player)`."""
        if self._log is not None:
            names = self._state.layout.table.names
            shown = {k: names[v._place] if isinstance(v, Player) else v for k, v in values.items()}
            self._note("say", text=text.format_map(shown) if values else text)

    def count(self, name: str, amount: int = 1, player: Player | None = None) -> None:
        """Add to one of this rule's counters. The report gives its mean per game.

        With a `player`, it gives each seat's mean too.
        """
        state, name = self._state, str(name)
        amount = state.amount(amount, "a count", signed=True)
        state.add(state.place(Block("counter", state.rule, name)), None, amount)
        seat = None if player is None else seat_of(player)
        if seat is not None:
            by_seat = Block("seat counter", state.rule, name, state.players)
            state.add(state.place(by_seat), seat, amount)
        self._note("count", text=name, count=amount, seat=None if seat is None else seat + 1)

    def _begin_phase(self, name: str, carried: Hashable = None, heard: bool = True) -> None:
        state = self._state
        if (handles := self._handles) is not self._unseen:
            handles.state, self._handles = EXPIRED, self._unseen
            handles.clear()  # They refer to each other, so would wait for the garbage collector.
        if heard:
            self._handles = Handles(state)
        self._phase, state.cups = name, 0
        state.acted = state.to_mark = state.took = False
        if state.recording:
            is_shown = self._rules.answers_see_roll and self._roll is not None
            state.begin_phase(name, (carried, self._deals, is_shown))

    def _throw(self, dice: int, sides: tuple[int, ...], cup: str = "") -> Roll:
        state, faces = self._state, self._rules.faces
        if (dice := whole(dice, "a number of dice")) > MOST_DICE:
            raise FoulError(f"cannot throw {dice:,} dice at once: the limit is {MOST_DICE:,}")
        if listed := list_rolls(sides, dice, state.most_listed_rolls):
            return Roll(faces, listed[0][state.draw(listed[1])])
        if cup != TURN_CUP or self._hook:  # Thrown for a rule.
            cup, state.cups = f"extra {state.cups}", state.cups + 1
        cell = state.place(cup_block(cup, len(faces)))
        state.shake(cell, sides, dice)
        return Roll(faces, Cup(state, cell, cup))

    def _count_throw(self, dice: int, details: Callable[[], dict[str, object]]) -> None:
        """Count one by a rule, unless it only makes up the throw that the rule was asked for."""
        state = self._state
        if self._hook == "throw" and state.in_hand > 0:
            state.in_hand -= dice
        elif dice:
            state.add(state.place(at.EXTRA_THROWS), None, 1)
            self._wind(at.THROW_CLOCK)
            if self._log is not None:
                self._note("throw", **details())

    def _show(self, kind: Kind, roll: Roll) -> None:
        self._roll = roll
        if self._rules.answers_see_roll and (counts := roll._known()) is not None:
            # Carried into every phase, it would multiply them all. In the cup it waits to be read.
            self._state.fill(self._state.place(cup_block(TURN_CUP, len(counts))), counts)
        if self._log is not None:
            self._note(kind, seat=self._state.roller + 1, faces=tuple(roll))

    def _wind(self, clock: Block) -> None:
        if clock in self._rules.clocks:
            self._state.add(self._state.place(clock), None, 1)

    def _move(self, source: Pile, target: Pile, count: int | None, exact: bool) -> None:
        origin, goal = place_of(source), place_of(target)
        if count == 0:
            return
        state = self._act()
        if self._phase == "edit_winners" and isinstance(target, Player) and not target.seated:
            self.seat(target)
        if state.to_mark:
            state.mark_holders()
        state.to_mark, state.took = False, state.took or origin >= 0
        if (moved := state.move(origin, goal, count, exact)) and self._log is not None:
            self._note("move", count=moved, source=spot_of(origin), target=spot_of(goal))

    def _clock(self, clock: Block) -> int:
        self._rules.clocks_read.add(clock)
        return self._state.number(self._state.place(clock))

    def _carried(self) -> int:
        return self._state.place(Block("seat memory", "", "carried", self._state.players))

    def _between_games(self, action: str) -> State:
        if self._phase not in ("play_again", "on_evening_end"):
            raise FoulError(f"game.{action} is only for play_again")
        return self._act()

    def _replace_winners(self, seats: list[int]) -> None:
        for seat in self._state.members(Who.WINNERS):
            self._state.write(self._state.layout.won, seat, 0)
        self._name_winners(seats, "winners")

    def _name_winners(self, seats: list[int], kind: Kind) -> None:
        for seat in seats:
            self._state.write(self._state.layout.won, seat, 1)
        self._note(kind, winners=tuple(sorted({seat + 1 for seat in seats})))

    def _members(self, who: Who) -> list[Player]:
        return [self._handles[seat] for seat in self._state.members(who)]

    def _pick(self, how: Pick, besides: Player | None) -> Player | None:
        seat = self._state.pick(how, None if besides is None else seat_of(besides))
        return None if seat is None else self._handles[seat]

    def _act(self) -> State:
        state = self._state
        state.acted, state.untouched = True, False
        return self._handles.to_change() if self._handles.read_only else state

    def _note(self, kind: Kind, **details: Any) -> None:
        if self._log is not None:
            self._log.append(Event(kind, self._state.rule, **details))


def state_of(game: Game) -> State:
    """For the rest of the toolkit. As a member, this would be public."""
    return game._state


def roll_so_far(game: Game) -> Roll | None:
    """The turn's, once there is one."""
    return game._roll


def seats_of(players: Player | Iterable[Player]) -> list[int]:
    return [seat_of(p) for p in (players if isinstance(players, Iterable) else [players])]
