"""How figures are to be found. Light to import."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

import attrs

from lrc_core.analysis.options import (
    COMPILING,
    SECONDS_PER_ROLL,
    Engine,
    Progress,
    check_games,
    check_pace,
    quiet,
)
from lrc_core.engine.errors import InputError

if TYPE_CHECKING:
    from lrc_core.native.learning.shelf import Shelf


@attrs.frozen(kw_only=True)
class Request:
    """The options of `simulate`, `solve` and the studies, and of their commands."""

    exact: bool = False
    distribution: bool = False
    games: int | None = attrs.field(default=None, converter=check_games)
    seed: int | None = None
    jobs: int | None = None
    engine: Engine = "auto"
    cluster: str | None = None
    max_memory: int | None = None
    seconds_per_roll: float = attrs.field(default=SECONDS_PER_ROLL, converter=check_pace)
    progress: Progress = quiet
    once: bool = False  # If the process ends with it, the kernel may not be worth loading.
    sample: int | None = None  # The most games to trace for their feel, if not as many as usual.
    shelf: "Shelf | None" = None  # For many runs, whose variants may share their recordings.

    def __attrs_post_init__(self) -> None:
        for name in ("games", "seed", "cluster") if self.exact else ():
            if getattr(self, name) is not None:
                raise InputError(f"--exact plays no games, so it takes no --{name}. Drop one.")

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """The request that a public function's `locals()` make, before it has set any."""
        given = {name: arguments[name] for name in attrs.fields_dict(cls) if name in arguments}
        given["progress"] = given.get("progress") or quiet
        return cls(**given)

    def titled(self, title: str) -> Self:
        """For one part of the work: each stage of its progress has `title` in front."""

        def progress(stage: str, done: int, total: int | None) -> None:
            self.progress(stage if stage == COMPILING else f"{title}: {stage}", done, total)

        return attrs.evolve(self, progress=progress)

    def deciding(self) -> dict[str, object]:
        """The options that decide the figures, less those left at their defaults."""
        fields = attrs.fields_dict(Request)
        names = ("exact", "distribution", "games", "seed", "seconds_per_roll")
        return {n: getattr(self, n) for n in names if getattr(self, n) != fields[n].default}
