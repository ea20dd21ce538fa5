"""Conditions on seats that are equal, and misses that may be only luck."""

import re

import pytest

from lrc_core import sweep

pytestmark = pytest.mark.usefixtures("small_sample")

FAVOURED = {"favour": {"when": "skip", "if": "chance(5%)", "do": "move 1 from pot to seat(1)"}}


def test_equal_seats_have_a_ratio_of_1(lrc):
    line = "sweep classic --set first=random --vary players=3,8 --where 'ratio<=1.05'"
    report = lrc(f"{line} --games 10000 --seed 1").stdout
    assert "2 of 2 variants meet" in report and "The seats are equal" in report
    assert re.search(r"^8 +1\.000 +0\.00%", report, re.MULTILINE)


@pytest.mark.parametrize("engine", ["native", "hooks"])
def test_either_engine_and_a_saved_file_see_the_same_seats_as_equal(engine, tmp_path):
    base = {"players": 3, "rules": ["elimination"], "define": FAVOURED}
    vary = {"first": [1, "random"], "favour": ["off", "on"], "elimination.after_skips": [1]}
    how = {"games": 100, "seed": 1, "engine": engine}
    sweep(base, vary, out=tmp_path / "cells.jsonl", **how)
    for out in (None, tmp_path / "cells.jsonl", tmp_path / "cells.jsonl"):
        swept = sweep(base, vary, where="edge<=0", out=out, **how)
        assert [cell.label.split()[:2] for cell in swept.cells] == [["first=random", "favour=off"]]
        assert swept.to_records()[0]["edge.high"] == 0
        assert swept.to_dict()["cells"][0]["figures"]["ratio"]["value"] == 1


def test_a_row_that_fails_only_within_its_interval_is_shown(lrc):
    line = "sweep classic --vary tokens=2..4 --games 500 --seed 1"
    turns = sweep("classic", {"tokens": [3]}, games=500, seed=1).cells[0].result.turns.value
    report = lrc(f"{line} --where 'turns<={turns - 0.1}'").stdout
    passes, misses = report.split("Nearest misses\n")
    assert "1 of 3 variants meets" in passes
    assert re.fullmatch(r"tokens.*\n3 +turns by 0\.1\? .*\n\? marks .*\n", misses)
