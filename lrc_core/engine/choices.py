"""How a rule's question reaches whatever answers for a seat."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from lrc_core.engine.cells import Block
from lrc_core.engine.chance import Choice
from lrc_core.engine.errors import FoulError, InputError
from lrc_core.engine.events import Event
from lrc_core.engine.group import Group
from lrc_core.engine.player import Pile, Player, seat_of
from lrc_core.engine.roll import TURN_CUP, Cup, Roll, cup_block
from lrc_core.engine.table import CLASSIC

if TYPE_CHECKING:
    from lrc_core.engine.game import Game
    from lrc_core.engine.rulebook import Rulebook
    from lrc_core.engine.state import State

T = TypeVar("T")

FIRST_OPTION: Any = ...


class Answerer:
    """Whatever answers for a seat. This one leaves the usual answer standing, unremarked."""

    __slots__ = ()
    hears_forced = False  # Whether it is asked even when there is only one option.
    sees_the_turn = False  # Whether it could know of others' answers, so must give a secret first.

    def begin_turn(self, rules: Rulebook, state: State) -> None:
        """Get ready for the questions of a turn."""

    def standing_in(self, game: Game, player: Player) -> Answerer:
        """The one that is to answer `player`'s next question."""
        return self

    def answer(self, question: Question) -> Any:
        """One of the question's options."""
        return question.usual


AS_USUAL = Answerer()


@attrs.frozen
class AtRandom(Answerer):
    def answer(self, question: Question) -> Any:
        return question.random()


@attrs.frozen
class ByHook(Answerer):
    """The strategy of this name, whose hook `answer` is handed only what it asks for."""

    name: str

    def answer(self, question: Question) -> Any:
        game = question.game
        rules, handles = game._rules, game._handles
        hook = rules.answer_hooks[self.name]
        roll = question.shown() if "roll" in hook.argnames else None
        rule = question.state.lent[self.name] = question.state.rule
        about = {"player": question.player, "question": question.text, "rule": rule, "roll": roll}
        for argument, make in (("options", question.listed), ("players", question.players)):
            if argument in hook.argnames:
                about[argument] = make()
        handles.read_only = "a strategy only answers: it may not change the game"
        answer = rules.call("answer", hook, game, about, question.option)
        handles.read_only = ""
        return question.usual if answer is None else answer


def ask(
    game: Game,
    player: Player,
    text: str,
    options: Iterable[T] | Callable[[], Iterable[T]],
    usual: T,
    roll: Iterable[str] | None,
) -> T:
    state, seat = game._handles.to_change(), seat_of(player)
    if not isinstance(text, str):
        raise FoulError(f"a question must be text, not {text!r}")
    state.add(state.place(Block("asked", state.rule, text)), None, 1)
    lazy = callable(options) or isinstance(options, Group | Iterator)
    answerer = _answerer(game, player) if lazy or len(game._rules.answerers.values) == 1 else None
    answer, is_told = usual, False
    if answerer is not AS_USUAL or not lazy or usual is FIRST_OPTION:
        question = _question(game, player, text, options() if callable(options) else options)
        answer = question.first() if usual is FIRST_OPTION else question.option(usual)
        if answerer is not AS_USUAL:
            question.usual, question.roll = answer, roll
            answer, is_told = _put(question, answerer)
    if game._log is not None and (is_told or game._secrets is not None):
        said = Event("choice", state.rule, seat + 1, text=text, answer=in_words(answer))
        (game._log if game._secrets is None else game._secrets).append(said)
    return answer


def _put(question: Question, answerer: Answerer | None) -> tuple[Any, bool]:
    """The answer, and whether the seat gave it. What follows depends on that, and not on how."""
    game, state, answer = question.game, question.state, question.usual
    fork = state.fork()
    answerer = answerer or _answerer(game, question.player)
    if is_put := answerer is not AS_USUAL and (answerer.hears_forced or not question.is_forced()):
        answer = answerer.answer(question)
        if not _same(answer, question.usual):
            state.add(state.place(Block("unusual", state.rule, question.text)), None, 1)
    if fork and isinstance(question.options, list):
        place = next(n for n, option in enumerate(question.options) if option is answer)
        ordered = [seat for seat, player in game._handles.items() if player._order]
        state.rejoin(fork, (place, game._handles.numbered), ordered)
    return answer, is_put


def ask_secretly(game: Game, group: Group, memory: str, answer: Callable[[Player], int]) -> None:
    """The answers wait in cells that no rule can read, until all are in."""
    state = game._handles.touched()
    if not isinstance(group, Group):
        raise FoulError("a secret question is put to a Group, such as game.group('seated')")
    sealed = state.place(Block("seat memory", "", "secret", state.players))

    def seal(player: Player) -> None:
        state.write(sealed, seat_of(player), state.amount(answer(player), "a memory", signed=True))

    def reveal(player: Player) -> None:
        player.memory[memory] = state.number(sealed, seat_of(player))
        state.write(sealed, seat_of(player), 0)

    first = group.where(lambda p: _answerer(game, p).sees_the_turn)
    if first.count > 1:
        raise InputError(
            f"rule '{state.rule}' asks in secret, and only one of those asked may play best or be "
            "a person: two would need mixed play, which is choosing at random to hide one's hand."
        )
    game._secrets = said = list[Event]()
    first.each(seal)
    group.each(lambda player: None if player in first else seal(player))
    game._secrets = None
    if game._log is not None:
        game._log += (
            attrs.evolve(e, kind="secret") for e in sorted(said, key=lambda e: e.seat or 0)
        )
    group.each(reveal)


def _answerer(game: Game, player: Player) -> Answerer:
    state, answerers = game._state, game._rules.answerers
    if len(answerers.values) == 1:
        return answerers.values[0].standing_in(game, player)
    fork, rule, state.rule = state.fork(), state.rule, CLASSIC  # No rule asks for this number.
    answerer, state.rule = answerers[player], rule
    if fork:  # Seats that are answered alike share their recordings.
        state.rejoin(fork, answerers.values.index(answerer))
    return answerer.standing_in(game, player)


def in_words(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return "nobody" if option is None else str(option)


@attrs.define
class Question:
    """What `player` is asked, and the options."""

    game: Game
    player: Player
    text: str
    options: Any
    usual: Any = None
    roll: Iterable[str] | None = None  # If it is not the turn's.

    @property
    def is_secret(self) -> bool:
        return self.game._secrets is not None

    @property
    def state(self) -> State:
        """Its `rule` is the one that asks."""
        return self.game._state

    def shown(self) -> Roll | None:
        """The roll that the player sees, once there is one."""
        rules, state = self.game._rules, self.state
        if self.roll is not None:
            return rules.roll_of(self.roll)
        if self.game._roll is None or not rules.answers_see_roll:
            return self.game._roll
        cell = state.place(cup_block(TURN_CUP, len(rules.faces)))
        return Roll(rules.faces, Cup(state, cell, TURN_CUP))

    def counts(self) -> Sequence[int]:
        """Of each face in that roll, as numbers that have not been looked at."""
        faces, roll = range(len(self.game._rules.faces)), self.shown()
        if roll is None:
            return [0 for _ in faces]
        if isinstance(counts := roll._counts, Cup):
            return [self.state.number(counts.cell + face) for face in faces]
        return counts

    def listed(self) -> list[Any]:
        return list(self.options)

    def first(self) -> Any:
        return self.options[0]

    def is_forced(self) -> bool:
        return len(self.options) == 1

    def random(self) -> Any:
        return self.game.choice(self.options)

    def players(self) -> Group:
        options = self.options
        # With no player on offer any group will do, and the smallest is the quickest.
        has_players = any(isinstance(option, Player) for option in options)
        group = self.game.group("players" if has_players else "unseated")
        return group.where(lambda p: any(option is p for option in options))

    def option(self, answer: object) -> Any:
        """The one that `answer` stands for."""
        for option in self.listed():
            if _same(option, answer):
                return option
        offered = ", ".join(map(in_words, self.listed()))
        raise FoulError(f"{in_words(answer)} is not an option for '{self.text}': {offered}")

    def as_choice(self) -> Choice:
        listed = tuple(self.listed())
        usual = next(place for place, option in enumerate(listed) if _same(option, self.usual))
        return Choice(seat_of(self.player), self.state.rule, self.text, listed, usual)


class _AmongPlayers(Question):
    """Lists the group only if it must, as each list of players is a new turn to learn."""

    def first(self) -> Any:
        return self.game.roller if self.game.roller in self.options else self.options.next()

    def is_forced(self) -> bool:
        return bool(self.options.count == 1)

    def random(self) -> Any:
        return self.options.random()

    def players(self) -> Group:
        group: Group = self.options
        return group

    def option(self, answer: object) -> Any:
        is_member = isinstance(answer, Player) and answer in self.options
        return answer if is_member else super().option(answer)


def _question(game: Game, player: Player, text: str, options: object) -> Question:
    question: Question
    if isinstance(options, Group):
        question = _AmongPlayers(game, player, text, options)
    elif isinstance(options, Iterable) and not isinstance(options, str | set | frozenset):
        question = Question(game, player, text, list(map(game._state.known, options)))
    else:  # Text would be taken letter by letter, and a set's order can change from run to run.
        raise FoulError(f"the options of '{text}' must be a list, not {type(options).__name__}")
    if not question.options:
        raise FoulError(f"the question '{text}' has no options")
    return question


def _same(one: object, other: object) -> bool:
    return isinstance(one, Pile) == isinstance(other, Pile) and bool(one == other)
