"""Wall time and peak memory of whole commands, once the kernels are compiled."""

import statistics

from measuring import full_or_quick, lrc, part, python, quick_part, repeats, report, report_process


@quick_part
def commands():
    for words, seconds, megabytes in [
        (["run", "rulesets/cash.yaml"], 4, 300),
        (["--help"], 0.6, None),
        (["play", "cash"], 0.6, None),
    ]:
        process = _median_run(*words, runs=full_or_quick(11, 3))
        report_process(f"`lrc {' '.join(words)}`", process, seconds, megabytes)
    libraries = (
        "import attrs, pluggy, rich.table, typer, yaml; from pydantic import Field, TypeAdapter"
    )
    seconds = statistics.median(python(libraries).seconds for _ in range(full_or_quick(11, 3)))
    report("Python, importing only the libraries that `lrc play` needs", f"{seconds:.2f} s")


@part
def jobs():
    for engine, games in [("native", 10_000_000), ("hooks", 5_000)]:
        words = ["run", "classic", "--engine", engine, "--games", games, "--jobs"]
        one, two = (_median_run(*words, count, runs=repeats()).seconds for count in (1, 2))
        report(f"two jobs against one, {engine}, {games:,} games", f"{one / two:.2f}x")


@part
def sweep():
    grid = ["--vary", "players=3..12", "--vary", "tokens=2..4"]
    process = lrc("sweep", "classic", *grid, "--games", 100_000)
    report_process("sweep, 30 cells of 100,000 games", process, 60, None)


def _median_run(*words, runs):
    return sorted(lrc(*words) for _ in range(runs))[runs // 2]
