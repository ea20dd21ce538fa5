"""A digest changes with all that a rule uses, and with nothing else."""

import re
import sys
import types

import pytest

from lrc_core.ruleset.rules.digests import digest_of_class, digest_of_values

CELL = """
import collections, dataclasses, datetime, enum, functools, random, re, threading, types, typing
import attrs, numpy as np
from lrc_core import PerSeat, hookimpl

@attrs.frozen
class Settings:
    refund: int = 1

@dataclasses.dataclass
class Data:
    refund: int = 1

class Plain:
    refund: int
    def __init__(self, refund): self.refund = refund

class Pair(typing.NamedTuple):
    refund: int = 1

class Size(enum.IntEnum):
    SMALL = 1
    LARGE = 2

class Count(int): pass

USED = {used}

class Rule:
    times: int = 1

    @hookimpl
    def on_roll(self, game: object, player):
        game.move(game.pot, player, USED)

@attrs.frozen
class Heir(Rule):
    size: int = 1

    def helper(self) -> int:
        return super().times
"""


@pytest.fixture
def run(monkeypatch):
    def run(used="1", edit=("", "")):
        module = types.ModuleType("notebook")
        monkeypatch.setitem(sys.modules, "notebook", module)
        exec(CELL.format(used=used).replace(*edit), vars(module))
        return module

    return run


@pytest.mark.parametrize(
    "template",
    [
        *("Settings(N)", "Data(N)", "Plain(N)", "Pair(N)", "Size(N)", "Count(N)", "PerSeat(N, 3)"),
        *("types.SimpleNamespace(a=[N])", "{Settings(N), 'a', 'b'}", "collections.deque([N])"),
        *("np.arange(3) * N", "np.float64(N)", "datetime.date(2000, 1, N)", "re.compile('N')"),
        *("functools.partial(max, N)", "[N].count", "functools.cache(lambda n=N: n)"),
        *("[min, max][N - 1]", "[np.min, np.max][N - 1]", "[np.add, np.subtract][N - 1]"),
        *("10 ** 5000 + N", "(random.Random(), threading.Lock(), iter([]), N)"),
        "functools.reduce(lambda tail, _: [tail], range(3000), N)",
    ],
)
def test_a_value_counts_whatever_holds_it(run, template):
    module = run()
    digests = []
    for number in "112":
        module.USED = eval(re.sub(r"\bN\b", number, template), vars(module))
        digests.append((digest_of_class(module.Heir), digest_of_values(module.Heir)))
    first, again, other = digests
    assert first == again
    assert first[0] != other[0] and first[1] != other[1]


@pytest.mark.parametrize(
    ("used", "edit"),
    [
        ("Settings", ("refund: int = 1", "refund: int = 2")),
        ("Data", ("refund: int = 1", "refund: int = 2")),
        ("Pair", ("refund: int = 1", "refund: int = 2")),
        ("Plain", ("= refund", "= -refund")),
        ("Size", ("LARGE = 2", "LARGE = 3")),
        ("1", ("@hookimpl", "@hookimpl(trylast=True)")),
        ("1", ("times: int = 1", "times: int = 2")),
    ],
)
def test_an_edit_to_a_class_that_is_used_counts(run, used, edit):
    assert digest_of_class(run(used).Heir) != digest_of_class(run(used, edit).Heir)


@pytest.mark.parametrize("new", ["pot = 12\nmove = 3\nUSED =", "\n\nUSED ="])
def test_an_unrelated_variable_or_a_move_down_the_page_does_not(run, new):
    used = "Settings(), Data(), Plain(1), Pair(), Size.SMALL"
    before = digest_of_class(run(used).Heir)
    assert digest_of_class(run(used, ("USED =", new)).Heir) == before
    assert digest_of_class(run(used, ("@attrs.frozen", "\n@attrs.frozen")).Heir) == before
