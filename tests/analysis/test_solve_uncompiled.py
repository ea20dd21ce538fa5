"""Small jobs run the solver's kernels as plain Python."""

import pytest

from lrc_core import LimitError, hookimpl, solve
from lrc_core.analysis.exact import compiling
from lrc_core.analysis.options import COMPILING
from lrc_core.native.kernel.plain import uncompiled


def solve_by(way, ruleset):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiling._Deferred, "__call__", lambda self, *a: way(self._kernel)(*a))
        try:
            return solve(ruleset, distribution=True).to_dict()
        except LimitError as error:
            return str(error)


class Sums:
    """Divides, floors, goes below zero, and picks among players."""

    @hookimpl
    def on_turn_end(self, game, player):
        share = (player.tokens - 2) / (game.pot.tokens + 1)
        game.count("owed", int(share * -7) % 3 + (player.tokens - 5) // 2, player=player)
        if poorest := game.poorest(besides=player):
            game.move_up_to(game.pot, poorest, game.choice([0, 1], [9, 1]))


class Hoard:
    @hookimpl
    def on_turn_end(self, game):
        game.memory["hoard"] = game.memory["hoard"] * 1000 + 1
        if game.memory["hoard"] == 7:
            game.end()


TINY = {"players": 3, "tokens": 1, "dice": 1, "faces": ["L", "C"]}
WILD = {"faces": ["C", "W"], "tokens": [2, 1, 1], "rules": ["wild"]}


@pytest.mark.parametrize(
    "keys",
    [
        {"tokens": [2, 1, 1], "dice": 2, "direction": "counterclockwise"},
        {"rules": [Sums], "max_turns": 9},
        {"rules": [Hoard], "faces": ["dot"]},
        {"rules": ["elimination", "teams", {"series": {"games": 2}}], "players": 4},
        {"rules": ["buy_back", "round_limit"], "first": "random"},
        WILD | {"strategies": ["best", "random", "best_net"]},
    ],
)
def test_the_figures_are_the_same_to_the_last_bit(keys):
    assert solve_by(uncompiled, TINY | keys) == solve_by(lambda kernel: kernel, TINY | keys)


def triple(number):
    return 3 * number


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path


def test_a_kernel_is_compiled_only_for_a_large_chain(cache):
    kernel, said = compiling.solver_kernel(triple), []
    compiling.note_job(compiling.SMALL_CHAIN, lambda stage, *_: said.append(stage))
    assert (kernel(1), said, list(cache.iterdir())) == (3, [], [])
    compiling.note_job(compiling.SMALL_CHAIN + 1, lambda stage, *_: said.append(stage))
    assert (kernel(2), kernel(3), said) == (6, 9, [COMPILING])
    assert list(cache.iterdir())


def test_or_once_it_has_used_up_its_time(cache):
    kernel = compiling._Deferred(triple, seconds=1e-9)
    compiling.note_job(0, lambda *_: None)
    assert (kernel(1), list(cache.iterdir())) == (3, [])
    assert kernel(2) == 6
    assert list(cache.iterdir())
