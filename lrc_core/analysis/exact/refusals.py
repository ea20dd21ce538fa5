"""Gives every way in which solving can fail a message that says what to do instead."""

import contextlib
import threading
from collections.abc import Iterator

from lrc_core.analysis.exact.limits import OutgrownError
from lrc_core.engine import cells as at
from lrc_core.engine.errors import LimitError, RuleError
from lrc_core.native.learning.cost import cost_of
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.needs import Needs, relearning
from lrc_core.native.purity.hidden import HiddenStateError
from lrc_core.native.runner import NativeRunner
from lrc_core.ruleset.model import Ruleset, plays_best, rulebook_of

MOST_GAMES, MOST_TURNS = 200_000, 30_000_000  # In search of a game that fails as the solver did.


class OutOfReachError(LimitError):
    """Best play cannot be solved at this table, so it cannot be simulated either."""


@contextlib.contextmanager
def refusing(ruleset: Ruleset) -> Iterator[None]:
    try:
        yield
    except HiddenStateError as error:
        raise _refusal(ruleset, f"cannot solve this exactly. {error}") from None
    except MemoryError:
        raise _refusal(ruleset, "memory ran out: this table is too big.") from None
    except OutgrownError as error:
        _look_for_failure(ruleset)
        raise _refusal(ruleset, str(error)) from None
    except LimitError as error:
        raise _refusal(ruleset, str(error)) from None
    except RuleError:
        _look_for_failure(ruleset)
        raise


def _refusal(ruleset: Ruleset, cause: str) -> LimitError:
    if not plays_best(ruleset):
        return LimitError(f"{cause} You can simulate it instead.")
    return OutOfReachError(
        f"{cause} The strategies best and best_net need the solver. These do not: usual, random, "
        "and any other that `lrc rules` lists or that you define."
    )


def _look_for_failure(ruleset: Ruleset) -> None:
    """If some game fails too, its error says how to replay it."""
    if not plays_best(ruleset):
        relearning(lambda needs: _play_some(ruleset, needs))


def _play_some(ruleset: Ruleset, needs: Needs) -> None:
    games, turns, spent = range(1, 11), 0, 0
    runner = NativeRunner(Learner(rulebook_of(ruleset), needs=needs), threading.Event())
    while games.stop < MOST_GAMES and spent < MOST_TURNS:
        turns += int(runner.play(0, games)[0][:, at.TURNS].sum())
        spent = cost_of(turns, runner.hook_turns, runner.recordings, runner.effort)
        games = range(games.stop, 2 * games.stop)
