"""What learnt tips gain when they are pasted into the ruleset, and what mixed strategies cost."""

import json
import statistics
import tempfile
from pathlib import Path

import puzzles
from measuring import ROOT, lrc, part, report, unit

from lrc_core import load_ruleset, simulate, solve

FRESH = {"games": 1_000_000, "seed": 987_654, "jobs": 1}
# Each game's usual answer, and a poor one to put in its place.
POOR = {
    "dare": ("3), 2)", "3), 1)"),
    "switchback": ('"pot"])', '"pot"], "pot")'),
    "showdown": ("2), 1)", "2), 0)"),
}


@part
def tips():
    for name, least in (("wild", 0.85), ("reroll", 0.5)):
        _near_best(f"`{name}`, 4 players", load_ruleset(name, players=4).to_dict(), least)
    _near_best("Pig to 100", puzzles.manuals_pig(), 0.5)


@part
def tips_at_large_tables():
    keys = load_ruleset("wild", players=8).to_dict()
    process, found = _skill(keys)
    gain, units = _gain(keys, found)[0], process.cpu / unit()
    report(
        "tips at `wild`, 8 players",
        f"{100 * gain:+.2f} points, {units:.0f} U, {process.megabytes:.0f} MB",
        "1.3 points, 40 U, 1,000 MB",
        gain >= 0.013 and units <= 40 and process.megabytes < 1000,
    )
    rows = json.loads((ROOT / "tests/reference/language.json").read_text())
    for row in (row for row in rows if row["name"] in POOR):
        usual, poor = (json.dumps(text)[1:-1] for text in POOR[row["name"]])
        text = json.dumps(row["ruleset"])
        assert usual in text
        keys = json.loads(text.replace(usual, poor)) | {"players": 6, "strategies": "usual"}
        process, found = _skill(keys)
        gain, margin = _gain(keys, found)
        figure = f"{100 * gain:+.2f} ± {100 * margin:.2f} points, {process.cpu / unit():.0f} U"
        report(f"tips at {row['name']}, 6 players", figure, "clear", gain > 2 * margin)


@part
def mixed_strategies():
    def cpu(*strategies):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "mixed.json")).write_text(json.dumps(puzzles.WILD_REROLL))
            words = [f"--set={setting}" for setting in strategies]
            return lrc("run", file, *words, "--games=100000", "--seed=1", "--jobs=1").cpu

    for mix in (
        ["strategies=three_lost", "strategies.1=random"],
        ["strategies=random"],
        ["strategies=[usual, random, three_lost, richest, poorest, next, random, three_lost]"],
    ):
        times = statistics.median(cpu(*mix) / cpu() for _ in range(3))
        report(f"wild and reroll, {' '.join(mix)}", f"{times:.1f}x usual play", "3x", times <= 3)


def _near_best(name, keys, least):
    def gain(more):
        table = keys | more | {"first": "random"}  # So one seat stands for them all.
        return solve(table).seats[0].win.value - 1 / keys["players"]

    process, found = _skill(keys)
    good, best = gain(_pasted(keys, found)), gain({"strategies.1": "best"})
    figure = (
        f"{good / best:.0%} of best play's {100 * best:.2f} points, {process.cpu / unit():.0f} U"
    )
    report(f"tips at {name}", figure, f"{least:.0%}", good >= least * best)


def _skill(keys):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "game.json")).write_text(json.dumps(keys))
        process = lrc("skill", file, "--jobs=1", "--seed=1", "--json")
    return process, json.loads(process.output)


def _pasted(keys, found):
    return {"define": keys.get("define", {}) | {"good": found["good"]}, "strategies.1": "good"}


def _gain(keys, found):
    """With its margin. The seats are alike but for the one with the tips."""
    usual, good = (
        simulate(keys | more | {"first": "random"}, **FRESH) for more in ({}, _pasted(keys, found))
    )
    win, share = good.seats[0].win, statistics.fmean(seat.win.value for seat in usual.seats)
    return win.value - share, win.high - win.value
