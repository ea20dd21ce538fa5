"""Format 1 is kept for ever: later versions may add keys, but not drop or change these."""

import json
import re
from pathlib import Path

import pytest

SAVED = Path(__file__).with_name("result-format-1.json")
COMMAND = "run last_dollar --players 3 --set max_turns=40 --games 2000 --seed 1 --json"
FREE_TEXT = ("versions.", "warnings.", "ruleset.description")


def leaves(data, path=""):
    if not isinstance(data, dict | list):
        return {path.lstrip("."): data}
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return {k: v for key, item in items for k, v in leaves(item, f"{path}.{key}").items()}


def near(figures):
    """Another maths library may differ in a float's last digits."""
    return {
        k: pytest.approx(v, rel=1e-12) if isinstance(v, float) else v for k, v in figures.items()
    }


def test_todays_result_has_the_saved_keys_and_figures(lrc):
    saved, today = leaves(json.loads(SAVED.read_text())), leaves(json.loads(lrc(COMMAND).stdout))
    assert saved.keys() <= today.keys()
    fixed = {key: value for key, value in saved.items() if not key.startswith(FREE_TEXT)}
    assert {key: today[key] for key in fixed} == near(fixed)


def test_the_saved_ruleset_still_gives_the_saved_odds(lrc):
    saved = json.loads(SAVED.read_text())
    Path("saved.json").write_text(json.dumps(saved["ruleset"]))
    again = json.loads(lrc("run saved.json --games 2000 --seed 1 --json").stdout)
    was, now = leaves(saved["seats"]), leaves(again["seats"])
    assert {key: now[key] for key in was} == near(was)


@pytest.mark.parametrize("command", [COMMAND, "play wild --json", "check classic --json"])
def test_the_docs_define_every_key(lrc, command):
    page = (Path(__file__).parents[2] / "docs" / "report.md").read_text(encoding="utf-8")
    defined = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", page))))
    printed = json.loads(lrc(command).stdout) | dict.fromkeys(["ruleset", "versions", "origins"])
    keys = {key for path in leaves(printed) for key in path.split(".") if key.isidentifier()}
    assert keys - defined == set()
