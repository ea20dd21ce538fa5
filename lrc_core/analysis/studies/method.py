"""How `compare` and `sweep` find each variant's figures: by simulating, or by solving."""

import attrs

from lrc_core.analysis.options import (
    COMPILING,
    Engine,
    Progress,
    check_games,
    check_pace,
)
from lrc_core.analysis.results.result import Result
from lrc_core.engine.errors import InputError
from lrc_core.ruleset.model import Ruleset


@attrs.frozen(kw_only=True)
class Method:
    """The arguments for `simulate` or, if `exact`, for `solve`."""

    exact: bool
    games: int | None = attrs.field(converter=check_games)
    seed: int | None
    jobs: int | None
    engine: Engine
    cluster: str | None
    max_memory: int | None
    seconds_per_roll: float = attrs.field(converter=check_pace)
    progress: Progress | None

    def __attrs_post_init__(self) -> None:
        for name in ("games", "seed", "cluster") if self.exact else ():
            if getattr(self, name) is not None:
                raise InputError(f"--exact plays no games, so it takes no --{name}. Drop one.")

    def run(self, ruleset: Ruleset, seed: int | None, title: str) -> Result:
        """Find the figures of one variant, with `title` in front of each stage of its progress."""

        def progress(stage: str, done: int, total: int | None) -> None:
            if self.progress:
                self.progress(stage if stage == COMPILING else f"{title}: {stage}", done, total)

        # These import numba, which `lrc --help` must not wait for.
        if self.exact:
            from lrc_core.analysis.exact.solve import solve

            return solve(
                ruleset,
                distribution=True,
                max_memory=self.max_memory,
                seconds_per_roll=self.seconds_per_roll,
                progress=progress,
            )
        from lrc_core.analysis.simulation.simulate import simulate

        return simulate(
            ruleset,
            games=self.games,
            seed=seed,
            jobs=self.jobs,
            engine=self.engine,
            cluster=self.cluster,
            seconds_per_roll=self.seconds_per_roll,
            progress=progress,
        )
