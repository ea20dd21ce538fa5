"""Jobs that go on only when a test lets them, by making a file."""

import time

from lrc_core.analysis.options import COMPILING
from lrc_core.web.jobs import reporting


def wait_for(file):
    while not file.exists():
        time.sleep(0.02)


def waiting(folder):
    yield "begun"
    wait_for(folder / "go")


def compiling(folder):
    reporting.progress(COMPILING, 0, None)
    (folder / "compiling").touch()
    wait_for(folder / "go")
    (folder / "compiled").touch()
    yield "compiled"
    yield "played"
