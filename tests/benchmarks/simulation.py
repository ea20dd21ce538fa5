"""Turns a CPU-second, against the C baseline."""

import statistics

from measuring import ROOT, Baseline, full_or_quick, lrc, part, quick_part, repeats, report

from lrc_core import load_ruleset, simulate
from lrc_core.analysis.results.evening import is_series
from lrc_core.ruleset.bundled import bundled_rulesets

STACK = {
    "players": 8,
    "faces": ["L", "R", "C", "W", "dot", "dot"],
    "rules": ["cash", "wild", "buy_back", "elimination", "candy"],
}


@quick_part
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
    for name, source, games, of_c, times_hooks in full_or_quick(rows, rows[:4]):
        ruleset = load_ruleset(source)
        ratio = statistics.median(baseline.share(ruleset, games) for _ in range(repeats()))
        figure, target, met = f"{ratio:.3f} of C", f"{of_c:.2f}", ratio >= of_c
        if times_hooks:
            gain = ratio / baseline.share(ruleset, 200, "hooks")
            figure, target = f"{figure}, {gain:,.0f}x the hooks", f"{target}, {times_hooks}x"
            met = met and gain >= times_hooks
        report(name, figure, target, met)


@part
def evenings():
    baseline = Baseline()
    for name, players in (("party_night", 14), ("two_losses", 6), ("winner_carries", 6)):
        ruleset = load_ruleset(name, players=players)
        ratio = statistics.median(baseline.share(ruleset, 100_000) for _ in range(3))
        work = f"{name}, {players} players, 100,000 evenings"
        report(work, f"{ratio:.3f} of C", "0.10", ratio >= 0.10)


@part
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
