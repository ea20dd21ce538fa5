"""Today's speed against that of release 0.1.0, which is taken from git."""

import statistics

from measuring import ROOT, lrc, python, released, report

BUNDLED = (ROOT / "tests/released/0.1.0/script.txt").read_text().splitlines()
RULESETS = [line.split()[0] for line in BUNDLED if line[0] != " "][:-2]

TIMING = """
import gc, time
from lrc_core import simulate
gc.set_threshold(10_000)
for games in ({games} // 100, {games}):
    start = time.process_time()
    simulate({name!r}, games=games, seed=1, jobs=1, engine={engine!r})
print(time.process_time() - start)
"""


def release():
    with released() as environment:

        def speed_up(name, games, engine):
            code = TIMING.format(name=name, games=games, engine=engine)
            pairs = [[float(python(code, e).output) for e in (environment, None)] for _ in range(3)]
            return statistics.median(then / now for then, now in pairs)

        for name in ("classic", "last_dollar", "wild"):
            gain = speed_up(name, 1_000, "hooks")
            report(f"{name} on the hooks", f"{gain:.2f}x as fast as 0.1.0", "2x", gain >= 2)
        for name in RULESETS:
            gain = speed_up(name, 1_000_000, "auto")
            report(f"{name}, native", f"{gain:.2f}x as fast as 0.1.0", "1x", gain >= 0.95)
        lrc("solve", "classic", "--players", 3, environment=environment)  # Compile first.
        then, now = (
            lrc("solve", "classic", "--players", 7, environment=e) for e in (environment, None)
        )
        gain = then.cpu / now.cpu
        report("solve classic, 7 players", f"{gain:.2f}x as fast as 0.1.0", "1x", gain >= 0.95)
