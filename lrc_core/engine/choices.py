"""Who answers when a rule asks a player to choose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from lrc_core.engine.cells import Block
from lrc_core.engine.chance import Choice
from lrc_core.engine.errors import FoulError
from lrc_core.engine.group import Group
from lrc_core.engine.player import Pile, Player, seat_of

if TYPE_CHECKING:
    from lrc_core.engine.game import Game

T = TypeVar("T")

USUAL, RANDOM, BEST, BEST_NET = BUILT_IN = ("usual", "random", "best", "best_net")
FIRST_OPTION: Any = ...

# One of BUILT_IN, or the name and object of a strategy with the hook `answer`.
Strategy = str | tuple[str, object]

TRIAL = "skill.trial"  # The rule that picks a seat for skill. No other name may have a dot.


def trial_seat(players: int) -> Block:
    """The counter that marks the seat whose figures a trial is about."""
    return Block("seat counter", TRIAL, "on trial", players)


def ask(
    game: Game,
    player: Player,
    question: str,
    options: Iterable[T] | Callable[[], Iterable[T]],
    usual: T,
    scripted: Callable[[list[T]], int] | None = None,
) -> T:
    """A test's `scripted` picks an index in place of the player's strategy."""
    state, seat = game._handles.to_change(), seat_of(player)
    if not isinstance(question, str):
        raise FoulError(f"a question must be text, not {question!r}")
    state.add(state.place(Block("asked", state.rule, question)), None, 1)
    strategy = _strategy_of(game, player)
    as_usual = strategy == USUAL and not scripted
    lazy = callable(options) or isinstance(options, Group | Iterator)
    if as_usual and lazy and usual is not FIRST_OPTION:
        return usual
    offer = _offer(game, question, options() if callable(options) else options)
    usual = offer.first() if usual is FIRST_OPTION else offer.option(usual)
    answer: T
    if scripted:
        answer = offer.listed()[scripted(offer.listed())]
    elif as_usual or offer.is_forced():
        return usual
    elif strategy == RANDOM:
        answer = offer.random()
    elif isinstance(strategy, str):
        listed = tuple(offer.listed())
        choice = Choice(seat, state.rule, question, listed, _index_of(usual, listed))
        answer = listed[state.choose(choice)]
    else:
        own = _consult(game, strategy[0], player, offer)
        answer = usual if own is None else own
    if not _same(answer, usual):
        state.add(state.place(Block("unusual", state.rule, question)), None, 1)
    if game._log is not None:
        game._note("choice", seat=seat + 1, text=question, answer=in_words(answer))
    return answer


def in_words(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return "nobody" if option is None else str(option)


@attrs.frozen
class _Offer:
    """A question and its options."""

    game: Game
    question: str
    options: Any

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
        return self.game.group("players").where(lambda p: any(option is p for option in options))

    def option(self, answer: object) -> Any:
        """The one that `answer` stands for."""
        for option in self.listed():
            if _same(option, answer):
                return option
        offered = ", ".join(map(in_words, self.listed()))
        raise FoulError(f"{in_words(answer)} is not an option for '{self.question}': {offered}")


class _GroupOffer(_Offer):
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


def _offer(game: Game, question: str, options: object) -> _Offer:
    offer: _Offer
    if isinstance(options, Group):
        offer = _GroupOffer(game, question, options)
    elif isinstance(options, Iterable) and not isinstance(options, str | set | frozenset):
        offer = _Offer(game, question, list(map(game._state.known, options)))
    else:  # Text would be taken letter by letter, and a set's order can change from run to run.
        raise FoulError(f"the options of '{question}' must be a list, not {type(options).__name__}")
    if not offer.options:
        raise FoulError(f"the question '{question}' has no options")
    return offer


def _strategy_of(game: Game, player: Player) -> Strategy:
    state = game._state
    if TRIAL in game._rules.rules:
        marks = state.place(Block("seat memory", TRIAL, "on trial", state.players, lasts=True))
        if not state.read(marks, seat_of(player), 1):
            return USUAL
    return game._rules.strategies[player]


def _same(one: object, other: object) -> bool:
    return isinstance(one, Pile) == isinstance(other, Pile) and bool(one == other)


def _index_of(answer: object, options: Sequence[object]) -> int:
    return next(index for index, option in enumerate(options) if _same(option, answer))


def _consult(game: Game, name: str, player: Player, offer: _Offer) -> Any:
    """The strategy's answer, if it gives one. It is handed only what its hook asks for."""
    rules, handles = game._rules, game._handles
    hook = rules.answerers[name]
    about: dict[str, object] = {"player": player, "question": offer.question, "roll": game._roll}
    for argument, make in (("options", offer.listed), ("players", offer.players)):
        if argument in hook.argnames:
            about[argument] = make()
    handles.read_only = "a strategy only answers: it may not change the game"
    answer = rules.call("answer", hook, game, about, offer.option)
    handles.read_only = ""
    return answer
