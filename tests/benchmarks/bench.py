"""Measures speed and memory, and fails if a target is missed.

A part is a function marked `@part` or `@quick_part`, in any file of this folder.
"""

import argparse
import importlib
import os
import sys

import measuring

from lrc_core import simulate, solve
from lrc_core.analysis.exact.compiling import compile_eagerly


def main():
    sys.path.append(str(measuring.ROOT / "tests"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program has its bytecode.
    for file in sorted(measuring.HERE.glob("*.py")):
        importlib.import_module(file.stem)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(measuring.parts)}")
    parser.add_argument("--quick", action="store_true", help="fewer parts, rows and repeats")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(measuring.parts):
        parser.error(f"there is no part {min(unknown)}. Choose from: {', '.join(measuring.parts)}")
    measuring.quick = arguments.quick
    compile_kernels()
    print("| Work | Measured | Target |\n|---|---|---|")
    for name in arguments.parts or measuring.full_or_quick(measuring.parts, measuring.quick_parts):
        measuring.parts[name]()
    if measuring.missed:
        sys.exit(f"Missed: {'; '.join(measuring.missed)}")


def compile_kernels():
    compile_eagerly()
    simulate("classic", games=10, engine="native")
    wild = {"players": 3, "faces": ["C", "W"], "rules": ["wild"], "strategies": "best"}
    solve(wild, distribution=True)


if __name__ == "__main__":
    main()
