"""The order of play."""

import contextlib
from collections.abc import Iterable, Iterator

from lrc_core.engine import cells as at
from lrc_core.engine.errors import FoulError, RuleError
from lrc_core.engine.game import Game
from lrc_core.engine.player import whole
from lrc_core.engine.roll import Roll, roll_of
from lrc_core.engine.rulebook import CLASSIC, Rulebook
from lrc_core.engine.state import Group, Pick


@contextlib.contextmanager
def blaming(seed: int, game: int) -> Iterator[None]:
    """Make a rule's failure say which game to play to see it again."""
    try:
        yield
    except RuleError as error:
        error.seed, error.game = seed, game
        raise


def take_turn(rules: Rulebook, game: Game) -> None:
    """Play the next turn or, in a game that has not begun, the opening."""
    state = game._state
    state.rule = CLASSIC
    if state.cells[at.TURNS] == at.OPENING:
        _open(rules, game)
        following = state.roller
    else:
        _roll_or_skip(rules, game)
        _end_turn(rules, game)
        following = _play_on(rules, game)
    if state.over and rules.listeners["on_game_end"]:
        game._begin_phase("game end")
        game._handles.read_only = True
        rules.announce("on_game_end", game, winners=game._members(Group.WINNERS))
    state.pass_dice(state.roller if state.over else following)


def _open(rules: Rulebook, game: Game) -> None:
    game._begin_phase("opening")
    if rules.table.first is None:
        game._state.start_with(game._state.pick(Pick.ANYONE, None) or 0)
    game._begin_phase("game start")
    rules.announce("on_game_start", game)


def _roll_or_skip(rules: Rulebook, game: Game) -> None:
    game._begin_phase("turn start")
    rules.announce("on_turn_start", game, player=game.roller)
    game._begin_phase("dice count")
    dice = rules.decide("dice_count", game, _dice, player=game.roller)
    game._begin_phase("throw", dice)
    if not dice:
        game._note("skip", seat=game._state.roller + 1)
        rules.announce("on_skip", game, player=game.roller)
        return

    def thrown(faces: Iterable[str]) -> Roll:
        return faces if isinstance(faces, Roll) else roll_of(faces, rules.faces)

    _resolve(rules, game, rules.decide("throw", game, thrown, player=game.roller, dice=dice))


def _resolve(rules: Rulebook, game: Game, roll: Roll) -> None:
    game._begin_phase("roll", roll._known())
    game._state.add(at.ROLLS, None, 1)
    if game._log is not None:
        game._note("roll", seat=game._state.roller + 1, faces=tuple(roll))
    rules.announce("on_roll", game, player=game.roller, roll=roll)
    heard_again = any("roll" in hook.argnames for hook in rules.listeners["on_roll_resolved"])
    for done, face in enumerate(rules.faces):
        game._begin_phase(f"face {face}", roll._known(0 if heard_again else done))
        if count := roll.count(face):
            rules.decide("resolve_face", game, _done, player=game.roller, face=face, count=count)
    game._begin_phase("roll resolved", roll._known() if heard_again else None)
    rules.announce("on_roll_resolved", game, player=game.roller, roll=roll)


def _end_turn(rules: Rulebook, game: Game) -> None:
    game._begin_phase("token zero")
    if rules.listeners["on_token_zero"]:
        for player in game.ran_out:
            rules.announce("on_token_zero", game, player=player)
    game._begin_phase("turn end")
    rules.announce("on_turn_end", game, player=game.roller)


def _play_on(rules: Rulebook, game: Game) -> int:
    """End the game if it is decided, and say which seat would play next."""
    state = game._state
    game._begin_phase("play on")
    if not game.over:
        holders = game.holders_up_to(2)
        if holders == 0 or (holders == 1 and rules.decide("last_holder_wins", game, _yes_or_no)):
            game.end(game.holders)
    if game.over:
        return state.roller
    following = rules.decide("next_player", game, game._seat_of, player=game.roller)
    if rules.listeners["on_round_end"] and not game.over and state.ends_round(following):
        rules.announce("on_round_end", game)
    return following


def _dice(answer: int) -> int:
    if isinstance(answer, bool):
        raise FoulError(f"the answer must be a number of dice or None, not {answer}")
    return whole(answer, "a number of dice")


def _done(answer: object) -> bool:
    if answer is not True:
        raise FoulError(f"the answer must be True or None, not {answer!r}")
    return True


def _yes_or_no(answer: object) -> bool:
    if not isinstance(answer, bool):
        raise FoulError(f"the answer must be True, False or None, not {answer!r}")
    return answer
