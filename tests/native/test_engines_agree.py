"""The native engine against the hooks: every cell, after every turn."""

import bisect
import inspect
import itertools
import threading

import numba
import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from strategies import Mischief, brief, rulesets

from lrc_core import load_ruleset
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.simulation.hooks_runner import HooksRunner
from lrc_core.engine import cells as at
from lrc_core.engine.chance import odds_of
from lrc_core.engine.state import Fold, Pick, State
from lrc_core.native.kernel import ops, program
from lrc_core.native.kernel.ops import Aspect
from lrc_core.native.learning import tree
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.needs import NO_NEEDS, Needs, relearning
from lrc_core.native.learning.recorder import Recorder
from lrc_core.native.policy import Policy
from lrc_core.native.purity.by_value import Reason
from lrc_core.native.runner import NativeRunner
from lrc_core.ruleset.answerers import best_seats
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.model import rulebook_of

SEEDED = settings(derandomize=True, deadline=None, database=None, phases=[Phase.generate])
WAYS = {
    ops.CALC.op: ops.Calc,
    ops.TEST.op: ops.Compare,
    ops.PICK.op: Pick,
    ops.FOLD.op: Fold,
}
ENDING_A_RUN = (ops.JUMP, ops.PASS, ops.PASS_LINED_UP)
ONE_CELL = ("ROLLER", "FIRST", "DIRECTION", "DISCARD")


def runners(source, needs=NO_NEEDS):
    """Seats that play best get a policy that never departs from the usual answer."""
    ruleset = load_ruleset(source)
    policy = Policy((), False, [], [], 0) if best_seats(rulebook_of(ruleset)) else None
    learner = Learner(Ready(ruleset, policy).rulebook(), needs=needs)
    rules = Ready(ruleset, policy).rulebook()
    rules.clocks = needs.clocks
    native = NativeRunner(learner, threading.Event(), policy=policy)
    hooks = HooksRunner(rules, threading.Event())
    hooks.layout = native.layout
    return native, hooks


def assert_agree(source, games=5, seed=1, needs=NO_NEEDS):
    """The second native pass is the real test: by then the kernel plays the turns itself."""
    numbers = range(1, games + 1)

    def learn(needs):
        native, hooks = runners(source, needs)
        return native, hooks, native.play(seed, numbers)[0]

    native, hooks, learning = relearning(learn, needs)
    learnt = native.hook_turns
    finals, trace = hooks.play(seed, numbers, 3000)
    np.testing.assert_array_equal(learning, finals)
    np.testing.assert_array_equal(native.play(seed, numbers)[0], finals)
    np.testing.assert_array_equal(native.play(seed, numbers, 3000)[1], trace)
    return native, learnt, trace


def test_bounds_checks_are_on():
    assert numba.config.BOUNDSCHECK


@pytest.mark.parametrize("name", bundled_rulesets())
def test_bundled_rulesets(name):
    native, learnt, _ = assert_agree(brief(name), games=15)
    assert native.hook_turns == learnt
    assert native.play(1, range(1, 16))[0][:, at.OVER].all()


@settings(SEEDED, max_examples=80)
@given(rulesets(), st.integers(0, 2**63 - 1))
def test_random_stacks_of_rules_agree_and_account_for_every_token(ruleset, seed):
    native, _, trace = assert_agree(ruleset, games=3, seed=seed)
    layout = native.layout
    hands, bought = trace[:, at.HANDS : layout.seated], trace[:, layout.bought : layout.won]
    in_play = hands.sum(axis=1) + trace[:, at.POT] + trace[:, at.DISCARD]
    assert (in_play == sum(layout.table.tokens) + layout.table.pot + bought.sum(axis=1)).all()
    assert (hands >= 0).all()
    assert ((hands > 0).sum(axis=1) == trace[:, at.HOLDERS]).all()


def instructions_in(tree):
    """The code of each that has been written out, and the code with each way to do it."""
    code = tree.program.code
    for branch in tree._branches.values():
        pc = branch.start
        while True:
            op = int(code[pc])
            yield op
            instruction = ops.ADD if op == ops.COUNT else dict(enumerate(ops.INSTRUCTIONS)).get(op)
            if op in WAYS:
                yield op, int(code[pc + 1])
            if not instruction or instruction.op >= ops.READ.op or instruction in ENDING_A_RUN:
                break
            pc += instruction.size + ops.SLICES * (op == ops.GUIDE.op)
            pc += code[pc - 1] if instruction in (ops.SHAKE, ops.DEAL) else 0


def test_a_rule_that_uses_the_whole_api_reaches_every_instruction():
    reached, plays_best = set(), itertools.cycle([False, False, True])

    @settings(SEEDED, max_examples=45)
    @given(rulesets(most_rules=0), st.integers(0, 1000), st.booleans())
    def agree(ruleset, seed, by_value):
        needs = Needs(by_value={"mischief": Reason("", 0, "a test's wish")} if by_value else {})
        ruleset |= {"rules": [Mischief], "max_turns": min(ruleset["max_turns"], 40)}
        ruleset |= {"strategies": "best"} if next(plays_best) else {}
        native, learnt, _ = assert_agree(ruleset, games=3, seed=seed, needs=needs)
        assert bool(native._learner.by_value) == by_value
        assert native.hook_turns == learnt
        reached.update(instructions_in(native._learner.tree))

    agree()
    every = {*range(1, ops.PASS_LEFT + 1), *((op, way) for op in WAYS for way in WAYS[op])}
    assert not every - reached, every - reached


def test_each_action_declares_what_it_changes(monkeypatch):
    def aspects_of(state):
        cells, layout = state.cells, state.layout
        return {
            Aspect.TOKENS: [cells[at.POT], *cells[at.HANDS : layout.seated]],
            Aspect.SEATING: cells[layout.seated : layout.bought],
            Aspect.WINNERS: cells[layout.won : layout.fixed_size],
            **{Aspect[name]: cells[getattr(at, name)] for name in ONE_CELL},
        }

    def checked(primitive):
        def call(self, *arguments, **keywords):
            before, known = aspects_of(self), len(self.steps)
            answer = primitive(self, *arguments, **keywords)
            changed = {aspect for aspect, now in aspects_of(self).items() if now != before[aspect]}
            assert changed <= {*ops.union(step.changes for step in self.steps[known:])}, primitive
            seen.update(changed)
            return answer

        return call

    seen = set()
    for name, member in vars(Recorder).items():
        if inspect.isfunction(member) and name in vars(State) and name not in ("__init__", "sift"):
            monkeypatch.setattr(Recorder, name, checked(member))
    assert_agree({"players": 4, "rules": [Mischief], "max_turns": 40}, games=3)
    assert len(seen) == 3 + len(ONE_CELL)


def test_branches_learnt_in_some_games_are_right_in_others():
    ruleset = {"players": 4, "rules": [Mischief], "max_turns": 40}
    native, hooks = runners(ruleset, Needs(frozenset(at.CLOCKS)))
    np.testing.assert_array_equal(native.play(3, range(150))[0], hooks.play(3, range(150))[0])
    assert native.hook_turns < hooks.hook_turns * 0.9


def test_rolls_with_too_many_outcomes_to_list():
    assert_agree(
        {"players": 4, "tokens": 60, "dice": "unlimited", "rules": ["three_dots"], "max_turns": 50}
    )


def test_games_longer_than_one_call_of_the_kernel():
    native, hooks = runners({"players": 600, "tokens": 12})
    finals, _ = native.play(1, range(1))
    assert finals[0, at.TURNS] > 20_000
    np.testing.assert_array_equal(finals, hooks.play(1, range(1))[0])


def test_a_full_tree_is_slower_but_still_right(monkeypatch):
    monkeypatch.setattr(tree, "MOST_BRANCHES", 25)
    native, learnt, _ = assert_agree("wild")
    assert native.hook_turns > learnt


def test_draws_past_the_last_guide(monkeypatch):
    monkeypatch.setattr(program, "MOST_GUIDES", 1)
    assert_agree("candy", games=30)


@pytest.mark.parametrize("weights", [(1, 215), (19, 1), (1, 1e-9, 6, 1e-30, 3), (27, 81, 108)])
def test_a_guide_settles_exactly_the_slices_that_hold_one_outcome(weights):
    odds = odds_of(weights)
    guided = {s: k for k in range(len(weights)) for s in program._slices_within(odds, k)}
    for place in range(ops.SLICES):
        first, following = (-(-n * 2**53 // ops.SLICES) for n in (place, place + 1))
        low, high = (bisect.bisect_right(odds.bounds, n) for n in (first, following - 1))
        assert guided.get(place) == (low if low == high else None)
