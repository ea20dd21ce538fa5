import errno
import importlib.util
import os
import re
import sys
from pathlib import Path

import numba
import pytest

from lrc_core.native.kernel import cache, games, jit

FILES = {
    "cells": "POT = 1000\ndef describe(): return 'a pot'",
    "shapes": """
import enum, typing, numpy
class Pick(enum.IntEnum):
    RICHEST = 1
class Pair(typing.NamedTuple):
    first: int
    second: int
BONUS, TABLE = 10, numpy.array([100, 200])
""",
    "helpers": """
from lrc_core.native.kernel.jit import helper
from lrc_core.shapes import BONUS
@helper
def bonus(extra=0):
    return BONUS + extra
""",
    "kernels": """
from lrc_core import cells
from lrc_core.helpers import bonus
from lrc_core.native.kernel.jit import kernel
from lrc_core.shapes import TABLE, Pick
@kernel
def total(pair):
    return pair.first + bonus() + TABLE[0] + cells.POT + Pick.RICHEST.value
""",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def triple(number):
    return 3 * number


@pytest.fixture
def key(tmp_path_factory, monkeypatch):
    """The file for the kernel of FILES, with `old` replaced. Each is from a new folder."""

    def key(old="", new=""):
        folder = tmp_path_factory.mktemp("source")
        monkeypatch.setattr(cache, "_sources", {jit.__name__: ""})
        for name, source in FILES.items():
            (file := folder / f"{name}.py").write_text(source.replace(old, new))
            spec = importlib.util.spec_from_file_location(f"lrc_core.{name}", file)
            module = importlib.util.module_from_spec(spec)
            monkeypatch.setitem(sys.modules, spec.name, module)
            spec.loader.exec_module(module)
        argument = module.total.typeof_pyval(sys.modules["lrc_core.shapes"].Pair(1, 2))
        return cache.KernelCache(module.total)._file((argument,), module.total.targetctx)

    return key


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
        ("POT = 1000", "POT = 1001"),
    ],
)
def test_whatever_is_compiled_in_is_in_the_key(key, old, new):
    assert key(old, new) != key()


@pytest.mark.parametrize(
    ("old", "new"), [("a pot", "the pot"), ("BONUS, ", "# A remark.\nBONUS, ")]
)
def test_the_rest_of_a_file_of_constants_is_not(key, old, new):
    assert key(old, new) == key()


@pytest.mark.parametrize("part", ["_reduce", "_rebuild"])
def test_kernels_are_compiled_each_time_if_numba_moves_a_private_part(monkeypatch, part):
    monkeypatch.delattr(numba.core.compiler.CompileResult, part)
    first, again = jit.kernel(triple), jit.kernel(triple)
    assert [first(2), again(3)] == [6, 9]
    assert again.stats.cache_misses


def test_the_real_kernels_depend_on_no_address_and_no_file_without_kernels():
    modules = cache._reached(games, [])
    assert not re.search(" at 0x", repr([[*cache._constants(module)] for module in modules]))
    names = {module.__name__.rpartition(".")[2] for module in modules}
    read = {name.rpartition(".")[2] for name in cache._sources}
    assert {"walk", "ring", "hints", "jit"} <= names & read
    assert {"ops", "slots", "cells"} <= names - read
