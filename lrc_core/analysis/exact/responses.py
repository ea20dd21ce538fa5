"""What one seat can make of best play against a usual field, averaged over the seats."""

import attrs

from lrc_core.analysis.exact.coach import Coach
from lrc_core.analysis.exact.departures import Departures, departures
from lrc_core.analysis.exact.refusals import refusing
from lrc_core.analysis.exact.solve import result_of
from lrc_core.analysis.exact.solver import Solver
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result
from lrc_core.engine.choices import RANDOM, USUAL
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of


@attrs.frozen
class Response:
    """The `result` with only this `seat`, from 0, playing best."""

    seat: int
    result: Result
    questions: list[Departures]


def best_responses(ruleset: Ruleset, goal: str, request: Request) -> list[Response]:
    """The mean over these is the mean over the seats. `goal` is "best" or "best_net".

    Where no rule tells seats apart, one is enough: a first player at random takes it everywhere.
    """
    table = table_of(ruleset)

    def with_seat(seat: int, **settings: object) -> Ruleset:
        strategies = [goal if other == seat else USUAL for other in range(table.players)]
        return load_ruleset(ruleset, settings={"strategies": strategies, **settings})

    # Random players meet everything that a best one could.
    anyhow = load_ruleset(ruleset, settings={"strategies": RANDOM})
    with refusing(with_seat(0)):
        solver = Solver(anyhow, request.max_memory, request.progress)
        alike = len(set(table.tokens)) == 1 and solver.treats_seats_alike()
    del solver
    if alike:
        return [_respond(with_seat(0, first="random"), 0, request)]
    seats = range(table.players)
    return [_respond(with_seat(seat), seat, request.titled(f"seat {seat + 1}")) for seat in seats]


def _respond(ruleset: Ruleset, seat: int, request: Request) -> Response:
    coach = Coach(ruleset, request.max_memory, request.progress)
    result = result_of(ruleset, coach.solver, coach.solution, request)
    return Response(seat, result, departures(coach))
