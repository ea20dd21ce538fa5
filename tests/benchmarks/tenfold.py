"""Time and memory at the usual size, and at ten times that."""

import json
import tempfile
from pathlib import Path

from measuring import lrc, part, report

MOMENTS = ("turn_start", "roll_resolved", "turn_end")
CONDITIONS = (
    "player.tokens > {n} mod 4 + 1",
    "player.left.tokens < player.tokens - {n} mod 3",
    "pot mod 7 == {n} mod 7",
    "player.tally{n} mod 5 == 4",
    "count(holders where tokens > {n} mod 3) == 2",
)


@part
def tenfold():
    with tempfile.TemporaryDirectory() as folder:
        for minutes in (120, 1200):
            series = [f"--set=series.{option}={minutes}" for option in ("minutes", "bankroll")]
            _run(
                f"`party_night`, {minutes} minutes", "party_night", 20_000, "--players=14", *series
            )
        for actions in (10, 100):
            file, parts = Path(folder, "long.json"), [_part(n) for n in range(actions // 2)]
            file.write_text(json.dumps({"players": 6, "define": {"long": {"parts": parts}}}))
            _run(f"a definition of {actions} actions", file, 100_000)
    for tokens in (3, 5):
        table = ["--players=5", f"--set=tokens={tokens}", "--set=strategies=best"]
        process = lrc("solve", "wild", *table, "--max-memory=1GB", "--json")
        result = json.loads(process.output)
        size = f"{result['states']:,} states, exploitability {result['exploitability']:.0e}"
        _report(f"five best players at `wild`, {tokens} tokens each", process, size)


def _run(work, ruleset, games, *words):
    process = lrc("run", ruleset, *words, "--games", games, "--seed=1", "--jobs=1", "--json")
    result = json.loads(process.output)
    _report(
        work, process, f"{games:,} of {result['turns']['value']:,.0f} turns, {result['engine']}"
    )


def _report(work, process, size):
    report(work, f"{process.cpu:.1f} s, {process.megabytes:.0f} MB: {size}")


def _part(n):
    """Two actions, on a condition that has little to do with those of the other parts."""
    moment, move = MOMENTS[n % len(MOMENTS)], "move 1 from player to player.right"
    return {
        "when": moment,
        "if": CONDITIONS[n % len(CONDITIONS)].format(n=n),
        "do": move if moment == "roll_resolved" else f"count hits{n}",
        "else": f"add 1 to player.tally{n}",
    }
