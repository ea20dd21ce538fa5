"""Short digests of a rule's code, to tell whether two runs or two machines have the same."""

import hashlib
import inspect
import numbers
import types
from collections.abc import Iterator, Mapping
from pathlib import Path

import attrs

_BOOKKEEPING = ("__module__", "__firstlineno__", "__slotnames__")
_EMPTY_CELL = types.CellType()


def digest_of_source(source: bytes) -> str:
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:16]


def digest_of_module(cls: type) -> str:
    """A digest of the file that defines an installed rule."""
    try:
        return digest_of_source(Path(inspect.getfile(cls)).read_bytes())
    except (OSError, TypeError):
        return digest_of_class(cls)


def digest_of_class(cls: type) -> str:
    """A digest of a class's bytecode and of the values that it uses, for it may have no file."""
    return digest_of_source("\n".join(_parts(cls, cls.__module__, set())).encode(errors="replace"))


def _parts(thing: object, module: str, seen: set[int]) -> Iterator[str]:
    """Text for everything that decides how `thing` behaves, with no address or line number."""
    if isinstance(thing, str | bytes | numbers.Number | None):
        yield repr(thing)
        return
    if id(thing) in seen:
        return
    yield type(thing).__name__
    if isinstance(thing, set | frozenset):  # Their order changes from one process to the next.
        yield from sorted("".join(_parts(item, module, seen)) for item in thing)
    for part in _inside(thing, module):
        yield from _parts(part, module, seen | {id(thing)})


def _inside(thing: object, module: str) -> list[object]:
    match thing:
        case list() | tuple():
            return list(thing)
        case Mapping():
            return list(thing.items())
        case types.CodeType():
            return [thing.co_code, thing.co_names, thing.co_consts]
        case classmethod():
            return [thing.__func__]
        case property():
            return [thing.fget]
        case types.FunctionType() if thing.__module__ == module:
            used = [thing.__globals__.get(name) for name in _names(thing.__code__)]
            cells = [cell.cell_contents for cell in thing.__closure__ or () if cell != _EMPTY_CELL]
            return [thing.__code__, thing.__defaults__, vars(thing), cells, used]
        case type() if thing.__module__ == module:
            generated = ("__", "_abc_") if attrs.has(thing) else ("_abc_",)
            members = {
                name: member
                for name, member in vars(thing).items()
                if name == "__attrs_post_init__"
                or not (name.startswith(generated) or name in _BOOKKEEPING)
            }
            return [thing.__bases__, members]
        case type() | types.FunctionType():
            return [thing.__module__, thing.__qualname__]
    return [thing.__wrapped__] if callable(thing) and hasattr(thing, "__wrapped__") else []


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)
