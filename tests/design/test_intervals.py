"""The intervals that a design is judged by, against the solver's figures."""

import pytest

from lrc_core import load_ruleset, solve
from lrc_core.analysis.design.intervals import missing_intervals
from lrc_core.analysis.design.verdict import Standing, standing_of
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.figures import Figure
from lrc_core.analysis.variants.criteria import Condition
from lrc_core.analysis.variants.grid import figures_of
from lrc_core.native.learning.shelf import Shelf


def test_they_cover_the_truth_and_are_narrow():
    ruleset = load_ruleset({"players": 3, "tokens": [2, 2, 4]})
    truth = figures_of(solve(ruleset, distribution=True))
    request = Request(games=2000, jobs=1, sample=0, shelf=Shelf())
    samples = [missing_intervals(find_result(ruleset, request, seed)) for seed in range(40)]
    assert {"minutes.p95", "turns.sd", "win.best", "worst_seat"} <= samples[0].keys() & truth.keys()
    for name in samples[0].keys() & truth.keys():
        spans, true = [sample[name].span for sample in samples], truth[name].value
        assert sum(low - 1e-9 <= true <= high + 1e-9 for low, high in spans) >= 35, name
        assert name.endswith("_seat") or all(high - low < true / 2 for low, high in spans), name


def test_a_seat_that_has_not_won_yet_settles_nothing():
    result = find_result(load_ruleset({"players": 40}), Request(games=60, jobs=1, sample=0), 1)
    assert result.fairness.ratio is None
    assert standing_of(Condition("ratio", "<=", "1.5"), missing_intervals(result)) == Standing.OPEN


@pytest.mark.parametrize(
    ("test", "bound", "standing"),
    [
        ("<=", "11.6", Standing.MET),
        ("<=", "11.2", Standing.OPEN),
        ("<=", "9.5", Standing.OPEN),
        ("<=", "8.9", Standing.MISSED),
        (">", "8.4", Standing.MET),
        ("!=", "10.5", Standing.OPEN),
        ("=", "10", Standing.OPEN),
    ],
)
def test_a_condition_is_met_only_with_room_to_spare(test, bound, standing):
    assert standing_of(Condition("x", test, bound), {"x": Figure(10, 9, 11)}) == standing
