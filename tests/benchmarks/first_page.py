"""From starting `lrc web` to the first estimate in a browser, with and without a cache."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
from measuring import cold, part, report

PATIENCE = 300_000  # Milliseconds.


@part
def first_page():
    from playwright.sync_api import sync_playwright

    work = "the page's first estimate, from `lrc web`"
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        report(work, "not measured: Chromium is not installed")
        return
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(PATIENCE)
        report(work, f"{_first_estimate(page)[0]:.1f} s")
        with cold() as environment:
            seconds, method = _first_estimate(page, environment)
        report(f"{work}, with an empty cache", f"{seconds:.1f} s", "no compile", "hooks" in method)


def _first_estimate(page, environment=None):
    """The seconds that it took, and what the page says of how it was found."""
    command = [Path(sys.executable).with_name("lrc"), "web", "classic", "--no-browser", "--port=0"]
    started = time.perf_counter()
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(re.search(r"http://\S+", server.stdout.readline())[0])
            method = page.locator(".method", has_text="players").inner_text()
            return time.perf_counter() - started, method
        finally:
            family = server.children(recursive=True)
            server.terminate()
            psutil.wait_procs(family, timeout=10)  # One may be writing to the cache.
