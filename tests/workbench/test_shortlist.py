"""What a sweep picks out: the best for each value, the nearest misses, and the heat map."""

import json
import re

import numpy as np
import pytest
import yaml
from matplotlib.figure import Figure

from lrc_core import InputError, load_ruleset, sweep
from lrc_core.analysis.variants.by_players import by_players
from lrc_core.report.html.sweep_charts import sweep_charts

pytestmark = pytest.mark.usefixtures("small_sample")

BOX = "sweep classic --vary players=3..5 --vary tokens=1..3 --games 200 --seed 1"


def test_best_per_keeps_the_first_for_each_value_and_names_those_with_none(lrc):
    line = f"{BOX} --where 'turns>30' --sort -tokens --out box.jsonl"
    every = json.loads(lrc(f"{line} --json").stdout)
    best = json.loads(lrc(f"{line} --best-per Players --json").stdout)
    firsts = [next(c for c in every["cells"] if c["values"]["players"] == n) for n in (4, 5)]
    assert best["cells"] == firsts
    assert best["origins"] == {"rules": {}, "strategies": {}}
    assert best["outranked"] == [cell for cell in every["cells"] if cell not in firsts] != []
    assert (best["none_passes"], best["by_players"]) == ([3], {"4..5": {"tokens": 3}})
    report = lrc(f"{line} --best-per players").stdout
    assert "None passes for players=3." in " ".join(report.split())
    assert re.search(r"Nearest misses\n.*\n3 +3 +turns by \d", report)
    assert report.endswith("by_players:\n  4..5: {tokens: 3}\n")
    assert "by_players" not in lrc(f"{line} --best-per tokens").stdout


def test_best_per_takes_a_varied_key():
    with pytest.raises(InputError, match=r"not a varied key\. Did you mean 'players'"):
        sweep("classic", {"players": "3,4"}, best_per="player")


def test_the_block_gives_back_the_variants():
    base = {"rules": ["three_dots", {"cash": {"stake": 2}}]}
    changes = {
        3: {"tokens": [4, 3, 2], "three_dots": "off"},
        4: {"cash.stake": "0.25", "candy.chance": "1/3"},
        5: {"elimination": "on"},
        6: {"elimination": "on"},
        8: {"elimination": "on"},
    }
    variants = [load_ruleset(base, players=n, settings=each) for n, each in changes.items()]
    block = by_players(load_ruleset(base), variants, ["players", "tokens.1", "elimination"])
    assert list(block) == [3, 4, "5..6", 8]
    assert block[8] == {"tokens": 3, "rules": ["elimination"]}
    pasted = yaml.safe_load(yaml.safe_dump({**base, "by_players": block}))
    assert [load_ruleset(pasted, players=n) for n in changes] == variants


def test_the_block_can_give_back_the_usual_strategy():
    base = load_ruleset({"rules": ["reroll"], "strategies": "random"})
    variant = load_ruleset(base, players=3, settings={"strategies": "usual"})
    assert by_players(base, [variant], ["players", "strategies"]) == {3: {"strategies": "usual"}}


def test_a_counter_is_found_in_a_rule_whose_name_has_a_space():
    base = {"players": 3, "define": {"my tally": {"when": "game_start", "do": 'count "new games"'}}}
    swept = sweep(base, {"tokens": 1}, where="count.my tally.new games=1", games=5, engine="hooks")
    assert len(swept.cells) == 1


def test_an_unmet_brief_shows_the_nearest_first_and_what_each_missed(lrc):
    line = f"{BOX} --where 'turns>100' --where 'tokens<3' --out box.jsonl"
    rows = lrc(line).stdout.partition("Nearest misses\n")[2].splitlines()[1:]
    cells = json.loads(lrc(f"{line} --json").stdout)["excluded"]
    gap = 100 - cells[-1]["result"]["turns"]["value"]
    assert re.match(rf"5 +3 +turns by {gap:.1f}, tokens<3", rows[0])
    assert rows[-1].split()[:2] == ["3", "1"]


def test_the_best_seat_is_shown_and_sorted_by(lrc):
    line = "sweep classic --players 3 --vary 'tokens=[9,1,1],[1,1,9],[1,9,1]' --games 200 --seed 1"
    header, *rows = lrc(f"{line} --sort -best_seat").stdout.partition("Variants\n")[2].splitlines()
    assert header.split()[1] == "best_seat"
    assert [row.split()[:2] for row in rows] == [
        ["[1,1,9]", "3"],
        ["[1,9,1]", "2"],
        ["[9,1,1]", "1"],
    ]


def test_a_heat_map_frames_passes_names_rows_and_ignores_a_far_corner():
    vary = {"tokens": [1, 2, 3, 4, 5, 6, 400], "players": "3..9"}
    swept = sweep("classic", vary, where="minutes<=5", games=2, seed=1)
    axes = Figure().subplots()
    sweep_charts(swept)[0].draw(axes)
    minutes = np.asarray(axes.images[0].get_array())
    framed = {(round(frame.get_y()), round(frame.get_x())) for frame in axes.patches}
    assert framed == set(zip(*np.nonzero(minutes <= 5), strict=True)) != set()
    assert axes.get_yticklabels()[-1].get_text() == "players=9"
    assert minutes.max() > 700 and axes.images[0].norm.vmax < 50
