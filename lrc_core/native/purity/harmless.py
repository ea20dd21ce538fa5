"""All that play code may use, besides its author's own, and still be given stand-in numbers."""

import abc
import builtins
import enum
import fractions
import functools
import itertools
import math
import operator
import types
import typing
from collections import namedtuple
from decimal import Decimal

from lrc_core.engine.table import Face, Setup
from lrc_core.reflection.walker import ATOMS, HANDED_TO_HOOKS, MISSING, is_toolkit

MODULES = (fractions, itertools, math, operator)

_BUILTINS = """
    abs all any ascii bin bool chr dict divmod enumerate filter float format frozenset hash hex int
    iter len list map max min next object oct ord pow print range repr reversed round set slice
    sorted str sum super tuple zip NotImplemented Ellipsis
"""
_NOT_FROM_OPERATOR = ("is_", "is_not", "attrgetter", "methodcaller")
_THINGS = [
    *(getattr(builtins, name) for name in _BUILTINS.split()),
    *(v for module in (math, itertools) for k, v in vars(module).items() if k[0] != "_"),
    *(getattr(operator, name) for name in operator.__all__ if name not in _NOT_FROM_OPERATOR),
    *(*MODULES, *HANDED_TO_HOOKS, Face, MISSING, fractions.Fraction, functools.partial),
    *(typing.cast, typing.assert_never),
]
_IDENTITIES = frozenset(map(id, _THINGS))

_DATA = ATOMS | {tuple, list, dict, set, frozenset, slice, object, types.MappingProxyType}
_NAMED_TUPLE_FIELD = type(vars(namedtuple("Single", "field"))["field"])
_HOLDERS = {  # They do nothing but hand over or call what they hold.
    *(types.MethodType, staticmethod, classmethod, property, functools.partial),
    *(types.MemberDescriptorType, _NAMED_TUPLE_FIELD, operator.itemgetter),
    *(*HANDED_TO_HOOKS, Setup),
}
_BASES = (_DATA - {Decimal}) | {abc.ABC, typing.Generic, typing.Protocol}
_ENUMS = (enum.Enum, enum.IntEnum, enum.StrEnum, enum.Flag, enum.IntFlag)
_METACLASSES = (type, abc.ABCMeta, enum.EnumType, type(typing.Protocol))

# A format string can name any attribute, and a frame leads to every builtin.
_PRYING_ATTRIBUTES = ("format", "format_map", "gi_frame", "cr_frame", "ag_frame")

# Of Python 3.11 to 3.15, as `reflection.bytecode` names them. `by_value` judges some by what they
# name. The compiler adds handlers to generators and comprehensions, but never a PUSH_EXC_INFO.
_INSTRUCTIONS = """
    BINARY_OP BINARY_SLICE BINARY_SUBSCR BUILD_CONST_KEY_MAP BUILD_LIST BUILD_MAP BUILD_SET
    BUILD_SLICE BUILD_STRING BUILD_TUPLE CALL CALL_FUNCTION_EX CALL_INTRINSIC_1 CLEANUP_THROW
    COMPARE_OP CONTAINS_OP CONVERT_VALUE COPY COPY_FREE_VARS DELETE_DEREF DELETE_FAST DELETE_SUBSCR
    DICT_MERGE DICT_UPDATE END_FOR END_SEND FORMAT_SIMPLE FORMAT_VALUE FORMAT_WITH_SPEC FOR_ITER
    GET_ITER GET_YIELD_FROM_ITER IMPORT_FROM IMPORT_NAME IS_OP JUMP_BACKWARD
    JUMP_BACKWARD_NO_INTERRUPT JUMP_FORWARD JUMP_IF_FALSE_OR_POP JUMP_IF_TRUE_OR_POP LIST_APPEND
    LIST_EXTEND LIST_TO_TUPLE LOAD_ASSERTION_ERROR LOAD_ATTR LOAD_CLOSURE LOAD_COMMON_CONSTANT
    LOAD_CONST LOAD_DEREF LOAD_FAST LOAD_FAST_AND_CLEAR LOAD_GLOBAL MAKE_CELL MAKE_FUNCTION MAP_ADD
    POP_ITER POP_JUMP_IF_FALSE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE POP_JUMP_IF_TRUE POP_TOP
    PUSH_NULL RAISE_VARARGS RERAISE RESUME RETURN_CONST RETURN_GENERATOR RETURN_VALUE SEND SET_ADD
    SET_FUNCTION_ATTRIBUTE SET_UPDATE STORE_DEREF STORE_FAST STORE_SLICE STORE_SUBSCR SWAP TO_BOOL
    UNARY_INVERT UNARY_NEGATIVE UNARY_NOT UNARY_POSITIVE UNPACK_EX UNPACK_SEQUENCE YIELD_VALUE
"""
INSTRUCTIONS = frozenset(_INSTRUCTIONS.split())


def is_listed(value: object) -> bool:
    return id(value) in _IDENTITIES


def is_harmless(value: object) -> bool:
    """Whether this value, which is not the author's, treats a stand-in as it does an int.

    What it holds is judged separately.
    """
    if is_listed(value) or type(value) in _DATA or type(value) in _HOLDERS:
        return True
    if isinstance(value, type):
        ours = value.__module__ == "builtins" or is_toolkit(value.__module__)
        return ours and issubclass(value, BaseException)
    if isinstance(value, types.BuiltinMethodType | types.MethodDescriptorType):
        owner = getattr(value, "__objclass__", None) or type(getattr(value, "__self__", None))
        return owner in _DATA - {type(None)} and is_harmless_attribute(value.__name__)
    return False


def is_harmless_base(cls: type) -> bool:
    """Whether the author's classes may inherit from this one."""
    return cls in _BASES or cls in _ENUMS or (issubclass(cls, BaseException) and is_harmless(cls))


def is_harmless_metaclass(cls: type) -> bool:
    return cls in _METACLASSES


def is_harmless_attribute(name: str) -> bool:
    """Whether this attribute may be read from anything at all."""
    return name[0] != "_" and name not in _PRYING_ATTRIBUTES
