"""Ways to time the toolkit, and the C baseline that it is timed against."""

import contextlib
import functools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from lrc_core import simulate
from lrc_core.ruleset.model import table_of

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
RELEASES = {"0.1.0": "d8a7f1b", "0.2.0": "20c37c6"}

parts, quick_parts, missed = {}, [], []
quick = False


def part(function):
    """Make a function, in any file of this folder, a part of the benchmark."""
    assert function.__name__ not in parts, f"two parts are named {function.__name__}"
    parts[function.__name__] = function
    return function


def quick_part(function):
    """A part that the quick form has too. There it should take under half a minute."""
    quick_parts.append(function.__name__)
    return part(function)


def full_or_quick(in_full, in_quick_form):
    return in_quick_form if quick else in_full


def repeats():
    """How many runs to take the median of."""
    return full_or_quick(3, 1)


def report(work, figure, target="", met=True):
    missed.extend([] if met else [work])
    print(f"| {work} | {figure} | {target}{'' if met else ' **missed**'} |", flush=True)


def report_process(name, process, seconds, megabytes):
    target = f"{seconds} s" + (f", {megabytes:,} MB" if megabytes else "")
    met = process.seconds <= seconds and process.megabytes <= (megabytes or process.megabytes)
    report(name, f"{process.seconds:.2f} s, {process.megabytes:,.0f} MB", target, met)


class Baseline:
    """classic_baseline.c, compiled for this machine."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._program = Path(self._folder.name, "baseline")
        source = HERE / "classic_baseline.c"
        subprocess.run(["cc", "-O3", "-march=native", "-o", self._program, source], check=True)

    def share(self, ruleset, games, engine="native", players=None):
        """The toolkit's speed as a share of the baseline's, by default with as many `players`.

        A shared machine's speed drifts by half within seconds, so a short run of the baseline
        follows each block of games, and counts for as long as that block took.
        """
        players, blocks, since = players or table_of(ruleset).players, [], time.process_time()

        def race(*_):
            nonlocal since
            blocks.append((time.process_time() - since, self._turns_per_second(players)))
            since = time.process_time()

        turns = _simulated_turns(ruleset, games, engine, race)
        race()
        return turns / sum(seconds * speed for seconds, speed in blocks)

    def _turns_per_second(self, players):
        output = subprocess.check_output([self._program, str(players), str(300_000 // players)])
        figures = json.loads(output)
        return figures["games_per_second"] * figures["mean_turns"]


def _simulated_turns(ruleset, games, engine, progress):
    """One whole `simulate` on one core, with its learning and statistics."""
    result = simulate(ruleset, games=games, seed=1, jobs=1, engine=engine, progress=progress)
    assert result.engine == engine, result.warnings
    return result.games * result.turns.value


class Process(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu: float


def lrc(*words, environment=None):
    return _measure([Path(sys.executable).with_name("lrc"), *map(str, words)], environment)


def python(code, environment=None):
    return _measure([sys.executable, "-P", "-c", code], environment)


@contextlib.contextmanager
def released(version="0.2.0"):
    """An environment in which Python imports that release in place of this checkout."""
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", RELEASES[version]], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        yield os.environ | {"PYTHONPATH": os.pathsep.join([folder, f"{folder}/plugins"])}


@contextlib.contextmanager
def cold(environment=None):
    """This environment, or the usual one, with an empty cache of kernels."""
    with tempfile.TemporaryDirectory() as folder:
        yield (environment or os.environ) | {"NUMBA_CACHE_DIR": folder}


@functools.cache
def unit():
    """U: the CPU time of a warm `lrc run classic --jobs 1`."""
    return statistics.median(lrc("run", "classic", "--jobs", 1).cpu for _ in range(3))


def _measure(command, environment=None):
    """Run the command in a process of its own, and see its times and peak memory."""
    # A child starts with its parent's peak memory, so a small process has to start this one.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, used.ru_maxrss, used.ru_utime + used.ru_stime)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", launcher, *command], cwd=ROOT, text=True, env=environment
    )
    output, _, figures = output.rstrip().rpartition("\n")
    seconds, peak, cpu = map(float, figures.split())
    return Process(seconds, peak / 1e6 * (1 if sys.platform == "darwin" else 1024), output, cpu)
