"""One game, written down."""

from decimal import Decimal
from typing import Any

import attrs

from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import Record
from lrc_core.analysis.results.result import FORMAT
from lrc_core.engine.events import Event
from lrc_core.ruleset.model import Ruleset, as_saved


@attrs.frozen
class Pieces:
    """How many of a rule's piece each seat and the pot have. A shared name is `rule.name`."""

    rule: str
    name: str
    hands: tuple[int, ...]
    pot: int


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
    pieces: tuple[Pieces, ...] = ()


def roll_of(turn: Turn) -> str:
    """The faces of its latest roll, or nothing if it has none."""
    rolls = (event.faces for event in reversed(turn.events) if event.faces and event.seat)
    return " ".join(next(rolls, ()))


def was_typed(game: "Playthrough") -> bool:
    return game._typed


@attrs.frozen(repr=False)
class Playthrough(Displayable):
    """What `play` returns. `finished` is False if `max_turns` or the given rolls ran out.

    `net` is each seat's result in `unit`, with odd cents given to the lowest seats. If the rolls
    ran out, `next_seat` is the one to roll. `spare_dice` is what is left of an unbroken run.
    """

    ruleset: Ruleset
    seed: int
    game: int
    turns: tuple[Turn, ...]
    finished: bool
    winners: tuple[int, ...]
    unit: str
    net: tuple[Decimal, ...]
    _typed: bool  # Whether the rolls were given, rather than thrown.
    next_seat: int | None = None
    spare_dice: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        fields = attrs.asdict(self, filter=lambda field, _: field.name not in ("ruleset", "_typed"))
        net = [float(amount) for amount in self.net]
        return {"format": FORMAT, **fields, "net": net, **as_saved(self.ruleset)}

    def to_records(self) -> list[Record]:
        """A row for each turn: the roll, and the pot, hands and any odds after it."""
        return [
            {
                "turn": turn.number,
                "seat": turn.seat,
                "roll": roll_of(turn),
                "pot": turn.pot,
                **{f"hand.{seat}": hand for seat, hand in enumerate(turn.hands, 1)},
                **{f"odds.{seat}": odds for seat, odds in enumerate(turn.odds or (), 1)},
            }
            for turn in self.turns
        ]

    def __repr__(self) -> str:
        ending = f"won by seats {list(self.winners)}" if self.finished else "unfinished"
        return f"<Playthrough of {self.ruleset.name!r}: {self.turns[-1].number:,} turns, {ending}>"
