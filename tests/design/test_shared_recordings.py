"""Variants that differ only in tokens share what was learnt, and play as they would alone."""

import attrs
import pytest

from lrc_core import hookimpl, load_ruleset, simulate, sweep
from lrc_core.native.learning.learner import Learner

pytestmark = pytest.mark.usefixtures("small_sample")

TOKENS = [2, [4, 1, 3], 5, [0, 2, 2]]
TOP_UP = {"when": "skip", "if": "pot > player.starting_tokens", "do": "move 1 from pot to player"}
RICH = {"when": "roll", "if": "player.tokens > 11", "do": "move 1 from player to seat(1)"}


@attrs.define
class Ceiling:
    most: int = attrs.field(default=0, init=False)

    @hookimpl
    def on_setup(self, setup):
        self.most = max(setup.tokens)

    @hookimpl
    def on_turn_end(self, game, player):
        if player.tokens > self.most:
            game.move(player, game.pot)


class LateCeiling:
    @hookimpl
    def on_setup(self, setup):
        self.setup = setup

    @hookimpl
    def on_turn_end(self, game, player):
        if player.tokens > max(self.setup.tokens):
            game.move(player, game.pot)


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": ["elimination", "buy_back"]},
        {"rules": [{"series": {"games": 2}}]},
        {"rules": [Ceiling]},
        {"rules": [LateCeiling]},
        {"define": {"top_up": TOP_UP}, "max_turns": 60},
    ],
)
def test_each_cell_is_the_run_that_it_would_be_alone(keys):
    base, how = load_ruleset({"players": 3, **keys}), {"games": 150, "seed": 1, "engine": "native"}
    cells = sweep(base, {"tokens": TOKENS}, **how).cells
    for tokens, cell in zip(TOKENS, cells, strict=True):
        alone = simulate(load_ruleset(base, settings={"tokens": tokens}), **how)
        assert (cell.result.engine, cell.result.seats) == ("native", alone.seats)
        assert cell.result.rules == alone.rules


def test_later_cells_have_little_left_to_learn(monkeypatch):
    recorded, take_turn = [], Learner.take_turn

    def counting(self, *arguments):
        recorded.append(self.layout.table.tokens[0])
        return take_turn(self, *arguments)

    monkeypatch.setattr(Learner, "take_turn", counting)
    sweep("classic", {"tokens": "3..5"}, games=1000, seed=1)
    assert recorded.count(3) > 10 * (recorded.count(4) + recorded.count(5))


def test_seats_that_one_cell_tells_apart_are_still_equal_in_the_next():
    base = {"players": 3, "first": "random", "define": {"rich": RICH}}
    swept = sweep(base, {"tokens": [12, 2]}, where="ratio=1", games=200, seed=1)
    assert [cell.values["tokens"] for cell in swept.cells] == [2]
