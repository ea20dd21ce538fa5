"""The guide's commands run, and print what it shows. UPDATE_GOLDEN=1 rewrites what it shows."""

import os
import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "guide.md"
TEXT = GUIDE.read_text(encoding="utf-8")
SESSIONS = re.findall(r"```console\n\$ lrc ((?:.*\\\n)*.*)\n((?s:.*?))```", TEXT)


def test_no_command_of_the_guide_is_missed():
    assert len(SESSIONS) == TEXT.count("$ lrc") >= 3


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[c[:30] for c, _ in SESSIONS])
def test_a_command_prints_what_the_guide_shows(lrc, command, shown):
    lines = lrc(command.replace("\\\n", "")).stdout.splitlines()[: shown.count("\n")]
    printed = "".join(line.rstrip() + "\n" for line in lines)
    if os.environ.get("UPDATE_GOLDEN"):
        text = GUIDE.read_text(encoding="utf-8")
        GUIDE.write_text(text.replace(f"{command}\n{shown}", f"{command}\n{printed}"), "utf-8")
    else:
        assert printed == shown


def test_the_python_example_finds_the_fairer_table():
    names = {}
    exec(re.search(r"```python\n(.*?)```", TEXT, re.DOTALL)[1], names)
    assert names["frame"]["ratio"].is_monotonic_increasing
    assert names["fairest"].values["players"] == names["frame"]["players"][0]
