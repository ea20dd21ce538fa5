import sys
import textwrap
from pathlib import Path

import pytest

from lrc_core import InputError, load_ruleset


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file into the working folder, which starts empty."""
    monkeypatch.chdir(tmp_path)

    def write(content, name="my.yaml"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    """The resolved ruleset of a file with this content."""
    return lambda content, **changes: load_ruleset(write(content), **changes).to_dict()


@pytest.fixture
def refuse(write):
    """The lines of the error that a file with this content gets."""

    def refuse(content, **changes):
        with pytest.raises(InputError) as caught:
            load_ruleset(write(content), **changes)
        return str(caught.value).split("\n")

    return refuse


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Install a package of one module, whose entry points are given as name="Class"."""
    modules = []

    def install(package, source, group="lrc.rules", **rules):
        modules.append(package)
        info = f"site/{package}-1.2.dist-info"
        entries = "".join(f"{name} = {package}:{cls}\n" for name, cls in rules.items())
        write(textwrap.dedent(source), f"site/{package}.py")
        write(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.2\n", f"{info}/METADATA")
        write(f"[{group}]\n{entries}", f"{info}/entry_points.txt")
        monkeypatch.syspath_prepend(tmp_path / "site")

    yield install
    for module in modules:
        sys.modules.pop(module, None)
