"""The errors that a user can cause, each with a message fit to show them."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator


class LrcError(Exception):
    """The base of every error that the toolkit raises on purpose."""


class InputError(LrcError):
    """A ruleset, plugin or argument cannot be used."""


class LimitError(LrcError):
    """A job is too big for a limit, or lost what it ran on."""


class ClusterError(LimitError):
    """The cluster is missing, lost, or runs different code."""


class RuleError(LrcError):
    """A rule failed during play.

    `rule` and `hook` say where. If a game that fails this way is known, `seed` and `game` name it.
    """

    seed: int | None = None
    game: int | None = None

    def __init__(self, rule: str, hook: str, cause: str) -> None:
        super().__init__(rule, hook, cause)
        self.rule, self.hook, self.cause = rule, hook, cause

    def __str__(self) -> str:
        where = "" if self.game is None else f" (game {self.game} of seed {self.seed})"
        return f"rule '{self.rule}' failed in {self.hook}{where}: {self.cause}"


class FoulError(Exception):
    """A rule asked for something that the game does not allow."""


class TooLargeError(FoulError):
    """A number has passed what a cell may hold."""


@contextlib.contextmanager
def blaming(seed: int, game: int) -> Iterator[None]:
    """Make a rule's failure say which game to play to see it again."""
    try:
        yield
    except RuleError as error:
        error.seed, error.game = seed, game
        raise


def suggest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to `word`, or lists them if none is near."""
    names = sorted(valid)
    if nearest := difflib.get_close_matches(word, names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."
