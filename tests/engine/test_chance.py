import itertools
from collections import Counter

import pytest

from lrc_core.engine.chance import Stream, list_rolls, odds_of


def test_the_stream_is_splitmix64():
    stream = Stream(1234567)
    outputs = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [stream._next() for _ in outputs] == [output >> 11 for output in outputs]


@pytest.mark.parametrize("sides", [(1, 1, 1, 3), (2, 0, 1, 0), (1, 1, 1, 2, 1)])
@pytest.mark.parametrize("dice", [1, 3, 4])
def test_listed_rolls_against_every_throw(sides, dice):
    die = [face for face, count in enumerate(sides) for _ in range(count)]
    throws = Counter(tuple(sorted(throw)) for throw in itertools.product(die, repeat=dice))
    rolls, odds = list_rolls(sides, dice, most=1000)
    chances = [(high - low) / 2**53 for low, high in itertools.pairwise((0, *odds.bounds))]
    shown = (tuple(face for face, n in enumerate(roll) for _ in range(n)) for roll in rolls)
    listed = dict(zip(shown, chances, strict=True))
    assert listed == pytest.approx({roll: n / len(die) ** dice for roll, n in throws.items()})


def test_an_outcome_with_no_weight_cannot_come_up():
    assert odds_of((0, 1, 0, 3)).outcomes == (1, 3)
    assert odds_of((0, 1, 0, 3)).bounds == (2**51, 2**53)
