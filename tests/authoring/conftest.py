import os
import subprocess
import sysconfig

import pytest


@pytest.fixture
def shell(tmp_path):
    """Runs a script in an empty folder. What pip installs stays in the test, and needs no index."""
    folder, site = tmp_path / "work", tmp_path / "site"
    folder.mkdir()
    site.mkdir()
    # An editable install is a .pth file, which PYTHONPATH alone would not follow.
    (site / "sitecustomize.py").write_text(f"import site; site.addsitedir({str(site)!r})")
    environment = os.environ | {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        "PYTHONPATH": str(site),
        "COLUMNS": "200",
        "PIP_TARGET": str(site),
        "PIP_NO_INDEX": "1",
        "PIP_NO_DEPS": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards: 0 turns isolation off.
        "PIP_NO_CACHE_DIR": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }

    def run(script):
        done = subprocess.run(
            ["sh", "-ec", script], cwd=run.folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{script}\n{done.stdout}\n{done.stderr}"
        return done.stdout

    run.folder = folder
    return run
