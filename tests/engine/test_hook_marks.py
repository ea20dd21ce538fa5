"""A marked hook is called or refused, and a helper is left alone."""

import functools
import sys

import pytest

from lrc_core import InputError, hookimpl, load_ruleset, play


def rule(**members):
    return type("Tried", (), members)


def opening_pot(cls, **changes):
    return play(load_ruleset({"rules": [cls]}, **changes), seed=1).turns[0].pot


def seed_the_pot(game):
    game.move(game.bank, game.pot, 7)


def method():
    return lambda self, game: seed_the_pot(game)


def function():
    return lambda game: seed_the_pot(game)


@pytest.mark.parametrize(
    "hook",
    [
        hookimpl(staticmethod(function())),
        staticmethod(hookimpl(function())),
        hookimpl(classmethod(method())),
        classmethod(hookimpl(method())),
        hookimpl(optionalhook=True)(method()),
    ],
)
def test_a_hook_that_pluggy_allows_is_called(hook):
    assert opening_pot(rule(on_game_start=hook)) == 7


@pytest.mark.parametrize(
    "hook",
    [
        hookimpl(functools.cache(method())),
        functools.cache(hookimpl(method())),
        hookimpl(functools.partial(seed_the_pot)),
        functools.partialmethod(hookimpl(method())),
        functools.cached_property(hookimpl(method())),
        property(hookimpl(method())),
    ],
)
def test_a_hook_that_pluggy_would_pass_over_is_refused(hook):
    with pytest.raises(InputError, match=r"on_game_start is wrapped in \w+, so it would never be"):
        opening_pot(rule(on_game_start=hook))


def test_a_hook_set_on_self_is_refused():
    def __init__(self):
        self.on_game_start = hookimpl(function())

    with pytest.raises(InputError, match="on_game_start is set on self"):
        opening_pot(rule(__init__=__init__, on_skip=hookimpl(lambda self: None)))


def test_an_optional_hook_of_another_release_is_passed_over():
    later = hookimpl(optionalhook=True)(lambda self, moon: 1 / 0)
    assert opening_pot(rule(on_game_start=hookimpl(method()), on_full_moon=later)) == 7
    with pytest.raises(InputError, match="it has no hooks"):
        opening_pot(rule(on_full_moon=later))


def test_a_helper_may_be_named_like_a_hook_that_the_first_release_lacked():
    names = "first_player edit_roll face_order empty_table_ends edit_winners play_again answer"
    helpers = dict.fromkeys([*names.split(), "on_hands_settled", "on_hand_settled"], lambda: 1 / 0)
    assert opening_pot(rule(on_game_start=hookimpl(method()), **helpers)) == 7


TYPED = """
from typing import TYPE_CHECKING, ClassVar
import attrs
from lrc_core import hookimpl
if TYPE_CHECKING:
    from collections.abc import Mapping
    from fractions import Fraction
    from lrc_core import Face, Game

@attrs.frozen
class Typed:
    share: Fraction = attrs.field(default=1)
    worth: Mapping[Face, int] | None = None
    unused: ClassVar[Game]

    @hookimpl
    def on_game_start(self, game: Game) -> None:
        game.move(game.bank, game.pot, self.share.denominator + self.worth["dot"])

class Plain:
    def __init__(self) -> Game: ...

    @hookimpl
    def on_game_start(self, game: Game) -> None:
        game.move(game.bank, game.pot, 7)
"""


@pytest.mark.parametrize("top", ["from __future__ import annotations", ""])
def test_annotations_may_name_what_is_imported_for_type_checkers_only(tmp_path, top):
    if not top and sys.version_info < (3, 14):
        pytest.skip("annotations are lazy from Python 3.14")
    plugin = tmp_path / "typed.py"
    plugin.write_text(top + TYPED)
    assert opening_pot({"typed": {"share": "1/3", "worth": {".": 4}}}, plugins=[plugin]) == 7
    assert opening_pot("plain", plugins=[plugin]) == 7
