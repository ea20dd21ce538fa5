"""A few games on the hooks, played to bring out whatever a rule can do."""

import copy
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import pluggy

from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import Choice, Odds
from lrc_core.engine.events import Event
from lrc_core.engine.game import Game
from lrc_core.engine.hookspecs import DECISIONS
from lrc_core.engine.state import State
from lrc_core.engine.table import CLASSIC
from lrc_core.engine.turn import take_turn
from lrc_core.ruleset.model import Ruleset, rulebook_of, table_of

MOST_TURNS, MOST_HANDS = 2_000, 100_000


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


class Rehearsal:
    """A few games on the hooks, with notes of who acted, and who was asked and who answered."""

    def __init__(self, ruleset: Ruleset, muted: str = "") -> None:
        self.games = 0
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

    def play(self, turns: int, until: Callable[[], bool]) -> None:
        for _ in self.positions(turns):
            if until():
                return

    def positions(self, turns: int) -> Iterator[list[int]]:
        """The table after each turn, without what the rules keep."""
        layout, players = self._layout, self._layout.table.players
        turns = min(turns, MOST_TURNS, MOST_HANDS // players)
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
                yield state.cells[: layout.fixed_size]
            self.games += 1

    def unasked(self, hooks: Iterable[str]) -> Iterator[tuple[str, str, Counter[str]]]:
        """Each rule that a decision has not reached, with the answers that came in its place."""
        for hook in hooks:
            for rule in house_rules(self._rules.listeners[hook]):
                if (rule, hook) not in self._asked:
                    yield rule, hook, self._answers[hook]

    def _take_note(self, state: State, log: list[Event]) -> None:
        self.stirred.update(event.rule for event in log)
        self.games += sum(event.kind == "deal" for event in log)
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

        if hook not in DECISIONS or listener.plugin_name == CLASSIC:
            return listener
        noted = copy.copy(listener)
        noted.function = function  # type: ignore[misc]
        return noted


def house_rules(listeners: Iterable[pluggy.HookImpl]) -> list[str]:
    return [listener.plugin_name for listener in listeners if listener.plugin_name != CLASSIC]
