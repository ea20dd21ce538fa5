"""The docs' commands run, and print what is shown. UPDATE_GOLDEN=1 rewrites what is shown."""

import os
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {
    name: (ROOT / name).read_text("utf-8")
    for name in ("README.md", "docs/guide.md", "docs/studies.md", "docs/report.md")
}
SESSION = re.compile(r"```console( slow)?\n\$ lrc ((?:.*\\\n)*.*)\n((?s:.*?))```")
SESSIONS = [
    pytest.param(
        ROOT / name, command, shown, id=command[:30], marks=[pytest.mark.slow] * bool(slow)
    )
    for name, text in PAGES.items()
    for slow, command, shown in SESSION.findall(text)
]


def test_no_command_is_missed():
    assert len(SESSIONS) == "".join(PAGES.values()).count("$ lrc") >= 5


def test_the_guides_own_rule_passes_its_checks(lrc):
    Path("mine.yaml").write_text(PAGES["docs/guide.md"].split("=mine.yaml\n")[1].split("```")[0])
    checked = lrc("check mine.yaml")
    assert "House rule mercy" in checked.stdout and "Warning" not in checked.stderr


@pytest.mark.parametrize(("page", "command", "shown"), SESSIONS)
def test_a_command_prints_what_the_page_shows(lrc, page, command, shown):
    shutil.copytree(ROOT / "rulesets", "rulesets")
    lines = lrc(command.replace("\\\n", "")).stdout.splitlines()[: shown.count("\n")]
    printed = "".join(line.rstrip() + "\n" for line in lines)
    if os.environ.get("UPDATE_GOLDEN"):
        text = page.read_text(encoding="utf-8")
        page.write_text(text.replace(f"{command}\n{shown}", f"{command}\n{printed}"), "utf-8")
    else:
        assert printed == shown
