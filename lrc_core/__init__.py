"""Narrate, simulate and exactly solve variants of Left Center Right."""

from lrc_core.engine.errors import InputError, LimitError, LrcError, RuleError
from lrc_core.engine.events import Event
from lrc_core.engine.game import Game
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.player import Memory, PerSeat, Pile, Player
from lrc_core.engine.roll import Roll
from lrc_core.engine.table import Setup

__all__ = [
    "Event",
    "Game",
    "InputError",
    "LimitError",
    "LrcError",
    "Memory",
    "PerSeat",
    "Pile",
    "Player",
    "Roll",
    "RuleError",
    "Setup",
    "hookimpl",
]
