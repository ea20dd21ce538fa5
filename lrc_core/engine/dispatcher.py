"""Raises the hooks of one turn, each in its phase.

From the start of a phase, a turn depends only on the cells, the phase's name and what is `carried`
into it. So the native engine learns each phase apart, and rules on different hooks add up.
"""

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from lrc_core.engine import cells as at
from lrc_core.engine import pieces
from lrc_core.engine.cells import Block
from lrc_core.engine.errors import FoulError, RuleError
from lrc_core.engine.game import Game
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.roll import Roll
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import Who
from lrc_core.engine.table import CLASSIC, DOT

T = TypeVar("T")
Arguments = dict[str, object]

# These hooks go on in the phase that leads up to them. Each of the others has its own.
_ROLLED = frozenset({"on_roll", "face_order"})
_PLAYING_ON = frozenset({"next_player", "on_round_end"})
_SHARING = _ROLLED | _PLAYING_ON | {"resolve_face", "last_holder_wins", "empty_table_ends"}
_ABOUT_THE_ROLLER = frozenset(
    {"on_turn_start", "dice_count", "on_skip", "throw", "edit_roll", "on_roll", "face_order"}
    | {"resolve_face", "on_roll_resolved", "on_turn_end", "next_player", "on_round_end"}
)
_TOO_LATE = "the game is over: on_game_end may only read, say and count. Use edit_winners"
_ABOUT_THE_WINNERS = ("edit_winners", "on_game_end", "play_again", "on_evening_end")


class Dispatcher:
    """What no house rule hears is left out. That saves time and changes nothing."""

    __slots__ = ("begin", "game", "heard", "kept", "rules", "state")

    def __init__(self, rules: Rulebook, game: Game, opening: bool) -> None:
        self.rules, self.game, self.state = rules, game, game._state
        self.kept: Hashable = None  # What is carried of the roll until it is resolved.
        self.begin, self.heard = game._begin_phase, rules.heard
        self.state.rule, game._roll, game._deals = CLASSIC, None, 0
        for answerer in rules.answerers.values:
            answerer.begin_turn(rules, self.state)
        if self.state.recording or game._handles is not game._unseen:
            self.begin("opening" if opening else "turn", None, False)

    def announce(self, hook: str, carried: Hashable = None, **arguments: object) -> None:
        """Raise an event. The hook's `player` and `winners` need not be given."""
        if hook in self.heard:
            self.rules.announce(hook, self.game, self._prepare(hook, carried, arguments))

    def decide(
        self, hook: str, accept: Callable[[Any], T], carried: Hashable = None, **arguments: object
    ) -> T:
        """Ask for a decision. `accept` converts the answer, or raises if it is a bad one."""
        game, state = self.game, self.state
        is_quiet = hook not in self.heard and (
            hook in _SHARING or (game._handles is game._unseen and not state.recording)
        )
        if is_quiet and hook in _ABOUT_THE_ROLLER:  # It needs no new phase, and no ceremony.
            roller = game._handles[state.cells[at.ROLLER]]
            try:
                return accept(self.rules.classic[hook](game, roller, *arguments.values()))
            except FoulError as error:
                raise RuleError(CLASSIC, hook, str(error)) from error
        return self.rules.decide(hook, game, accept, self._prepare(hook, carried, arguments))

    def chain(self, hook: str, accept: Callable[[Any], T]) -> Iterable[T]:
        """Each replacement that a rule makes. It is still that rule's doing as it is handed out."""
        return self._links(hook, accept) if hook in self.heard else ()

    def _links(self, hook: str, accept: Callable[[Any], T]) -> Iterator[T]:
        game = self.game
        for place, link in enumerate(self.rules.listeners[hook]):
            roll = game._roll if hook == "edit_roll" else None
            known = roll is not None and roll._known()
            arguments = self._prepare(hook, (place, known), {"roll": roll})
            if (edited := self.rules.call(hook, link, game, arguments, accept)) is not None:
                self.state.rule = link.plugin_name
                yield edited
                self.state.rule = CLASSIC

    def hand_out_pieces(self) -> None:
        if self.rules.pieces:
            self.begin("pieces")
            pieces.hand_out(self.game)

    def name_starter(self) -> None:
        if "first_player" in self.heard or self.game._deals:
            self.state.start_with(self.decide("first_player", seat_of))

    def wind(self, *clocks: Block) -> None:
        for clock in clocks if self.rules.clocks else ():
            self.game._wind(clock)

    def count_roll(self, roll: Roll) -> None:
        self.begin("rolled", roll._known(), not self.heard.isdisjoint(_ROLLED))
        self.state.add(at.ROLLS, None, 1)

    def face_order(self, roll: Roll) -> Sequence[str]:
        if "face_order" not in self.heard:
            return self.rules.faces
        return self.decide("face_order", self.rules.in_order, roll=roll)

    def faces(self, roll: Roll, order: Sequence[str]) -> Iterator[tuple[str, int]]:
        """Each face that came up, and its count, in a phase that knows only those still to come."""
        known, heard = roll._known(), "resolve_face" in self.heard
        waiting = _faces_up(order, self.rules.faces, known, heard)
        self.kept = known if self.rules.shows_resolved_roll else None
        for done, (face, count) in enumerate(waiting):
            self.begin("face", (waiting[done:], self.kept), heard)
            if count := count or roll.count(face):
                yield face, count

    def announce_emptied(self, who: Who, step: str = "") -> None:
        """Announce each of them once, and then any whom hearing of them has emptied."""
        if "on_token_zero" not in self.heard:
            return
        self.begin("on_token_zero", step)
        heard: list[Player] = []
        self.state.took = True
        while self.state.took:
            self.state.took = False
            for player in self.game._members(who):
                if player not in heard:
                    heard.append(player)
                    self.rules.announce("on_token_zero", self.game, {"player": player})

    def announce_end(self, hook: str) -> bool:
        """Raise the end of a turn or a round. True if that did more than count or say."""
        if hook not in self.heard:
            return False
        state, arguments = self.state, self._prepare(hook, None, {})
        state.to_mark, state.took = "on_token_zero" in self.heard, False
        state.untouched = hook == "on_round_end"  # Elsewhere it would only split a loop's phases.
        self.rules.announce(hook, self.game, arguments)
        changed, state.to_mark, state.untouched = not state.untouched, False, False
        return changed

    def holders(self, step: str) -> int | None:
        """How many players have tokens, up to 2, unless the game is over."""
        may_end = self.state.cells[at.HOLDERS] < 2
        self.begin("ending", step, may_end or not self.heard.isdisjoint(_PLAYING_ON))
        return None if self.state.cells[at.OVER] else self.state.read(at.HOLDERS, None, 2)

    def ends_round(self, following: int) -> bool:
        counted = "on_round_end" in self.heard or at.ROUND_CLOCK in self.rules.clocks
        return counted and not self.state.over and self.state.ends_round(following)

    def _prepare(self, hook: str, carried: Hashable, arguments: Arguments) -> Arguments:
        game = self.game
        if hook not in _SHARING:
            self.begin(hook, carried, hook in self.heard)
        if hook in _ABOUT_THE_ROLLER:
            arguments["player"] = game._handles[self.state.cells[at.ROLLER]]
        elif hook in _ABOUT_THE_WINNERS:
            arguments["winners"] = game._members(Who.WINNERS)
            if hook == "on_game_end":
                game._handles.read_only = _TOO_LATE
        return arguments


@functools.lru_cache(maxsize=4096)
def _faces_up(
    order: tuple[str, ...], faces: tuple[str, ...], counts: tuple[int, ...] | None, heard: bool
) -> tuple[tuple[str, int | None], ...]:
    """Those that came up, with their counts. A roll in a cup is read in each face's own phase."""
    found = ((face, None if counts is None else counts[faces.index(face)]) for face in order)
    return tuple((face, count) for face, count in found if count != 0 and (heard or face != DOT))
