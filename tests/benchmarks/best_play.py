"""Solving best play, and simulating it."""

import json
import statistics
import time

from measuring import lrc, part, released, report

from lrc_core import load_ruleset, simulate

GAMES = 1_000_000


@part
def best():
    wild = ["solve", "wild", "--json", "--players"]
    with released("0.1.0") as environment:
        lrc(*wild, 3, environment=environment)  # Compile first.
        usual = lrc(*wild, 5, environment=environment)
    best = lrc(*wild, 5, "--set", "strategies=best")
    gap, ratio = json.loads(best.output)["exploitability"], best.cpu / usual.cpu
    report(
        "five best players at `wild`",
        f"{best.cpu:.1f} s, {ratio:.1f}x 0.1.0's solve, {best.megabytes:,.0f} MB, "
        f"exploitability {gap:.1e}",
        "20x, 1,000 MB, 1e-6",
        ratio <= 20 and best.megabytes < 1000 and gap < 1e-6,
    )
    one = lrc(*wild, 6, "--set", f"strategies=[best{', usual' * 5}]", "--max-memory", "4GB")
    figure = f"{one.cpu:.0f} s, {one.megabytes:,.0f} MB"
    report("one best player among six", figure, "4,000 MB", one.megabytes < 4000)
    share = statistics.median(_speed("best") / _speed("usual") for _ in range(3))
    report("simulating five best players", f"{share:.2f} of the usual speed", "0.10", share >= 0.1)


def _speed(strategy):
    """Turns a CPU-second, from when the solving is done."""
    ruleset = load_ruleset("wild", settings={"players": 5, "strategies": strategy})
    start = time.process_time()

    def progress(stage, *_):
        nonlocal start
        start = start if stage == "Playing" else time.process_time()

    result = simulate(ruleset, games=GAMES, seed=1, jobs=1, progress=progress)
    return GAMES * result.turns.value / (time.process_time() - start)
