"""A game in which a person has a seat. It is played again from its seed with each new answer."""

import copy
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from lrc_core.analysis.options import MOST_GAMES, Progress, pick_seed, quiet, whole_between
from lrc_core.analysis.playing.play import GameSession, PauseError, odds_finder, play_out
from lrc_core.analysis.playing.playthrough import Playthrough, Turn
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.engine import choices
from lrc_core.engine.chance import Choice, Stream
from lrc_core.engine.choices import Answerer, in_words
from lrc_core.engine.errors import InputError, LimitError, suggest
from lrc_core.engine.payout import Payout
from lrc_core.engine.player import PerSeat, Player, seat_of
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.native.policy import Trail
from lrc_core.ruleset.answerers import BEST, BEST_NET, USUAL, best_seats
from lrc_core.ruleset.casting import with_seat, with_tips
from lrc_core.ruleset.model import Ruleset, rulebook_of, table_of


@attrs.frozen
class Question:
    """What the person is asked. `usual` is an index, and `seats` are those of any players.

    With odds, `worth` is their chance of winning (or their net, if `for_net`) after each option,
    if they play best from then on.
    """

    rule: str
    text: str
    options: tuple[str, ...]
    seats: tuple[int | None, ...]
    usual: int
    worth: tuple[float, ...] | None = None
    for_net: bool = False
    secret: bool = False  # Whether the others answer too, unseen until all are in.
    tip: int | None = None  # The index that the tips would answer, at a table that has them.


class SeatedGame:
    """`seat` is a number from 1, or a player's name. The others play the ruleset's strategies.

    Making one solves the ruleset, if `odds` or a best player need that. Without `odds`, it can be
    pickled, and then solves nothing again.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        seat: int | str,
        *,
        seed: int | None = None,
        game: int = 1,
        odds: bool = False,
        max_memory: int | None = None,
        progress: Progress = quiet,
    ) -> None:
        self.ruleset, self.seat = ruleset, _seat_named(str(seat), table_of(ruleset).names)
        self._seed, self._game = pick_seed(seed), whole_between(game, 1, MOST_GAMES, "game")
        goals = best_seats(rulebook_of(ruleset))
        request = Request(max_memory=max_memory, progress=progress)
        goal = goals.pop(self.seat - 1, BEST)
        self._odds, self._for_net, self._advised = odds, goal == BEST_NET, False
        self._last: tuple[tuple[int, ...], tuple[Turn, ...]] = (), ()
        if odds or goals:  # The solver takes the person for a best player, who may go anywhere.
            solved = make_ready(with_seat(ruleset, self.seat - 1, goal), request, coached=True)
            assert solved.coach
            coach = solved.coach if odds else None
            self._ready = Ready(solved.ruleset, solved.coach.whole_policy(), coach)
        else:
            self._ready = make_ready(with_seat(ruleset, self.seat - 1, USUAL), request)

    def with_seed(self, seed: int) -> Self:
        """Another game at this table, for which nothing is solved again."""
        other = copy.copy(self)
        other._seed, other._last = pick_seed(seed), ((), ())
        return other

    def advised_by(self, tips: Mapping[str, Any]) -> Self:
        """The same game, where each question has the answer of the strategy that is so defined."""
        other, (ruleset, name) = copy.copy(self), with_tips(self._ready.ruleset, tips)
        other._ready = attrs.evolve(self._ready, ruleset=with_seat(ruleset, self.seat - 1, name))
        other._advised = True
        return other

    def after(self, answers: Sequence[int]) -> tuple[Playthrough, Question | None]:
        """The game up to the next question, given the index of each answer so far.

        Its last turn is then the one in progress. With no question, the game has ended.
        """
        session = GameSession(self._ready, Stream.of_game(self._seed, self._game))
        seats = list(session.rules.by_seat)
        place = self.seat - 1
        adviser = seats[place] if self._advised else None
        seats[place] = person = _Person(self._ready, place, self._for_net, deque(answers), adviser)
        session.rules.answerers = PerSeat(*seats)
        finder = odds_finder(session, self._ready, None, quiet) if self._odds else None
        so_far = play_out(session, self._seed, self._game, finder)
        self._check_repeats(tuple(answers), so_far.turns)
        if person.answers:
            raise InputError(
                f"the game ended with {len(person.answers):,} of the answers left over"
            )
        return attrs.evolve(so_far, ruleset=self.ruleset), person.asked

    def _check_repeats(self, answers: tuple[int, ...], turns: tuple[Turn, ...]) -> None:
        (earlier, told), self._last = self._last, (answers, turns[:-1])
        if answers[: len(earlier)] == earlier and turns[: len(told)] != told:
            raise LimitError(
                "these rules do not play the same game twice from one seed, so a person cannot "
                "take a seat. `lrc check` says why."
            )


@attrs.define(eq=False)
class _Person(Answerer):
    """Gives the `answers` so far, and then pauses the game at what it is `asked`."""

    ready: Ready
    seat: int
    for_net: bool
    answers: deque[int]
    adviser: Answerer | None
    asked: Question | None = None
    _net: float = 0.0  # As the turn began.
    sees_the_turn = True

    def begin_turn(self, rules: Rulebook, state: State) -> None:
        if self.ready.policy:
            self.ready.policy.begin_turn(rules, state)
        kept = Payout(state.cells, state.layout).kept(self.seat, rules.table.tokens[self.seat])
        self._net = float(rules.stakes.token * kept)

    def answer(self, question: choices.Question) -> Any:
        choice, chances = question.as_choice(), question.state.chances
        trail = chances if isinstance(chances, Trail) else None
        if not self.answers:
            coach = self.ready.coach
            worth = coach.worth(trail.digest, choice, self._net) if coach and trail else None
            put = _put(choice, worth, self.for_net)
            self.asked = attrs.evolve(put, secret=question.is_secret, tip=self._tip(question))
            raise PauseError
        index = whole_between(self.answers.popleft(), 0, len(choice.options) - 1, "an answer")
        if trail:
            trail.note(index)
        return choice.options[index]

    def _tip(self, question: choices.Question) -> int | None:
        if self.adviser is None:
            return None
        return attrs.evolve(question, usual=self.adviser.answer(question)).as_choice().usual


def _put(choice: Choice, worth: tuple[float, ...] | None, for_net: bool) -> Question:
    seats = tuple(seat_of(o) + 1 if isinstance(o, Player) else None for o in choice.options)
    options = tuple(map(in_words, choice.options))
    return Question(choice.rule, choice.question, options, seats, choice.usual, worth, for_net)


def _seat_named(typed: str, names: Sequence[str]) -> int:
    seats = {name.casefold(): seat for seat, name in enumerate(names, 1)}
    seats |= {str(seat): seat for seat in range(1, len(names) + 1)}
    if (seat := seats.get(typed.strip().casefold())) is None:
        hint = "" if typed.isdigit() else f" {suggest(typed, names)}"
        raise InputError(
            f"there is no seat '{typed}': give a number from 1 to {len(names):,}, or a name.{hint}"
        )
    return seat
