"""Odds and best play found the slow way: by playing every path of every turn on the hooks."""

import itertools
import math
from collections import Counter, defaultdict

from lrc_core import load_ruleset
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.game import Game
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.ruleset.model import rulebook_of, table_of


class Path:
    """Settles a turn's chances and choices as it is told, and then by their first outcomes."""

    def __init__(self, given):
        self.given, self.taken, self.widths, self.chance, self.choices = given, [], [], 1.0, []

    def draw(self, odds):
        return self.among([high - low for low, high in itertools.pairwise((0, *odds.bounds))])

    def among(self, weights):
        possible = [index for index, weight in enumerate(weights) if weight]
        index = possible[self._take(len(possible))]
        self.chance *= weights[index] / sum(weights)
        return index

    def choose(self, choice):
        before = tuple(self.taken)
        self.choices.append((before, choice, self._take(len(choice.options))))
        return self.taken[-1]

    def _take(self, width):
        self.taken.append(self.given[len(self.taken)] if len(self.taken) < len(self.given) else 0)
        self.widths.append(width)
        return self.taken[-1]


class Plain:
    """A position is all of a game's cells, so `max_turns` has to be low."""

    def __init__(self, source):
        ruleset = load_ruleset(source)
        self.rules, self.layout = rulebook_of(ruleset), Layout(table_of(ruleset))
        self.opening = tuple(self.layout.opening())
        self._turns = {}

    def playing(self, cells):
        return not cells[at.OVER] and cells[at.TURNS] < self.layout.table.max_turns

    def turn(self, cells):
        """Each path from this position, and the position that it leads to."""
        if cells not in self._turns:
            waiting, self._turns[cells] = [[]], []
            while waiting:
                path = Path(waiting.pop())
                state = State(self.layout, path, self._widened(cells))
                state.most_listed_rolls = 20_000
                take_turn(self.rules, Game(state, self.rules))
                self._turns[cells].append((path, tuple(state.cells)))
                for step in range(len(path.given), len(path.taken)):
                    waiting += [[*path.taken[:step], n] for n in range(1, path.widths[step])]
        return self._turns[cells]

    def choices(self):
        """Every choice that can come up, with its seat and its number of options."""
        found, seen, waiting = {}, set(), [self.opening]
        while waiting:
            if (cells := waiting.pop()) not in seen and self.playing(cells):
                seen.add(cells)
                for path, after in self.turn(cells):
                    found |= {(cells, way): (c.seat, len(c.options)) for way, c, _ in path.choices}
                    waiting.append(after)
        return found

    def policies(self):
        choices = self.choices()
        assert math.prod(options for _, options in choices.values()) < 5000
        for picks in itertools.product(*(range(options) for _, options in choices.values())):
            yield dict(zip(choices, picks, strict=True))

    def endings(self, policy=None):
        playing, ended = {self.opening: 1.0}, Counter()
        while playing:
            following = Counter()
            for cells, chance in playing.items():
                for path, after in self.turn(cells):
                    if all(policy[cells, before] == pick for before, _, pick in path.choices):
                        (following if self.playing(after) else ended)[after] += chance * path.chance
            playing = following
        return ended

    def means(self, policy=None):
        """By ("win", seat), ("net", seat), "turns", "rolls", "no_winner" and (block, seat)."""
        layout, stakes, means = self.layout, self.rules.stakes, defaultdict(float)
        for position, chance in self.endings(policy).items():
            cells = self._widened(position)
            won = cells[layout.won : layout.won + layout.table.players]
            for seat, dealt in enumerate(layout.table.tokens):
                share = won[seat] and 1 / sum(won)
                tokens = cells[at.HANDS + seat] - cells[layout.bought + seat] - dealt
                net = float(stakes.token) * (tokens + share * cells[at.POT])
                means["win", seat] += chance * share
                means["net", seat] += chance * (net + share * float(stakes.prize))
            means["turns"] += chance * cells[at.TURNS]
            means["rolls"] += chance * cells[at.ROLLS]
            means["no_winner"] += chance * (cells[at.OVER] and not any(won))
            for block, cell in layout.blocks.items():
                for seat in range(block.size):
                    means[block, seat] += chance * cells[cell + seat]
        return means

    def _widened(self, cells):
        return [*cells, *[0] * (self.layout.size - len(cells))]
