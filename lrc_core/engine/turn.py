"""The order of play."""

from lrc_core.engine import cells as at
from lrc_core.engine import series
from lrc_core.engine.dispatcher import Dispatcher
from lrc_core.engine.errors import FoulError
from lrc_core.engine.game import Game, seats_of
from lrc_core.engine.player import seat_of
from lrc_core.engine.roll import Roll
from lrc_core.engine.rulebook import Rulebook, number_of_dice
from lrc_core.engine.state import Pick, Who


def take_turn(rules: Rulebook, game: Game) -> None:
    """Play the next turn or, in a game that has not begun, the opening."""
    state = game._state
    opening = state.cells[at.TURNS] == at.OPENING
    hooks = Dispatcher(rules, game, opening)
    following: int | None
    if opening:
        if rules.table.first is None:
            state.start_with(state.pick(Pick.ANYONE, None) or 0)
        following = _open(hooks)
    else:
        _roll_or_skip(hooks)
        hooks.announce_emptied(Who.RAN_OUT)
        if hooks.announce_end("on_turn_end") and state.took:
            hooks.announce_emptied(Who.EMPTIED, "turn")
        hooks.announce("on_hands_settled", "turn")
        _check_ending(hooks, "turn")
        following = None if state.over else _play_on(hooks)
    while state.over and _close(hooks):
        series.deal(hooks)
        following = _open(hooks)
    state.pass_dice(state.roller if state.over else following)


def _open(hooks: Dispatcher) -> int:
    hooks.hand_out_pieces()
    hooks.name_starter()
    hooks.announce("on_game_start")
    _check_ending(hooks, "opening")
    return hooks.state.roller


def _roll_or_skip(hooks: Dispatcher) -> None:
    game = hooks.game
    hooks.wind(at.TURN_CLOCK)
    hooks.announce("on_turn_start")
    if not (dice := hooks.decide("dice_count", number_of_dice)):
        game._note("skip", seat=hooks.state.roller + 1)
        hooks.announce("on_skip")
        return
    roll = hooks.decide("throw", hooks.rules.roll_of, dice, dice=dice)
    hooks.wind(at.ROLL_CLOCK, at.THROW_CLOCK)
    game._show("roll", roll)
    for roll in hooks.chain("edit_roll", hooks.rules.roll_of):
        game._show("edit", roll)
    _resolve(hooks, roll)


def _resolve(hooks: Dispatcher, roll: Roll) -> None:
    hooks.count_roll(roll)
    hooks.announce("on_roll", roll=roll)
    for face, count in hooks.faces(roll, hooks.face_order(roll)):
        hooks.decide("resolve_face", _done, face=face, count=count)
    hooks.announce("on_roll_resolved", hooks.kept, roll=roll)


def _check_ending(hooks: Dispatcher, step: str) -> None:
    if (holders := hooks.holders(step)) in (0, 1):
        question = "last_holder_wins" if holders else "empty_table_ends"
        if hooks.decide(question, _yes_or_no):
            hooks.game.end(hooks.game.holders)


def _play_on(hooks: Dispatcher) -> int | None:
    """The seat to play next, unless that is lined up."""
    state = hooks.state
    following = hooks.decide("next_player", seat_of)
    if not hooks.ends_round(following):
        return following
    if changed := hooks.announce_end("on_round_end"):
        state.line_up(following)  # The phases to come will not know who was named in this one.
        if state.took:
            hooks.announce_emptied(Who.EMPTIED, "round")
        hooks.announce("on_hands_settled", "round")
        _check_ending(hooks, "round")
    if not state.over:
        hooks.wind(at.ROUND_CLOCK)
    return None if changed else following


def _close(hooks: Dispatcher) -> bool:
    """See a decided game to its end, and say whether another follows."""
    for winners in hooks.chain("edit_winners", seats_of):
        hooks.game._replace_winners(winners)
    hooks.announce("on_game_end")
    if not hooks.rules.is_series:
        return False
    series.pay_winners(hooks)
    if not (again := hooks.decide("play_again", _yes_or_no)):
        hooks.announce("on_evening_end")
    return again


def _done(answer: object) -> bool:
    if answer is not True:
        raise FoulError(f"the answer must be True or None, not {answer!r}")
    return True


def _yes_or_no(answer: object) -> bool:
    if not isinstance(answer, bool):
        raise FoulError(f"the answer must be True, False or None, not {answer!r}")
    return answer
