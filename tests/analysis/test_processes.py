"""Games on the hooks, shared among processes of this machine."""

import contextlib
import subprocess
import sys
import threading

import psutil
import pytest
from references import findings

from lrc_core import InputError, hookimpl, load_ruleset, simulate
from lrc_core.analysis.simulation import run

PLUGIN = """
import functools, os, threading
from lrc_core import hookimpl

{prelude}

class Tithe:
    @hookimpl
    def on_turn_end(self, game, player):
        if player.tokens > {most}:
            game.move(player, game.pot)
"""
CACHED = """
MOST = int(os.environ["MOST"])
@functools.cache
def most(depth):
    return most(depth - 1) if depth else MOST
"""
LOCKED = """
LOCK = threading.Lock()
def most():
    with LOCK:
        return 3
"""


@pytest.fixture
def small_blocks(monkeypatch):
    """So that a few games are worth starting processes for."""
    monkeypatch.setattr(run, "BLOCK", 100_000)


@pytest.mark.parametrize(("prelude", "most"), [(CACHED, "most(2)"), (LOCKED, "most()")])
def test_a_plugin_file_travels(small_blocks, tmp_path, monkeypatch, prelude, most):
    plugin = tmp_path / "tithe.py"
    plugin.write_text(PLUGIN.format(prelude=prelude, most=most))
    monkeypatch.setenv("MOST", "3")
    ruleset = load_ruleset({"players": 3, "rules": ["tithe"]}, plugins=[plugin])
    monkeypatch.setenv("MOST", "0")  # Workers play the rule as it was loaded.
    plugin.unlink()
    workers = set()

    def note_workers(stage, done, total):
        workers.update(psutil.Process().children())

    before = set(psutil.Process().children())
    how = {"games": 100, "seed": 1, "engine": "hooks"}
    shared = simulate(ruleset, jobs=2, progress=note_workers, **how)
    assert workers - before
    assert findings(shared) == findings(simulate(ruleset, jobs=1, **how))


def test_a_class_that_cannot_be_sent_is_refused_with_the_cause(small_blocks):
    lock = threading.Lock()

    class Careful:
        @hookimpl
        def on_game_start(self, game):
            with lock:
                pass

    ruleset = load_ruleset({"players": 3, "rules": [Careful]})
    with pytest.raises(InputError, match=r"cannot pickle '_thread\.lock'.*--jobs 1"):
        simulate(ruleset, games=100, seed=1, engine="hooks", jobs=2)


def test_workers_exit_when_the_run_is_killed():
    script = """
import lrc_core
lrc_core.simulate("classic", games=10**6, engine="hooks", jobs=2,
                  progress=lambda stage, done, total: done > 10 and print(flush=True))
"""
    command = [sys.executable, "-c", script]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        children = parent.children(recursive=True)
        parent.kill()
        for _ in range(200):
            if not (left := [child for child in children if is_alive(child)]):
                break
            psutil.wait_procs(left, timeout=0.1)
    for child in left:
        child.kill()
    assert len(children) >= 2
    assert not left


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
