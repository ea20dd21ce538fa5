"""The questions that the page asks of variants, and the stages in which each is answered."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import attrs

from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.results.skill import Skill
from lrc_core.analysis.simulation.run import DEFAULT_GAMES, MOST_SAMPLED_GAMES
from lrc_core.analysis.studies.compare import Comparison, run_comparison
from lrc_core.analysis.studies.method import find_result
from lrc_core.analysis.studies.skill import SMALL_POSITIONS, run_skill
from lrc_core.engine.errors import LimitError
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of

SEED = 1  # So that a link shows everyone the same figures.
FIRST_WORK = 100_000  # The first estimate's games, times its players, times its tokens.
SECONDS, SOLVING_SECONDS = 22, 6  # Of the processor's time, and within a worker's limit.
MOST_STATES = 200_000
SOLVER_MEMORY, BEST_PLAY_MEMORY = 150_000_000, 800_000_000

Find = Callable[[list[Ruleset], Request], Any]
Stages = Iterator[tuple[Request, Any]]


class Study(NamedTuple):
    find: Find
    stages: Callable[[Find, list[Ruleset]], Stages]


def _odds(rulesets: list[Ruleset], request: Request) -> Result:
    return find_result(rulesets[0], request, request.seed)


def _comparison(rulesets: list[Ruleset], request: Request) -> Comparison:
    if len({ruleset.name for ruleset in rulesets}) == 1:
        named = zip(rulesets, ("pinned", "current"), strict=True)
        rulesets = [load_ruleset(ruleset, settings={"name": name}) for ruleset, name in named]
    return run_comparison(rulesets, request)


def _skill(rulesets: list[Ruleset], request: Request) -> Skill:
    return run_skill(rulesets[0], _hurried(request, SECONDS - time.process_time()))


def _narrowing(find: Find, rulesets: list[Ruleset]) -> Stages:
    """More and more games, until the time is up or the table has been solved."""
    games, states = _size(rulesets)
    is_small = states <= MOST_STATES
    while True:
        request, started = _playing(games), time.process_time()
        outcome = find(rulesets, request)
        took = time.process_time() - started
        yield request, outcome
        is_last = games >= DEFAULT_GAMES or time.process_time() + 10 * took > SECONDS
        if is_small and (is_last or games * 10 >= states):
            is_small = False
            with contextlib.suppress(LimitError):
                request = Request(exact=True, jobs=1, max_memory=SOLVER_MEMORY)
                yield request, find(rulesets, _hurried(request, SOLVING_SECONDS))
                return
        if is_last:
            return
        games *= 100 if took < 0.5 and games * 100 <= DEFAULT_GAMES else 10


def _best_play_last(find: Find, rulesets: list[Ruleset]) -> Stages:
    """Solving best play takes most of the time, so the first stage leaves it no room."""
    games, states = _size(rulesets)
    request = attrs.evolve(_playing(games), max_memory=1)
    first = find(rulesets, request)
    yield request, attrs.evolve(first, why_no_best="this is only a first estimate.")
    if first.choices:
        last = _playing(None if states <= SMALL_POSITIONS else 100 * games)
        request = attrs.evolve(last, max_memory=None)  # Or skill would not keep to what is quick.
        yield request, find(rulesets, request)


def _size(rulesets: list[Ruleset]) -> tuple[int, int]:
    """The games for a first estimate, and roughly the states, if no rule remembers anything."""
    sizes = ((table.players, sum(table.tokens) + table.pot) for table in map(table_of, rulesets))
    players, tokens = max(sizes, key=math.prod)
    games = 10 ** max(0, round(math.log10(FIRST_WORK / players / (tokens + 1))))
    return min(games, MOST_SAMPLED_GAMES), math.comb(tokens + players, min(players, tokens, 20))


def _playing(games: int | None) -> Request:
    return Request(games=games, seed=SEED, jobs=1, max_memory=BEST_PLAY_MEMORY)


def _hurried(request: Request, seconds: float) -> Request:
    deadline = time.process_time() + seconds

    def progress(stage: str, done: int, total: int | None) -> None:
        if time.process_time() > deadline:
            raise LimitError("it takes longer than this page allows. Try the command line.")

    return attrs.evolve(request, progress=progress)


ODDS = Study(_odds, _narrowing)
COMPARISON = Study(_comparison, _narrowing)
SKILL = Study(_skill, _best_play_last)
