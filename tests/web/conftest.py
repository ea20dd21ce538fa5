"""One server and one browser, for all the tests that need them."""

import os
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

import psutil
import pytest

# `lrc web`, with limits that a test can afford to reach.
COMMAND = """
from lrc_core.__main__ import main
from lrc_core.web import workers
workers.MOST_SECONDS, workers.MOST_MEMORY = 4, 500_000_000
main()
"""
PLUGIN = '''
import time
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
            time.sleep(600 + hoard[0])
'''
FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update"""
PATIENCE = 240_000  # Milliseconds. The kernels may have to compile first.


class Server(NamedTuple):
    port: int
    process: psutil.Process

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def jobs(self):
        return set(self.process.children(recursive=True)) - set(self.process.children())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "hoard.py").write_text(PLUGIN)
    (folder / "secret.yaml").write_text("description: hush-hush\n")
    arguments = ["web", "--no-browser", "--port", "0", "--plugin", "hoard.py"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    log = tmp_path_factory.mktemp("log") / "stderr"
    with log.open("w") as stderr:
        process = psutil.Popen(
            [sys.executable, "-c", COMMAND, *arguments],
            **{
                "cwd": folder,
                "env": env,
                "stdout": subprocess.PIPE,
                "stderr": stderr,
                "text": True,
            },
        )
    with process:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
            assert address, log.read_text()
            yield Server(int(address[1]), process)
        finally:
            process.terminate()
    assert "Traceback" not in log.read_text()
    assert {file.name for file in folder.iterdir()} == {"hoard.py", "secret.yaml"}


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if not chromium:
        assert not os.environ.get("CI"), "Chromium is not installed"
        pytest.skip("Chromium is not installed")
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(
            executable_path=chromium, args=FLAGS.split(), chromium_sandbox=not root
        ).new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE)
        yield context


@pytest.fixture
def visit(server, browser):
    """Opens a tab. None may have an error in a script, or ask another machine for anything."""
    from lrc_core.web.link import Link

    faults = []

    def asked(request):
        if not request.url.startswith((server.url, "data:", "blob:")):
            faults.append(request.url)

    def visit(text=None, **held):
        page = browser.new_page()
        page.on("pageerror", faults.append)
        page.on("request", asked)
        link = f"#{Link(name='mine', text=text, **held).packed()}" if text else ""
        page.goto(server.url + link)
        return page

    yield visit
    for page in browser.pages:
        page.close()
    assert not faults
