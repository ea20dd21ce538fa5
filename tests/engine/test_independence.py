"""The engine stands alone."""

import ast
import re
import sys
from importlib.metadata import entry_points
from pathlib import Path

import lrc_core.engine

SOURCES = [path.read_text("utf-8") for path in Path(lrc_core.engine.__file__).parent.glob("*.py")]


def test_it_imports_only_attrs_pluggy_and_the_standard_library():
    nodes = [node for source in SOURCES for node in ast.walk(ast.parse(source))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    packages = {m.partition(".")[0] for m in modules if not m.startswith("lrc_core.engine")}
    standard = {*sys.stdlib_module_names, "annotationlib"}  # That one is new in Python 3.14.
    assert packages - standard == {"attrs", "pluggy"}


def test_it_names_no_house_rule():
    ordinary_words = {"cards", "prize", "reverse", "series"}
    rules = set(entry_points(group="lrc.rules").names) - ordinary_words
    assert "three_dots" in rules
    assert not rules & set(re.findall(r"\w+", "".join(SOURCES)))
