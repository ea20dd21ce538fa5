"""Today's speed against that of release 0.1.0, which is taken from git."""

import contextlib
import subprocess
import sys

from measuring import ROOT, lrc, part, released, report

BUNDLED = (ROOT / "tests/released/0.1.0/script.txt").read_text().splitlines()
RULESETS = [line.split()[0] for line in BUNDLED if line[0] != " "][:-2]

TIMING = """
import gc, os, sys, time
from lrc_core import simulate
gc.set_threshold(10_000)
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
for line in sys.stdin:
    name, games, engine = line.split()
    start = time.process_time()
    simulate(name, games=int(games), seed=1, jobs=1, engine=engine)
    print(time.process_time() - start, flush=True)
"""


@part
def release():
    with released("0.1.0") as environment, _timer(environment) as then, _timer(None) as now:

        def speed_up(name, games, engine, pairs):
            """The two take turns on one core, often, so that both meet the same drift."""
            then(name, games // 100, engine), now(name, games // 100, engine)
            times = [(then(name, games, engine), now(name, games, engine)) for _ in range(pairs)]
            before, after = map(sum, zip(*times, strict=True))
            return before / after

        for name in ("classic", "last_dollar", "wild"):
            gain = speed_up(name, 300, "hooks", pairs=15)
            report(f"{name} on the hooks", f"{gain:.2f}x as fast as 0.1.0", "2x", gain >= 2)
        for name in RULESETS:
            gain = speed_up(name, 1_000_000, "auto", pairs=5)
            report(f"{name}, native", f"{gain:.2f}x as fast as 0.1.0", "1x", gain >= 0.95)
        lrc("solve", "classic", "--players", 3, environment=environment)  # Compile first.
        then, now = (
            lrc("solve", "classic", "--players", 7, environment=e) for e in (environment, None)
        )
        gain = then.cpu / now.cpu
        report("solve classic, 7 players", f"{gain:.2f}x as fast as 0.1.0", "1x", gain >= 0.95)


@contextlib.contextmanager
def _timer(environment):
    """A function that gives the CPU time of a simulation, in a process that stays alive."""
    command, pipe = [sys.executable, "-P", "-c", TIMING], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def seconds(*words):
            print(*words, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds
