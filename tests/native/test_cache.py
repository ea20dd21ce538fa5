import errno
import importlib
import os
import re
import types
from pathlib import Path

import pytest

from lrc_core.native.kernel import cache, jit

SOURCE = """
import enum, typing, numpy
class Pick(enum.IntEnum):
    RICHEST = 1
class Pair(typing.NamedTuple):
    first: int
    second: int
BONUS, TABLE = 10, numpy.array([100, 200])
@jit.helper
def bonus(extra=0):
    return BONUS + extra
@jit.kernel
def total(pair):
    return pair.first + bonus() + TABLE[0] + cells.POT + Pick.RICHEST.value
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def triple(number):
    return 3 * number


def module(source=SOURCE, file="here.py", pot=1000):
    cells = types.ModuleType("lrc_core.cells")
    cells.POT = pot
    names = {"__name__": "kernels", "jit": jit, "cells": cells}
    exec(compile(source, file, "exec"), names)
    return types.SimpleNamespace(**names)


def key(kernels):
    argument = kernels.total.typeof_pyval(kernels.Pair(1, 2))
    return cache.KernelCache(kernels.total)._file((argument,), kernels.total.targetctx)


def test_a_kernel_is_compiled_once():
    assert jit.must_compile(jit.kernel(triple))
    assert jit.kernel(triple)(2) == 6
    again = jit.kernel(triple)
    assert not jit.must_compile(again)
    assert again(3) == 9
    assert not again.stats.cache_misses


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + bytes(99) + data[198:]],
    ids=["emptied", "cut short", "holed"],
)
def test_a_damaged_file_is_replaced(folder, damage):
    jit.kernel(triple)(2)
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert jit.must_compile(jit.kernel(triple))
    assert jit.kernel(triple)(2) == 6
    assert not jit.must_compile(jit.kernel(triple))


def test_a_full_disk_costs_only_time(monkeypatch):
    def fill(file, data):
        with file.open("wb") as stream:
            stream.write(data[:100])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert [jit.kernel(triple)(2), jit.kernel(triple)(3)] == [6, 9]
    assert jit.must_compile(jit.kernel(triple))


def test_an_unwritable_cache_folder_means_no_cache_rather_than_an_error(folder):
    folder.touch()
    compiled = jit.kernel(triple)
    assert jit.must_compile(compiled)
    assert compiled(4) == 12
    assert not jit.must_compile(compiled)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("BONUS + extra", "BONUS - extra"),
        ("extra=0", "extra=1"),
        ("= 10,", "= 11,"),
        ("200]", "201]"),
        ("RICHEST = 1", "RICHEST = 2"),
        ("first: int\n    second: int", "second: int\n    first: int"),
        ("jit.helper", "jit.kernel"),
    ],
)
def test_whatever_is_compiled_in_is_in_the_key(old, new):
    assert key(module(SOURCE.replace(old, new))) != key(module())


def test_so_is_a_constant_of_another_module():
    assert key(module(pot=1001)) != key(module())


def test_nothing_else_is():
    assert key(module(f"# A remark.\nUNUSED = 1\n{SOURCE}", "elsewhere.py")) == key(module())


def test_the_keys_of_the_real_kernels_hold_no_address_or_path():
    package = Path(importlib.import_module("lrc_core").__file__).parent
    files = [file for file in package.rglob("*.py") if "\n@kernel\n" in file.read_text("utf-8")]
    assert files
    for file in files:
        name = ".".join(file.relative_to(package.parent).with_suffix("").parts)
        members = vars(importlib.import_module(name)).values()
        kernels = tuple(member for member in members if hasattr(member, "py_func"))
        text = "\n".join(cache._inputs(kernels, set()))
        assert not re.search(rf" at 0x|{re.escape(str(package))}", text)
