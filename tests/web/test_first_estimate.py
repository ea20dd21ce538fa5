"""With no kernel compiled, the page shows figures before it compiles any."""

import os
import subprocess
import sys

# What the server's workers do, up to the first compile.
PROGRAM = """
import os
from numba.core import event

class Watch(event.Listener):
    def on_start(self, _):
        print("a compile", flush=True)
        os._exit(0)

    on_end = on_start

event.register("numba:compile", Watch())

import lrc_core.web.jobs.warm
from lrc_core.web.jobs import findings
from lrc_core.web.jobs.sketch import Sketch

idle = "define: {idle: {when: skip, if: pot > 99, do: reverse}}"
for found in findings.odds(Sketch("mine", f"players: 3\\ntokens: 1\\n{idle}"), None):
    print(found.method if isinstance(found, findings.Findings) else found.title, flush=True)
"""


def test_the_first_estimate_and_its_charts_come_before_any_compile(tmp_path):
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], env=cold, text=True)
    method, *rest = said.splitlines()
    assert method.startswith("3 players; ") and "hooks" in method
    assert rest == ["Seat odds", "Game length", "a compile"]
