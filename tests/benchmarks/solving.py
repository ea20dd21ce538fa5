"""The solver's time and memory."""

import json
import statistics
import tempfile
from pathlib import Path

import puzzles
from measuring import (
    ROOT,
    cold,
    full_or_quick,
    lrc,
    quick_part,
    repeats,
    report,
    report_process,
    unit,
)


@quick_part
def solver():
    rows = {
        row["players"]: row
        for row in json.loads((ROOT / "tests/reference/classic.json").read_text())
    }
    targets = [(6, 5, None), (7, 30, 1500), (8, 300, 3500)]
    for players, seconds, megabytes in full_or_quick(targets, targets[:1]):
        process = lrc("solve", "classic", "--players", players, "--json", "--max-memory", "3.5GB")
        result, row = json.loads(process.output), rows[players]
        found = [*(seat["win"] for seat in result["seats"]), result["turns"], result["rolls"]]
        wanted = [*row["win"], row["turns"], row["rolls"]]
        error = max(abs(a["value"] - b) for a, b in zip(found, wanted, strict=True))
        assert error < 1e-8, f"{players} players: off by {error}"
        name = f"solve classic, {players} players ({result['states']:,} states, off by {error:.0e})"
        report_process(name, process, seconds, megabytes)


@quick_part
def first_solve():
    """With an empty cache. The figures must be those of the compiled kernels."""
    for words, most in [("solve classic", 2), *full_or_quick([("skill wild", None)], [])]:
        command = [*words.split(), "--players", 3, "--json"]
        runs = []
        for _ in range(repeats()):
            with cold() as environment:
                runs.append(lrc(*command, environment=environment))
        assert runs[0].output == lrc(*command).output
        units = statistics.median(run.cpu for run in runs) / unit()
        work = f"the first `lrc {words} --players 3`"
        report(work, f"{units:.1f} U", f"{most} U" if most else "", not most or units <= most)


@quick_part
def chase():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "chase.json")
        file.write_text(json.dumps(puzzles.chase(100)))
        runs = [lrc("solve", file, "--json") for _ in range(repeats())]
    turns = f"{json.loads(runs[0].output)['turns']['value']:.6f}"
    units = statistics.median(run.cpu for run in runs) / unit()
    met = units <= 8 and turns == "3780.618622"
    report("solve the chase of 100", f"{units:.1f} U, {turns} turns", "8 U, 3780.618622", met)
