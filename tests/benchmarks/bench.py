"""Prints every speed and memory figure in docs/performance.md, from one run.

python tests/benchmarks/bench.py [PART...]
"""

import json
import statistics
import sys

from best_play import best
from defined import defined
from evenings import whole_evenings
from measuring import ROOT, Baseline, lrc, python, report
from natural_speed import auto, natural
from side_by_side import release
from tenfold import tenfold

from lrc_core import load_ruleset, simulate, solve
from lrc_core.analysis.results.evening import is_series
from lrc_core.ruleset.bundled import bundled_rulesets

REPEATS = 3
STACK = {
    "players": 8,
    "faces": ["L", "R", "C", "W", "dot", "dot"],
    "rules": ["cash", "wild", "buy_back", "elimination", "candy"],
}


def speed():
    baseline = Baseline()
    example = sorted((ROOT / "plugins/lrc-example/lrc_example").glob("[a-z]*.py"))
    charity = [ROOT / "tests/authoring/charity.py"]
    rows = [
        ("classic, 6 players", "classic", 1_000_000, 0.35, 100),
        ("classic, 20 players", {"players": 20}, 500_000, 0.35, 0),
        ("8 players, five rules", STACK, 1_000_000, 0.12, 0),
        (
            "three_dots, 20 players, 20,000 games",
            {"players": 20, "rules": ["three_dots"]},
            20_000,
            0.08,
            0,
        ),
    ]
    others = {name: name for name in bundled_rulesets() if name != "classic"}
    others = {name: name for name in others if "define" not in load_ruleset(name).to_dict()}
    others = {name: name for name in others if not is_series(load_ruleset(name))}
    others["Charity"] = load_ruleset({}, rules=["charity"], plugins=charity)
    others["lrc-example"] = load_ruleset({}, rules=["reverse", "swap_hands"], plugins=example)
    rows += [(name, ruleset, 1_000_000, 0.10, 50) for name, ruleset in others.items()]
    for name, source, games, of_c, times_hooks in rows:
        ruleset = load_ruleset(source)
        ratio = statistics.median(baseline.share(ruleset, games) for _ in range(REPEATS))
        figure, target, met = f"{ratio:.3f} of C", f"{of_c:.2f}", ratio >= of_c
        if times_hooks:
            gain = ratio / baseline.share(ruleset, 200, "hooks")
            figure, target = f"{figure}, {gain:,.0f}x the hooks", f"{target}, {times_hooks}x"
            met = met and gain >= times_hooks
        report(name, figure, target, met)
    whole_evenings()


def commands():
    for words, seconds, megabytes in [
        (["run", "rulesets/cash.yaml"], 4, 300),
        (["--help"], 0.6, None),
        (["play", "cash"], 0.6, None),
    ]:
        process = _median_run(*words, repeats=11)
        _report_process(f"`lrc {' '.join(words)}`", process, seconds, megabytes)
    libraries = (
        "import attrs, pluggy, rich.table, typer, yaml; from pydantic import Field, TypeAdapter"
    )
    seconds = statistics.median(python(libraries).seconds for _ in range(11))
    report("Python, importing only the libraries that `lrc play` needs", f"{seconds:.2f} s")


def jobs():
    for engine, games in [("native", 10_000_000), ("hooks", 5_000)]:
        words = ["run", "classic", "--engine", engine, "--games", games, "--jobs"]
        one, two = (_median_run(*words, count).seconds for count in (1, 2))
        report(f"two jobs against one, {engine}, {games:,} games", f"{one / two:.2f}x")


def scale():
    """Time per turn in this process, and the peak memory of the command, as the table grows."""
    tables = [{"players": n, "tokens": tokens} for tokens in (3, 30) for n in (60, 600, 6000)]
    tables += [{"players": n, "tokens": 30, "dice": "unlimited"} for n in (60, 600, 6000)]
    baseline = Baseline()
    classic = baseline.share(load_ruleset("classic"), 1_000_000)
    for table in tables:
        games = int(50_000_000 / simulate(table, games=2, seed=1).turns.value)
        slowdown = classic / baseline.share(load_ruleset(table), games, players=6)
        settings = [f"--set={key}={value}" for key, value in table.items()]
        process = lrc("run", "classic", "--games", games, *settings)
        name = ", ".join(f"{key} {value}" for key, value in table.items())
        report(name, f"{slowdown:.1f}x the time per turn at 6 players, {process.megabytes:.0f} MB")


def solver():
    rows = {
        row["players"]: row
        for row in json.loads((ROOT / "tests/reference/classic.json").read_text())
    }
    for players, seconds, megabytes in [(6, 5, None), (7, 30, 1500), (8, 300, 3500)]:
        process = lrc("solve", "classic", "--players", players, "--json", "--max-memory", "3.5GB")
        result, row = json.loads(process.output), rows[players]
        found = [*(seat["win"] for seat in result["seats"]), result["turns"], result["rolls"]]
        wanted = [*row["win"], row["turns"], row["rolls"]]
        error = max(abs(a["value"] - b) for a, b in zip(found, wanted, strict=True))
        assert error < 1e-8, f"{players} players: off by {error}"
        name = f"solve classic, {players} players ({result['states']:,} states, off by {error:.0e})"
        _report_process(name, process, seconds, megabytes)


def sweep():
    grid = ["--vary", "players=3..12", "--vary", "tokens=2..4"]
    process = lrc("sweep", "classic", *grid, "--games", 100_000)
    _report_process("sweep, 30 cells of 100,000 games", process, 60, None)


def _median_run(*words, repeats=REPEATS):
    return sorted(lrc(*words) for _ in range(repeats))[repeats // 2]


def _report_process(name, process, seconds, megabytes):
    target = f"{seconds} s" + (f", {megabytes:,} MB" if megabytes else "")
    met = process.seconds <= seconds and process.megabytes <= (megabytes or process.megabytes)
    report(name, f"{process.seconds:.2f} s, {process.megabytes:,.0f} MB", target, met)


if __name__ == "__main__":
    simulation = (speed, natural, defined, auto, release, commands, jobs, sweep, scale)
    parts = {part.__name__: part for part in (*simulation, solver, best, tenfold)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(f"{__doc__}\nThe parts are: {', '.join(parts)}.")
    simulate("classic", games=10), solve({"players": 3})  # Compile first.
    print("| Work | Measured | Target |\n|---|---|---|")
    for name in sys.argv[1:] or parts:
        parts[name]()
