"""Lets a notebook show a result, though analysis knows nothing of reports. Light to import."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    __slots__ = ()

    _renderer: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayable._renderer(self)


def display_with(renderer: Callable[[object], str]) -> None:
    """For `lrc_core` to call, which sees both results and reports."""
    Displayable._renderer = renderer
