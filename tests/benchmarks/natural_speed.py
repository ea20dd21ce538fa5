"""The speed of the rules in tests/natural.py, as whole commands on one core."""

import json
import sys

from measuring import ROOT, lrc, part, report

sys.path.append(str(ROOT / "tests"))
from natural import RULESETS

WIDEST = ("wealth_tax", "robin_hood", "lap_tax", "last_two")


@part
def natural():
    for players, most in ((6, 8), (8, 15)):
        classic, classic_turns = _run(None, players, 1_000_000)
        for name in RULESETS:
            process, turns = _run(name, players, 1_000_000)
            times = process.cpu / classic.cpu / max(turns / classic_turns, 1)
            figure = f"{times:.1f}x the classic game, {process.megabytes:.0f} MB"
            met = times <= most and process.megabytes < 500
            report(f"natural: {name}, {players} players", figure, f"{most}x, 500 MB", met)


@part
def auto():
    for players, games in ((6, 100), (12, 100), (12, 1000), (20, 100), (20, 500)):
        worst, name = max((_against_hooks(name, players, games), name) for name in WIDEST)
        work = f"auto against hooks, {players} players, {games:,} games"
        report(work, f"{worst:.2f}x at worst ({name})", "1.5x", worst <= 1.5)


def _against_hooks(name, players, games):
    on_auto, on_hooks = (_run(name, players, games, e)[0].cpu for e in ("auto", "hooks"))
    return on_auto / on_hooks


def _run(name, players, games, engine="auto"):
    words = ["--players", players, "--games", games, "--engine", engine, "--seed", 1, "--jobs", 1]
    keys = dict(RULESETS.get(name, {}))
    if rules := keys.pop("rules", ()):
        words += ["--plugin", ROOT / "tests/natural.py"]
        words += [word for rule in (*rules[:-1], name) for word in ("--rule", rule)]
    words += [f"--set={key}={json.dumps(value)}" for key, value in keys.items()]
    process = lrc("run", "classic", *words, "--json")
    return process, json.loads(process.output)["turns"]["value"]
