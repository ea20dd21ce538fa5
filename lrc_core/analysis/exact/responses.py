"""What one seat can make of best play against a usual field, averaged over the seats."""

import attrs

from lrc_core.analysis.exact.coach import Coach
from lrc_core.analysis.exact.departures import Departures, departures
from lrc_core.analysis.exact.limits import NoRoomError
from lrc_core.analysis.exact.refusals import refusing
from lrc_core.analysis.exact.solve import result_of
from lrc_core.analysis.exact.solver import Solver
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result
from lrc_core.engine.errors import LimitError
from lrc_core.ruleset.answerers import RANDOM
from lrc_core.ruleset.casting import played_by, with_seat
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of

# Solving takes time in step with a chain's size. Unless more is asked for, all the chains for one
# goal may take this many bytes, which is some 15 seconds of work.
QUICK_CHAINS = 100_000_000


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
    if request.exact or request.max_memory is not None:
        return _responses(ruleset, goal, request, shared=False)
    try:
        quick = attrs.evolve(request, max_memory=QUICK_CHAINS)
        return _responses(ruleset, goal, quick, shared=True)
    except LimitError as error:
        if not isinstance(error.__context__, NoRoomError):
            raise
    raise LimitError(
        "this table is too big to solve quickly. Try fewer players or tokens; or, to wait for it, "
        "add --exact or a --max-memory such as 4GB."
    )


def _responses(ruleset: Ruleset, goal: str, request: Request, shared: bool) -> list[Response]:
    """If `shared`, the request's memory is for all the seats' chains together."""
    table, first = table_of(ruleset), with_seat(ruleset, 0, goal)
    # Random players meet everything that a best one could.
    with refusing(first):
        solver = Solver(played_by(ruleset, RANDOM), request.max_memory, request.progress)
        alike = len(set(table.tokens)) == 1 and solver.treats_seats_alike()
    del solver
    if alike:
        return [_respond(load_ruleset(first, settings={"first": "random"}), 0, request)]
    if shared and request.max_memory:
        request = attrs.evolve(request, max_memory=request.max_memory // table.players)
    return [
        _respond(with_seat(ruleset, seat, goal), seat, request.titled(f"seat {seat + 1}"))
        for seat in range(table.players)
    ]


def _respond(ruleset: Ruleset, seat: int, request: Request) -> Response:
    coach = Coach(ruleset, request.max_memory, request.progress)
    result = result_of(ruleset, coach.solver, coach.solution, request)
    return Response(seat, result, departures(coach))
