"""What `skill` finds."""

from collections.abc import Mapping
from typing import Any, Literal

import attrs

from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import Record, columns
from lrc_core.analysis.results.result import FORMAT, ChoiceStats, Estimate
from lrc_core.ruleset.model import Ruleset, as_saved

MOST_SITUATIONS = 5  # For each question.


@attrs.frozen
class StrategyStats:
    """One seat playing a strategy against a usual field, averaged over the seats.

    `win` is its share of the wins. `gain` and `net_gain` are what it adds to a usual player's wins
    and net. `games` is how many were simulated. It is `as_usual` if it never answered otherwise.
    """

    name: str
    win: Estimate
    gain: Estimate
    net_gain: Estimate
    method: Literal["simulation", "exact"]
    games: int | None = None
    as_usual: bool = False


@attrs.frozen
class Tip:
    """One line of good play. `gain` is what it adds to a seat's wins, after the tips before it.

    That is None if the study was interrupted first.
    """

    question: str
    text: str
    gain: Estimate | None


@attrs.frozen
class QuestionStats:
    """How often a game usual players are `asked` it, and whether it is a `real` decision."""

    rule: str
    question: str
    asked: Estimate
    real: bool


@attrs.frozen
class Departure:
    """A situation in which best play does not give the usual answer.

    `hands` are clockwise from the chooser's, who is in `seat`; that is 1 if the seats are alike.
    An answer that is a player is told from there, as "2 to the left". `gain` is in the chooser's
    chance of winning, and `times` is how often a game the chooser meets the situation.
    Each of the rules' `memories` has one value, or one for each hand.
    """

    seat: int
    hands: tuple[int, ...]
    pot: int
    roll: tuple[str, ...] | None
    usual: str
    best: str
    gain: float
    times: float
    memories: Mapping[str, tuple[int | str, ...]] = attrs.field(factory=dict, hash=False)


@attrs.frozen
class Advice:
    """How often a game a best player is `asked` a question, and gives an `unusual` answer.

    A choice with one option is not counted. The `situations` are those that gain most over a game.
    """

    rule: str
    question: str
    asked: float
    unusual: float
    situations: tuple[Departure, ...]


@attrs.frozen(repr=False)
class Skill(Displayable):
    """What `skill` returns: the `strategies` from the greatest gain down, and best play's `advice`.

    `choices` are those of a table of usual players; with none, `usual` is the only strategy.
    `good` is the `tips` as they would stand under `define`, or None if none was found.
    `why_no_best` is the reason if best play is missing. An interrupted study is `partial`.
    """

    ruleset: Ruleset
    unit: str
    choices: tuple[ChoiceStats, ...]
    strategies: tuple[StrategyStats, ...]
    advice: tuple[Advice, ...] = ()
    exploitability: float | None = None
    why_no_best: str | None = None
    seed: int | None = None
    partial: bool = False
    warnings: tuple[str, ...] = ()
    tips: tuple[Tip, ...] = ()
    good: Mapping[str, Any] | None = attrs.field(default=None, hash=False)
    questions: tuple[QuestionStats, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        fields = attrs.asdict(self, filter=lambda field, _: field.name != "ruleset")
        return {"format": FORMAT, **fields, **as_saved(self.ruleset)}

    def to_records(self) -> list[Record]:
        """A row for each strategy, as `--csv` writes and a data frame takes."""
        return [
            {"ruleset": self.ruleset.name, "strategy": one.name}
            | columns([("gain", one.gain), ("win", one.win), ("net_gain", one.net_gain)])
            | {"unit": self.unit, "method": one.method, "games": one.games}
            | {"seed": one.games and self.seed, "partial": self.partial}
            for one in self.strategies
        ]

    def __repr__(self) -> str:
        ranked = ", ".join(one.name for one in self.strategies) if self.choices else "no choices"
        return f"<Skill in {self.ruleset.name!r}: {ranked}{', partial' if self.partial else ''}>"
