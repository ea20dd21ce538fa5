"""Lets a notebook show a result, though analysis knows nothing of reports. Light to import."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    __slots__ = ()

    _renderer: ClassVar[Callable[[object], str]]  # Set by `lrc_core`, which sees both.

    def _repr_html_(self) -> str:
        return Displayable._renderer(self)
