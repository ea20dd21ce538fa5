"""Today's speed and figures against those of release 0.2.0, which is taken from git."""

import contextlib
import json
import math
import subprocess
import sys
from pathlib import Path

import puzzles
from measuring import RELEASES, ROOT, full_or_quick, lrc, part, quick_part, released, report
from simulation import STACK

NOISE = 0.05

WORKER = """
import gc, json, os, sys, time
import lrc_core
gc.set_threshold(10_000)
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
for line in sys.stdin:
    function, source, loading, options = json.loads(line)
    ruleset = lrc_core.load_ruleset(source, **loading)
    start = time.process_time()
    result = getattr(lrc_core, function)(ruleset, **options)
    seconds = time.process_time() - start
    figures = [result.turns, result.rolls, result.no_winner]
    figures += [figure for seat in result.seats for figure in (seat.win, seat.net)]
    print(json.dumps([seconds, [figure.value for figure in figures]]), flush=True)
"""


@quick_part
def release():
    """Simulating. A run is of about so many turns."""
    listed = ["git", "ls-tree", "--name-only", RELEASES["0.2.0"], "rulesets/"]
    bundled = [
        Path(file).stem for file in subprocess.check_output(listed, cwd=ROOT, text=True).split()
    ]
    rows = [(name, name, {}) for name in full_or_quick(bundled, ["classic", "wild", "lap_tax"])]
    rows += [("8 players, five rules", STACK, {}), ("wild and reroll", puzzles.WILD_REROLL, {})]
    plugin = {"plugins": [str(ROOT / "tests/natural.py")]}
    larger = [(name, {"rules": [name]}, plugin) for name in ("wealth_tax", "last_two")]
    larger += [(f"{n} players", {"players": n}, {}) for n in (20, 600)]
    larger.append(("unlimited dice", {"players": 60, "tokens": 30, "dice": "unlimited"}, {}))
    with _both() as (race, figures_of):

        def simulating(work, source, loading, turns, pairs, engine="auto"):
            options = {"games": 10, "seed": 1, "jobs": 1, "engine": engine}
            each = figures_of("simulate", source, loading, options)[0]
            race(work, pairs, "simulate", source, loading, options | {"games": int(turns / each)})

        for name in full_or_quick(("classic", "last_dollar", "wild"), ("wild",)):
            simulating(f"{name} on the hooks", name, {}, 20_000, full_or_quick(15, 5), "hooks")
        for work, source, loading in rows + full_or_quick(larger, []):
            simulating(f"{work}, native", source, loading, 30_000_000, full_or_quick(4, 2))


@quick_part
def release_solver():
    rows = [("classic", 5, "usual", 5), ("wild", 4, "best", 3), ("reroll", 4, "usual", 5)]
    larger = [("classic", 7, "usual", 1), ("wild", 5, "best", 1), ("cards", 3, "usual", 1)]
    with _both() as (race, figures_of):
        figures_of("solve", "wild", {"settings": {"players": 4, "strategies": "best"}}, {})
        for name, players, strategy, pairs in rows + full_or_quick(larger, []):
            loading = {"settings": {"players": players, "strategies": strategy}}
            race(f"solve {name}, {players} {strategy} players", pairs, "solve", name, loading, {})


@part
def release_commands():
    """Whole commands, by CPU time."""
    grid = "--vary players=3..8 --vary tokens=2..3 --games 100000"
    with released() as environment:
        for words, pairs in [
            ("--help", 11),
            ("play cash --seed 1", 11),
            ("run cash --seed 1 --jobs 1", 5),
            ("solve classic --players 3", 5),
            (f"sweep classic {grid} --seed 1 --jobs 1", 3),
        ]:
            times = [
                [lrc(*words.split(), environment=one).cpu for one in (environment, None)]
                for _ in range(1 + pairs)
            ]
            _report(f"`lrc {words}`", times[1:])  # The first may compile.


def _report(work, times, same=True):
    before, after = map(sum, zip(*times, strict=True))
    figure = f"{before / after:.2f}x as fast as 0.2.0" + ("" if same else ", with other figures")
    report(work, figure, f"1x, less {NOISE} of noise", same and before / after >= 1 - NOISE)


@contextlib.contextmanager
def _both():
    with released() as environment, _worker(environment) as then, _worker(None) as now:

        def race(work, pairs, *job):
            """The two take turns on one core, often, so that both meet the same drift."""
            runs = [(then(job), now(job)) for _ in range(pairs)]
            same = all(
                math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-9)
                for old, new in zip(runs[0][0][1], runs[0][1][1], strict=True)
            )
            _report(work, [(before[0], after[0]) for before, after in runs], same)

        def figures_of(*job):
            """Both do it, so that neither has anything left to load."""
            then(job)
            return now(job)[1]

        yield race, figures_of


@contextlib.contextmanager
def _worker(environment):
    """A function that gives a job's CPU time and figures, in a process that stays alive."""
    command, pipe = [sys.executable, "-P", "-c", WORKER], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def do(job):
            print(json.dumps(job), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield do
