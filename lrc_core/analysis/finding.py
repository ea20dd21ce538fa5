"""Finds one ruleset's figures, by simulating or by solving."""

import contextlib
from collections.abc import Iterator, Sequence

import attrs

from lrc_core.analysis.checks.interplay import idle_rules
from lrc_core.analysis.options import SECONDS_PER_ROLL, Engine, Progress
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result, ready_of
from lrc_core.analysis.simulation.simulate import run_simulation
from lrc_core.engine.errors import suggest
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import Ruleset, definitions_of, strategies_of
from lrc_core.ruleset.warnings import ambiguities


def simulate(
    ruleset: RulesetSource,
    *,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    cluster: str | None = None,
    max_memory: int | None = None,
    seconds_per_roll: float = SECONDS_PER_ROLL,
    progress: Progress | None = None,
) -> Result:
    """Play `games` games: by default a million, or fewer if they are long or the rules are slow.

    For one `seed` and number of games, the figures are the same on either `engine`, for any number
    of `jobs` (by default, one per core), and on a Dask `cluster`. On Ctrl-C, the games finished so
    far are returned as a `partial` result. `max_memory` is for solving any best play first.
    """
    request = Request.among(locals())
    return find_in_full(load_ruleset(ruleset), request)


def solve(
    ruleset: RulesetSource,
    *,
    distribution: bool = False,
    max_memory: int | None = None,
    seconds_per_roll: float = SECONDS_PER_ROLL,
    progress: Progress | None = None,
) -> Result:
    """Work out the odds exactly, with the whole `distribution` of game length if that is asked for.

    Raises `LimitError` if a rule has hidden state, or if the chain would take more than
    `max_memory` bytes (by default, half of the machine's).
    """
    request = Request.among({**locals(), "exact": True})
    return find_in_full(load_ruleset(ruleset), request)


def find_in_full(ruleset: Ruleset | Ready, request: Request) -> Result:
    """A result that is wanted for its own sake, with a warning of any rule that was idle."""
    result = find_result(ruleset, request, request.seed, distribution=request.distribution)
    if result.games:
        with contextlib.suppress(KeyboardInterrupt):  # The games are finished, and are kept.
            request.progress("Looking for idle rules", 0, None)
            return _warned(result, idle_rules(ready_of(result), result))
    return result


def find_result(
    ruleset: Ruleset | Ready, request: Request, seed: int | None, *, distribution: bool = True
) -> Result:
    """Solve the ruleset if the request is `exact`, or else simulate it with this `seed`."""
    ready = make_ready(ruleset, request, coached=request.exact)
    if request.exact:
        from lrc_core.analysis.exact.solve import run_solver  # Imports numba.

        result = run_solver(ready, attrs.evolve(request, distribution=distribution))
    else:
        result = run_simulation(ready, attrs.evolve(request, seed=seed))
    return _warned(result, [*ready.warnings, *_never_asked(result), *ambiguities(ready.ruleset)])


def _warned(result: Result, warnings: Sequence[str]) -> Result:
    return attrs.evolve(result, warnings=(*result.warnings, *warnings))


def _never_asked(result: Result) -> Iterator[str]:
    """A Python rule's questions are known only from play, so only now can a slip be seen."""
    asked = {choice.question.casefold() for choice in result.choices}
    for definition in definitions_of(result.ruleset):
        if definition.is_strategy and definition.name in strategies_of(result.ruleset):
            for question in dict.fromkeys(part.when.text for part in definition.parts):
                if question.casefold() not in asked and not result.partial:
                    yield (
                        f"Strategy '{definition.name}' answers '{question}', which was never "
                        f"asked. {suggest(question, asked) if asked else ''}"
                    ).strip()
