"""Intervals hold where events are rare, and stay within what a figure can be."""

import math
from fractions import Fraction

import attrs
import numpy as np
import pytest

from lrc_core import compare, hookimpl, simulate, sweep
from lrc_core.analysis.compare.differences import differences
from lrc_core.analysis.results.estimates import count_of
from lrc_core.analysis.results.figures import SHARE, figures, measure
from lrc_core.report.text.sweep import sweep_findings


@attrs.frozen
class Rare:
    size: int = 1

    @hookimpl
    def on_game_start(self, game):
        if game.chance(Fraction(1, 5000)):
            game.count("hits", self.size)


def rare(size=1):
    return {"players": 3, "tokens": 1, "rules": [Rare(size)]}


@pytest.mark.parametrize("size", [1, 1000, -3])
def test_a_small_sample_that_misses_a_rare_event_is_not_clearly_lower(size, small_sample):
    many, few = (simulate(rare(size), games=games, seed=2) for games in (300_000, 200))
    assert many.rules[0].counters and not few.rules[0].counters
    for pair in ([many, few], [few, many]):
        assert {d.measure: d.real for d in differences(pair)}["count.rare.hits"] is False


@pytest.mark.parametrize(("usual", "size"), [(0, 1), (0, 40), (0, -1), (9, -1), (1, 1)])
@pytest.mark.parametrize("expected", [0.3, 3, 10, 45, 60])
def test_the_mean_of_rare_events_is_covered(usual, size, expected):
    games, missed = 10_000, 0.0
    for events in range(1, 150):
        values, times = np.array([usual + size, usual]), [events, games - events]
        total, squares, absolute = (int(v @ times) for v in (values, values**2, abs(values)))
        found = count_of(total, squares, games, absolute)
        if not found.low <= usual + size * expected / games <= found.high:
            missed += math.exp(events * math.log(expected) - expected - math.lgamma(events + 1))
    assert missed < 0.065


def test_no_events_allow_what_wilson_does():
    assert attrs.astuple(count_of(0, 0, 2000)) == pytest.approx((0, 0, 1.96**2 / 2000), rel=1e-4)


@pytest.mark.parametrize("games", [1, 3, 100])
@pytest.mark.parametrize(
    "ruleset",
    [{"players": 30}, {"faces": ["C"]}, {"tokens": 9, "rules": ["first_out_wins"]}, rare()],
)
def test_no_sampled_interval_is_a_point_or_out_of_range(ruleset, games):
    for name, found in figures(simulate(ruleset, games=games, seed=1)).items():
        if found.low is not None:
            assert found.low <= found.value <= found.high and found.low < found.high, name
            assert found.low >= 0 or name.startswith("net."), name
            assert found.high <= 1 or measure(name).unit != SHARE, name


def test_a_seat_that_has_not_won_yet_may_still_break_even():
    seats = simulate({"players": 30, "first": "random"}, games=40, seed=1).seats
    luckless = [seat.net for seat in seats if not seat.win.value]
    assert luckless and all(net.high > 0 for net in luckless)


def test_a_share_cannot_fall_by_more_than_all_of_it():
    tables = ({"players": 30, "rules": rules} for rules in ([], ["elimination"]))
    found = {d.measure: d for d in compare(*tables, games=1000, seed=1).differences}
    assert found["comeback"].low == -1 < found["comeback"].value


def test_a_brief_doubts_a_bound_that_no_events_cannot_settle():
    swept = sweep(rare(), {"pot": [0]}, where="count.rare.hits<0.0001", games=200, seed=2)
    assert "Too close to a bound to be sure of: pot=0." in sweep_findings(swept)
