"""Every name and call of an earlier release still works. A signature may gain optional parts."""

import inspect
from pathlib import Path

import pytest
from test_api import surface

RELEASED = [
    line
    for pinned in sorted(Path(__file__).parent.glob("*/public_api.txt"))
    for line in pinned.read_text().splitlines()
]


def name_of(line):
    """A class that users make has two lines: its name, and its call."""
    return line.partition("(")[:2]


def parameters(line):
    return inspect.signature(eval(f"lambda {line.partition('(')[2][:-1]}: None")).parameters


def breaks(was, now):
    """Why a call that suited the line `was` might not suit the line `now`, if it might not."""
    if now is None:
        return "it is gone"
    old, new = (parameters(line) if "(" in line else {} for line in (was, now))
    if was.startswith("hook "):  # A rule takes those of a hook's arguments that it names.
        return None if old.keys() <= new.keys() else "an argument is gone"
    if any(new.get(name) != parameter for name, parameter in old.items()):
        return "an argument is gone, or has another kind or default"
    in_order = [name for name, p in old.items() if p.kind < p.KEYWORD_ONLY]
    if list(new)[: len(in_order)] != in_order:
        return "the arguments are in another order"
    if any(p.default is p.empty for name, p in new.items() if name not in old):
        return "a new argument is required"
    return None


def test_every_released_call_still_works():
    today = {name_of(line): line for line in surface()}
    assert {was: why for was in RELEASED if (why := breaks(was, today.get(name_of(was))))} == {}


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ("f(a, b=1, c=2, *, d=3, e=4)", False),
        (None, True),
        ("f(a, *, d=3)", True),
        ("f(a, b=2, *, d=3)", True),
        ("f(a, c=2, b=1, *, d=3)", True),
        ("f(a, *, b=1, d=3)", True),
        ("f(a, b=1, *, d=3, e)", True),
    ],
)
def test_what_counts_as_a_break(now, broken):
    assert bool(breaks("f(a, b=1, *, d=3)", now)) == broken
