"""The order of play."""

import contextlib
import functools
from collections.abc import Iterable, Iterator

from lrc_core.engine import cells as at
from lrc_core.engine import series
from lrc_core.engine.cells import Block
from lrc_core.engine.errors import FoulError, RuleError
from lrc_core.engine.events import Event, Kind
from lrc_core.engine.game import Game, seats_of
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.roll import Roll, count_faces
from lrc_core.engine.rulebook import CLASSIC, Rulebook
from lrc_core.engine.state import Pick, Who


@contextlib.contextmanager
def blaming(seed: int, game: int) -> Iterator[None]:
    """Make a rule's failure say which game to play to see it again."""
    try:
        yield
    except RuleError as error:
        error.seed, error.game = seed, game
        raise


def take_turn(rules: Rulebook, game: Game) -> None:
    """Play the next turn or, in a game that has not begun, the opening.

    A phase that no rule would hear is left out. That saves time and changes nothing.
    """
    state = game._state
    state.rule, game._roll, game._deals = CLASSIC, None, 0
    if rules.policy:
        rules.policy.begin_turn(rules, state)
    following: int | None
    if state.cells[at.TURNS] == at.OPENING:
        game._begin_phase("opening")
        if rules.table.first is None:
            state.start_with(state.pick(Pick.ANYONE, None) or 0)
        following = _open(rules, game)
    else:
        _roll_or_skip(rules, game)
        _hear_of_emptied(rules, game, Who.RAN_OUT)
        if heard := "on_turn_end" in rules.heard:
            game._begin_phase("turn end")
        _settle_hands(rules, game, "turn", heard and _end_step(rules, game, "on_turn_end"))
        following = _play_on(rules, game)
    while state.over and _close(rules, game):
        series.deal(game)
        following = _open(rules, game)
    state.pass_dice(state.roller if state.over else following)


def _open(rules: Rulebook, game: Game) -> int:
    if "first_player" in rules.heard or game._deals:
        game._begin_phase("first player")
        game._state.start_with(rules.decide("first_player", game, seat_of))
    game._begin_phase("game start")
    rules.announce("on_game_start", game)
    game._begin_phase("opened")
    _check_ending(rules, game)
    return game._state.roller


def _roll_or_skip(rules: Rulebook, game: Game) -> None:
    game._begin_phase("turn start")
    if rules.clocks:
        _wind(rules, game, at.TURN_CLOCK)
    if "on_turn_start" in rules.heard:
        rules.announce("on_turn_start", game, player=game.roller)
        game._begin_phase("dice count")
    dice = rules.dice_count(game, game.roller)
    game._begin_phase("throw", dice)
    if not dice:
        game._note("skip", seat=game._state.roller + 1)
        if "on_skip" in rules.heard:
            rules.announce("on_skip", game, player=game.roller)
        return
    game._roll = roll = rules.throw(game, game.roller, dice)
    if rules.clocks:
        _wind(rules, game, at.ROLL_CLOCK)
    _show(game, "roll", roll)
    for place, link in enumerate(rules.listeners["edit_roll"]):
        game._begin_phase("edit roll", (place, roll._known()))
        about = {"player": game.roller, "roll": roll}
        if (edited := rules.call("edit_roll", link, game, about, rules.roll_of)) is not None:
            game._roll = roll = edited
            _show(game, "edit", roll, link.plugin_name)
    _resolve(rules, game, roll)


def _resolve(rules: Rulebook, game: Game, roll: Roll) -> None:
    known, faces = roll._known(), rules.faces
    game._begin_phase("roll", known)
    game._state.add(at.ROLLS, None, 1)
    if "on_roll" in rules.heard:
        rules.announce("on_roll", game, player=game.roller, roll=roll)
    if "face_order" in rules.heard:

        def in_order(first: Iterable[str]) -> tuple[str, ...]:
            count_faces(first := tuple(first), rules.faces)
            return tuple(dict.fromkeys((*first, *rules.faces)))

        faces = rules.decide("face_order", game, in_order, player=game.roller, roll=roll)
    resolved = rules.listeners["on_roll_resolved"]
    kept = known if resolved and any("roll" in hook.argnames for hook in resolved) else None
    waiting = _faces_up(faces, rules.faces, known)
    for done, (face, count) in enumerate(waiting):
        game._begin_phase("face", (waiting[done:], kept))
        if count := count or roll.count(face):
            rules.decide("resolve_face", game, _done, player=game.roller, face=face, count=count)
    if resolved:
        game._begin_phase("roll resolved", kept)
        rules.announce("on_roll_resolved", game, player=game.roller, roll=roll)


@functools.lru_cache(maxsize=4096)
def _faces_up(
    order: tuple[str, ...], faces: tuple[str, ...], counts: tuple[int, ...] | None
) -> tuple[tuple[str, int | None], ...]:
    """Those that came up, with their counts. A roll in a cup is read in each face's own phase."""
    found = ((face, None if counts is None else counts[faces.index(face)]) for face in order)
    return tuple((face, count) for face, count in found if count != 0)


def _hear_of_emptied(rules: Rulebook, game: Game, who: Who, step: str = "") -> None:
    """Announce each of them once, and then any whom hearing of them has emptied."""
    if "on_token_zero" not in rules.heard:
        return
    game._begin_phase("token zero", step)
    state = game._state
    heard: list[Player] = []
    state.took = True
    while state.took:
        state.took = False
        for player in game._members(who):
            if player not in heard:
                heard.append(player)
                rules.announce("on_token_zero", game, player=player)


def _end_step(rules: Rulebook, game: Game, hook: str) -> bool:
    """Raise the end of a turn or a round, and say whether that took from a hand."""
    state = game._state
    state.to_mark, state.took = "on_token_zero" in rules.heard, False
    rules.announce(hook, game, player=game.roller)
    state.to_mark = False
    return state.took


def _settle_hands(rules: Rulebook, game: Game, step: str, took: bool) -> None:
    if took:
        _hear_of_emptied(rules, game, Who.EMPTIED, step)
    if "on_hands_settled" in rules.heard:
        game._begin_phase("hands settled", step)
        rules.announce("on_hands_settled", game)


def _check_ending(rules: Rulebook, game: Game) -> None:
    state = game._state
    if not state.over and (holders := state.read(at.HOLDERS, None, 2)) < 2:
        question = "last_holder_wins" if holders else "empty_table_ends"
        if rules.decide(question, game, _yes_or_no):
            game.end(game.holders)


def _play_on(rules: Rulebook, game: Game) -> int | None:
    """End the game if it is decided. Returns the seat to play next, unless that is lined up."""
    state = game._state
    game._begin_phase("play on")
    _check_ending(rules, game)
    if state.over:
        return None
    following = rules.decide("next_player", game, seat_of, player=game.roller)
    counts_rounds = "on_round_end" in rules.heard or at.ROUND_CLOCK in rules.clocks
    if counts_rounds and not state.over and state.ends_round(following):
        return _end_round(rules, game, following)
    return following


def _end_round(rules: Rulebook, game: Game, following: int) -> int | None:
    state, lined_up = game._state, False
    if "on_round_end" in rules.heard:
        took = _end_step(rules, game, "on_round_end")
        if lined_up := took or "on_hands_settled" in rules.heard:
            state.line_up(following)  # The phases to come will not know who was named in this one.
            _settle_hands(rules, game, "round", took)
            game._begin_phase("round ended")
        _check_ending(rules, game)
    if not state.over:
        _wind(rules, game, at.ROUND_CLOCK)
    return None if lined_up else following


def _close(rules: Rulebook, game: Game) -> bool:
    """See a decided game to its end, and say whether another follows."""
    for place, link in enumerate(rules.listeners["edit_winners"]):
        game._begin_phase("winners", place)
        about: dict[str, object] = {"winners": game._members(Who.WINNERS)}
        if (seats := rules.call("edit_winners", link, game, about, seats_of)) is not None:
            game._state.rule = link.plugin_name
            game._replace_winners(seats)
            game._state.rule = CLASSIC
    if "on_game_end" in rules.heard:
        game._begin_phase("game end")
        game._handles.read_only = "the game is over: on_game_end may only read, say and count"
        rules.announce("on_game_end", game, winners=game._members(Who.WINNERS))
    if "play_again" not in rules.heard:
        return False
    series.pay_winners(game)
    game._begin_phase("play again")
    return rules.decide("play_again", game, _yes_or_no, winners=game._members(Who.WINNERS))


def _wind(rules: Rulebook, game: Game, clock: Block) -> None:
    if clock in rules.clocks:
        game._state.add(game._state.place(clock), None, 1)


def _show(game: Game, kind: Kind, roll: Roll, rule: str = CLASSIC) -> None:
    if game._log is not None:
        game._log.append(Event(kind, rule, game._state.roller + 1, tuple(roll)))


def _done(answer: object) -> bool:
    if answer is not True:
        raise FoulError(f"the answer must be True or None, not {answer!r}")
    return True


def _yes_or_no(answer: object) -> bool:
    if not isinstance(answer, bool):
        raise FoulError(f"the answer must be True, False or None, not {answer!r}")
    return answer
