"""The errors that a user can cause, each with a message fit to show them."""

import difflib
from collections.abc import Iterable
from typing import Any


class LrcError(Exception):
    """The base of every error that the toolkit raises on purpose."""


class InputError(LrcError):
    """A ruleset, plugin or argument cannot be used. The command line exits with 2."""


class LimitError(LrcError):
    """A job is too big for a limit, or lost what it ran on. The command line exits with 1."""


class ClusterError(LimitError):
    """The cluster is missing, lost, or runs different code."""


class RuleError(LrcError):
    """A rule failed during play. The command line exits with 1.

    `rule` and `hook` say where. If a game that fails this way is known, `seed` and `game` name it.
    """

    seed: int | None = None
    game: int | None = None
    _variant = 0  # Which of the rulesets given to `compare` failed.
    _strategy = "usual"  # The one that `skill` was trying, if that failed.
    _played: Any = None  # If `play` failed, the game up to then.

    def __init__(self, rule: str, hook: str, cause: str) -> None:
        super().__init__(rule, hook, cause)
        self.rule, self.hook, self.cause = rule, hook, cause

    def __str__(self) -> str:
        where = "" if self.game is None else f" (game {self.game} of seed {self.seed})"
        return f"rule '{self.rule}' failed in {self.hook}{where}: {self.cause}"


class FoulError(Exception):
    """A rule asked for something that the game does not allow."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to `word`, or lists them if none is near."""
    names = sorted(valid)
    if nearest := difflib.get_close_matches(word, names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."
