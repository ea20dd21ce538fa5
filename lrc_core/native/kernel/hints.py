"""Hints to the compiler and the processor. They change how fast a kernel runs, and nothing else."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from lrc_core.native.kernel.jit import helper


@helper
def index(number: int) -> int:
    """`number`, known not to be negative, which spares numba's test for indexing from the end."""
    return number & 0xFFFFFFFF


@helper
def within(number: int, stop: int) -> bool:
    """`0 <= number < stop`, in one comparison."""
    return bool(np.uint64(number) < np.uint64(stop))


def _empty_assembly(typing_context: object) -> tuple[object, Callable[..., object]]:
    def generate(context: Any, builder: Any, signature: object, arguments: object) -> object:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return types.none(), generate


def _prefetch(
    typing_context: object, array: Any, item: Any
) -> tuple[object, Callable[..., object]]:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> object:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # Read, keep, data.
        return context.get_dummy_value()

    return types.none(array, types.intp), generate


# Marks the loop that calls it as one of a few rounds. LLVM will not unroll or vectorize a loop that
# holds assembly, even none; for such loops, doing so costs more than it saves.
short_loop: Callable[[], None] = intrinsic(_empty_assembly)

# For the same reason, this keeps an `if` from becoming arithmetic that has to wait for its test.
real_branch = short_loop

# Starts to fetch an array's item, counted as if the array were flat. No item is out of bounds.
prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_prefetch)
