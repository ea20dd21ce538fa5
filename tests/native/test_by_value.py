"""Which rules may be given stand-in numbers: none that could tell one from an int."""

import dataclasses
import sys
import textwrap
import types
from importlib import metadata

import pytest

from lrc_core.native.purity import harmless
from lrc_core.native.purity.by_value import why_by_value

TOP = """\
import dataclasses, enum, functools, itertools, json, math, operator, statistics, typing
from fractions import Fraction
from operator import attrgetter
import attrs, numpy as np
from lrc_core import InputError, PerSeat, Player, hookimpl
"""
RULE = """
class Rule{bases}:
    def __init__(self):
        self.size = 2 if isinstance(self, Rule) else 3
        self.unused = np.zeros(3)
        self.held = globals().get("HELD")

    @hookimpl
    def on_setup(self, setup):
        assert type(setup.pot) is int

    @hookimpl
    def describe(self):
        return json.dumps(self.size)

    @hookimpl
    def on_turn_end(self, game, player):
        n, m = player.tokens, game.pot.tokens
{body}
"""


@pytest.fixture
def make(monkeypatch):
    """A rule whose hook has this body. What comes before a `---` goes at the top of its file."""

    def make(text, name="mine"):
        top, _, body = text.rpartition("---\n")
        bases = "(Base)" if "class Base" in top else ""
        source = TOP + top + RULE.format(bases=bases, body=textwrap.indent(body, " " * 8))
        module = types.ModuleType(name)
        monkeypatch.setitem(sys.modules, name, module)
        exec(compile(source, "mine.py", "exec"), vars(module))
        return module.Rule(), source.splitlines()

    return make


HARMLESS = [
    "if n > sum(p.tokens for p in game.seated) / len(game.seated): game.move(player, game.pot)",
    "x = [p for p in game.seated if p is not player], {p: 1 for p in game.seated}, {*range(n)}",
    "x = any(p.tokens for p in game.seated) and all(p for p in tuple(q for q in game.seated))",
    "x = [last := p.tokens for p in game.seated], list(last := p for p in game.seated)",
    "x = max(game.seated, key=lambda p: p.tokens), min(game.seated, key=attrgetter('tokens'))",
    "x = sorted(game.seated, key=operator.attrgetter('left.tokens'))",
    "KEY = attrgetter('tokens')\n---\nx = max(game.seated, key=KEY)",
    "assert n >= 0, f'{n!r:>3}'\nif m < 0: raise ValueError(n)\nif m > 9: raise InputError(m)",
    "game.memory['a'] += math.floor(n * Fraction(1, 3)) + operator.add(self.size, abs(m))",
    "x = list(itertools.pairwise(divmod(n, 2)))",
    "import math\nfrom itertools import chain\nx = math.gcd(*chain([n, m]))",
    "x = n is None, m is not True, n is game.roller, game.pot is m",
    "richest = game.richest()\nif richest is not player: pass",
    "if (richest := game.richest(besides=player)) and richest is not player: pass",
    "rich = game.richest()\nx = [p for p in game.holders if p is not rich]",
    "for a in game.seated:\n for b in game.holders:\n  if a is not b: pass",
    "x = player is max(game.seated, key=lambda p: p.tokens)",
    "x = game.group('seated').poorest() is game.seated[0]",
    "class Base:\n @property\n def cap(self): return 3\n---\nx = super().cap + self.cap",
    "def evens(xs):\n for x in xs:\n  yield from [x] * (x % 2)\n---\nx = list(evens([n]))",
    "def double(x: int) -> int: return 2 * x\nx = double(n)",
    "match n:\n case 1 | 2: pass\n case _: pass",
    "class Way(enum.Enum):\n UP = 1\nHELD = Way.UP\n---\nx = self.held is Way.UP, self.held.value",
    "HELD = {'a': (1, 2.5, PerSeat(1, 2))}\n---\nx = self.held['a'][2][player]",
    "class Bid(typing.NamedTuple):\n size: int\n---\nx = Bid(n).size",
    "@attrs.frozen\nclass Bid:\n size: int = 0\n---\nx = Bid(n) == Bid(m)",
    "@dataclasses.dataclass(frozen=True)\nclass Bid:\n size: int\n---\nx = Bid(n).size",
    "class Bid:\n def __init__(self, size): self.size = size\n---\nx = Bid(n).size",
    "@attrs.frozen\nclass Cap:\n most: int = attrs.field(validator=attrs.validators.ge(1))\n"
    "HELD = Cap(2)\n---\nx = min(n, self.held.most)",
]


@pytest.mark.parametrize("text", HARMLESS)
def test_ordinary_code_gets_stand_ins(make, text):
    assert why_by_value(make(text)[0]) is None


TELLING = [
    ("`type`", "x = type(n) is int  # here"),
    ("`isinstance`", "x = [isinstance(p.tokens, int) for p in game.seated]  # here"),
    ("`getattr`", "x = lambda: getattr(n, 'real')  # here"),
    ("`id`", "x = map(id, [n])  # here"),
    ("`eval`", "eval('n')  # here"),
    ("`try` or `with`", "def f(n):\n try: n.to_bytes()\n except Exception: pass\n---\nf(n)"),
    ("`try` or `with`", "with game: pass  # here"),
    ("`match`", "match n:\n case int(): pass  # here"),
    ("`global`", "global KEPT\nKEPT = n  # here"),
    (
        "`nonlocal`",
        "def make(kept=0):\n def keep(n):\n  nonlocal kept\n  kept = n  # here\n return keep\n"
        "HELD = make()\n---\nself.held(n)",
    ),
    ("a store to an attribute", "self.size = n  # here"),
    ("a class statement", "class Local: pass  # here"),
    ("`.__class__`", "x = n.__class__  # here"),
    ("`._state`", "x = game._state  # here"),
    ("`.format`", "x = '{0.__class__}'.format(n)  # here"),
    ("`format`", "HELD = '{0.__class__}'.format\n---\nself.held(n)  # here"),
    ("`.gi_frame`", "x = (p for p in game.seated).gi_frame  # here"),
    ("`numpy`", "x = np.sum([n])  # here"),
    ("`ndarray`", "x = self.unused + n  # here"),
    ("`statistics`", "x = statistics.mean([n])  # here"),
    ("`json`", "import json as j  # here"),
    ("`never_installed`", "from never_installed import anything  # here"),
    ("`json`", "self.describe()"),
    ("`half`", "@functools.cache\ndef half(n): return n // 2\n---\nhalf(n)  # here"),
    ("`is_`", "x = operator.is_(n, m)  # here"),
    ("`attrgetter`", "x = attrgetter('__class__')(n)  # here"),
    ("`attrgetter`", "x = attrgetter(player.name)(n)  # here"),
    ("`attrgetter`", "HELD = attrgetter('real.__class__')\n---\nself.held(n)  # here"),
    ("`type`", "HELD = [{'a': PerSeat(functools.partial(type))}]\n---\nself.held  # here"),
    ("`type`", "len = type\n---\nlen(n)  # here"),
    ("`type`", "def kind(n, of=type): return of(n)  # here\n---\nkind(n)"),
    ("`type`", "class Base:\n @property\n def cap(self): return type(1)  # here\n---\nself.cap"),
    ("`type`", "class A:\n def __lt__(s, n): type(n)  # here\nHELD = A()\n---\nself.held < n"),
    ("`type`", "class A:\n __call__ = staticmethod(type)\nHELD = A()\n---\nself.held(n)  # here"),
    ("`type`", "class A:\n def __init__(self, n): type(n)  # here\n---\nA(n)"),
    ("`type`", "@attrs.frozen\nclass A:\n n: int = attrs.field(converter=type)\n---\nA(n)  # here"),
    (
        "`type`",
        "class A:\n def __init__(self, n): type(n)  # here\n @classmethod\n"
        " def of(cls, n): return cls(n)\nHELD = A(1)\n---\nself.held.of(n)",
    ),
    (
        "`type`",
        "class A(enum.Enum):\n B = 1\n def of(self, n): type(n)  # here\n---\n[a.of(n) for a in A]",
    ),
    ("`type`", "def f(): pass\nf.kind = type\n---\nf.kind(n)  # here"),
    ("a class built on `JSONEncoder`", "class Base(json.JSONEncoder): pass\n---\npass"),
    ("`is`", "x = player.tokens is player.left.tokens  # here"),
    ("`is`", "x = n is m  # here"),
    ("`is`", "x = player.seat is m  # here"),
    ("`is`", "if n: self.on_turn_end(game, n)\nx = player is m  # here"),
    ("`is`", "ONE = 1\n---\nx = n is ONE  # here"),
    ("`is`", "x = n is (m if n else None)  # here"),
    ("`is`", "x = (m or player) is n  # here"),
    ("`is`", "x = None is not n is m  # here"),
    ("`is`", "player = n\nx = m is player  # here"),
    ("`is`", "a, b = player, n\na, b = b, a\nx = a is m  # here"),
    ("`is`", "x = [m is player for player in [n]]  # here"),
    ("`is`", "x = (lambda player: player is m)(n)  # here"),
    ("`is`", "for p in game.seated if n else [n]:\n x = p is m  # here"),
    ("`is`", "def same(player, b): return player is b  # here\n---\nsame(player, m), same(n, m)"),
    ("`is`", "def same(player, b): return player is b  # here\n---\nmap(same, [n], [m])"),
    ("`is`", "def same(a, b): return a is b  # here\nalso = same\n---\nsame(None, m), also(n, m)"),
    ("`is`", "class A(typing.NamedTuple):\n left: int\n---\nx = A(n).left is m  # here"),
    ("`is`", "class Base:\n def richest(self, n): return n\n---\nself.richest(n) is m  # here"),
]


@pytest.mark.parametrize(("construct", "text"), TELLING)
def test_code_that_could_tell_is_pointed_at(make, construct, text):
    rule, lines = make(text)
    reason = why_by_value(rule)
    assert (reason.file, reason.construct) == ("mine.py", construct)
    assert "# here" in lines[reason.line - 1] or "# here" not in text


def test_an_instruction_that_is_not_known_counts_against_a_rule(make, monkeypatch):
    rule, _ = make("x = ~n")
    assert why_by_value(rule) is None
    monkeypatch.setattr(harmless, "INSTRUCTIONS", harmless.INSTRUCTIONS - {"UNARY_INVERT"})
    assert why_by_value(rule).construct == "Python's instruction UNARY_INVERT"


@pytest.mark.parametrize(("module", "judged"), [(dataclasses.__name__, False), ("elsewhere", True)])
def test_a_descriptor_that_a_dataclass_is_given_is_not_the_authors(make, module, judged):
    rule, _ = make("pass")
    type(rule).__doc__ = type("Docstring", (), {"__module__": module, "__get__": type})()
    assert bool(why_by_value(rule)) == judged


def test_a_method_added_to_a_player_is_play_code(make, monkeypatch):
    rule, _ = make("player.kind()")
    monkeypatch.setattr("lrc_core.Player.kind", lambda self: type(self.tokens), raising=False)
    assert why_by_value(rule).construct == "`type`"


def test_the_language_is_judged_as_an_author_is_and_the_rest_of_the_toolkit_is_not_entered(make):
    name = "lrc_core.language.tried"
    assert why_by_value(make("raise InputError(n)", name)[0]) is None
    assert why_by_value(make("type(n)", name)[0]).construct == "`type`"
    text = "from lrc_core.engine.errors import suggest\n---\nsuggest(n, [])"
    assert why_by_value(make(text, name)[0]).construct == "`suggest`"


def test_every_bundled_rule_gets_stand_ins():
    entries = metadata.distribution("lrc-toolkit").entry_points
    rules = {e.name: e.load()() for e in entries if e.group.startswith("lrc.")}
    assert len(rules) > 10
    assert {name: why_by_value(rule) for name, rule in rules.items()} == dict.fromkeys(rules)
