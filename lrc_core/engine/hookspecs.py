"""Every hook, in the order that a game raises them.

Every rule hears an event, in file order. A decision goes to the house rules in file order and then
to the classic rules, and the first answer that is not None wins. In a chain, each rule in turn
sees what those before it have left, and may replace it. A hook takes only the arguments that it
needs.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import pluggy

from lrc_core.engine.game import Game
from lrc_core.engine.group import Group
from lrc_core.engine.player import Player
from lrc_core.engine.roll import Roll
from lrc_core.engine.table import Setup

PROJECT = "lrc"
hookimpl = pluggy.HookimplMarker(PROJECT)
_event = pluggy.HookspecMarker(PROJECT)
_chain = _event
DECISIONS: list[str] = []
_Spec = TypeVar("_Spec", bound=Callable[..., object])


def _decision(spec: _Spec) -> _Spec:
    DECISIONS.append(spec.__name__)
    return _event(firstresult=True)(spec)


@_event
def on_setup(setup: Setup) -> None:
    """Before any game: declare faces and stakes, or raise `ValueError` to refuse the table."""


@_event
def describe(setup: Setup) -> str | None:
    """Say the rule, with its options, as a player would at the table. Defaults to its docstring."""


@_decision
def first_player(game: Game) -> Player | None:
    """Who starts? Rounds count from that seat, and an empty one passes the dice on.

    Classic: `game.roller`, who is the ruleset's `first` or, in a series, the last game's starter.
    """


@_event
def on_game_start(game: Game) -> None:
    """The tokens are dealt, and `game.roller` is about to play first."""


@_event
def on_turn_start(game: Game, player: Player) -> None:
    """The dice have come to `player`."""


@_decision
def dice_count(game: Game, player: Player) -> int | None:
    """How many dice does `player` roll? 0 is a skip. Classic: one per token, up to the limit."""


@_event
def on_skip(game: Game, player: Player) -> None:
    """`player` rolls no dice. The turn goes on from `on_token_zero`."""


@_decision
def throw(game: Game, player: Player, dice: int) -> Iterable[str] | None:
    """Which faces come up? Answer with a roll or a list of faces. Classic: the table's dice."""


@_chain
def edit_roll(game: Game, player: Player, roll: Roll) -> Iterable[str] | None:
    """Replace the roll, whether it came from dice, cards or `--rolls`. It still counts as one."""


@_event
def on_roll(game: Game, player: Player, roll: Roll) -> None:
    """The whole roll is on the table, and no token has moved for it."""


@_decision
def face_order(game: Game, player: Player, roll: Roll) -> Sequence[str] | None:
    """Which faces resolve first? Classic: L, R, C, dot. The rest follow, rules' own by alphabet."""


@_decision
def resolve_face(game: Game, player: Player, face: str, count: int) -> bool | None:
    """Do what `count` dice that show `face` do, and answer True; or leave it to the next rule.

    Asked once for each face that came up.
    Classic: L, R and C each pass a token, while `player` has one.
    """


@_event
def on_roll_resolved(game: Game, player: Player, roll: Roll) -> None:
    """Every face of the roll has been resolved."""


@_event
def on_token_zero(game: Game, player: Player) -> None:
    """`player` began this turn with tokens and has none, whatever took them.

    Raised for each such player in play order from the roller; and again, after `on_turn_end` and
    after `on_round_end`, for those whom that step emptied. Every rule hears it, even if an earlier
    one has just refilled the hand. Tokens moved in `on_hands_settled` or `next_player` go unheard.
    """


@_event
def on_turn_end(game: Game, player: Player) -> None:
    """`player`'s turn is ending."""


@_event
def on_hands_settled(game: Game) -> None:
    """A turn or a round has ended, and `on_token_zero` has been heard for every emptied hand.

    The ending is checked next, so this is the place to end a game by who has tokens left. A round's
    end counts only if a rule did more there than count or say: if it acted, or wrote a memory.
    """


@_decision
def empty_table_ends(game: Game) -> bool | None:
    """Nobody has tokens and no rule has ended the game: is it over, unwon? Classic: yes."""


@_decision
def last_holder_wins(game: Game) -> bool | None:
    """Only one player has tokens and no rule has ended the game: do they win? Classic: yes.

    Like `empty_table_ends`, it is asked after the opening and after each `on_hands_settled`.
    """


@_decision
def next_player(game: Game, player: Player) -> Player | None:
    """Who plays after `player`? An empty seat passes the dice on. Classic: `player.next`."""


@_event
def on_round_end(game: Game) -> None:
    """Play goes on, and is about to reach or pass the first player's seat."""


@_chain
def edit_winners(game: Game, winners: list[Player]) -> Iterable[Player] | None:
    """The game is decided and the pot is unpaid: replace the winners, or move tokens.

    Paying a player who has left seats them again.
    """


@_event
def on_game_end(game: Game, winners: list[Player]) -> None:
    """The game is over, and `game.pot` is what `winners` split. Read, say and count only.

    Not raised for a game that `max_turns` stopped.
    """


@_decision
def play_again(game: Game, winners: list[Player]) -> bool | None:
    """Is another game dealt, to make a series? Classic: no.

    First `winners` take the pot in equal whole shares, and everyone sits down again. A rule may
    then `unseat` those who sit out, `carry` a hand over, or `crown` the evening's winners. After
    True, hands are sold, those seated buy their starting tokens, the direction is restored, and
    rules forget all but what `setup.keep_memory` named.
    """


@_event
def on_evening_end(game: Game, winners: list[Player]) -> None:
    """The last game of a series is paid. `game.crown` names others in place of these `winners`."""


@_decision
def answer(
    game: Game,
    player: Player,
    question: str,
    options: list[object],
    players: Group,
    roll: Roll | None,
    rule: str,
) -> object:
    """A strategy's one hook: which of the `options` does `player` choose? None is the usual one.

    `players` are those among the options: at a big table, naming only them is much faster.
    `roll` is this turn's, if there is one yet. A strategy may read, draw chances, say and count.
    The memory that it reads is that of the `rule` that asks.
    """
