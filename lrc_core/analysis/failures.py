"""Lets an error carry what it happened to, for a command that tells how to see it again."""

from typing import TypeVar

T = TypeVar("T")


def attach(error: BaseException, thing: object) -> None:
    vars(error).setdefault("_attached", []).append(thing)


def attached(error: BaseException, kind: type[T]) -> T | None:
    """The last thing of this kind to be attached."""
    things = reversed(vars(error).get("_attached", ()))
    return next((thing for thing in things if isinstance(thing, kind)), None)
