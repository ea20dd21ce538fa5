"""The exact distribution of a game's length, found by pushing probability through its chain."""

import itertools
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.flow import step
from lrc_core.analysis.exact.graph import END
from lrc_core.analysis.exact.order import Chain
from lrc_core.analysis.options import Progress
from lrc_core.native.kernel.draws import Floats

NEGLIGIBLE = 1e-14
JOINT_BUDGET = 5_000_000_000  # Edges, with a floor for each call of the kernel.
JOINT_MEMORY = 25_000_000  # Probabilities.


class Turns(NamedTuple):
    ending: dict[int, float]
    still_playing: float


def of_turns(chain: Chain, horizon: int, progress: Progress) -> Turns:
    """The chance that the game ends on each turn up to `horizon`, and that it does not."""
    mass, following, ending = _opened(chain), np.zeros(len(chain)), {}
    for turn in itertools.count():
        if ended := _collect(mass):
            ending[turn] = ended
        if (playing := float(mass.sum())) < NEGLIGIBLE or turn == horizon:
            break
        step(chain.graph, chain.kinds, mass, following, following)
        mass, following = following, mass
        progress("Counting turns", turn, None)
    return Turns(ending, playing)


def of_rolls(chain: Chain, progress: Progress) -> dict[int, float]:
    """The chance of each number of rolls, in a game that is sure to end."""
    mass, following, ending = _opened(chain), np.zeros(len(chain)), {}
    for rolls in itertools.count():
        ended = _collect(mass)
        while mass.sum() > NEGLIGIBLE**2:  # Skips leave the count as it is.
            step(chain.graph, chain.kinds, mass, following, mass)
            ended += _collect(mass)
        if ended:
            ending[rolls] = ended
        if following.sum() < NEGLIGIBLE:
            break
        mass, following = following, mass
        progress("Counting rolls", rolls, None)
    return ending


def of_rolls_within(chain: Chain, horizon: int, progress: Progress) -> dict[int, float] | None:
    """The same for games stopped at `horizon` turns, or None if counting both costs too much."""
    states, work = len(chain), 0
    layers = {0: _opened(chain)}
    ending: defaultdict[int, float] = defaultdict(float)
    for turn in range(horizon):
        work += len(layers) * max(len(chain.graph.targets), 10_000)
        if work > JOINT_BUDGET or len(layers) * states > JOINT_MEMORY:
            return None
        following: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(states))
        for rolls, mass in layers.items():
            ending[rolls] += _collect(mass)
            step(chain.graph, chain.kinds, mass, following[rolls + 1], following[rolls])
        layers = {rolls: mass for rolls, mass in following.items() if mass.sum() > NEGLIGIBLE / 1e4}
        progress("Counting rolls", turn, horizon)
    for rolls, mass in layers.items():
        ending[rolls] += float(mass.sum())
    return {rolls: chance for rolls, chance in ending.items() if chance}


def _opened(chain: Chain) -> Floats:
    start, mass = np.zeros((2, len(chain)))
    start[chain.roots[0]] = 1
    step(chain.graph, chain.kinds, start, mass, mass)
    return mass


def _collect(mass: Floats) -> float:
    ended, mass[END] = float(mass[END]), 0
    return ended
