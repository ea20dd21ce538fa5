"""The figures `skill` and `decisions`, which criteria may name."""

import math
import statistics
from collections.abc import Collection, Iterable

import attrs

from lrc_core.analysis.good.tips import as_definition
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.figures import Figure
from lrc_core.analysis.results.result import ChoiceStats, Estimate, Result
from lrc_core.analysis.skill.trials import try_out
from lrc_core.ruleset.answerers import RANDOM, USUAL
from lrc_core.ruleset.casting import played_by, with_tips
from lrc_core.ruleset.model import Ruleset

WITH_NO_CHOICES = {"skill": Figure(1.0, 1.0, 1.0), "decisions": Figure(0.0, 0.0, 0.0)}
RAREST = 1e-9  # Stands for 0 in a quotient, so that seats that never win are level.


def skilled_figures(result: Result, names: Collection[str], request: Request) -> dict[str, Figure]:
    """Those of the two that are named."""
    found = {name: figure for name, figure in WITH_NO_CHOICES.items() if name in names}
    if not (found and result.choices):
        return found
    from lrc_core.analysis.good.learning import learn_in_full  # Imports numba.

    usual = played_by(result.ruleset, USUAL)
    learnt = learn_in_full(usual, request.progress)
    real = [one for one in result.choices if learnt.is_real(one.question)]
    if "decisions" in found and real:
        found["decisions"] = per_roll(result, real)
    if "skill" in found:
        good = with_tips(usual, as_definition(learnt.lines)) if learnt.lines else (usual, USUAL)
        found["skill"] = _quotient(_wins(*good, request, 1), _wins(usual, RANDOM, request, 2))
    return found


def least_skill(result: Result, request: Request) -> float:
    """What `skill` comes to with no tips, which takes no learning to estimate."""
    if not result.choices:
        return 1.0
    careless = _wins(played_by(result.ruleset, USUAL), RANDOM, request, 2)
    shared = statistics.fmean(seat.win.value for seat in result.seats)
    return shared / max(careless.value, RAREST)


def per_roll(result: Result, choices: Iterable[ChoiceStats]) -> Figure:
    """How often these are asked."""
    asked = zip(*(attrs.astuple(one.asked) for one in choices), strict=True)
    return _quotient(Estimate(*map(sum, asked)), result.rolls)


def _wins(usual: Ruleset, strategy: str, request: Request, trial: int) -> Estimate:
    """Each trial has a seed of its own, so that their errors are independent."""
    seed = None if request.seed is None else (request.seed + trial * 2**32) % 2**63
    showing = try_out(usual, strategy, attrs.evolve(request, seed=seed, sample=0))
    if showing.results[0].partial:
        raise KeyboardInterrupt
    return showing.win


def _quotient(top: Estimate, bottom: Estimate) -> Figure:
    """Margins add in quadrature, each side on its own."""
    low, divisor, high = (max(end, RAREST) for end in (bottom.low, bottom.value, bottom.high))
    value = max(top.value, RAREST) / divisor
    below = math.hypot((top.value - top.low) / high, value * (1 - divisor / high))
    above = math.hypot((top.high - top.value) / divisor, value * (divisor / low - 1))
    return Figure(value, max(value - below, 0), value + above)
