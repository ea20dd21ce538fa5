"""The solver's best play against a usual field, as a showing and as advice."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from lrc_core.analysis.request import Request
from lrc_core.analysis.results.skill import MOST_SITUATIONS, Advice, Departure
from lrc_core.analysis.skill.trials import Showing, seat_by_seat
from lrc_core.ruleset.model import Ruleset

if TYPE_CHECKING:
    from lrc_core.analysis.exact.departures import Departures, Situation


def respond(usual: Ruleset, goal: str, request: Request) -> tuple[Showing, tuple[Advice, ...]]:
    from lrc_core.analysis.exact.responses import best_responses  # Imports numba.

    responses = best_responses(usual, goal, request.titled(f"{goal} (Ctrl-C skips it)"))
    by_question: dict[tuple[str, str], list[Departures]] = defaultdict(list)
    for found in (found for response in responses for found in response.questions):
        by_question[found.rule, found.question].append(found)
    advice = tuple(_advice(by_question[key], len(responses)) for key in sorted(by_question))
    return seat_by_seat([response.result for response in responses]), advice


def _advice(by_seat: list[Departures], seats: int) -> Advice:
    situations = [_departure(situation) for found in by_seat for situation in found.situations]
    situations.sort(key=lambda departure: -departure.gain * departure.times)
    return Advice(
        rule=by_seat[0].rule,
        question=by_seat[0].question,
        asked=sum(found.asked for found in by_seat) / seats,
        unusual=sum(found.departs for found in by_seat) / seats,
        situations=tuple(situations[:MOST_SITUATIONS]),
    )


def _departure(situation: Situation) -> Departure:
    seat, hands = situation.seat, situation.hands

    def answer(index: int) -> str:
        if (picked := situation.option_seats[index]) is None:
            return situation.options[index]
        left, right = (picked - seat) % len(hands), (seat - picked) % len(hands)
        if not left:
            return "yourself"
        return f"{left} to the left" if left <= right else f"{right} to the right"

    return Departure(
        seat=seat + 1,
        hands=hands[seat:] + hands[:seat],
        pot=situation.pot,
        roll=situation.roll,
        usual=answer(situation.usual),
        best=answer(situation.best),
        gain=situation.gain,
        times=situation.times,
        memories={
            name: values[seat:] + values[:seat] if len(values) > 1 else values
            for name, values in situation.memories.items()
        },
    )
