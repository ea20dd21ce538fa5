"""Every word of the language. Importing a module adds its words, and its rows of the manual."""

from lrc_core.language.moments import MOMENTS
from lrc_core.language.vocabulary import MANUAL

# isort: off
# In the manual's order.
from lrc_core.language.words import players, groups, numbers, conditions, offers  # noqa: F401
from lrc_core.language.words import moves, memories, dice, turns, questions  # noqa: F401
from lrc_core.language.words import reporting, steps  # noqa: F401

WORDS = {heading: tuple(entries) for heading, entries in MANUAL.items()}

__all__ = ["MOMENTS", "WORDS"]
