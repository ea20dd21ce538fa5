"""Whether recorded turns would be the same if the table were rotated."""

from collections.abc import Collection

from lrc_core.native.kernel.ops import Aspect, Step, union


def tells_seats_apart(steps: Collection[Step]) -> bool:
    """Who went first is a seat, as a number is: neither moves round with the dice."""
    return bool(union(step.depends for step in steps) & (Aspect.SEAT_NUMBERS | Aspect.FIRST))
