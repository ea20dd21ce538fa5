"""Ways to time the toolkit, and the C baseline that it is timed against."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from lrc_core import simulate

HERE = Path(__file__).parent
ROOT = HERE.parent.parent


class Baseline:
    """classic_baseline.c, compiled for this machine."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._program = Path(self._folder.name, "baseline")
        source = HERE / "classic_baseline.c"
        subprocess.run(["cc", "-O3", "-march=native", "-o", self._program, source], check=True)

    def turns_per_second(self, players):
        output = subprocess.check_output([self._program, str(players), str(6_000_000 // players)])
        figures = json.loads(output)
        return figures["games_per_second"] * figures["mean_turns"]


def turns_per_second(ruleset, games, engine="native"):
    """One whole `simulate` on one core, by CPU time, with its learning and statistics."""
    start = time.process_time()
    result = simulate(ruleset, games=games, seed=1, jobs=1, engine=engine)
    seconds = time.process_time() - start
    assert result.engine == engine, result.warnings
    return result.games * result.turns.value / seconds


class Process(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def lrc(*words):
    """Run the command in a process of its own, and see its wall time and peak memory."""
    command = [Path(sys.executable).with_name("lrc"), *map(str, words)]
    # A child starts with its parent's peak memory, so a small process has to start this one.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", launcher, *command], cwd=ROOT, text=True
    )
    output, _, figures = output.rstrip().rpartition("\n")
    seconds, peak = map(float, figures.split())
    return Process(seconds, peak / 1e6 * (1 if sys.platform == "darwin" else 1024), output)
