"""Says which line of which rule makes a tree large, and what to write there instead."""

import traceback
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.errors import RuleError
from lrc_core.engine.table import CLASSIC
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.ops import Step
from lrc_core.native.learning.numbers import UnfitError
from lrc_core.native.purity.by_value import Reason
from lrc_core.native.purity.hidden import KeptError

_TOOLKIT = Path(__file__).parents[2]

_ONE_BY_ONE = (
    "goes through the players one by one",
    "Use game.group(...) with where, each, count, tokens, richest or poorest.",
)
_EXACT = (
    "needs the exact value of {what}",
    "Compare or calculate with it; indexing, range, int, round and formatting need its value.",
)
_ADVICE = {
    ops.TEST: ("compares {what} many times over", _ONE_BY_ONE[1]),
    ops.VALUE: _EXACT,
    ops.READ: ("reads {what}", "Ask for less, or only when it matters."),
    ops.DRAW: ("draws at random many times, or among many", "Draw once, with weights."),
    ops.NUMBER: (
        "asks for a seat's number, name or own option",
        "Name players from the roller, with left, right or along, and pass them to game.say.",
    ),
    ops.CHOICE: ("asks many questions in one turn", "Ask fewer."),
}


def widest_question(steps: Counter[Step], layout: Layout, by_value: Mapping[str, Reason]) -> str:
    """Sentences on what makes the tree as large as it is. `steps` counts the branches of each."""
    branches: Counter[tuple[str, tuple[str, int] | None, object]] = Counter()
    samples: dict[object, Step] = {}
    for step, count in steps.items():
        if count and step.rule != CLASSIC:
            branches[key := (step.rule, step.line, step.instruction)] += count
            samples[key] = step
    if not branches:
        return "The table's rolls have very many outcomes."
    key, count = branches.most_common(1)[0]
    step = samples[key]
    deed, advice = _ADVICE.get(step.instruction, _ONE_BY_ONE)
    cells = [step.operand("cell")] if step.instruction is ops.READ else sorted(step.sources)
    deed = deed.format(what=" and ".join(_name(cell, layout) for cell in cells) or "numbers")
    if (why := by_value.get(step.rule)) and step.instruction in (ops.READ, ops.VALUE, ops.ITEM):
        advice = (
            f"Each value is a new case because it uses {why.construct}"
            f"{_place(why.file, why.line)}. {why.advice}"
        )
    where = _place(*step.line) if step.line else ""
    return f"Rule '{step.rule}' {deed}{where}, with {count:,} branches so far. {advice}".strip()


def failure_with_stand_ins(error: RuleError) -> Reason:
    if isinstance(error, KeptError):
        return Reason("", 0, error.cause, "Keep the value in game.memory.")
    frames = traceback.extract_tb(error.__cause__.__traceback__) if error.__cause__ else []
    own = next((frame for frame in frames if not _is_toolkit(frame.filename)), None)
    unfit = isinstance(error.__cause__, UnfitError)
    construct = str(error.__cause__) if unfit else "something that takes only real ints"
    return Reason(own.filename if own else "", (own and own.lineno) or 0, construct, "")


def _is_toolkit(file: str) -> bool:
    return Path(file).is_relative_to(_TOOLKIT)


def _place(file: str, line: int) -> str:
    return f" ({file}, line {line})" if file and not _is_toolkit(file) else ""


def _name(cell: int, layout: Layout) -> str:
    for block, start in layout.blocks.items():
        if start <= cell < start + block.size:
            if block in at.CLOCKS:
                return f"game.{block.name}"
            return f"memory['{block.name}']" if "memory" in block.use else "a roll's faces"
    fixed = {at.POT: "the pot's tokens", at.DISCARD: "the discard's tokens", layout.bought: "nets"}
    fixed |= {at.HANDS: "players' tokens", at.HOLDERS: "the number of holders"}
    return fixed.get(cell, "who is seated")
