"""Simulates a ruleset, on the fastest engine that is right for its rules."""

import contextlib
import functools
import sys
from typing import get_args

import attrs

from lrc_core.analysis import options
from lrc_core.analysis.options import Engine
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.results.rules import unsettled_play
from lrc_core.analysis.simulation.cluster import cluster_pool
from lrc_core.analysis.simulation.hooks_runner import TooLongError
from lrc_core.analysis.simulation.job import Job
from lrc_core.analysis.simulation.pools import jobs_for
from lrc_core.analysis.simulation.run import Run, TooWideError
from lrc_core.analysis.simulation.summary import summarize
from lrc_core.engine.errors import InputError, suggest
from lrc_core.native.learning.cost import RECORDED_TURN
from lrc_core.native.learning.needs import Needs, relearning
from lrc_core.native.learning.thrift import Thrift
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.ruleset.model import Ruleset, rulebook_of, table_of

ENGINES = get_args(Engine)
FEW_GAMES = 1_000
LOADING = 40_000  # Turns that the hooks play in the time that it takes to load the kernel.


def run_simulation(ready: Ready, request: Request) -> Result:
    seed, engine, cluster = options.pick_seed(request.seed), request.engine, request.cluster
    jobs = jobs_for(request.jobs)
    if engine not in ENGINES:
        raise InputError(f"there is no engine '{engine}'. {suggest(str(engine), ENGINES)}")

    ruleset, policy = ready.ruleset, ready.policy
    new_job = functools.partial(Job, ruleset, seed, policy=policy)
    gap = policy.exploitability if policy else None
    warnings = list(unsettled_play(gap))
    thrift = Thrift(request.games) if engine == "auto" else None
    job = in_earnest = new_job(native=engine != "hooks", thrift=thrift)
    if job.native and (reason := not_replayable(rulebook_of(ruleset))):
        job = new_job(native=False)
        warnings.append(f"{reason} Playing on the hooks, which is slower.")
    elif thrift and request.games and _may_skip_loading(ruleset, request):
        job = new_job(native=False, most_turns_a_game=LOADING / request.games)

    # With no number of games, the cost of learning helps to decide it, and so must not vary.
    shelf = request.shelf if request.games and not (policy or cluster) else None

    def attempt(needs: Needs) -> Run:
        known = None
        if shelf and job.native:
            known = shelf.take(_but_for_tokens(ruleset), table_of(ruleset))
        run = Run(attrs.evolve(job, needs=needs), jobs, request.progress, request.sample, known)
        is_remote = cluster is not None and job.watched
        remote = cluster_pool(run.job, str(cluster)) if is_remote else contextlib.nullcontext()
        try:
            with remote as pool:
                run.play(request.games, pool)
        except KeyboardInterrupt:
            if not run.tally.games:
                raise
            run.interrupted = True
        return run

    while True:
        try:
            run = relearning(attempt)
            break
        except HiddenStateError as error:
            job = new_job(native=False, watched=False)
            warnings.append(
                f"{error} Playing on the hooks, in one process. One game may affect the next, and "
                "the seed may not repeat this run."
            )
        except TooLongError:
            job = in_earnest
        except TooWideError as error:
            job = new_job(native=False)
            warnings.append(f"Playing on the hooks: too many turns were new to learn. {error}")
    warnings += _slowness(run)
    learner = None if cluster else run.worker.learner  # A cluster keeps what it learns.
    rotates = learner is not None and not learner.tells_seats_apart()
    if shelf and learner and not run.interrupted:
        shelf.put(_but_for_tokens(ruleset), learner)
    pace = request.seconds_per_roll
    result = summarize(job, run.tally, pace, warnings, run.interrupted, rotates)
    return attrs.evolve(result, exploitability=gap)


def _but_for_tokens(ruleset: Ruleset) -> Ruleset:
    return attrs.evolve(ruleset, table=attrs.evolve(table_of(ruleset), tokens=(), max_turns=0))


def _may_skip_loading(ruleset: Ruleset, request: Request) -> bool:
    """Whether a short run may do without the native engine, which alone sees if seats are equal."""
    is_short = request.once and request.games is not None and request.games < FEW_GAMES
    fixed_start = table_of(ruleset).first is not None
    return is_short and fixed_start and not request.cluster and "numba" not in sys.modules


def _slowness(run: Run) -> list[str]:
    tally, learner = run.tally, run.worker.learner
    if learner and tally.recordings > max(5_000, 5 * tally.total_turns / RECORDED_TURN):
        return [f"Learning these rules took most of the time. {learner.widest_question()}"]
    return []
