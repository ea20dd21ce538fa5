"""Exit statuses, and messages that say what to do next."""

import contextlib
import json
from pathlib import Path

import pytest

import lrc_core
from lrc_core.analysis.exact import solve as solving
from lrc_core.analysis.options import COMPILING
from lrc_core.cli import output

GREEDY = """
from lrc_core import hookimpl

class Greedy:
    @hookimpl
    def on_roll(self, game, player, roll):
        if roll.count("C") == 3:
            game.move(game.pot, player, 9)
"""


@pytest.fixture
def greedy(lrc):
    Path("my rule.py").write_text(GREEDY)
    return "--plugin 'my rule.py'"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run clasic", "classic"),
        ("run classic --rule three_dot", "Did you mean 'three_dots'?"),
        ("run classic --set tokens", "--set takes KEY=VALUE"),
        ("run classic --set tokens=2 --set tokens=3", "'tokens' twice"),
        ("run classic --games lots", "--games: 'lots' is not a number"),
        ("run classic --games 2.5", "not a whole number"),
        ("run classic --games 0", "games must be a whole number from 1"),
        ("run classic --seconds-per-roll nan", "seconds per roll"),
        ("run classic --engine fast", "hooks"),
        ("run classic --gmes 5", "--games"),
        ("run classic --csv nowhere/out.csv", "no folder"),
        ("solve classic --max-memory 2", "such as 500MB or 2GB"),
        ("solve classic --max-memory 0GB", "such as 500MB or 2GB"),
        ("play classic --rolls LL", "they roll 3"),
        ("play classic --plugin absent.py", "absent.py"),
        ("check absent.yaml", "absent.yaml"),
        ("rules wilde", "Did you mean 'wild'?"),
    ],
)
def test_bad_input_is_named_with_status_2(lrc, command, cause):
    result = lrc(command, status=2)
    assert cause in result.stderr
    assert not result.stdout


@pytest.mark.parametrize("typed", ["1e3", "1,000", "1_000"])
def test_counts_may_be_written_in_several_ways(lrc, typed):
    found = json.loads(lrc(f"run classic --games {typed} --seed {typed} --json").stdout)
    assert (found["games"], found["seed"]) == (1000, 1000)


@pytest.mark.parametrize(("typed", "size"), [("2GB", 2e9), ("1.5 gib", 1.5 * 2**30), ("500M", 5e8)])
def test_sizes_are_read_in_bytes(lrc, monkeypatch, typed, size):
    def refuse(ruleset, request):
        raise lrc_core.LimitError(f"{request.max_memory} bytes")

    monkeypatch.setattr(solving, "run_solver", refuse)
    assert f" {size:.0f} bytes" in lrc(f"solve classic --max-memory '{typed}'", status=1).stderr


@pytest.mark.parametrize(
    ("command", "variant"),
    [
        (
            "run cash --rule greedy --players 4 --set 'name=a b' --seed 2",
            "cash --players 4 --set 'n",
        ),
        ("solve classic --rule greedy --players 3", "classic --players 3 --rule greedy"),
        ("check classic --rule greedy", "classic --rule greedy"),
        ("compare classic greedy.yaml --games 200", "greedy.yaml"),
        ("sweep classic --vary greedy=off,on --games 200", "classic --set greedy=on"),
    ],
)
def test_a_failed_rule_gives_the_command_that_fails_again(lrc, greedy, command, variant):
    Path("greedy.yaml").write_text("rules: [greedy]")
    failure = lrc(f"{command} {greedy}", status=1).stderr
    cause = next(line for line in failure.splitlines() if line.startswith("Error: "))
    assert "rule 'greedy' failed in on_roll" in cause
    replay = failure.splitlines()[-1].strip()
    assert replay.startswith(f"lrc play {variant}")
    assert cause in lrc(replay.removeprefix("lrc "), status=1).stderr


def test_a_failure_on_given_rolls_is_replayed_with_them(lrc, greedy):
    failure = lrc(
        f"play classic {greedy} --rule greedy --seed 1 --rolls '... CCC'", status=1
    ).stderr
    replay = failure.splitlines()[-1].strip()
    assert "--rolls '... CCC'" in replay
    assert lrc(replay.removeprefix("lrc "), status=1).stderr == failure


def test_a_failure_that_no_game_reaches_promises_no_replay(lrc, monkeypatch):
    def fail(*_, **__):
        raise lrc_core.RuleError("greedy", "on_roll", "overdrawn")

    monkeypatch.setattr(solving, "run_solver", fail)
    failure = lrc("solve classic", status=1).stderr
    assert "none can be replayed" in failure
    assert "lrc play" not in failure


def test_a_table_too_big_to_solve_gives_the_command_to_simulate_it(lrc):
    result = lrc("solve cash --players 12 --max-memory 1MB", status=1)
    assert result.stderr.splitlines()[-1].strip() == "lrc run cash --players 12"


def test_ctrl_c_reports_the_games_that_were_finished(lrc, monkeypatch):
    def interrupt(stage, done, total):
        if stage != COMPILING and done >= 200:
            raise KeyboardInterrupt

    monkeypatch.setattr(output, "progress_bar", lambda: contextlib.nullcontext(interrupt))
    result = lrc("run classic --games 1e9 --jobs 1 --csv out.csv", status=130)
    assert "(partial: interrupted)" in " ".join(result.stdout.split())
    assert "Player 6" in Path("out.csv").read_text()


def test_ctrl_c_before_any_result_prints_none(lrc, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(solving, "run_solver", interrupt)
    result = lrc("solve classic", status=130)
    assert (result.stdout, result.stderr) == ("", "Interrupted.\n")


@pytest.mark.parametrize("flag", ["--html base.yaml", "--csv my.yaml", "--csv './my rule.py'"])
def test_an_output_may_not_replace_an_input(lrc, greedy, flag):
    Path("base.yaml").write_text("players: 4")
    Path("my.yaml").write_text("extends: base.yaml")
    before = {path: path.read_text() for path in Path().iterdir()}
    assert "reads it" in lrc(f"run my.yaml {greedy} {flag}", status=2).stderr
    assert {path: path.read_text() for path in Path().iterdir()} == before


def test_a_plugin_that_is_not_in_play_is_pointed_out(lrc, greedy):
    assert "--rule greedy" in lrc(f"play classic {greedy}").stderr
    assert not lrc(f"play classic {greedy} --rule greedy --rolls ...").stderr


def test_a_currency_sign_that_is_not_the_reports_is_pointed_out(lrc):
    assert "sums are in £" in lrc("play cash --set cash.stake=€2 --set cash.currency=£").stderr
    assert "sums are in $" in lrc("play cash --set prize.value=€2").stderr
    assert not lrc("play cash --set cash.stake=€2").stderr


def test_a_star_beside_a_c_is_pointed_out(lrc):
    assert "has 2 C faces" in lrc("""play classic --set "faces=[L, R, C, '*', dot]" """).stderr
    assert not lrc("""play classic --set "faces=[L, R, '*', '*', dot]" """).stderr


@pytest.mark.parametrize("command", ["schema", "play classic --json"])
def test_what_a_plugin_prints_on_import_stays_out_of_the_json(lrc, command):
    Path("loud.py").write_text(GREEDY + "print('loaded')")
    result = lrc(f"{command} --plugin loud.py")
    assert json.loads(result.stdout)
    assert "loaded" in result.stderr
