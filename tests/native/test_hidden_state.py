"""A rule whose play depends on more than the game must never be replayed."""

import collections
import functools
import gc
import inspect
import itertools
import logging
import os
import random
from fractions import Fraction
from random import choice

import attrs
import numpy as np
import pytest

import lrc_core
from lrc_core import Game, LimitError, Memory, Player, Roll, hookimpl, play, simulate, solve
from lrc_core.native.purity.fingerprint import Fingerprint
from lrc_core.reflection.walker import HANDED_TO_HOOKS

TOTAL = 0
NESTED = {"rolls": [collections.Counter()]}
ARRAY = np.zeros(3)
TICKS = itertools.count()
GENERATOR = np.random.default_rng(1)
LOG = logging.getLogger(__name__)


class OnSelf:
    @hookimpl
    def on_roll(self, roll):
        if roll.count("C") == 3:
            self.seen = getattr(self, "seen", 0) + 1


@attrs.define
class InSlots:
    seen: int = 0

    @hookimpl
    def on_skip(self):
        self.seen += 1


class WithinATurn:
    def __init__(self):
        self.flag = False

    @hookimpl
    def on_roll(self, roll):
        self.flag = "C" in roll

    @hookimpl
    def on_turn_end(self, game):
        game.count("flags", self.flag)
        self.flag = False


class OnClass:
    seen = 0

    @hookimpl
    def on_skip(self):
        type(self).seen += 1


def in_a_closure():
    seen = 0

    class InClosure:
        @hookimpl
        def on_skip(self):
            nonlocal seen
            seen += 1

    return InClosure


def _count():
    global TOTAL
    TOTAL += 1


class _Counter:
    def __call__(self):
        _count()


class _Heir(OnClass):
    pass


class NoteOnRoll:
    """Half of all rolls are lucky, and take a pot of five or more."""

    @hookimpl
    def on_roll(self, game, roll):
        roll.lucky = game.chance(Fraction(1, 2))

    @hookimpl
    def on_roll_resolved(self, game, player, roll):
        if game.pot.tokens >= 5 and roll.lucky:
            game.move_all(game.pot, player)


class NoteOnThrow:
    @hookimpl
    def throw(self, game, dice):
        roll = game.roll(dice)
        roll.lucky = game.chance(0.5)
        return roll


class _LuckyRoll(Roll):
    __slots__ = ()


class ClassOfThrow:
    @hookimpl
    def throw(self, game, dice):
        roll = game.roll(dice)
        roll.__class__ = _LuckyRoll if game.chance(0.5) else Roll
        return roll


@functools.cache
def _starter(game):
    return game.roller.seat


@functools.lru_cache(maxsize=2)
def _hands(*, players):
    return sum(player.tokens for player in players)


class CachedMethod:
    @hookimpl
    def on_roll(self, game):
        game.count("first pot", self._first(game.pot))

    @functools.cache  # noqa: B019
    def _first(self, pile):
        return pile.tokens


def doing(deed):
    class Doing:
        @hookimpl
        def on_roll(self, game):
            deed(game)

    return Doing


CASES = [
    (OnSelf, "'on_self' keeps state outside the game, in self"),
    (InSlots, "'in_slots' keeps state outside the game, in self"),
    (WithinATurn, "'within_a_turn' keeps state"),
    (OnClass, "the class OnClass"),
    (NoteOnRoll, "'note_on_roll' keeps state outside the game, in roll.lucky"),
    (NoteOnThrow, "'note_on_throw' keeps state outside the game, in roll.lucky"),
    (ClassOfThrow, "in a roll of its own class _LuckyRoll"),
    (in_a_closure(), "the closure variable seen"),
    (doing(lambda game: _count()), "the module variable TOTAL"),
    (doing(lambda game: _Counter()()), "variable TOTAL"),
    (doing(lambda game: setattr(_Heir.__base__, "seen", _Heir.seen + 1)), "class OnClass"),
    (doing(lambda game: NESTED["rolls"][0].update("x")), "the module variable NESTED"),
    (doing(lambda game: ARRAY.fill(ARRAY[0] + 1)), "the module variable ARRAY"),
    (doing(lambda game: next(TICKS)), "the module variable TICKS"),
    (doing(lambda game, seen=[]: seen.append(1)), "'doing' keeps state"),
    (doing(lambda game: _starter(game)), "the cache of _starter"),
    (doing(lambda game: _hands(players=tuple(game.seated))), "the cache of _hands"),
    (CachedMethod, "the cache of _first"),
    (doing(lambda game: random.random()), "'doing' uses random"),
    (doing(lambda game: choice([1, 2])), "'doing' uses random"),
    (doing(lambda game: np.random.rand()), "'doing' uses numpy.random"),
    (doing(lambda game: GENERATOR.random()), "'doing' uses numpy.random"),
    (doing(lambda game: __import__("random").random()), "'doing' uses the generator"),
    (doing(lambda game: game.count("x", int.from_bytes(os.urandom(4)))), "'doing' played one"),
]


@pytest.mark.parametrize(("rule", "warning"), CASES, ids=[warning for _, warning in CASES])
def test_the_run_goes_on_on_the_hooks_and_the_solver_refuses(rule, warning):
    ruleset = {"players": 3, "rules": [rule]}
    result = simulate(ruleset, games=100, seed=1)
    assert (result.engine, result.games) == ("hooks", 100)
    assert warning in result.warnings[0]
    assert "game.memory" in result.warnings[0] or "game.chance" in result.warnings[0]
    with pytest.raises(LimitError, match=warning):
        solve(ruleset)


def test_a_note_on_a_roll_plays_as_a_note_in_memory_does():
    class NoteInMemory:
        @hookimpl
        def on_roll(self, game):
            game.memory["lucky"] = game.chance(Fraction(1, 2))

        @hookimpl
        def on_roll_resolved(self, game, player):
            if game.pot.tokens >= 5 and game.memory["lucky"]:
                game.move_all(game.pot, player)

    noted, right = (
        simulate({"players": 3, "rules": [rule]}, games=50, seed=1, engine=engine)
        for rule, engine in ((NoteOnRoll, "auto"), (NoteInMemory, "hooks"))
    )
    assert noted.turns == right.turns
    assert noted.turns.value > 30  # The classic game has 18.9.


def test_every_class_of_the_game_is_watched_and_only_a_roll_takes_attributes():
    public = [value for _, value in inspect.getmembers(lrc_core, inspect.isclass)]
    engine = [c for c in public if ".engine." in c.__module__ and not issubclass(c, Exception)]
    assert set(engine) - {lrc_core.Event, lrc_core.Setup} == set(HANDED_TO_HOOKS)
    assert [cls for cls in HANDED_TO_HOOKS if cls.__dictoffset__] == [Roll]


@pytest.mark.parametrize("cls", [Game, Memory, Player, Roll])
@pytest.mark.parametrize(
    "note", [lambda cls: setattr(cls, "notes", [1]), lambda cls: cls.notes.append(1)]
)
def test_state_on_the_class_of_what_a_hook_is_handed(monkeypatch, cls, note):
    monkeypatch.setattr(cls, "notes", [], raising=False)
    with pytest.raises(LimitError, match=f"'doing' keeps state .* in the class {cls.__name__}"):
        solve({"players": 3, "rules": [doing(lambda game: note(cls))]})


@pytest.mark.parametrize(
    ("at_the_top", "in_the_hook"),
    [
        ("import {package}.state", "{package}.state.SEEN.append(1)"),
        ("", "from .state import SEEN; SEEN.append(1)"),
        ("", "from . import state; state.SEEN.append(1)"),
        ("", "import {package}.state as state; state.SEEN.append(1)"),
    ],
)
def test_state_in_another_module_of_the_package(tmp_path, monkeypatch, at_the_top, in_the_hook):
    package = tmp_path / tmp_path.name
    package.mkdir()
    (package / "state.py").write_text("SEEN = []")
    (package / "__init__.py").write_text(
        f"{at_the_top}\nfrom lrc_core import hookimpl\n"
        f"class Far:\n @hookimpl\n def on_skip(self): {in_the_hook}".format(package=package.name)
    )
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(LimitError, match="the module variable SEEN"):
        solve({"players": 3, "rules": [__import__(package.name).Far]})


@pytest.mark.parametrize("rule", [OnSelf, OnClass])
def test_the_hooks_engine_warns_too(rule):
    result = simulate({"players": 3, "rules": [rule]}, games=200, seed=1, engine="hooks")
    assert "keeps state outside the game" in result.warnings[0]


def test_a_rule_that_is_not_replayable_hears_each_roll_once(tmp_path):
    class Diary:
        replayable = False

        @hookimpl
        def on_roll(self):
            with (tmp_path / "log").open("a") as log:
                log.write(".")

    result = simulate({"players": 3, "rules": [Diary]}, games=100, seed=1, jobs=1)
    assert result.engine == "hooks"
    assert "'diary' sets replayable = False" in result.warnings[0]
    assert len((tmp_path / "log").read_text()) == round(100 * result.rolls.value)
    with pytest.raises(LimitError, match="'diary'"):
        solve(result.ruleset)


@functools.cache
def _odds(count):
    return Fraction(count, 4)


@functools.cache
def _dots(roll):
    return roll.count("dot")


def test_a_cache_keyed_on_the_game_plays_as_a_memory_does():
    class Cached:
        @hookimpl
        def on_turn_start(self, game, player):
            if player.seat != _starter(game):
                game.move_up_to(player, game.pot, 1)

    class Remembered:
        @hookimpl
        def on_turn_start(self, game, player):
            game.memory["starter"] = game.memory["starter"] or player.seat
            if player.seat != game.memory["starter"]:
                game.move_up_to(player, game.pot, 1)

    cached, right = (
        simulate({"players": 3, "tokens": 2, "rules": [rule]}, games=200, seed=1)
        for rule in (Cached, Remembered)
    )
    assert [seat.win for seat in cached.seats] == [seat.win for seat in right.seats]


def test_constants_caches_and_logging_are_not_state():
    def innocent(game):
        LOG.debug("rolling")
        game.count("dots", _dots(game.roll(1)))
        game.count("lucky", game.chance(_odds(len(NESTED) + len(ARRAY) - 3)))

    result = simulate({"players": 3, "rules": [doing(innocent)]}, games=200, seed=1)
    assert (result.engine, result.warnings) == ("native", ())


def test_collecting_garbage_changes_no_rule():
    gc.disable()
    try:

        @attrs.frozen
        class Annotated:
            size: int = 1

            def helper(self, size: int) -> int:
                return size

        fingerprint = Fingerprint(Annotated())
        gc.collect(0)  # On Python 3.14 this empties a dict that the annotations close over.
    finally:
        gc.enable()
    assert fingerprint.changed() is None


def test_a_callback_is_watched_for_changes_to_all_but_the_game():
    found, total, note = [], 0, OnSelf()

    def add(player):
        nonlocal total
        total += 1

    def verdict(callback, game):
        fingerprint = Fingerprint(callback)
        callback(game.roller)
        return fingerprint.changed()

    def try_each(game):
        callbacks = (add, lambda p: found.append(p), found.append, lambda p: setattr(note, "x", p))
        assert all(verdict(callback, game) for callback in callbacks)
        player = game.roller
        assert verdict(lambda p: game.move(game.bank, player, total + len(found)), game) is None
        assert verdict(functools.partial(game.move, game.bank), game) is None
        game.end(player)

    play({"rules": [doing(try_each)]}, seed=1)
    assert total == 1
