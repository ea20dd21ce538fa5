"""Compiles a helper only as far as a kernel needs it.

numba would optimize each helper and make its machine code, and do both again in every function
above it. It has no option for that, so this overrides private methods of its library class.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

_NEEDLESS = (InlineClosureLikes, NopythonRewrites)  # A helper makes no closure and no array.


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to put the function's environment."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        """The kernel is optimized whole."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class HelperCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), "helper")
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]
