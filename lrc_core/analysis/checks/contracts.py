"""The checks that every rule should pass."""

import functools

import attrs

from lrc_core.analysis.checks.set_order import in_other_orders, uses_sets
from lrc_core.analysis.options import MOST_GAMES, Progress, quiet, whole_between
from lrc_core.analysis.playing.play import GameSession
from lrc_core.analysis.playing.playthrough import Turn
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.results.result import NOTABLY_UNWON
from lrc_core.analysis.simulation.job import Job, Worker
from lrc_core.analysis.simulation.run import Run
from lrc_core.engine.chance import Stream
from lrc_core.engine.errors import blaming
from lrc_core.native.learning.needs import Needs, relearning
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.ruleset.model import rulebook_of, table_of

SEED = 0
MOST_HANDS = 60_000  # Turns times players, for each check on the hooks.
NATIVE_TURNS = 1_000_000
MOST_RECORDINGS = 2_000
SLOW_MISS_RATE = 0.002


@attrs.frozen
class Check:
    name: str
    passed: bool
    detail: str


@attrs.frozen
class Checkup:
    checks: tuple[Check, ...]
    native: bool
    speed: str


def check_contracts(ready: Ready, *, games: int = 100, progress: Progress = quiet) -> Checkup:
    """Check up to `games` games, fewer if they are long. A `RuleError` passes through."""
    ruleset = ready.ruleset
    played = _narrate(ready, whole_between(games, 1, MOST_GAMES, "games"))
    why_not_native = not_replayable(rulebook_of(ruleset))
    native, speed = False, f"It plays on the hooks. {why_not_native}"
    agree = Check("both engines agree", True, "does not apply: it plays only on the hooks")
    unfinished = sum(not _last_winners(turns) for turns in played)
    finishing, unwon = len(played), sum(_last_winners(turns) == [()] for turns in played)
    if not why_not_native:
        try:
            run, speed, agree = _try_natively(ready, len(played), progress)
            native, tally = True, run.tally
            unfinished, finishing, unwon = tally.unfinished, tally.games, tally.no_winner
        except HiddenStateError as error:
            speed = f"It plays on the hooks. {error}"
            agree = Check(agree.name, False, str(error))
    stopped = f"{unfinished:,} of {finishing:,} games reached max_turns"
    ended = f"all {finishing:,} did"
    if unwon > NOTABLY_UNWON * finishing:
        ended += f", but {unwon / finishing:.1%} have no winner"
    checks = (
        _repeatable(ready, played),
        agree,
        Check("games end", not unfinished, stopped if unfinished else ended),
    )
    return Checkup(checks, native, speed)


def _last_winners(turns: list[Turn]) -> list[tuple[int, ...]]:
    """Those whom the last turn named last, in a list that is empty if play was to go on."""
    events = [e for e in turns[-1].events if e.kind in ("end", "winners", "deal")][-1:]
    return [event.winners for event in events if event.kind != "deal"]


def _try_natively(ready: Ready, games: int, progress: Progress) -> tuple[Run, str, Check]:
    def attempt(needs: Needs) -> tuple[Run, str, Check]:
        job = Job(ready.ruleset, SEED, native=True, needs=needs, policy=ready.policy)
        run = Run(job, 1, progress)
        return run, _speed(run), _engines_agree(run, games)

    return relearning(attempt)


def _narrate(ready: Ready, games: int) -> list[list[Turn]]:
    played: list[list[Turn]] = []
    turns_left = max(MOST_HANDS // table_of(ready.ruleset).players, 500)
    while len(played) < games and turns_left:
        played.append([])
        session = GameSession(ready, Stream.of_game(SEED, len(played)))
        with blaming(SEED, len(played)):
            while session.state.playing and turns_left:
                played[-1].append(session.take_turn())
                turns_left -= 1
    return played


def _repeatable(ready: Ready, played: list[list[Turn]]) -> Check:
    name, again = "same seed, same game", functools.partial(_narrate, ready, len(played))
    if game := _first_difference(played, again()):
        return Check(name, False, f"game {game} went two ways")
    rules = ready.rulebook()
    suspects = " or ".join(f"'{k}'" for k, rule in rules.plugins.items() if uses_sets(rule))
    for elsewhere in in_other_orders(again) if suspects and not not_replayable(rules) else ():
        if game := _first_difference(played, elsewhere):
            cause = f"rule {suspects} relies on a set's order. Sort the set, or use a list."
            return Check(name, False, f"game {game} differs from run to run: {cause}")
    return Check(name, True, f"games compared: {len(played):,}")


def _first_difference(played: list[list[Turn]], again: list[list[Turn]]) -> int | None:
    pairs = enumerate(zip(played, again, strict=False), 1)
    return next((game for game, (first, second) in pairs if first != second), None)


def _engines_agree(run: Run, games: int) -> Check:
    name = "both engines agree"
    on_hooks = Worker(attrs.evolve(run.job, native=False))
    for game in range(1, games + 1):
        traced = range(game, game + 1), game
        if not run.worker.tally(*traced).agrees_with(on_hooks.tally(*traced)):
            return Check(name, False, f"game {game} differs")
    return Check(name, True, f"games compared: {games:,}")


def _speed(run: Run) -> str:
    """Play ten times as many games, again and again, and see how much the tree still misses."""
    tally, learner, games = run.tally, run.worker.learner, 1
    assert learner
    while True:
        turns, missed = tally.total_turns, tally.hook_turns
        run.play(games)
        if (
            tally.total_turns > NATIVE_TURNS / 3
            or tally.hook_turns > MOST_RECORDINGS
            or games > 10_000
        ):
            break
        games *= 2 if tally.hook_turns > MOST_RECORDINGS / 4 else 10
    miss_rate = (tally.hook_turns - missed) / max(tally.total_turns - turns, 1)
    if miss_rate < SLOW_MISS_RATE:
        return f"It runs natively, after learning {tally.hook_turns:,} turns."
    return (
        f"It runs natively but slowly: after {tally.games:,} games, {miss_rate:.1%} of turns were "
        f"still new. {learner.widest_question()}"
    )
