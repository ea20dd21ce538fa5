"""What it costs to design to a brief, and whether the design holds when it is measured afresh."""

import json
import tempfile
from pathlib import Path

from measuring import lrc, part, report, unit

from lrc_core import load_ruleset, sweep
from lrc_core.ruleset.casting import played_by

MINUTES = ["minutes>=10", "minutes<=15"]
BOXED = [*MINUTES, "ratio<=1.05", "idle_share<=20%"]
SKILFUL = ["skill>=1.3", "decisions>=0.2"]
SEATS = [f"--vary=tokens.{seat}=2..7" for seat in range(1, 5)]
MOST_UNITS, MOST_MEGABYTES = 60, 1000


@part
def design():
    _design("the boxed edition", "3..8", BOXED)
    _design("a needle among 1,296", "4", ["ratio<=1.045"], *SEATS, exact=True)
    waiting = [*MINUTES, "longest_wait<=18"]
    _design("an invention for 10", "10", waiting, "--invent", "--vary=first=1,random")


@part
def design_for_skill():
    _design("the boxed edition, with skill", "3..8", BOXED + SKILFUL, most_units=None)


def _design(name, players, where, *words, exact=False, most_units=MOST_UNITS):
    conditions = [f"--where={condition}" for condition in where]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "design.yaml")
        options = ["--players", players, "--jobs", 1, "--seed", 1, "--json", "--save", file]
        process = lrc("design", "classic", *conditions, *words, *options)
        found, saved = json.loads(process.output), load_ruleset(file)
    best, units = found["designs"][0], process.cpu / unit()
    holds = best["met"] and all(_holds(saved, table, where, exact) for table in best["tables"])
    report(
        f"design, {name}: {' '.join(best['changes'])}",
        f"{units:.0f} U, {process.megabytes:.0f} MB, {found['tried']:,} variants, "
        f"{'holds' if holds else 'does not hold'} afresh",
        f"{f'{most_units} U, ' if most_units else ''}{MOST_MEGABYTES:,} MB, holds",
        holds and units <= (most_units or units) and process.megabytes <= MOST_MEGABYTES,
    )


def _holds(saved, table, where, exact):
    """A sweep of one cell is a `run` or a `solve`, with the conditions tested."""
    how = {"exact": True} if exact else {"games": 200_000, "seed": 987_654, "jobs": 1}
    vary, of_play = {"players": [table["players"]]}, [c for c in where if c not in SKILFUL]
    if (
        table["good_figures"]
        and not sweep(played_by(saved, "good"), vary, where=of_play, **how).cells
    ):
        return False
    return bool(sweep(saved, vary, where=where, **how).cells)
