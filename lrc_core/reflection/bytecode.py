"""A function's instructions, in one form for every Python that we support."""

import ast
import contextlib
import dis
import functools
import re
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import Any, NamedTuple

_SAME_AS = {
    "LOAD_METHOD": "LOAD_ATTR",
    "LOAD_SUPER_ATTR": "LOAD_ATTR",
    "LOAD_SMALL_INT": "LOAD_CONST",
    "LOAD_FAST_BORROW": "LOAD_FAST",
    "LOAD_FAST_CHECK": "LOAD_FAST",
}
_FOLDED_INTO_THE_NEXT = ("EXTENDED_ARG", "NOP", "NOT_TAKEN", "PRECALL", "KW_NAMES")


class Instruction(NamedTuple):
    name: str
    value: Any  # A CALL's is its count of arguments, with those given by keyword.
    line: int
    pushes: int  # Less what it pops.
    jumped_to: bool


class Import(NamedTuple):
    module: str
    members: Sequence[str] | None
    level: int


class Names(NamedTuple):
    """What a function names, those defined inside it included."""

    variables: tuple[str, ...]  # Global ones, and builtins.
    attributes: frozenset[str]
    imports: tuple[Import, ...]


class Call(NamedTuple):
    """The positions of the instructions that give the function and each argument."""

    function: int
    arguments: list[int]


def scopes_of(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions, lambdas and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and constant.co_name != "__annotate__":
            yield from scopes_of(constant)


@functools.lru_cache(maxsize=4096)
def instructions_of(code: CodeType) -> tuple[Instruction, ...]:
    found: list[Instruction] = []
    line, pushes, jumped_to = code.co_firstlineno, 0, False
    for step in dis.get_instructions(code):
        name, value = _SAME_AS.get(step.opname, step.opname), step.argval
        name = re.sub("^POP_JUMP_(FOR|BACK)WARD", "POP_JUMP", name)
        if name == "LOAD_COMMON_CONSTANT":  # A builtin or, from Python 3.15, a literal.
            with contextlib.suppress(ValueError, SyntaxError):
                name, value = "LOAD_CONST", ast.literal_eval(step.argrepr)
        line = (step.positions and step.positions.lineno) or line
        pushes += dis.stack_effect(step.opcode, step.arg, jump=False)
        jumped_to |= step.is_jump_target
        if name == "CALL_KW":
            found.pop()  # It loaded the keywords.
            name, pushes = "CALL", pushes + 1
        if name in _FOLDED_INTO_THE_NEXT:
            continue
        if len(pair := re.findall("(?:LOAD|STORE)_FAST", name)) == 2:
            for half, variable in zip(pair, value, strict=True):
                pushes = 1 if half == "LOAD_FAST" else -1
                found.append(Instruction(half, variable, line, pushes, jumped_to))
                jumped_to = False
        else:
            found.append(Instruction(name, value, line, pushes, jumped_to))
        pushes, jumped_to = 0, False
    return tuple(found)


@functools.lru_cache(maxsize=4096)
def names_in(code: CodeType) -> Names:
    steps = [step for scope in scopes_of(code) for step in instructions_of(scope)]
    return Names(
        tuple(sorted({s.value for s in steps if s.name.endswith(("_GLOBAL", "LOAD_NAME"))})),
        frozenset(s.value for s in steps if s.name.endswith(("_ATTR", "IMPORT_FROM"))),
        tuple(import_at(steps, i) for i, step in enumerate(steps) if step.name == "IMPORT_NAME"),
    )


def import_at(steps: Sequence[Instruction], position: int) -> Import:
    return Import(*(steps[position - back].value for back in range(3)))


def operands(steps: Sequence[Instruction], position: int, count: int) -> list[int]:
    """Which instructions give this one its last `count` operands, from the last to the first.

    There are fewer if control flow, such as `a if b else c`, hides the rest.
    """
    found: list[int] = []
    pushed = 0
    while len(found) < count and position > 0 and not steps[position].jumped_to:
        position -= 1
        if pushed == len(found):
            found.append(position)
        pushed += steps[position].pushes
    return found


def call_at(steps: Sequence[Instruction], position: int) -> Call | None:
    """The call that this instruction makes, if it is a plain one."""
    if steps[position].name != "CALL":
        return None
    count = steps[position].value
    given = operands(steps, position, count + 1)[::-1]
    if len(given) <= count:
        return None
    function = given[0] - (steps[given[0]].name == "PUSH_NULL")
    return Call(function, given[1:])
