"""One server and one browser, for all the tests that need them."""

import contextlib
import json
import os
import re
import shutil
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from web.using import packed

# `lrc web`, which says when it is warm, and takes its limits from a file that a test may change.
COMMAND = """
import sys
del sys.path[0]  # The current folder, which `lrc` itself does not import from.
import copy, json, multiprocessing, os, pathlib
from lrc_core.__main__ import main
from lrc_core.web import workers
from lrc_core.web.page import table

memory, check, warm_up = workers.MOST_MEMORY, workers._Meter._check, workers.Workers.warm_up

def check_the_tests_limits(meter):
    limits = json.loads(pathlib.Path(os.environ["LIMITS"]).read_text() or "{}")
    meter, workers.MOST_MEMORY = copy.copy(meter), limits.get("memory", memory)
    meter._seconds = limits.get("seconds", meter._seconds)
    check(meter)

async def warm_up_aloud(self):
    multiprocessing.set_forkserver_preload(["lrc_core.web.jobs.warm", "web.small_budgets"])
    await warm_up(self)
    print("Warm.", flush=True)

workers._Meter._check, workers.Workers.warm_up = check_the_tests_limits, warm_up_aloud
table.PACE = 0.3
main()
"""
PLUGIN = '''
import os, time
import attrs
from lrc_core import hookimpl

@attrs.frozen
class Hoard:
    """Fills the memory, <i>on purpose</i>."""

    megabytes: int = 0

    @hookimpl
    def on_game_start(self, game):
        if self.megabytes:
            hoard = b"x" * self.megabytes * 1_000_000
            print(f"Process {os.getpid()} sleeps on {self.megabytes} MB", flush=True)
            time.sleep(600 + hoard[0])
'''
# Delays the page's messages, each way and in order. `wire.hold()` keeps back those from the server.
SLOW_WIRE = """
const delay = Number(new URLSearchParams(location.search).get("delay"));
const queues = {out: Promise.resolve(), in: Promise.resolve()};
const gate = () => new Promise(go => wire.go = go);
window.wire = {hold() { queues.in = queues.in.then(gate); }};
function later(way, deliver) {
  const due = new Promise(done => setTimeout(done, delay));
  queues[way] = queues[way].then(() => due).then(deliver);
}
window.WebSocket = class extends WebSocket {
  send(data) { later("out", () => this.readyState === 1 && super.send(data)); }
  set onmessage(hear) { super.onmessage = event => later("in", () => hear(event)); }
};
"""
FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update"""
WINDOW = {"width": 1280, "height": 720}
PATIENCE = 300  # Seconds before giving up, which allow for a kernel to be compiled.


class Server(NamedTuple):
    process: psutil.Popen
    log: Path
    limits: Path

    @property
    def port(self):
        return int(self.says(r"http://127\.0\.0\.1:(\d+)/")[1])

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def says(self, pattern, seconds=PATIENCE):
        """Waits for this in what the server and its jobs print."""
        return self.until(lambda: re.search(pattern, self.log.read_text()), seconds)

    def until(self, condition, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            log = self.log.read_text()
            assert self.process.poll() is None and "Traceback" not in log, log
            assert time.monotonic() < deadline, log
            time.sleep(0.05)
        return found

    @contextlib.contextmanager
    def limited(self, **limits):
        """Limits that a test can afford to reach. On a slow machine, so could an honest job."""
        self.limits.write_text(json.dumps(limits))
        try:
            yield
        finally:
            self.limits.write_text("")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Under xdist each process has its own, so that no test sees another's jobs or limits."""
    folder, notes = tmp_path_factory.mktemp("server"), tmp_path_factory.mktemp("notes")
    (folder / "hoard.py").write_text(PLUGIN)
    (folder / "secret.yaml").write_text("description: hush-hush\n")
    (folder / "statistics.py").write_text("open('ran', 'w')\n")
    log, limits = notes / "log", notes / "limits"
    limits.touch()
    arguments = ["web", "--no-browser", "--port", "0", "--plugin", "hoard.py"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    with log.open("a") as output:
        process = psutil.Popen(
            [sys.executable, "-c", COMMAND, *arguments],
            cwd=folder,
            env=env | {"LIMITS": str(limits), "PYTHONPATH": str(Path(__file__).parent.parent)},
            stdout=output,
            stderr=output,
        )
    with process:
        try:
            server = Server(process, log, limits)
            server.says("Warm")
            yield server
        finally:
            process.terminate()
    assert "most recent call last" not in log.read_text()  # A traceback, or a warning's stack.
    assert {file.name for file in folder.iterdir()} == {"hoard.py", "secret.yaml", "statistics.py"}


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if not chromium:
        assert not os.environ.get("CI"), "Chromium is not installed"
        pytest.skip("Chromium is not installed")
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(
            executable_path=chromium, args=FLAGS.split(), chromium_sandbox=not root
        ).new_context(
            permissions=["clipboard-read", "clipboard-write"],
            viewport=WINDOW,
            reduced_motion="reduce",
        )
        context.add_init_script(SLOW_WIRE)
        context.set_default_timeout(1000 * PATIENCE)
        yield context


@pytest.fixture
def visit(server, browser):
    """Opens a tab. None may have an error in a script, or ask another machine for anything.

    A new tab takes seconds, so each is wiped and kept for the next test.
    """
    faults, spare, used = [], browser.pages, []

    def asked(request):
        if not request.url.startswith((server.url, "data:", "blob:")):
            faults.append(request.url)

    def fail(fault):
        faults.append(fault)

    def visit(text=None, delay=0, link="", **held):
        used.append(page := spare.pop(0) if spare else browser.new_page())
        link = packed({"name": "mine", "text": text, **held}) if text else link
        page.goto(f"{server.url}?delay={delay}#{link}")
        return page

    listeners = {"weberror": fail, "dialog": fail, "request": asked}
    for event, listener in listeners.items():
        browser.on(event, listener)
    yield visit
    for page in used:
        page.goto(f"{server.url}favicon.ico")
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.set_viewport_size(WINDOW)
    for event, listener in listeners.items():
        browser.remove_listener(event, listener)
    assert not faults
