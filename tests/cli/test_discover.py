"""`rules`, `rulesets`, `check`, `schema` and `--version`."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest
import typer

from lrc_core.cli.app import app
from lrc_core.ruleset.bundled import bundled_rulesets

TITHE = '''
import attrs
from lrc_core import hookimpl

@attrs.frozen
class Tithe:
    """Pay the [bold]house[/bold].

    It is never
    much.
    """

    rate: int
    kind: str = "flat"

    @hookimpl
    def on_roll(self, game):
        game.count("tithes", self.rate)
'''


def flat(result):
    return " ".join(result.stdout.split())


@pytest.fixture(autouse=True)
def plugins(lrc):
    Path("tithe.py").write_text(TITHE)


def test_rules_lists_text_options_and_package_and_survives_a_broken_one(lrc, monkeypatch):
    package = Path("lrc_rusty-1.0.dist-info")
    package.mkdir()
    (package / "METADATA").write_text("Name: lrc-rusty\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[lrc.rules]\nrusty = lrc_rusty:Rusty\n")
    monkeypatch.syspath_prepend(Path.cwd())
    listed = flat(lrc("rules --plugin tithe.py"))
    assert f"stake=1.00, currency=$ (lrc-toolkit {version('lrc-toolkit')})" in listed
    assert "tithe Pay the [bold]house[/bold]. rate=(required), kind=flat" in listed
    assert re.search("rusty Broken: .*lrc-rusty.*No module named 'lrc_rusty'", listed)


def test_one_rule_is_explained_in_full(lrc):
    page = flat(lrc("rules tithe --plugin tithe.py"))
    assert "Pay the [bold]house[/bold]. It is never much. Option Default Takes rate (req" in page
    assert page.endswith("Hooks: on_roll.")


def test_rulesets_lists_every_bundled_one(lrc):
    listed = lrc("rulesets").stdout
    assert sorted(re.findall(r"^(\w+)  ", listed, re.MULTILINE)) == [*bundled_rulesets()]
    assert "\n\nOther endings\nfirst_out_wins " in listed


def test_the_schema_includes_plugins(lrc):
    assert "tithe" in json.dumps(json.loads(lrc("schema --plugin tithe.py").stdout))
    assert "tithe" not in lrc("schema").stdout


def test_check_spells_out_the_variant_and_tests_it(lrc):
    variant = "--players 3 --set 'tokens=[2,1,0]' --set pot=4 --set first=random --set dice=2"
    checked = flat(lrc(f"check plain_dice {variant} --plugin tithe.py --set tithe.rate=2"))
    for sentence in (
        "3 players sit in a ring. In seat order they start with 2, 1 and 0 tokens, and the pot "
        "with 4. A player picked at random goes first, and play passes clockwise.",
        "for each token you hold, 2 at most. On these dice 1 is L, 2 is C, 3 is R, 4 is dot,",
        "House rule tithe: Pay the [bold]house[/bold].",
        "ok both engines agree",
        "It runs natively",
    ):
        assert sentence in checked


def test_a_failed_check_sets_the_status(lrc):
    result = lrc("check classic --set 'faces=[dot]' --set max_turns=20 --json", status=1)
    found = json.loads(result.stdout)
    assert [check["name"] for check in found["checks"] if not check["passed"]] == ["games end"]
    assert "A die has 1 side: 1 dot." in found["table_rules"][1]
    assert "games end" in result.stderr


def test_version(lrc):
    assert lrc("--version").stdout == f"lrc-toolkit {version('lrc-toolkit')}\n"


def test_the_reference_has_every_command_and_option():
    reference = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(app).commands
    assert set(re.findall(r"`lrc (\w+)", reference)) == set(commands)
    flags = {flag for c in commands.values() for p in c.params for flag in p.opts if "--" in flag}
    assert set(re.findall(r"--[a-z][a-z-]+", reference)) == flags | {"--help", "--version"}
