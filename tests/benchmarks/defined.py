"""How much longer a turn takes with each defined rule of the references than in the classic game.

python tests/benchmarks/defined.py [NAME...]
"""

import json
import sys

from measuring import ROOT, Baseline

from lrc_core import load_ruleset, simulate

TABLES = [(6, 1_000_000, 8), (20, 200_000, 25)]  # Players, games, and the most times as long.


def defined(report, names=()):
    baseline = Baseline()
    rows = json.loads((ROOT / "tests/reference/variants.json").read_text())
    for players, games, most in TABLES:
        classic = baseline.share(load_ruleset("classic", players=players), games)
        for row in rows:
            if row["group"] == "defined" and (not names or row["name"] in names):
                ruleset = load_ruleset(row["ruleset"], players=players)
                times = classic / baseline.share(ruleset, games)
                work = f"defined: {row['name']}, {players} players"
                report(work, f"{times:.1f}x the classic turn", f"{most}x", times <= most)


if __name__ == "__main__":
    from bench import report

    simulate("classic", games=10)  # Compile first.
    defined(report, sys.argv[1:])
