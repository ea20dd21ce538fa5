"""What the import contracts cannot see: circles among files, and reaching into another room."""

import ast
import graphlib
from collections import defaultdict
from pathlib import Path

import grimp

import lrc_core

TOP = Path(lrc_core.__file__).parent
OF_NAMED_TUPLES = {"_replace", "_make", "_fields", "_asdict"}


def test_no_files_import_one_another_but_for_annotations():
    graph = grimp.build_graph("lrc_core", exclude_type_checking_imports=True, cache_dir=None)
    files = graph.modules - {"lrc_core"}  # It gives out its names only when they are asked for.
    imports = {file: graph.find_modules_directly_imported_by(file) & files for file in files}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(files)


def test_no_room_reaches_for_anothers_private_attributes():
    owned, reached = defaultdict(set), set()
    for file in TOP.rglob("*.py"):
        room = file.relative_to(TOP).parent
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            name = getattr(node, "attr", None) or getattr(node, "id", getattr(node, "name", None))
            if not isinstance(name, str) or not name.startswith("_") or name.startswith("__"):
                continue
            if not isinstance(node, ast.Attribute) or ast.unparse(node.value) in ("self", "cls"):
                owned[name].add(room)
            elif name not in OF_NAMED_TUPLES:
                reached.add((name, room, f"{file.relative_to(TOP)}: {ast.unparse(node)}"))
    assert [where for name, room, where in reached if owned[name] and room not in owned[name]] == []
