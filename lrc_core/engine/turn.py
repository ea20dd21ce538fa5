"""The order of play."""

import contextlib
from collections.abc import Iterable, Iterator

from lrc_core.engine import cells as at
from lrc_core.engine.errors import FoulError, RuleError
from lrc_core.engine.game import Game
from lrc_core.engine.player import Player, whole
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
    following: int | None
    if state.cells[at.TURNS] == at.OPENING:
        _open(rules, game)
        following = state.roller
    else:
        _roll_or_skip(rules, game)
        _hear_of_emptied(rules, game, Group.RAN_OUT)
        game._begin_phase("turn end")
        _end_step(rules, game, "on_turn_end", player=game.roller)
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
    game._begin_phase("opened")
    _check_ending(rules, game)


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


def _hear_of_emptied(rules: Rulebook, game: Game, group: Group, step: str = "") -> None:
    """Announce each member once, and then any whom hearing of them has emptied."""
    game._begin_phase("token zero", step)
    heard: list[Player] = []
    game._took = bool(rules.listeners["on_token_zero"])
    while game._took:
        game._took = False
        for player in game._members(group):
            if player not in heard:
                heard.append(player)
                rules.announce("on_token_zero", game, player=player)


def _end_step(rules: Rulebook, game: Game, hook: str, **arguments: object) -> None:
    """Raise the end of a turn or a round, and see to the hands that it empties."""
    game._to_mark, game._took = bool(rules.listeners["on_token_zero"]), False
    rules.announce(hook, game, **arguments)
    game._to_mark = False
    if game._took and rules.listeners["on_token_zero"]:
        _hear_of_emptied(rules, game, Group.EMPTIED, hook)
    game._begin_phase("hands settled", hook)
    rules.announce("on_hands_settled", game)


def _check_ending(rules: Rulebook, game: Game) -> None:
    if not game.over and (holders := game.holders_up_to(2)) < 2:
        question = "last_holder_wins" if holders else "empty_table_ends"
        if rules.decide(question, game, _yes_or_no):
            game.end(game.holders)


def _play_on(rules: Rulebook, game: Game) -> int | None:
    """End the game if it is decided. Returns the seat to play next, unless that is lined up."""
    state = game._state
    game._begin_phase("play on")
    _check_ending(rules, game)
    if game.over:
        return None
    following = rules.decide("next_player", game, game._seat_of, player=game.roller)
    if not rules.listeners["on_round_end"] or game.over or not state.ends_round(following):
        return following
    state.line_up(following)
    game._begin_phase("round end")
    _ = game.roller.next  # Who is named first fixes the order of a set of players.
    _end_step(rules, game, "on_round_end")
    game._begin_phase("round ended")
    _check_ending(rules, game)
    return None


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
