"""How much longer a turn takes with a defined rule than in the classic game."""

import json

import puzzles
from measuring import ROOT, Baseline, part, report

from lrc_core import load_ruleset, simulate, solve
from lrc_core.ruleset.bundled import bundled_rulesets

TURNS = 60_000_000  # About a million classic games of six.


def seated(ruleset):
    """With any strategies repeated round a table of six."""
    return ruleset | ({"strategies": ruleset["strategies"] * 2} if "strategies" in ruleset else {})


@part
def defined():
    rows = json.loads((ROOT / "tests/reference/variants.json").read_text())
    references = {row["name"]: row["ruleset"] for row in rows if row["group"] == "defined"}
    newer = json.loads((ROOT / "tests/reference/language.json").read_text())
    newer = {row["name"]: seated(row["ruleset"]) for row in newer if "best" not in row}
    others = (name for name in bundled_rulesets() if name not in references)
    bundled = {name: name for name in others if "define" in load_ruleset(name).to_dict()}
    baseline = Baseline()

    def speed(source, players):
        ruleset = load_ruleset(source, players=players)
        turns = simulate(ruleset, games=20, seed=1).turns.value
        return baseline.share(ruleset, int(TURNS / turns))

    for players, sources, most in [(6, references | newer | bundled, 8), (20, references, 25)]:
        classic = speed("classic", players)
        for name, source in sources.items():
            times = classic / speed(source, players)
            work = f"defined: {name}, {players} players"
            report(work, f"{times:.1f}x the classic turn", f"{most}x", times <= most)


@part
def pig():
    """The manual's Pig, against the value that Neller and Presser published in 2004."""
    first = solve(puzzles.manuals_pig() | {"strategies": "best"}).seats[0].win.value
    report(
        "Pig to 100: the first of two best", f"{first:.2%}", "53.06%", f"{first:.2%}" == "53.06%"
    )
