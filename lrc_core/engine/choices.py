"""Who answers when a rule asks a player to choose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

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

TRIAL = "skill.trial"  # The name of the rule in trial.py. No other rule's name may have a dot.


def trial_seat(players: int) -> Block:
    """Marks the seat that plays the strategy on trial."""
    return Block("seat memory", TRIAL, "on trial", players, lasts=True)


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
    strategy = game._rules.strategies[player]
    if TRIAL in game._rules.rules and not state.read(state.place(trial_seat(state.players)), seat, 1):
        strategy = USUAL
    as_usual = strategy == USUAL and not scripted
    lazy = callable(options) or isinstance(options, Group | Iterator)
    if as_usual and lazy and usual is not FIRST_OPTION:
        return usual
    listed = list(map(state.known, _in_order(options, question)))
    if not listed:
        raise FoulError(f"the question '{question}' has no options")
    index = default = 0 if usual is FIRST_OPTION else index_of(usual, listed, question)
    if scripted:
        index = scripted(listed)
    elif as_usual or len(listed) == 1:
        return listed[index]
    elif strategy == RANDOM:
        index = index_of(game.choice(listed), listed, question)
    elif isinstance(strategy, str):
        index = state.choose(Choice(seat, state.rule, question, tuple(listed), index))
    elif (answer := _consult(game, strategy[0], player, question, listed)) is not None:
        index = answer
    if index != default:
        state.add(state.place(Block("unusual", state.rule, question)), None, 1)
    if game._log is not None:
        game._note("choice", seat=seat + 1, text=question, answer=in_words(listed[index]))
    return listed[index]


def _in_order(options: Iterable[T] | Callable[[], Iterable[T]], question: str) -> Iterable[T]:
    """Text would be taken letter by letter, and a set's order can change from run to run."""
    given = options() if callable(options) else options
    if isinstance(given, str | set | frozenset) or not isinstance(given, Iterable):
        raise FoulError(f"the options of '{question}' must be a list, not {type(given).__name__}")
    return given


def index_of(answer: object, options: Sequence[object], question: str) -> int:
    for index, option in enumerate(options):
        if isinstance(option, Pile) == isinstance(answer, Pile) and option == answer:
            return index
    offered = ", ".join(map(in_words, options))
    raise FoulError(f"{in_words(answer)} is not an option for '{question}': {offered}")


def in_words(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return "nobody" if option is None else str(option)


def _consult(game: Game, name: str, player: Player, question: str, options: list[T]) -> int | None:
    rules, handles = game._rules, game._handles
    about = {"player": player, "question": question, "options": options.copy(), "roll": game._roll}
    handles.read_only = "a strategy only answers: it may not change the game"
    index = rules.call(
        "answer", rules.answerers[name], game, about, lambda a: index_of(a, options, question)
    )
    handles.read_only = ""
    return index
