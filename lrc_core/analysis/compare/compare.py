"""Puts variants side by side."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from lrc_core.analysis.compare.differences import Difference, differences
from lrc_core.analysis.failures import attach
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.options import SECONDS_PER_ROLL, Engine, Progress, pick_seed
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import MONEY, Record, figures, measure, provenance
from lrc_core.analysis.results.result import FORMAT, Result
from lrc_core.engine.errors import InputError, LrcError
from lrc_core.ruleset.load import RulesetSource, load_ruleset


@attrs.frozen(repr=False)
class Comparison(Displayable):
    """What `compare` returns: a result for each variant, and each difference from the first.

    `names` are the rulesets' names, numbered if they repeat. An interrupted comparison is
    `partial`, and holds the variants that it reached.
    """

    names: tuple[str, ...]
    results: tuple[Result, ...]
    differences: tuple[Difference, ...]
    partial: bool = False

    @property
    def warnings(self) -> tuple[str, ...]:
        """The results' warnings, each with its variant's name."""
        named = zip(self.names, self.results, strict=True)
        return tuple(f"{name}: {text}" for name, result in named for text in result.warnings)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {
            "format": FORMAT,
            "method": self.results[0].method,
            "seed": self.results[0].seed,
            "partial": self.partial,
            "warnings": list(self.warnings),
            "names": list(self.names),
            "results": [result.to_dict() for result in self.results],
            "differences": [attrs.asdict(difference) for difference in self.differences],
        }

    def to_records(self) -> list[Record]:
        """A row for each measure of each variant, as `--csv` writes and a data frame takes."""
        found = {(d.variant, d.measure): d for d in self.differences}
        records = []
        for variant, result in enumerate(self.results):
            for name, figure in figures(result).items():
                unit, difference = measure(name).unit, found.get((variant, name))
                records.append(
                    {
                        "variant": self.names[variant],
                        "measure": name,
                        "unit": result.unit if unit == MONEY else unit or None,
                        **attrs.asdict(figure),
                        "difference": difference and difference.value,
                        "difference.low": difference and difference.low,
                        "difference.high": difference and difference.high,
                        "real": difference and difference.real,
                        **provenance(result),
                    }
                )
        return records

    def __repr__(self) -> str:
        real = sum(bool(difference.real) for difference in self.differences)
        partial = ", partial" if self.partial else ""
        return f"<Comparison of {list(self.names)}: {real:,} real differences{partial}>"


def compare(
    *rulesets: RulesetSource,
    exact: bool = False,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    cluster: str | None = None,
    max_memory: int | None = None,
    seconds_per_roll: float = SECONDS_PER_ROLL,
    progress: Progress | None = None,
) -> Comparison:
    """Simulate each ruleset, or solve it if `exact`, and find how it differs from the first.

    The variants play with `seed`, `seed + 1` and so on, so that their errors are independent.
    """
    return run_comparison(rulesets, Request.among(locals()))


def run_comparison(rulesets: Sequence[RulesetSource | Ready], request: Request) -> Comparison:
    if len(rulesets) < 2:
        raise InputError(f"compare needs two rulesets or more, not {len(rulesets)}")
    variants = [one if isinstance(one, Ready) else load_ruleset(one) for one in rulesets]
    loaded = [one.ruleset if isinstance(one, Ready) else one for one in variants]
    names, seed = _distinct(ruleset.name for ruleset in loaded), pick_seed(request.seed)
    results: list[Result] = []
    for index, (name, one) in enumerate(zip(names, variants, strict=True)):
        try:
            results.append(find_result(one, request.titled(name), (seed + index) % 2**63))
        except KeyboardInterrupt:
            if not results:
                raise
            break
        except LrcError as error:
            error.add_note(f"That was while working on '{name}'.")
            attach(error, loaded[index])
            raise
        if results[-1].partial:
            break
    partial = len(results) < len(variants) or results[-1].partial
    return Comparison(names[: len(results)], tuple(results), differences(results), partial)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    taken: list[str] = []
    for name in names:
        choices = (f"{name} ({n})" if n > 1 else name for n in range(1, len(taken) + 2))
        taken.append(next(choice for choice in choices if choice not in taken))
    return tuple(taken)
