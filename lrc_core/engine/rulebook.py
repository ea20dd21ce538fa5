"""A table's rules, set up and ready to be asked."""

import contextlib
import functools
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import pluggy

from lrc_core.engine.cells import CLOCKS, Block
from lrc_core.engine.choices import Answerer
from lrc_core.engine.classic import FACES, Classic
from lrc_core.engine.errors import FoulError, InputError, LrcError, RuleError, suggest
from lrc_core.engine.game import Game
from lrc_core.engine.player import PerSeat, Player
from lrc_core.engine.plugins import listeners
from lrc_core.engine.roll import Roll, count_faces, roll_of
from lrc_core.engine.state import whole
from lrc_core.engine.table import CLASSIC, Setup, Table

T = TypeVar("T")


class SetupError(InputError):
    """The rules and the table do not fit. Each problem is (the rule or "faces", what is wrong)."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(f"{subject}: {problem}" for subject, problem in self.problems)


class Rulebook:
    """Calls the hooks itself, in turn, because pluggy does not say whose hook is running.

    `strategies` are the plugins, by name, that any of the `answerers` consult.
    """

    def __init__(
        self,
        table: Table,
        rules: Mapping[str, object],
        answerers: PerSeat[Answerer],
        strategies: Mapping[str, object],
    ) -> None:
        self.table = table
        self.rules = dict(rules)
        self.answerers = answerers
        self.plugins = {**rules, **strategies}  # All whose code runs in play.
        house, classic = listeners(rules), _classic(table.dice)
        self.listeners = {hook: house[hook] + classic[hook] for hook in house}
        self.heard = {hook for hook in house if house[hook]}  # By a house rule.
        self.classic = {hook: one.function for hook in classic for one in classic[hook]}
        self.is_series = "play_again" in self.heard
        answering = listeners(strategies)["answer"] if strategies else []
        self.answer_hooks = {hook.plugin_name: hook for hook in answering}
        self.answers_see_roll = any("roll" in hook.argnames for hook in answering)
        self.shows_resolved_roll = any("roll" in h.argnames for h in house["on_roll_resolved"])
        self._setup = setup = self._set_up()
        self.stakes, self.games, self.pace = setup._stakes, setup._games, setup._pace
        self.lasting, self.headlines = frozenset(setup._lasting), tuple(setup._headlines)
        self.pieces = setup._pieces  # How many each player starts with, by rule and name.
        self.faces = (*FACES, *sorted(set(setup._known) - set(FACES)))
        self.sides = tuple(map(table.faces.count, self.faces))
        # A runner that can play a game again winds only the clocks that rules are seen to read.
        self.clocks = frozenset(CLOCKS)
        self.clocks_read: set[Block] = set()

    @property
    def by_seat(self) -> tuple[Answerer, ...]:
        """What answers for each seat, from 0."""
        return self.answerers.values * (self.table.players // len(self.answerers.values))

    def describe(self, rule: str) -> str | None:
        """What the rule says of itself, if it has a `describe` hook."""
        for listener in self.listeners["describe"]:
            if listener.plugin_name == rule:
                try:
                    words = listener.function(*[self._setup for _ in listener.argnames])
                    return str(words or "") or None
                except Exception as error:
                    raise RuleError(rule, "describe", _cause(error)) from error
        return None

    def hand_over(self, hook: str, to: list[pluggy.HookImpl]) -> None:
        """Let only these hear it, as when rolls are typed."""
        self.listeners[hook] = to
        self.heard.add(hook)

    def dice_count(self, game: Game, player: Player) -> int:
        return self.decide("dice_count", game, number_of_dice, {"player": player})

    def throw(self, game: Game, player: Player, dice: int) -> Roll:
        return self.decide("throw", game, self.roll_of, {"player": player, "dice": dice})

    def roll_of(self, shown: Any) -> Roll:
        return roll_of(shown, self.faces)

    def in_order(self, first: Iterable[str]) -> tuple[str, ...]:
        """Every face, with these first."""
        count_faces(first := tuple(first), self.faces)
        return tuple(dict.fromkeys((*first, *self.faces)))

    def announce(self, hook: str, game: Game, arguments: dict[str, object]) -> None:
        for listener in self.listeners[hook]:
            self.call(hook, listener, game, arguments, _refuse_answer)

    def decide(
        self, hook: str, game: Game, accept: Callable[[Any], T], arguments: dict[str, Any]
    ) -> T:
        for listener in self.listeners[hook]:
            if listener.plugin_name == CLASSIC and game._state.rule == CLASSIC:
                try:
                    arguments["game"] = game
                    return accept(listener.function(**arguments))
                except FoulError as error:
                    raise RuleError(CLASSIC, hook, str(error)) from error
            if (answer := self.call(hook, listener, game, arguments, accept)) is not None:
                return answer
        raise AssertionError(f"the classic rules always answer {hook}")

    def call(
        self,
        hook: str,
        listener: pluggy.HookImpl,
        game: Game,
        arguments: dict[str, Any],
        accept: Callable[[Any], T],
    ) -> T | None:
        state, rule = game._state, listener.plugin_name
        caller = state.rule, state.foul, state.acted, game._hook  # A hook may throw, or ask.
        state.rule, state.foul, state.acted, game._hook = rule, None, False, hook
        arguments["game"] = game
        if hook == "throw":
            state.in_hand = arguments["dice"]
        try:
            answer = listener.function(*map(arguments.__getitem__, listener.argnames))
            accepted = None if answer is None else accept(answer)
        except (InputError, RuleError):
            raise
        except (Exception, SystemExit) as error:
            raise RuleError(rule, hook, _cause(error)) from error
        if state.foul:
            raise RuleError(rule, hook, f"{state.foul}. Catching that does not undo it: ask first.")
        if rule != CLASSIC and (state.acted or answer is not None):
            state.add(state.place(_fired(rule)), None, 1)
        state.rule, state.foul, state.acted, game._hook = caller
        if hook == "throw":
            state.in_hand = 0
        return accepted

    def _set_up(self) -> Setup:
        setup = Setup(self.table)
        problems: list[tuple[str, str]] = []
        needed: list[tuple[str, str]] = []
        for listener in self.listeners["on_setup"]:
            rule = setup._rule = listener.plugin_name
            try:
                listener.function(*[setup for _ in listener.argnames])
            except ValueError as error:
                problems.append((rule, str(error)))
            except Exception as error:
                raise RuleError(rule, "on_setup", _cause(error)) from error
            needed += [(rule, face) for face in setup._needed[len(needed) :]]
        shown = (*setup._shown, *setup._added)
        problems += [
            ("faces", f"no active rule knows the face '{face}'. {suggest(face, setup._known)}")
            for face in dict.fromkeys((*self.table.faces, *shown))
            if face not in setup._known
        ]
        problems += [
            (rule, f"needs a {face} face, and there is none. Add {face} to the faces.")
            for rule, face in needed
            if face not in shown
        ]
        if problems:
            raise SetupError(problems)
        return setup


def faces_known_to(rule: object, name: str, table: Table) -> tuple[list[str], list[str]]:
    """Those that it declares at this table before any failure, and those that can come up."""
    setup = Setup(table)
    for listener in listeners({name: rule})["on_setup"]:
        with contextlib.suppress(Exception):  # A rulebook reports it.
            listener.function(*[setup for _ in listener.argnames])
    return setup._known, [*setup._shown, *setup._added]


@functools.lru_cache
def _fired(rule: str) -> Block:
    return Block("fired", rule, "")


@functools.lru_cache
def _classic(dice: int | None) -> Mapping[str, list[pluggy.HookImpl]]:
    return listeners({CLASSIC: Classic(dice)})


def number_of_dice(answer: int) -> int:
    if type(answer) is int and answer >= 0:
        return answer
    if isinstance(answer, bool):
        raise FoulError(f"the answer must be a number of dice or None, not {answer}")
    return whole(answer, "a number of dice")


def _refuse_answer(answer: object) -> None:
    raise FoulError(f"this hook is an event and takes no answer, but it returned {answer!r}")


def _cause(error: BaseException) -> str:
    if isinstance(error, FoulError | LrcError):
        return str(error)
    if type(error).__name__ == "FrozenInstanceError":
        return "a rule cannot change itself. Keep state in game.memory or player.memory."
    frames = [(frame.f_globals, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    module = frames[:2][-1][0]  # The hook's. Its code has no file name in a worker process.
    line = [line for within, line in frames if within is module][-1]
    where = module.get("__file__") or module.get("__name__")
    return f"{type(error).__name__}: {error} ({where}, line {line})"
