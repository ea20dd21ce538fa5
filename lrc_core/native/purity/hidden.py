"""Notices rules whose play depends on more than the game, which a recording would get wrong."""

import random
from collections import Counter
from collections.abc import Callable, Container, Hashable
from typing import Any, TypeVar

import numpy as np
import pluggy

from lrc_core.engine.errors import RuleError
from lrc_core.engine.game import Game
from lrc_core.engine.roll import Roll
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.purity.fingerprint import Fingerprint, ToolkitFingerprint
from lrc_core.reflection.walker import is_toolkit

T = TypeVar("T")

_KEEP_STATE = "Keep state in game.memory or player.memory"
_USE_CHANCE = "Use game.chance or game.choice"


class HiddenStateError(Exception):
    """Its message says which rule, what it does, and the fix."""

    @classmethod
    def state(cls, rule: str | None, where: str) -> "HiddenStateError":
        return cls(f"{_who(rule)} keeps state outside the game, in {where}. {_KEEP_STATE}.")

    @classmethod
    def randomness(cls, rule: str, source: str) -> "HiddenStateError":
        return cls(f"Rule '{rule}' uses {source}, which the seed does not fix. {_USE_CHANCE}.")

    @classmethod
    def unrepeatable(cls, rule: str | None) -> "HiddenStateError":
        return cls(f"{_who(rule)} played one position in two ways. {_KEEP_STATE}. {_USE_CHANCE}.")


class KeptError(RuleError):
    """A rule stored a stand-in. The real number left no trace, as an equal one was there."""


def not_replayable(rules: Rulebook) -> str | None:
    """Why these rules must play on the hooks, if one of them says so itself."""
    for name, rule in rules.plugins.items():
        if not getattr(rule, "replayable", True):
            return f"Rule '{name}' sets replayable = False."
    return None


class WatchedRulebook(Rulebook):
    """Raises `HiddenStateError` when a hook leaves a trace outside the game.

    It looks after every hook, not every turn, as one hook may set a flag that a later one clears.
    """

    def __init__(self, rules: Rulebook) -> None:
        vars(self).update(vars(rules))
        self.watching_generators = False  # They are slow to read.
        self.with_stand_ins: Container[str] = ()  # The rules that are being given them now.
        self._prints = {name: Fingerprint(rule) for name, rule in self.plugins.items()}
        self._handed = ToolkitFingerprint()
        self._draws: Counter[str] = Counter()
        for name, fingerprint in self._prints.items():
            if fingerprint.generator:
                raise HiddenStateError.randomness(name, fingerprint.generator)
            if fingerprint.iterator:
                raise HiddenStateError.state(name, fingerprint.iterator)

    def watch(self, closely: bool) -> None:
        """Look after every hook, as at first; or only when asked to `check`, which is faster."""
        vars(self)["call"] = (WatchedRulebook if closely else Rulebook).call.__get__(self)

    def check(self, *names: str) -> None:
        """Look for changes in these rules, or in all."""
        for name in names or self._prints:
            if where := self._prints[name].changed():
                raise HiddenStateError.state(name, where)
        if where := self._handed.changed():
            raise HiddenStateError.state(names[0] if names else None, where)

    def call(
        self,
        hook: str,
        listener: pluggy.HookImpl,
        game: Game,
        arguments: dict[str, object],
        accept: Callable[[Any], T],
    ) -> T | None:
        name = listener.plugin_name
        if name not in self._prints:
            return super().call(hook, listener, game, arguments, accept)
        if name in self.with_stand_ins:  # Their code can store only in a list, a dict or a set.
            try:
                return super().call(hook, listener, game, arguments, accept)
            finally:
                if self._prints[name].put_back():
                    raise KeptError(name, hook, "a list or dict that outlasts the hook")
        before = generators() if self.watching_generators else None
        answer = super().call(hook, listener, game, arguments, accept)
        self.check(name)
        # Of all that passes from hook to hook, only a roll has room for an attribute.
        for value in (*arguments.values(), answer):
            if isinstance(value, Roll) and (where := _note_on(value)):
                raise HiddenStateError.state(name, where)
        # Once may be another thread's doing. A rule's own draw comes again with the second take.
        self._draws[name] += before is not None and generators() != before
        if self._draws[name] > 1:
            raise HiddenStateError.randomness(name, "the generator of random or numpy.random")
        return answer


def generators() -> Hashable:
    """The state of the global generators of random and numpy.random."""
    _, keys, *rest = np.random.get_state()
    return random.getstate(), np.asarray(keys).tobytes(), *rest


def _note_on(roll: Roll) -> str | None:
    if not is_toolkit(type(roll).__module__):
        return f"a roll of its own class {type(roll).__name__}"
    return next((f"roll.{name}" for name in vars(roll)), None)


def _who(rule: str | None) -> str:
    return f"Rule '{rule}'" if rule else "A rule"
