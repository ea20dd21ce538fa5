"""Who answers when a rule asks a player to choose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from lrc_core.engine.cells import Block
from lrc_core.engine.chance import Choice
from lrc_core.engine.errors import FoulError
from lrc_core.engine.player import Pile, Player, seat_of

if TYPE_CHECKING:
    from lrc_core.engine.game import Game

T = TypeVar("T")

USUAL, RANDOM, BEST, BEST_NET = BUILT_IN = ("usual", "random", "best", "best_net")
FIRST_OPTION: Any = object()

# One of BUILT_IN, or the name and object of a strategy with the hook `answer`.
Strategy = str | tuple[str, object]


def ask(
    game: Game,
    player: Player,
    question: str,
    options: Iterable[T] | Callable[[], Iterable[T]],
    usual: T,
) -> T:
    state, seat = game._handles.to_change(), seat_of(player)
    if not isinstance(question, str):
        raise FoulError(f"a question must be text, not {question!r}")
    state.add(state.place(Block("asked", state.rule, question)), None, 1)
    strategy = game._rules.strategies[player]
    if strategy == USUAL and usual is not FIRST_OPTION and not isinstance(options, list | tuple):
        return usual
    listed = list(map(state.known, options() if callable(options) else options))
    if not listed:
        raise FoulError(f"the question '{question}' has no options")
    index = 0 if usual is FIRST_OPTION else index_of(usual, listed, question)
    if strategy == USUAL or len(listed) == 1:
        return listed[index]
    if strategy == RANDOM:
        index = index_of(game.choice(listed), listed, question)
    elif isinstance(strategy, str):
        index = state.choose(Choice(seat, state.rule, question, tuple(listed), index))
    elif (answer := _consult(game, strategy[0], player, question, listed)) is not None:
        index = answer
    if game._log is not None:
        game._note("choice", seat=seat + 1, text=question, answer=in_words(listed[index]))
    return listed[index]


def index_of(answer: object, options: Sequence[object], question: str) -> int:
    for index, option in enumerate(options):
        if isinstance(option, Pile) == isinstance(answer, Pile) and option == answer:
            return index
    offered = ", ".join(map(in_words, options))
    raise FoulError(f"{in_words(answer)} is not an option for '{question}': {offered}")


def in_words(option: object) -> str:
    return ("yes" if option else "no") if isinstance(option, bool) else str(option)


def _consult(game: Game, name: str, player: Player, question: str, options: list[T]) -> int | None:
    rules, handles = game._rules, game._handles
    about = {"player": player, "question": question, "options": options.copy(), "roll": game._roll}
    handles.read_only = "a strategy only answers: it may not change the game"
    index = rules.call(
        "answer", rules.answerers[name], game, about, lambda a: index_of(a, options, question)
    )
    handles.read_only = ""
    return index
