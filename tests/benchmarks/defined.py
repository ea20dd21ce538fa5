"""How much longer a turn takes with a defined rule than in the classic game."""

import json

from measuring import ROOT, Baseline, part, report

from lrc_core import load_ruleset, simulate
from lrc_core.ruleset.bundled import bundled_rulesets

TURNS = 60_000_000  # About a million classic games of six.


@part
def defined():
    rows = json.loads((ROOT / "tests/reference/variants.json").read_text())
    references = {row["name"]: row["ruleset"] for row in rows if row["group"] == "defined"}
    others = (name for name in bundled_rulesets() if name not in references)
    bundled = {name: name for name in others if "define" in load_ruleset(name).to_dict()}
    baseline = Baseline()

    def speed(source, players):
        ruleset = load_ruleset(source, players=players)
        turns = simulate(ruleset, games=20, seed=1).turns.value
        return baseline.share(ruleset, int(TURNS / turns))

    for players, sources, most in [(6, references | bundled, 8), (20, references, 25)]:
        classic = speed("classic", players)
        for name, source in sources.items():
            times = classic / speed(source, players)
            work = f"defined: {name}, {players} players"
            report(work, f"{times:.1f}x the classic turn", f"{most}x", times <= most)
