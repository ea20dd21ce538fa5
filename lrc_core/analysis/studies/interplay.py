"""Finds the rules that get in each other's way.

A rule that did nothing in a run may only be rare. So it is tried in games where every outcome of
a chance is as likely as any other, and then in a long run, before anything is said against it.
"""

import contextlib
import copy
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import attrs
import pluggy

from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.simulation.simulate import run_simulation
from lrc_core.engine import hookspecs
from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import Choice, Odds
from lrc_core.engine.errors import LrcError
from lrc_core.engine.events import Event
from lrc_core.engine.game import Game
from lrc_core.engine.plugins import HOOKS
from lrc_core.engine.rulebook import CLASSIC
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.native.purity.fingerprint import NOT_PLAY
from lrc_core.native.purity.play_code import PlayCode
from lrc_core.ruleset.model import Ruleset, rulebook_of, rules_of, table_of

DECISIONS = [hook for hook in HOOKS if getattr(hookspecs, hook).lrc_spec["firstresult"]]
ACTIONS = frozenset(
    {"move", "move_up_to", "move_all", "seat", "unseat", "reverse", "end", "carry", "crown"}
)
TRIAL_TURNS, TRIAL_HANDS = 2_000, 100_000  # For one trial on the hooks.
ORDER_TURNS = 20_000  # For all the pairs of rules together.
LONG_RUN_GAMES, LONG_RUN_TURNS = 100_000, 10_000_000
FEWEST_GAMES = 1_000  # With fewer, doing nothing is no evidence.
FEWEST_ASKINGS = 20


@attrs.frozen
class Interplay:
    """What `lrc check` finds. Each pair in `order_matters` is as the ruleset lists it."""

    warnings: tuple[str, ...]
    order_matters: tuple[tuple[str, str], ...]


def check_interplay(ruleset: Ruleset) -> Interplay:
    request = Request(games=1, seed=0)
    sample = run_simulation(ruleset, attrs.evolve(request, engine="hooks"))
    return Interplay(tuple(idle_rules(sample, request)), tuple(_order_matters(ruleset)))


def idle_rules(result: Result, request: Request) -> list[str]:
    """A warning for each rule that never acts, or is never asked one of its decisions."""
    ruleset, rules = result.ruleset, rulebook_of(result.ruleset)
    idle = _silent(result)
    contested = [hook for hook in DECISIONS if len(_house(rules.listeners[hook])) > 1]
    if result.partial or not (idle or contested):
        return []
    watchers = {name for name in idle if _only_watches(rules.rules[name])}
    trial = _Trial(ruleset)

    def still_idle() -> list[str]:
        return [name for name in idle if name not in trial.acted | (watchers & trial.stirred)]

    try:
        trial.play(until=lambda: not still_idle() and not any(trial.unasked(contested)))
    except LrcError:
        return []  # Only the run's own games are the user's to hear about.
    unasked = [
        (rule, hook, rivals)
        for rule, hook, rivals in trial.unasked(contested)
        if rivals.total() >= FEWEST_ASKINGS
    ]
    warnings = [
        f"Rule '{rule}' is always pre-empted at {hook}: {_quoted(rivals, 'or')} answers first, "
        "and the first answer stands. Drop one of them, or change their order."
        for rule, hook, rivals in unasked
    ]
    idle = [name for name in still_idle() if name not in (rule for rule, *_ in unasked)]
    if idle and (longer := _long_run(result, request)):
        warnings += [_never_acts(longer, name) for name in idle if name in _silent(longer)]
    return warnings


def _silent(result: Result) -> list[str]:
    return [rule.name for rule in result.rules if not rule.fired.value and not rule.counters]


def _only_watches(rule: object) -> bool:
    """Whether its code has no action, so that counting, remembering or saying may be its job."""
    steps = (site.step for site in PlayCode(rule).all_sites())
    return not any(step.name == "LOAD_ATTR" and step.value in ACTIONS for step in steps)


def _long_run(result: Result, request: Request) -> Result | None:
    """The longest run that is quick to have, if it is long enough to go by."""
    games = min(LONG_RUN_GAMES, int(LONG_RUN_TURNS / (result.turns.value + 1)))
    slow = request.engine == "hooks" or (result.engine == "hooks" and result.warnings)
    if not slow and games > max(result.games or 0, FEWEST_GAMES):
        with contextlib.suppress(LrcError):
            more = Request(games=games, seed=result.seed, jobs=request.jobs)
            result = run_simulation(result.ruleset, more)
            if result.partial:
                raise KeyboardInterrupt
    return result if (result.games or 0) >= FEWEST_GAMES else None


def _never_acts(result: Result, rule: str) -> str:
    def acts_without(other: str) -> bool:
        trial = _Trial(result.ruleset, muted=other)
        with contextlib.suppress(LrcError):
            trial.play(until=lambda: rule in trial.acted)
        return rule in trial.acted

    found = f"Rule '{rule}' never acted, in {result.games:,} games"
    others = [other.name for other in result.rules if other.name != rule and other.fired.value]
    if rivals := list(filter(acts_without, others)):
        return f"{found}. It is pre-empted: it does act without {_quoted(rivals, 'or')}."
    return f"{found}. Check that this table, these dice and its options give it a chance to."


def _order_matters(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    rules = {rule.kind.name: rule for rule in rules_of(ruleset)}
    heard = [
        {listener.plugin_name for listener in listeners}
        for hook, listeners in rulebook_of(ruleset).listeners.items()
        if hook not in NOT_PLAY
    ]
    pairs = [p for p in itertools.combinations(rules, 2) if any(set(p) <= names for names in heard)]

    def positions(order: Iterable[str]) -> Iterator[list[int]]:
        reordered = attrs.evolve(ruleset, rules=tuple(rules[name] for name in order))
        try:
            yield from _Trial(reordered).positions(ORDER_TURNS // (2 * len(pairs)))
        except LrcError:
            yield []

    for first, second in pairs:
        rest = [name for name in rules if name != second]
        place = rest.index(first)
        one, other = ([*rest[:cut], second, *rest[cut:]] for cut in (place + 1, place))
        if any(a != b for a, b in itertools.zip_longest(positions(one), positions(other))):
            yield first, second


class _EvenChances:
    """Every outcome that can happen is equally likely, or in every other game as it really is.

    Each rule has numbers of its own, so that two which only draw in another order play alike.
    """

    state: State

    def __init__(self, game: int) -> None:
        self._game = game
        self._generators: dict[str, random.Random] = {}

    def draw(self, odds: Odds) -> int:
        return self.among([b - a for a, b in itertools.pairwise((0, *odds.bounds))])

    def among(self, weights: Sequence[int]) -> int:
        if (rule := self.state.rule) not in self._generators:
            self._generators[rule] = random.Random(f"{rule} {self._game}")
        weights = [weight > 0 for weight in weights] if self._game % 2 else weights
        return self._generators[rule].choices(range(len(weights)), weights)[0]

    def choose(self, choice: Choice) -> int:
        return self.among([1] * len(choice.options))


class _Trial:
    """A few games on the hooks, with notes of who acted, and who was asked and who answered."""

    def __init__(self, ruleset: Ruleset, muted: str = "") -> None:
        self.acted: set[str] = set()
        self.stirred: set[str] = set()  # Those that counted, remembered or said something.
        self._asked: set[tuple[str, str]] = set()
        self._answers: dict[str, Counter[str]] = defaultdict(Counter)
        self._layout = Layout(table_of(ruleset))
        self._rules = rules = rulebook_of(ruleset)
        rules.listeners = {
            hook: [self._noted(hook, one) for one in listeners if one.plugin_name != muted]
            for hook, listeners in rules.listeners.items()
        }

    def play(self, until: Callable[[], bool]) -> None:
        for _ in self.positions(TRIAL_TURNS):
            if until():
                return

    def positions(self, turns: int) -> Iterator[list[int]]:
        """The table after each turn, without what the rules keep."""
        layout, players = self._layout, self._layout.table.players
        turns = min(turns, TRIAL_TURNS, TRIAL_HANDS // players)
        for number in itertools.count(1):
            log: list[Event] = []
            chances = _EvenChances(number)
            chances.state = state = State(layout, chances)
            game = Game(state, self._rules, log)
            while state.playing:
                if (turns := turns - 1) < 0:
                    return
                take_turn(self._rules, game)
                self._take_note(state, log)
                yield state.cells[: layout.won + players]

    def unasked(self, hooks: Iterable[str]) -> Iterator[tuple[str, str, Counter[str]]]:
        """Each rule that a decision has not reached, with the answers that came in its place."""
        for hook in hooks:
            for rule in _house(self._rules.listeners[hook]):
                if (rule, hook) not in self._asked:
                    yield rule, hook, self._answers[hook]

    def _take_note(self, state: State, log: list[Event]) -> None:
        self.stirred.update(event.rule for event in log)
        log.clear()
        for block, cell in self._layout.blocks.items():
            if any(state.cells[cell : cell + block.size]):
                (self.acted if block.use == "fired" else self.stirred).add(block.rule)

    def _noted(self, hook: str, listener: pluggy.HookImpl) -> pluggy.HookImpl:
        def function(*arguments: object) -> object:
            self._asked.add((listener.plugin_name, hook))
            if (answer := listener.function(*arguments)) is not None:
                self._answers[hook][listener.plugin_name] += 1
            return answer

        if hook not in DECISIONS:
            return listener
        noted = copy.copy(listener)
        noted.function = function  # type: ignore[misc]
        return noted


def _house(listeners: Iterable[pluggy.HookImpl]) -> list[str]:
    return [listener.plugin_name for listener in listeners if listener.plugin_name != CLASSIC]


def _quoted(rules: Iterable[str], joint: str) -> str:
    return f" {joint} ".join(f"'{rule}'" for rule in rules)
