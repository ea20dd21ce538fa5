"""The questions that the page asks of rulesets, and the stages in which each is answered."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import attrs

from lrc_core.analysis.compare.compare import run_comparison
from lrc_core.analysis.finding import find_in_full
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.skill import Skill
from lrc_core.analysis.simulation.run import DEFAULT_GAMES, MOST_SAMPLED_GAMES
from lrc_core.analysis.skill.study import run_skill
from lrc_core.engine.errors import LimitError
from lrc_core.ruleset.model import Ruleset, table_of
from lrc_core.web.jobs import reporting
from lrc_core.web.jobs.reporting import NotCompiledError, seconds_worked

SEED = 1  # So that a link shows everyone the same figures.
FIRST_WORK = 100_000  # The first estimate's games, times its players, times its tokens.
# Of the processor's time, and within a worker's limit.
SECONDS, SOLVING_SECONDS, HOOKS_SECONDS = 22, 6, 2
MOST_STATES = 200_000
SOLVER_MEMORY, BEST_PLAY_MEMORY = 150_000_000, 800_000_000


class StudyStage(NamedTuple):
    outcome: Any
    sample: Any = None  # If that is exact, the last estimate, which alone has the feel of a game.
    is_last: bool = False


def odds(ruleset: Ruleset) -> Iterator[StudyStage]:
    return _narrowing(lambda ready, request: find_in_full(ready[0], request), [ruleset])


def comparison(rulesets: list[Ruleset]) -> Iterator[StudyStage]:
    return _narrowing(run_comparison, rulesets)


def skill(ruleset: Ruleset) -> Skill:
    # With a limit on memory, skill would not keep to what is quick.
    return run_skill(ruleset, attrs.evolve(playing(None), max_memory=None))


def playing(games: int | None) -> Request:
    return Request(
        games=games, seed=SEED, jobs=1, max_memory=BEST_PLAY_MEMORY, progress=reporting.progress
    )


def _narrowing(
    study: Callable[[list[Ready], Request], Any], rulesets: list[Ruleset]
) -> Iterator[StudyStage]:
    """More and more games, until the time is up or the table has been solved."""
    games, states = _size(rulesets)
    is_small = states <= MOST_STATES
    ready = [make_ready(ruleset, playing(None), coached=is_small) for ruleset in rulesets]
    find, started = functools.partial(study, ready), seconds_worked()
    deadline = started + SECONDS
    try:
        sample = find(attrs.evolve(playing(games), progress=reporting.impatient))
    except NotCompiledError:
        yield StudyStage(_on_the_hooks(find, games))
        started = seconds_worked()
        sample = find(playing(games))
    while True:
        took = seconds_worked() - started
        is_last = games >= DEFAULT_GAMES or seconds_worked() + 10 * took > deadline
        solves = is_small and (is_last or games * 10 >= states)
        yield StudyStage(sample, is_last=is_last)
        if solves:
            is_small = False
            with contextlib.suppress(LimitError):
                yield StudyStage(find(_solving()), sample, is_last=True)
                return
        if is_last:
            return
        games *= 100 if took < 0.5 and games * 100 <= DEFAULT_GAMES else 10
        started = seconds_worked()
        sample = find(playing(games))


def _on_the_hooks(find: Callable[[Request], Any], most_games: int) -> Any:
    """An estimate that needs no kernel, from as many games as a moment allows."""
    games = 1
    while True:
        games, started = min(10 * games, most_games), seconds_worked()
        sample = find(attrs.evolve(playing(games), engine="hooks"))
        if games == most_games or seconds_worked() - started > HOOKS_SECONDS / 10:
            return sample


def _size(rulesets: list[Ruleset]) -> tuple[int, int]:
    """The games for a first estimate, and roughly the states, if no rule remembers anything."""
    sizes = ((table.players, sum(table.tokens) + table.pot) for table in map(table_of, rulesets))
    players, tokens = max(sizes, key=math.prod)
    games = 10 ** max(0, round(math.log10(FIRST_WORK / players / (tokens + 1))))
    return min(games, MOST_SAMPLED_GAMES), math.comb(tokens + players, min(players, tokens, 20))


def _solving() -> Request:
    deadline = seconds_worked() + SOLVING_SECONDS

    def progress(stage: str, done: int, total: int | None) -> None:
        reporting.progress(stage, done, total)
        if seconds_worked() > deadline:
            raise LimitError("it takes longer than this page allows.")

    return Request(
        exact=True, distribution=True, jobs=1, max_memory=SOLVER_MEMORY, progress=progress
    )
