"""What simulating or solving a ruleset finds."""

from collections.abc import Mapping
from types import UnionType
from typing import Any, Literal, get_args, get_origin

import attrs

from lrc_core.analysis.ready import Ready
from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import PERCENTILES, Record, columns, game_record
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.policy import Policy
from lrc_core.ruleset.model import Ruleset, as_saved, rulebook_of

FORMAT = 1
NOTABLY_UNWON = 0.01  # With more games than this that have no winner, reports say so first.
SETTLED_PLAY = 1e-6  # With more exploitability than this, play is not called best.


@attrs.frozen
class Estimate:
    """A figure. `low` and `high` bound a 95% interval, or the solver's error."""

    value: float
    low: float
    high: float


ZERO: Estimate = Estimate(0.0, 0.0, 0.0)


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
class Net(Estimate):
    """A seat's mean net, and its percentiles over the games. Those are None in an exact result."""

    p5: float | None = None
    p50: float | None = None
    p95: float | None = None


@attrs.frozen
class Seat:
    """One seat's share of the wins, and its mean net in the result's unit.

    `takes_home` is the net plus what the seat started with.
    """

    seat: int
    name: str
    win: Estimate
    net: Net
    takes_home: Estimate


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
class Band:
    """One quantity at each point of a `Course`: its mean, and its percentiles over the games."""

    mean: tuple[float, ...]
    p5: tuple[int, ...]
    p50: tuple[int, ...]
    p95: tuple[int, ...]


@attrs.frozen
class Course:
    """How the games of `Feel.sample` stood after each number of `rolls`.

    `playing` is the share that roll again. A game that has ended counts as it ended, pot unpaid.
    """

    rolls: tuple[int, ...]
    playing: tuple[float, ...]
    in_hands: Band
    pot: Band
    holders: Band
    seated: Band


@attrs.frozen
class RuleStats:
    """How many times a game a house rule fired, and the mean of each of its counters.

    `seat_counters` has each seat's mean, for those that the rule counts by player.
    """

    name: str
    fired: Estimate
    counters: Mapping[str, Estimate]
    seat_counters: Mapping[str, tuple[Estimate, ...]] = attrs.Factory(dict)


@attrs.frozen
class ChoiceStats:
    """How many times a game a rule `asked` a question, and got an `unusual` answer."""

    rule: str
    question: str
    asked: Estimate
    unusual: Estimate


@attrs.frozen(repr=False)
class Result(Displayable):
    """What `simulate` and `solve` return.

    A simulation has `games` and `seed`, and is `partial` if it was interrupted. An exact result has
    `states`, `error_bound` (on any probability) and `unexplored` instead. If any seat plays best,
    `exploitability` is the most that one of them could still gain by changing alone.
    `deals` is how many games an evening has.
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
    throws: Length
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
    course: Course | None = None
    exploitability: float | None = None
    choices: tuple[ChoiceStats, ...] = ()
    deals: Estimate | None = None
    _policy: Policy | None = attrs.field(default=None, eq=False)  # So that nothing solves again.
    # In how many games each sum was the most that one player spent.
    _spending: Mapping[float, int] = attrs.field(factory=dict, eq=False)
    # Whether a strategy with the hook `answer` ever gave one.
    _answered: bool = attrs.field(default=False, eq=False)
    # Whether the table treats every seat alike, as far as the engine could see.
    _symmetric: bool = attrs.field(default=False, eq=False)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        fields = attrs.asdict(self, filter=lambda f, _: f.name != "ruleset" and f.name[0] != "_")
        return {"format": FORMAT, **fields, **as_saved(self.ruleset)}

    def to_records(self) -> list[Record]:
        """A row for each seat, as `--csv` writes and a data frame takes.

        The figures of the game as a whole are repeated in every row.
        """
        game = game_record(self)
        return [
            {"ruleset": self.ruleset.name, "seat": seat.seat, "name": seat.name}
            | columns([("win", seat.win), ("net", seat.net), ("takes_home", seat.takes_home)])
            | {f"net.{p}": getattr(seat.net, p) for p in PERCENTILES if seat.net.p5 is not None}
            | game
            for seat in self.seats
        ]

    def __repr__(self) -> str:
        solved = "unsettled" if is_unsettled(self.exploitability) else "exact"
        how = solved if self.games is None else f"{self.games:,} games, seed {self.seed}"
        return (
            f"<Result of {self.ruleset.name!r}: {len(self.seats):,} players, {how}"
            f"{', partial' if self.partial else ''}, {self.turns.value:,.1f} turns a game>"
        )


# What the rest of the toolkit needs of a result. As members, these would be public.


def ready_of(result: Result) -> Ready:
    """What was played. One that was read from a file may have to be made ready again."""
    return Ready(result.ruleset, result._policy)


def has_equal_seats(result: Result) -> bool:
    return result._symmetric


def spending_of(result: Result) -> Mapping[float, int]:
    return result._spending


def was_answered(result: Result) -> bool:
    return result._answered


def is_unsettled(exploitability: float | None) -> bool:
    return (exploitability or 0) > SETTLED_PLAY


def takes_home(net: Estimate, seat: int, rules: Rulebook) -> Estimate:
    """`net`, plus the worth of what the seat (counted from 0) starts with."""
    start = float(rules.stakes.token * rules.table.tokens[seat])
    return Estimate(net.value + start, net.low + start, net.high + start)


def restore(data: Mapping[str, Any], ruleset: Ruleset) -> Result:
    """The result of `ruleset` whose `to_dict()` was `data`."""
    seats = data["seats"]
    if "takes_home" not in seats[0]:  # Saved by 0.1.0.
        rules = rulebook_of(ruleset)
        homes = (takes_home(Estimate(**seat["net"]), n, rules) for n, seat in enumerate(seats))
        seats = [{**s, "takes_home": attrs.asdict(h)} for s, h in zip(seats, homes, strict=True)]
    data = {"throws": data["rolls"], **data}  # Up to 0.2.0, minutes came from rolls.
    result: Result = _build(Result, {**data, "seats": seats, "ruleset": ruleset})
    return result


def _build(kind: Any, data: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if data is None or isinstance(data, Ruleset):
        return data
    if origin is UnionType:
        return _build(parts[0], data)
    if origin is tuple:
        return tuple(_build(parts[0], item) for item in data)
    if origin is Mapping:
        return {key: _build(parts[1], value) for key, value in data.items()}
    if attrs.has(kind):
        # A field that is newer than the data keeps its default.
        fields = [f for f in attrs.fields(kind) if f.name in data]
        return kind(**{f.alias: _build(f.type, data[f.name]) for f in fields})
    return data
