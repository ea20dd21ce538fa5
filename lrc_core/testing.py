"""Helpers for testing a rule: play out a position with fixed dice, and check the contracts."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self, TypeVar, cast

import attrs

from lrc_core.analysis.playing.play import GameSession
from lrc_core.analysis.playing.script import Script
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.engine import cells as at
from lrc_core.engine.chance import Choice, Odds
from lrc_core.engine.choices import Answerer, Question
from lrc_core.engine.errors import InputError
from lrc_core.engine.events import Event
from lrc_core.engine.game import Game, GroupName
from lrc_core.engine.group import Group
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.player import PerSeat, Pile, Player
from lrc_core.engine.plugins import listeners
from lrc_core.engine.roll import Roll
from lrc_core.engine.state import Who
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset

__all__ = ["Scenario", "assert_contracts"]

T = TypeVar("T")


def assert_contracts(*rules: object, games: int = 100, **keys: object) -> None:
    """Fail unless a seed repeats, both engines agree and games end.

    `rules` and `keys` are as for `Scenario`.
    """
    from lrc_core.analysis.checks.contracts import check_contracts  # Only this needs numba.

    checkup = check_contracts(make_ready(_ruleset(rules, keys), Request()), games=games)
    if failures := [f"{c.name}: {c.detail}" for c in checkup.checks if not c.passed]:
        raise AssertionError("\n".join(failures))


class Scenario:
    """A game in which nothing is left to chance. Seats count from 1.

    Each of `rules` is a rule's class, an instance, or an installed rule's name. `keys` are those
    of a ruleset file, such as `tokens=[1, 3, 3]`, `pot=2`, `first=3` or `extends="wild"`; a list
    of tokens also sets the number of players. `chances` and `answers` are for the opening.
    """

    def __init__(
        self,
        *rules: object,
        chances: Iterable[object] = (),
        answers: Iterable[object] = (),
        **keys: object,
    ) -> None:
        ruleset = _ruleset(rules, keys)
        self._chances = _FixedChances()
        self._session = session = GameSession(Ready(ruleset), self._chances)
        self._state = session.state
        self._words: deque[str] = deque()
        self._own_throw = session.rules.listeners["throw"]
        self._typed_throw = listeners({"rolls": _Words(session.script, self._words)})["throw"]
        self._events: list[Event] = []
        self._game = _FixedGame(session, self._chances, Script(ruleset, session.rules))
        self._answers: deque[object] = deque()
        seats = session.rules.answerers.values
        session.rules.answerers = PerSeat(*(_Scripted(one, self._answers) for one in seats))
        session.game = self._game
        self.play("-", chances=chances, answers=answers)

    def play(
        self, turns: str, *, chances: Iterable[object] = (), answers: Iterable[object] = ()
    ) -> Self:
        """Play one turn for each word of `turns`, such as "LLC - ..R", and return the scenario.

        A word is the faces that come up, or "-" for a skip or to let a rule's `throw` answer.
        A rule that throws again takes the next word.
        `chances` answers the rules' random calls, in order: True or False for `game.chance`, the
        option for `game.choice` (a player's seat number stands for the player), a seat number for
        `game.random_holder` or a group's `random`, faces such as "L." for `game.roll`, and a card
        or a list for `game.draw`. `answers` do the same for `game.ask`; after them, the strategies
        answer. A script that does not fit the game raises `InputError`.
        """
        session = self._session
        self._chances.answers += chances
        self._answers += answers
        self._words += turns.split()
        while self._words:
            word = self._words.popleft()
            if not self._state.playing:
                raise InputError(f"the game is over, so the turn '{word}' cannot be played")
            if word != "-":
                session.script.add(word)
            session.rules.hand_over("throw", self._own_throw if word == "-" else self._typed_throw)
            turn = session.take_turn()
            self._events += turn.events
            if session.script.waiting:
                raise InputError(f"seat {turn.seat} skips, and cannot roll '{word}': write '-'")
        if self._chances.answers:
            raise InputError(f"no rule asked for these chances: {list(self._chances.answers)}")
        if self._answers:
            raise InputError(f"no rule asked for these answers: {list(self._answers)}")
        return self

    @property
    def hands(self) -> list[int]:
        """Each seat's tokens."""
        return self._state.cells[at.HANDS : self._state.layout.seated]

    @property
    def pot(self) -> int:
        """The tokens in the pot. It is not paid out when the game ends."""
        return self._state.cells[at.POT]

    @property
    def pieces(self) -> dict[str, list[int]]:
        """For each piece, how many each seat has, and last how many the pot has."""
        return {one.name: [*one.hands, one.pot] for one in self._session.last_turn().pieces}

    @property
    def seated(self) -> list[int]:
        """The seats that are occupied."""
        return self._seats(Who.SEATED)

    @property
    def roller(self) -> int:
        """The seat that plays next."""
        return self._state.roller + 1

    @property
    def winners(self) -> list[int] | None:
        """The winning seats: empty if nobody won, and None until the game is over."""
        return self._seats(Who.WINNERS) if self._state.over else None

    @property
    def events(self) -> list[Event]:
        """Everything that has happened, oldest first."""
        return self._events.copy()

    def _seats(self, who: Who) -> list[int]:
        return sorted(seat + 1 for seat in self._state.members(who))


def _ruleset(rules: Sequence[object], keys: Mapping[str, object]) -> Ruleset:
    tokens = keys.get("tokens")
    players = {"players": len(tokens)} if isinstance(tokens, list | tuple) else {}
    return load_ruleset({**players, **keys}, rules=rules)


class _Words:
    def __init__(self, script: Script, words: deque[str]) -> None:
        self._script, self._words = script, words

    @hookimpl
    def throw(self, game: Game, dice: int) -> list[str]:
        if not self._script.waiting and self._words:
            self._script.add(self._words.popleft())
        return self._script.throw(game, dice)


def _place_among(options: Sequence[object], answer: object, what: str) -> int:
    options = [option.seat if isinstance(option, Player) else option for option in options]
    plain = [str(option) if isinstance(option, Pile) else option for option in options]
    if answer not in plain:
        raise InputError(f"the {what} {answer!r} is not one of {plain}")
    return plain.index(answer)


class _FixedChances:
    """Holds a test's answers, and gives the engine the outcomes that they stand for."""

    def __init__(self) -> None:
        self.answers: deque[Any] = deque()
        self._outcomes: deque[int] = deque()

    def answer(self, call: str) -> Any:
        if not self.answers:
            raise InputError(f"a rule called game.{call}: give its result in chances=[...]")
        return self.answers.popleft()

    def fix(self, answer: object, options: Sequence[object]) -> None:
        self._outcomes.append(_place_among(options, answer, "chance"))

    def choose(self, choice: Choice) -> int:
        raise InputError(f"a scenario has no best play: give '{choice.question}' one of `answers`")

    def draw(self, odds: Odds) -> int:
        return odds.outcomes.index(self._next(odds.outcomes))

    def among(self, weights: Sequence[int]) -> int:
        return self._next([outcome for outcome, weight in enumerate(weights) if weight])

    def _next(self, possible: Sequence[int]) -> int:
        if not self._outcomes:
            raise InputError("a scenario cannot throw dice: give each roll, and the first seat")
        if self._outcomes[0] not in possible:
            raise InputError("one of the chances given cannot happen here: its probability is 0")
        return self._outcomes.popleft()


@attrs.frozen
class _Scripted(Answerer):
    """Gives a test's `answers` for as long as they last, in place of the seat's `own`."""

    own: Answerer
    answers: deque[object]
    hears_forced = True

    def standing_in(self, game: Game, player: Player) -> Answerer:
        return self if self.answers else self.own.standing_in(game, player)

    def answer(self, question: Question) -> Any:
        options = question.listed()
        return options[_place_among(options, self.answers.popleft(), "answer")]


class _FixedGroup(Group):
    def random(self) -> Player | None:
        state = self._handles.state
        if members := sorted(self, key=lambda member: member.seat == state.roller + 1):
            chances = cast(_FixedChances, state.chances)
            chances.fix(chances.answer("group(...).random"), members)
        return super().random()


class _FixedGame(Game):
    """Fixes the outcome of each random call, then lets the real game make it."""

    def __init__(self, session: GameSession, chances: _FixedChances, extra_rolls: Script) -> None:
        super().__init__(session.state, session.rules, session.log)
        self._chances = chances
        self._extra_rolls = extra_rolls

    def chance(self, probability: float | Fraction | Decimal) -> bool:
        self._chances.fix(self._chances.answer("chance"), [False, True])
        return super().chance(probability)

    def choice(self, options: Sequence[T], weights: Sequence[float | Fraction] | None = None) -> T:
        if options:
            self._chances.fix(self._chances.answer("choice"), options)
        return super().choice(options, weights)

    def random_holder(self, besides: Player | None = None) -> Player | None:
        holders = [holder for holder in self.holders if holder is not besides]
        return self.choice(holders) if holders else None

    def group(self, name: GroupName) -> Group:
        return _FixedGroup(self._handles, super().group(name)._seats)

    def roll(self, dice: int, faces: Sequence[str] | None = None) -> Roll:
        typed = self._chances.answer("roll")
        if not isinstance(typed, str):
            raise InputError(f"game.roll needs faces such as 'L.', not {typed!r}")
        self._extra_rolls.add(typed)
        shown = self._extra_rolls.throw(self, dice) if dice else []
        if faces is not None and not set(shown) <= set(faces):
            raise InputError(f"dice with the faces {list(faces)} cannot show '{typed}'")
        self._count_throw(dice, lambda: {"faces": tuple(shown)})
        return self._rules.roll_of(shown)

    def draw(self, deck: Mapping[T, int], cards: int = 1, *, name: str = "") -> list[T]:
        drawn = self._chances.answer("draw")
        drawn = [drawn] if cards == 1 and not isinstance(drawn, list | tuple) else drawn
        if not isinstance(drawn, list | tuple) or len(drawn) != cards:
            raise InputError(f"game.draw needs a list of {cards} cards, not {drawn!r}")
        for card in drawn:
            self._chances.fix(card, list(deck))
        return super().draw(deck, cards, name=name)
