import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lrc_core import load_ruleset
from lrc_core.cli.app import app
from lrc_core.ruleset.keys import KEYS
from lrc_core.ruleset.model import rules_of


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(*arguments):
    return CliRunner().invoke(app, ["new", *arguments])


def test_a_new_plugins_tests_pass_and_notice_a_broken_rule(shell):
    assert "4 passed" in shell("lrc new plugin lucky-7; cd lucky-7; python -m pytest")
    rule = shell.folder / "lucky-7/lrc_lucky_7.py"
    rule.write_text(rule.read_text().replace(">= 2", ">= 30"))
    with pytest.raises(AssertionError, match="2 failed"):
        shell("cd lucky-7; python -m pytest -k 'not contracts'")


@pytest.mark.parametrize("name", ["tithe_barn", "Tithe Barn", "lrc-tithe-barn", "./tithe-barn/"])
def test_the_folder_names_the_rule(name):
    assert new("plugin", name).exit_code == 0
    project = tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]
    assert project["name"] == "lrc-tithe-barn"
    assert project["entry-points"]["lrc.rules"] == {"tithe_barn": "lrc_tithe_barn:TitheBarn"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "cannot name a rule") for name in ["7up", "zoë", "a.b", "a__b", "."]),
        *(
            (name, "is taken")
            for name in ["cash", "players", "classic", "core", "toolkit", "game", "None"]
        ),
        ("missing/tithe", "cannot write"),
    ],
)
def test_a_name_that_would_not_work_is_refused(name, cause):
    result = new("plugin", name)
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert cause in result.stderr


@pytest.mark.parametrize(("kind", "file"), [("plugin", "mine/README.md"), ("ruleset", "mine.yaml")])
def test_nothing_is_overwritten(kind, file):
    new(kind, "mine")
    Path(file).write_text("an evening's work")
    result = new(kind, "mine")
    assert (result.exit_code, Path(file).read_text()) == (2, "an evening's work")
    assert "already exists" in result.stderr


@pytest.mark.parametrize(("name", "file"), [("v1.2", "v1.2.yaml"), ("v1.2.yml", "v1.2.yml")])
def test_a_new_ruleset_is_the_default_game(name, file):
    assert new("ruleset", name).exit_code == 0
    assert (
        load_ruleset(file).to_dict()
        == load_ruleset(
            {"name": "v1.2", "description": "My variant of Left Center Right."}
        ).to_dict()
    )


def test_a_new_ruleset_shows_every_key_and_its_examples_work():
    new("ruleset", "mine")
    file = Path("mine.yaml")
    text = file.read_text().replace("# - ", "- ").replace("# extends", "extends")
    text = text.replace("my_rule: off", "my_rule: on")
    assert [key for key in KEYS if f"\n{key}:" not in text.replace("# name", "name")] == []
    file.write_text(text)
    names = [rule.kind.name for rule in rules_of(load_ruleset(file))]
    assert names == ["cash", "elimination", "my_rule"]
