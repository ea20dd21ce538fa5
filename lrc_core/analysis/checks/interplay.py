"""Finds the rules that get in each other's way.

A rule that did nothing in a run may only be rare. So it is tried in games where every outcome of
a chance is as likely as any other, and then in a long run, before anything is said against it.
"""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import attrs

from lrc_core.analysis.checks.rehearsal import Rehearsal, house_rules
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.results.rules import rule_stats
from lrc_core.analysis.simulation.job import Job, Worker
from lrc_core.analysis.simulation.tally import Tally
from lrc_core.engine.cells import Block
from lrc_core.engine.errors import LrcError
from lrc_core.engine.hookspecs import DECISIONS
from lrc_core.engine.plugins import NOT_PLAY, hooks_of
from lrc_core.native.learning.cost import cost_of
from lrc_core.native.learning.needs import relearning
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.native.purity.play_code import PlayCode
from lrc_core.reflection.game_api import actions
from lrc_core.ruleset.model import Ruleset, rulebook_of, rules_of

ORDER_TURNS = 20_000  # For all the pairs of rules together.
# What a search may spend: on the hooks, in turns times rules; and in its long run, in native turns.
# After a run it may spend in proportion to that run's turns, but always the least.
LEAST_REHEARSED, MOST_REHEARSED = 12_000, 200_000
LEAST_LONG_RUN_COST = 5_000_000
LONG_RUN_GAMES, LONG_RUN_TURNS, LONG_RUN_COST = 100_000, 10_000_000, 30_000_000
FEWEST_IDLE_GAMES = 1_000  # With fewer, doing nothing is no evidence.
FEWEST_REHEARSED = 5  # Whole games, before a rule is said never to be asked.


@attrs.frozen
class Interplay:
    """What `lrc check` finds. Each pair in `order_matters` is as the ruleset lists it."""

    warnings: tuple[str, ...]
    order_matters: tuple[tuple[str, str], ...]


def check_interplay(ready: Ready) -> Interplay:
    return Interplay(tuple(idle_rules(ready)), tuple(_order_matters(ready.ruleset)))


def idle_rules(ready: Ready, run: Result | None = None) -> list[str]:
    """A warning for each rule that never acts, or is never asked one of its decisions.

    This costs nothing if every rule acted in the `run`, and no two share a decision.
    """
    ruleset, rules = ready.ruleset, rulebook_of(ready.ruleset)
    in_play = run.rules if run else rule_stats(rules, {}, {})
    idle = {rule.name for rule in in_play if not rule.fired.value and not rule.counters}
    contested = [hook for hook in DECISIONS if len(house_rules(rules.listeners[hook])) > 1]
    # A rule that is not replayable may keep a log, so it is to see no games but the run's.
    if (run and (run.partial or not_replayable(rules))) or not (idle or contested):
        return []
    watchers = {name for name in idle if _only_watches(rules.rules[name])}
    played = (run.games or 0) * run.turns.value if run else math.inf
    turns = int(min(max(played / 10, LEAST_REHEARSED), MOST_REHEARSED)) // len(rules.rules)
    rehearsal = Rehearsal(ruleset)

    def still_idle() -> set[str]:
        return idle - rehearsal.acted - (watchers & rehearsal.stirred)

    try:
        rehearsal.play(
            turns, until=lambda: not still_idle() and not any(rehearsal.unasked(contested))
        )
        unasked = [*rehearsal.unasked(contested)] if rehearsal.games >= FEWEST_REHEARSED else []
        games, idle = _long_run(ready, still_idle(), run, played)
    except LrcError:
        return []  # Only the run's own games are the user's to hear about.
    # A rule that did act in the end, and has no other hook, must have been asked.
    unasked = [
        (rule, hook, rivals)
        for rule, hook, rivals in unasked
        if rivals and (rule in idle or _hooks(type(rules.rules[rule])) != {hook})
    ]
    warnings = [
        f"Rule '{rule}' is always pre-empted at {hook}: {_either(rivals)} answers first, and the "
        "first answer stands. Drop one of them, or change their order."
        for rule, hook, rivals in unasked
    ]
    active = [rule.name for rule in in_play if rule.name not in idle]
    if games >= FEWEST_IDLE_GAMES:
        unexplained = sorted(idle - {rule for rule, *_ in unasked})
        freed = {r: _acts_without(r, ruleset, unexplained, turns // len(active)) for r in active}
        for rule in unexplained:
            warnings.append(_never_acts(rule, games, [r for r in active if rule in freed[r]]))
    return warnings


def _hooks(rule: type) -> set[str]:
    return set(hooks_of(rule).values()) - set(NOT_PLAY)


def _only_watches(rule: object) -> bool:
    """Whether its code has no action, so that counting, remembering or saying may be its job."""
    steps = (site.step for site in PlayCode(rule).all_sites())
    return not any(step.name == "LOAD_ATTR" and step.value in actions() for step in steps)


def _long_run(
    ready: Ready, idle: set[str], run: Result | None, turns: float
) -> tuple[int, set[str]]:
    """As many games as are quick to play, and those of the `idle` that did nothing in them."""
    played = (run.games or 0) if run else 0
    enough = run and (played >= LONG_RUN_GAMES or turns >= LONG_RUN_TURNS)
    if enough or not idle or not_replayable(rulebook_of(ready.ruleset)):
        return played, idle
    job = Job(ready.ruleset, 0, native=not run or run.engine == "native", policy=ready.policy)
    budget = min(max(turns, LEAST_LONG_RUN_COST), LONG_RUN_COST)
    games, idle = relearning(lambda n: _play_while_idle(attrs.evolve(job, needs=n), idle, budget))
    return max(played, games), idle


def _play_while_idle(job: Job, idle: set[str], budget: float) -> tuple[int, set[str]]:
    worker, tally = Worker(job), Tally()
    while idle and tally.games < LONG_RUN_GAMES:
        spent = cost_of(tally.total_turns, tally.hook_turns, tally.recordings, tally.effort)
        if tally.total_turns > LONG_RUN_TURNS or spent > budget:
            break
        try:
            games = range(tally.games + 1, min(2 * tally.games + 1, LONG_RUN_GAMES) + 1)
            tally.add(worker.tally(games, 0))
        except HiddenStateError:
            break
        counted = (key for key, sums in tally.sums.items() if sums.any())
        idle = idle - {key.rule for key in counted if isinstance(key, Block) and key.use != "asked"}
    return tally.games, idle


def _acts_without(rival: str, ruleset: Ruleset, idle: Sequence[str], turns: int) -> set[str]:
    if not idle:
        return set()
    rehearsal = Rehearsal(ruleset, muted=rival)
    with contextlib.suppress(LrcError):
        rehearsal.play(turns, until=lambda: rehearsal.acted.issuperset(idle))
    return rehearsal.acted


def _never_acts(rule: str, games: int, rivals: Sequence[str]) -> str:
    found = f"Rule '{rule}' never acted, in {games:,} games"
    if rivals:
        return f"{found}. It is pre-empted: it does act without {_either(rivals)}."
    return f"{found}. Check that this table, these dice and its options give it a chance to."


def _order_matters(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    rules = {rule.kind.name: rule for rule in rules_of(ruleset)}
    hooks = {name: _hooks(rule.kind.cls) for name, rule in rules.items()}
    pairs = [(a, b) for a, b in itertools.combinations(rules, 2) if hooks[a] & hooks[b]]

    def positions(order: Iterable[str]) -> Iterator[list[int]]:
        reordered = attrs.evolve(ruleset, rules=tuple(rules[name] for name in order))
        try:
            yield from Rehearsal(reordered).positions(ORDER_TURNS // (2 * len(pairs)))
        except LrcError:
            yield []

    for first, second in pairs:
        rest = [name for name in rules if name != second]
        place = rest.index(first)
        one, other = ([*rest[:cut], second, *rest[cut:]] for cut in (place + 1, place))
        if any(a != b for a, b in itertools.zip_longest(positions(one), positions(other))):
            yield first, second


def _either(rules: Iterable[str]) -> str:
    return " or ".join(f"'{rule}'" for rule in rules)
