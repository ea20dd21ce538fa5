"""Sorts the names that a rule can use by what they give, as their annotations say."""

import functools
import inspect
from collections import defaultdict
from typing import get_type_hints

from lrc_core.engine.game import Game
from lrc_core.engine.group import Group
from lrc_core.engine.player import Pile, Player
from lrc_core.reflection.walker import is_toolkit

_REPORTING = {"say", "count"}


@functools.cache
def actions() -> frozenset[str]:
    """The methods of a game that change it. They answer nothing."""
    return frozenset(name for name, gives in _answers(Game) if gives is type(None)) - _REPORTING


@functools.cache
def names_that_give(*kinds: object) -> frozenset[str]:
    """The properties and methods that give one of these `kinds`, whatever they are asked of."""
    given = defaultdict(list)
    for cls in (Game, Group, Pile, Player):
        for name, gives in _answers(cls):
            given[name].append(gives)
    return frozenset(name for name in given if all(gives in kinds for gives in given[name]))


@functools.cache
def _answers(cls: type) -> list[tuple[str, object]]:
    members = {name: getattr(member, "fget", member) for name, member in vars(cls).items()}
    return [
        (name, get_type_hints(function)["return"])
        for name, function in members.items()
        if name[0] != "_" and inspect.isfunction(function) and is_toolkit(function.__module__)
    ]
