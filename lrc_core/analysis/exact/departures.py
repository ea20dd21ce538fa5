"""Where best play departs from the usual answer, in a form that a person can use."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

import attrs
import numpy as np

from lrc_core.analysis.exact.coach import Coach
from lrc_core.analysis.results.skill import MOST_SITUATIONS
from lrc_core.engine import cells as at
from lrc_core.engine.chance import Choice, Odds
from lrc_core.engine.choices import in_words
from lrc_core.engine.errors import InputError
from lrc_core.engine.game import Game, roll_so_far
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.native.policy import Trail
from lrc_core.ruleset.askers import askers_of
from lrc_core.ruleset.model import rules_of


@attrs.frozen
class Situation:
    """The table as a choice is made. Seats count from 0, and `usual` and `best` are indexes.

    Where all seats are alike, the turn is told as seat 0's, and stands for the same at any seat.
    """

    seat: int
    hands: tuple[int, ...]
    pot: int
    roll: tuple[str, ...] | None
    options: tuple[str, ...]
    option_seats: tuple[int | None, ...]  # Of the options that are players.
    usual: int
    best: int
    gain: float  # In the chooser's chance of winning or, under `best_net`, its net.
    times: float  # A game.
    memories: Mapping[str, tuple[int | str, ...]]  # One value, or one for each seat.


@attrs.frozen
class Departures:
    """Times a game, over all best seats. A choice with only one option is not counted."""

    rule: str
    question: str
    asked: float
    departs: float
    situations: tuple[Situation, ...]  # Those with the greatest `gain` times `times`.


def departures(coach: Coach, most: int = MOST_SITUATIONS) -> list[Departures]:
    """For each question that a best seat meets."""
    best, layout = coach.solver.play, coach.solver.explorer.learner.layout
    choices, times = best.values.chain.choices, best.times(coach.solution.flow)
    departs, found = choices["pick"] != choices["usual"], []
    for block, cell in list(layout.blocks.items()):
        if block.use == "asked" and (its := times * (choices["question"] == cell)).any():
            weights = its * departs * choices["gain"]
            heaviest = [n for n in np.argsort(-weights, kind="stable")[:most] if weights[n] > 0]
            situations = tuple(_situation(coach, choices[n], float(its[n])) for n in heaviest)
            asked, departed = float(its.sum()), float(its @ departs)
            found.append(Departures(block.rule, block.name, asked, departed, situations))
    return found


def _situation(coach: Coach, sought: np.void, times: float) -> Situation:
    """Play the turn on the hooks, one way after another, until that choice comes up."""
    rules, explorer = coach.solver.rules, coach.solver.explorer
    start, found = explorer.cells_of(sought["state"]), list[Situation]()

    def pick(digest: int, choice: Choice) -> int:
        if digest == int(sought["digest"]):
            seats = (seat_of(o) if isinstance(o, Player) else None for o in choice.options)
            situation = Situation(
                seat=choice.seat,
                hands=tuple(state.cells[at.HANDS : state.layout.seated]),
                pot=state.cells[at.POT],
                roll=None if (roll := roll_so_far(game)) is None else tuple(roll),
                options=tuple(map(in_words, choice.options)),
                option_seats=tuple(seats),
                usual=choice.usual,
                best=int(sought["pick"]),
                gain=float(sought["gain"]),
                times=times,
                memories=dict(_memories(coach, state)),
            )
            found.append(situation)
        return coach.policy.pick(digest, choice)

    for path in _paths(least=sought["chance"] / 2):
        state = State(explorer.learner.layout, path, start.copy())
        game = Game(state, rules)
        coach.policy.begin_turn(rules, state)
        assert isinstance(state.chances, Trail)
        state.chances.pick = pick
        with contextlib.suppress(_TooUnlikelyError):
            take_turn(rules, game)
        if found:
            break
    return found[0]


def _memories(coach: Coach, state: State) -> Iterator[tuple[str, tuple[int | str, ...]]]:
    """Those that hold anything, by the names and in the words that their rules use."""
    askers = {asker.name: asker for asker in askers_of(rules_of(coach.solver.ruleset))}
    held = {
        block: values
        for block, cell in state.layout.blocks.items()
        if "memory" in block.use and block.rule in askers
        if any(values := state.cells[cell : cell + block.size])
    }
    for block, values in held.items():
        kind = askers[block.rule].memories.get((block.use == "seat memory", block.name))
        words = ("-", *kind.words) if kind and kind.words else ()
        is_shared = sum(other.name == block.name for other in held) > 1
        owner = "" if not is_shared else f"{block.rule}." + "player." * (block.size > 1)
        yield owner + block.name, tuple(words[value] if words else value for value in values)


class _TooUnlikelyError(InputError):
    """Stops a turn. As an `InputError`, it is not taken for a rule's failure."""


@attrs.define
class _Path:
    """Settles chances as it is told, and then by their first outcomes."""

    given: list[int]
    least: float
    chance: float = 1.0
    widths: list[int] = attrs.Factory(list)

    def draw(self, odds: Odds) -> int:
        return self.among(np.diff((0, *odds.bounds)).tolist())

    def among(self, weights: Sequence[int]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight]
        self.widths.append(len(possible))
        self.given += [0] * (len(self.widths) - len(self.given))
        index = possible[self.given[len(self.widths) - 1]]
        self.chance *= weights[index] / sum(weights)
        if self.chance < self.least:
            raise _TooUnlikelyError
        return index

    def choose(self, choice: Choice) -> int:
        return choice.usual


def _paths(least: float) -> Iterator[_Path]:
    """Each must be played before the next is asked for."""
    waiting: list[list[int]] = [[]]
    while waiting:
        path = _Path(waiting.pop(), least)
        told = len(path.given)
        yield path
        for step in range(told, len(path.widths)):
            waiting += [[*path.given[:step], other] for other in range(1, path.widths[step])]
