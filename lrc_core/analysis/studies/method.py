"""How a study finds each variant's figures: by simulating, or by solving."""

import attrs

from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.simulation.simulate import run_simulation
from lrc_core.ruleset.model import Ruleset


def find_result(
    ruleset: Ruleset, request: Request, seed: int | None, *, distribution: bool = True
) -> Result:
    """Solve the ruleset if the request is `exact`, or else simulate it with this `seed`."""
    if request.exact:
        from lrc_core.analysis.exact.solve import run_solver  # Imports numba.

        return run_solver(ruleset, attrs.evolve(request, distribution=distribution))
    return run_simulation(ruleset, attrs.evolve(request, seed=seed))
