"""The first run, with no kernel compiled, beside that of release 0.2.0."""

import os
from concurrent.futures import ThreadPoolExecutor

from measuring import cold, lrc, part, released, report


@part
def cold_start():
    with released() as environment:
        for name in ("classic", "wild"):
            with cold(environment) as then, cold() as now, ThreadPoolExecutor(2) as pool:
                before, after = pool.map(_first_run, [name] * 2, [then, now])
            figure = f"{after / before:.2f} of 0.2.0's CPU time ({after:.0f} s, {before:.0f} s)"
            report(f"the first `lrc run {name}`", figure, "0.7", after <= 0.7 * before)


def _first_run(name, environment):
    """The two run at once, on one core, so that both meet the same drift."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # Of this thread and its children.
    lrc("play", name, environment=environment)  # Python's own bytecode is there once installed.
    return lrc("run", name, "--jobs", 1, "--seed", 1, environment=environment).cpu
