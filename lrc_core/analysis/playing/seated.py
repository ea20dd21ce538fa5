"""A game in which a person has a seat. It is played again from its seed with each new answer."""

from collections import deque
from collections.abc import Callable, Sequence

import attrs

from lrc_core.analysis.exact.policies import coach_for
from lrc_core.analysis.options import MOST_GAMES, Progress, pick_seed, quiet, whole_between
from lrc_core.analysis.playing.play import GameSession, PauseError, odds_finder, play_out
from lrc_core.analysis.playing.playthrough import Playthrough, Turn
from lrc_core.engine.chance import Choice, Stream
from lrc_core.engine.choices import BEST, BEST_NET, in_words
from lrc_core.engine.errors import InputError, LimitError, suggest
from lrc_core.engine.player import Player, seat_of
from lrc_core.ruleset.casting import with_seat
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


class SeatedGame:
    """`seat` is a number from 1, or a player's name. The others play the ruleset's strategies.

    Making one solves the ruleset, if `odds` or a best player need that.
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
        best_seats = rulebook_of(ruleset).best_seats
        self._for_net = best_seats.pop(self.seat - 1, BEST) == BEST_NET
        # A best seat's choices are the ones that the engine hands over.
        self._played = with_seat(ruleset, self.seat - 1, BEST_NET if self._for_net else BEST)
        self._coach = coach_for(self._played, max_memory, progress) if odds or best_seats else None
        self._odds = odds
        self._last: tuple[tuple[int, ...], tuple[Turn, ...]] = (), ()

    def after(self, answers: Sequence[int]) -> tuple[Playthrough, Question | None]:
        """The game up to the next question, given the index of each answer so far.

        Its last turn is then the one in progress. With no question, the game has ended.
        """
        waiting, asked = deque(answers), list[Question]()

        def person(choice: Choice, worth: tuple[float, ...] | None = None) -> int:
            if waiting:
                return whole_between(waiting.popleft(), 0, len(choice.options) - 1, "an answer")
            asked.append(self._question(choice, worth))
            raise PauseError

        chances = _Asking(Stream.of_game(self._seed, self._game).position, person)
        policy = self._coach.policy_with(self.seat - 1, person) if self._coach else None
        session = GameSession(self._played, chances, policy=policy)
        finder = odds_finder(session, self._coach, None, quiet) if self._odds else None
        so_far = play_out(session, self._seed, self._game, finder)
        self._check_repeats(tuple(answers), so_far.turns)
        if waiting:
            raise InputError(f"the game ended with {len(waiting):,} of the answers left over")
        return attrs.evolve(so_far, ruleset=self.ruleset), asked[0] if asked else None

    def _question(self, choice: Choice, worth: tuple[float, ...] | None) -> Question:
        return Question(
            rule=choice.rule,
            text=choice.question,
            options=tuple(map(in_words, choice.options)),
            seats=tuple(seat_of(o) + 1 if isinstance(o, Player) else None for o in choice.options),
            usual=choice.usual,
            worth=worth if self._odds else None,
            for_net=self._for_net,
        )

    def _check_repeats(self, answers: tuple[int, ...], turns: tuple[Turn, ...]) -> None:
        (earlier, told), self._last = self._last, (answers, turns[:-1])
        if answers[: len(earlier)] == earlier and turns[: len(told)] != told:
            raise LimitError(
                "these rules do not play the same game twice from one seed, so a person cannot "
                "take a seat. `lrc check` says why."
            )


@attrs.define
class _Asking(Stream):
    person: Callable[[Choice], int]

    def choose(self, choice: Choice) -> int:
        return self.person(choice)


def _seat_named(typed: str, names: Sequence[str]) -> int:
    seats = {name.casefold(): seat for seat, name in enumerate(names, 1)}
    seats |= {str(seat): seat for seat in range(1, len(names) + 1)}
    if (seat := seats.get(typed.strip().casefold())) is None:
        hint = "" if typed.isdigit() else f" {suggest(typed, names)}"
        raise InputError(
            f"there is no seat '{typed}': give a number from 1 to {len(names):,}, or a name.{hint}"
        )
    return seat
