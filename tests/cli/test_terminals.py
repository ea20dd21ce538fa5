"""Pipes, encodings, colour, odd names, and what start-up imports."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lrc_core.analysis.options import COMPILING
from lrc_core.cli.console import progress_bar

LRC = [sys.executable, "-m", "lrc_core"]
QUICK = "run classic --games 20 --engine hooks"
COLOUR = re.compile(r"\x1b\[(\d+;)*3\d")


@pytest.mark.parametrize("command", ["play", "run --games 50 --engine hooks", "check"])
def test_names_stay_text(lrc, command):
    names = ["[/bold]", ":smile:", "\x1b[2J"]
    rule = "game.say(names[2]); game.count(names[2])"
    Path("odd.yaml").write_text(json.dumps({"name": names[0], "players": [*names[:2], "Cy"]}))
    Path("noisy.py").write_text(
        f"from lrc_core import hookimpl\nnames = {tuple(names)!r}\nclass Noisy:\n"
        f"    __doc__ = names[2]\n    @hookimpl\n    def on_game_start(self, game): {rule}\n"
    )
    shown = lrc(f"{command} odd.yaml --set first=2 --plugin noisy.py --rule noisy").stdout
    assert all(text in shown for text in ("[/bold]", ":smile:", r"\x1b[2J"))
    assert "\x1b" not in shown


def test_an_ascii_terminal_gets_ascii_charts_and_whole_json(lrc):
    command = "run classic --players '[Zoë, Bob, Cy]' --games 1e4 --seed 1"
    report = lrc(command, charset="ascii").stdout
    assert "#|" in report
    assert set(re.findall(r"\S*\?\S*", report)) <= {"Zo?", "(Zo?)"}
    assert json.loads(lrc(f"{command} --json", charset="ascii").stdout)["seats"][0]["name"] == "Zoë"


def test_no_color_turns_colour_off(lrc, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert COLOUR.search(lrc(QUICK).stdout)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOUR.search(lrc(QUICK).stdout)


def test_what_a_rule_prints_stays_out_of_the_result(lrc):
    Path("chatty.py").write_text(
        "from lrc_core import hookimpl\nclass Chatty:\n"
        "    @hookimpl\n    def on_game_start(self): print('debugging')\n"
    )
    result = lrc("play classic --plugin chatty.py --rule chatty --json")
    assert json.loads(result.stdout)["finished"]
    assert result.stderr == "debugging\n"


def work():
    with progress_bar() as progress:
        progress(COMPILING, 0, None)
        progress("Finding [states]", 1234, None)
        progress("Playing", 5, 1000)


def test_off_a_terminal_only_the_compile_notice_shows(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    work()
    assert capsys.readouterr() == ("", f"{COMPILING}\n")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, device = os.openpty()
    with os.fdopen(device, "w") as terminal, contextlib.redirect_stderr(terminal):
        work()
    drawn = b""
    with contextlib.suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
        while chunk := reader.read(4096):
            drawn += chunk
    assert all(text in drawn for text in (b"Finding [states]", b"1,234", b"5 of 1,000"))


def test_a_reader_that_leaves_costs_no_file_and_no_traceback(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*LRC, *QUICK.split(), "--games", "100", "--csv", tmp_path / "out.csv"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Player 6" in (tmp_path / "out.csv").read_text()


@pytest.mark.parametrize("command", ["--help", "play cash"])
def test_quick_commands_import_nothing_heavy(command):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(
        [*LRC, *command.split()], env=environment, capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "matplotlib", "jinja2", "typer.rich_utils"}
    assert ("lrc_core.ruleset.model" in imported) == (command != "--help")
