"""One game, written down."""

from decimal import Decimal
from typing import Any

import attrs

from lrc_core.analysis.results import FORMAT
from lrc_core.engine.events import Event
from lrc_core.ruleset.model import Ruleset


@attrs.frozen
class Turn:
    """One turn and the table after it. Turn 0 is the opening, before anyone rolls.

    `odds` is each seat's exact chance of winning from here, if that was asked for.
    """

    number: int
    seat: int
    events: tuple[Event, ...]
    hands: tuple[int, ...]
    pot: int
    odds: tuple[float, ...] | None = None


@attrs.frozen
class Playthrough:
    """What `play` returns. `finished` is False if `max_turns` or the given rolls ran out.

    `net` is each seat's result in `unit`, with odd cents given to the lowest seats.
    """

    ruleset: Ruleset
    seed: int
    game: int
    turns: tuple[Turn, ...]
    finished: bool
    winners: tuple[int, ...]
    unit: str
    net: tuple[Decimal, ...]

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        fields = attrs.asdict(self, filter=lambda field, _: field.name != "ruleset")
        net = [float(amount) for amount in self.net]
        return {"format": FORMAT, **fields, "net": net, "ruleset": self.ruleset.to_dict()}
