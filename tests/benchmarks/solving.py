"""The solver's time and memory."""

import json

from measuring import ROOT, full_or_quick, lrc, quick_part, report_process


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
