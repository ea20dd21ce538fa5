"""What simulating or solving a ruleset finds."""

from collections.abc import Mapping
from typing import Any, Literal

import attrs

from lrc_core.ruleset.model import Ruleset

FORMAT = 1


@attrs.frozen
class Estimate:
    """A figure. `low` and `high` bound a 95% interval, or the solver's error."""

    value: float
    low: float
    high: float


@attrs.frozen
class Length(Estimate):
    """The mean length of a game, and its spread.

    `distribution` is (length, probability) pairs. It and the percentiles are None in an exact
    result that was solved without the distribution.
    """

    sd: float
    p5: float | None
    p50: float | None
    p95: float | None
    distribution: tuple[tuple[float, float], ...] | None = attrs.field(repr=False)


@attrs.frozen
class Seat:
    """One seat's share of the wins, and its mean net in the result's unit."""

    seat: int
    name: str
    win: Estimate
    net: Estimate


@attrs.frozen
class Fairness:
    """The seats with the most and the fewest wins.

    `edge` is the difference between their shares, and `ratio` the quotient (None if the worst never
    wins). `clear` says that the seats really differ. All allow for comparing many seats.
    """

    best: int
    worst: int
    edge: Estimate
    ratio: float | None
    clear: bool


@attrs.frozen
class Feel:
    """How the game feels to play. None marks what was not measured.

    The first four come from the first `sample` games of a simulation.
    """

    sample: int = 0
    idle_share: Estimate | None = None
    longest_wait: Estimate | None = None
    comeback: Estimate | None = None
    lead_changes: Estimate | None = None
    pot_won: Estimate | None = None
    spend_p95: float | None = None


@attrs.frozen
class RuleStats:
    """How many times a game a house rule fired, and the mean of each of its counters."""

    name: str
    fired: Estimate
    counters: Mapping[str, Estimate]


@attrs.frozen
class Result:
    """What `simulate` and `solve` return.

    A simulation has `games` and `seed`, and is `partial` if it was interrupted. An exact result has
    `states`, `error_bound` (on any probability) and `unexplored` instead.
    """

    method: Literal["simulation", "exact"]
    engine: Literal["native", "hooks"]
    ruleset: Ruleset
    unit: str
    versions: Mapping[str, str]
    warnings: tuple[str, ...]
    seats: tuple[Seat, ...]
    fairness: Fairness
    turns: Length
    rolls: Length
    minutes: Length
    seconds_per_roll: float
    no_winner: Estimate
    unfinished: Estimate
    feel: Feel
    rules: tuple[RuleStats, ...]
    games: int | None = None
    seed: int | None = None
    partial: bool = False
    states: int | None = None
    error_bound: float | None = None
    unexplored: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        fields = attrs.asdict(self, filter=lambda field, _: field.name != "ruleset")
        return {"format": FORMAT, **fields, "ruleset": self.ruleset.to_dict()}
