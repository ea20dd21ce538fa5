import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from lrc_core import compare, load_ruleset, simulate, sweep
from lrc_core.cli import console
from lrc_core.report.html.page import page
from lrc_core.report.text.shapes import minutes_histogram

NAMES = ["<b>", "=1+1", "[/bold]", "李", r"$\x$", "_Zoë"]
ODD = {"name": "</title><b>@", "players": NAMES, "rules": ["cash"]}
SWEEP = "sweep odd.json --vary tokens=1,2 --vary first=1,=1+1 --where 'turns>0' --sort -win.1"
COMMANDS = [
    "run odd.json --games 200",
    "solve odd.json --set tokens=1 --distribution",
    "compare odd.json classic --games 200 --seconds-per-roll 5",
    f"{SWEEP} --games 200",
]

# Loads a page at a phone's width and a desktop's, and reports what the browser made of it.
FRAMES = """<body onload="document.body.textContent = JSON.stringify([...Array(frames.length)].map(
  (_, n) => frames[n].document).map(page => ({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    charts: [...page.querySelectorAll('svg')].map(svg => svg.getBoundingClientRect().height),
    labels: [...page.querySelectorAll('svg text')].map(text => text.textContent),
    ids: [...page.querySelectorAll('[id]')].map(element => element.id),
    markup: page.querySelectorAll('b, script').length,
    requests: page.defaultView.performance.getEntriesByType('resource').length,
    title: page.querySelector('h1').textContent,
  })))">"""


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture(autouse=True)
def odd(tmp_path):
    Path(tmp_path, "odd.json").write_text(json.dumps(ODD))


@pytest.fixture(scope="module")
def outcomes():
    vary = {"tokens": "1..7", "pot": "0..6"}
    return [
        simulate(ODD, games=200, seed=1),
        compare(ODD, "classic", games=200, seed=1),
        sweep(ODD, vary, games=2, seed=1, sort="turns"),
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_page_is_self_contained_and_its_command_reproduces_it(lrc, command):
    data = lrc(f"{command} --json --html page.html --csv table.csv").stdout
    text = Path("page.html").read_text(encoding="utf-8")
    assert text.count("<svg") >= 3
    assert "Each token costs" in text
    assert not re.search(r"https?:|<script|<b>|src=|href=\"(?!#|data:)", text)
    again = html.unescape(re.search("<pre>lrc (.*)</pre>", text)[1])
    assert lrc(f"{again} --json").stdout == data
    assert len(pd.read_csv("table.csv")) >= 4
    assert files() == ["odd.json", "page.html", "table.csv"]


def test_pages_work_in_a_browser(tmp_path, outcomes):
    browser = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if not browser and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    frames = FRAMES
    for n, outcome in enumerate(outcomes):
        (tmp_path / f"{n}.html").write_text(page(outcome, "lrc " + "x" * 200), encoding="utf-8")
        frames += "".join(f'<iframe src="{n}.html" width="{w}"></iframe>' for w in (360, 1280))
    (tmp_path / "frames.html").write_text(frames)
    flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom
        --disable-background-networking --disable-component-update --allow-file-access-from-files"""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [browser, *flags.split(), *["--no-sandbox"] * root, f"--user-data-dir={tmp_path}/c"]
    dom = subprocess.run(
        [*command, (tmp_path / "frames.html").as_uri()],
        capture_output=True,
        timeout=120,
        check=True,
    ).stdout.decode()
    views = json.loads(html.unescape(re.search(r'">(\[\{.*\}\])', dom)[1]))
    assert len(views) == 6
    for view in views:
        assert view["title"].startswith(ODD["name"])
        assert view["overflow"] == view["markup"] == view["requests"] == 0
        assert len(view["charts"]) >= 3 and min(view["charts"]) > 150
        assert set(NAMES) <= set(view["labels"])
        assert len(view["ids"]) == len(set(view["ids"]))


@pytest.mark.parametrize(
    "settings",
    [{"players": 300, "max_turns": 700}, {"faces": ["dot"], "max_turns": 9}, {"faces": ["C"]}],
)
def test_extreme_games_make_a_page_of_modest_size(settings):
    result = simulate(load_ruleset("classic", settings=settings), games=2, seed=1)
    text = page(result, "")
    assert text.count("<svg") >= 3 and len(text) < 1_000_000


def test_the_length_chart_holds_the_games(outcomes):
    density, edges = map(np.array, minutes_histogram(outcomes[0]))
    width = edges[1] - edges[0]
    assert density.sum() * width == pytest.approx(1)
    middle = (density * width * (edges[:-1] + width / 2)).sum()
    assert middle == pytest.approx(outcomes[0].minutes.value, abs=width / 2)


def test_a_spreadsheet_keeps_names_as_text_and_numbers_as_numbers(lrc):
    seats = json.loads(lrc("run odd.json --games 200 --seed 1 --json --csv t.csv").stdout)["seats"]
    table = pd.read_csv("t.csv")
    assert Path("t.csv").read_bytes().startswith(b"\xef\xbb\xbfruleset,seat,")
    assert list(table["name"]) == ["'=1+1" if name == "=1+1" else name for name in NAMES]
    assert list(table["net"]) == pytest.approx([seat["net"]["value"] for seat in seats])
    assert table["net"].min() < 0


def test_a_sweeps_spreadsheet_has_its_columns_even_with_no_rows(lrc):
    lrc(f"{SWEEP} --games 20 --csv all.csv")
    assert "Nearest misses" in lrc(f"{SWEEP} --games 20 --where 'turns<1' --csv none.csv").stdout
    everything, nothing = pd.read_csv("all.csv"), pd.read_csv("none.csv")
    assert set(everything["first"]) == {"1", "'=1+1"}
    assert nothing.empty and {"tokens", "minutes.p95", "win.1"} <= set(nothing)


def test_records_make_data_frames(outcomes):
    result, comparison, swept = outcomes
    seats, measures, cells = (pd.DataFrame(outcome.to_records()) for outcome in outcomes)
    assert list(seats["win.low"]) == [seat.win.low for seat in result.seats]
    assert set(seats["minutes.p95"]) == {result.minutes.p95}
    turns = measures.set_index(["variant", "measure"]).loc["classic", "turns"]
    assert turns["difference"] == comparison.results[1].turns.value - result.turns.value
    assert list(cells["turns"]) == [cell.result.turns.value for cell in swept.cells]
    assert cells["tokens"].dtype == int


def test_a_notebook_shows_tables_with_names_as_text(outcomes):
    for outcome in outcomes:
        shown = outcome._repr_html_()
        assert "<table>" in shown and "&lt;/title&gt;&lt;b&gt;" in shown and "</title>" not in shown
        assert len(repr(outcome)) < 120
    assert f"{outcomes[0].seats[0].win.value:.2%}" in outcomes[0]._repr_html_()


def test_the_terminal_shows_names_as_text(lrc):
    assert "[/bold]" in lrc("sweep odd.json --vary 'first=1,\"[/bold]\"' --games 20").stdout
    report = lrc("sweep classic --vary 'tokens=1,\x1bc' --games 20").stdout
    assert r"\x1bc" in report and "\x1b" not in report


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--csv missing/t.csv", "there is no folder"),
        ("--html .", "it is a folder"),
        ("--csv same --html ./same", "named for two outputs"),
    ],
)
def test_an_unwritable_path_is_reported_before_the_work(lrc, command, flags, cause):
    outcome = lrc(f"{command} {flags}", status=2)
    assert cause in outcome.stderr and not outcome.stdout
    assert files() == ["odd.json"]


def test_a_failed_write_leaves_the_old_file(lrc, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("t.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in lrc("run classic --games 5 --csv t.csv", status=2).stderr
    assert Path("t.csv").read_text() == "old"
    assert files() == ["odd.json", "t.csv"]


def test_names_keep_their_joiners_and_spaces_but_nothing_to_obey(lrc):
    names = ["👩\u200d🚀 Ann", "علی\u200cرضی", "山田\u3000花"]
    Path("j.json").write_text(json.dumps({"name": "a\x1b[2Jb\u202e", "players": names}))
    shown = lrc("run j.json --games 20 --csv t.csv").stdout
    lrc("compare j.json classic --games 20 --html p.html")
    for text in (shown, Path("t.csv").read_text("utf-8"), Path("p.html").read_text("utf-8")):
        assert all(name in text for name in names)
        assert not re.search("[\x1b\u202e]", text)


def test_a_fraction_is_no_date_to_a_spreadsheet(lrc):
    lrc("sweep candy --vary candy.chance=1/20,5%,0.1 --games 5 --csv t.csv")
    assert list(pd.read_csv("t.csv")["candy.chance"]) == ["'1/20", "5%", "0.1"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--html out.pdf", "Name it out.html"),
        ("--csv out.XLSX", "Name it out.csv"),
        ("--seconds-per-roll 1e308 --json", "at most 1,000,000,000"),
        ("--seconds-per-roll nan", "above 0"),
    ],
)
def test_what_cannot_be_written_is_refused(lrc, flags, cause):
    assert cause in lrc(f"run classic {flags}", status=2).stderr
    assert files() == ["odd.json"]


def test_a_command_is_quoted_for_the_shell_of_windows(monkeypatch):
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
    line = console.command_line("lrc", r"games\a.yaml", "my game.yaml", "minutes<=15 and edge<1")
    assert line == r'lrc games\a.yaml "my game.yaml" "minutes<=15 and edge<1"'
