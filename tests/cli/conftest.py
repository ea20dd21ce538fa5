import shlex

import pytest
from typer.testing import CliRunner

from lrc_core.cli.app import app


@pytest.fixture
def lrc(tmp_path, monkeypatch):
    """Runs a command line in-process, in an empty folder, 80 columns wide."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(line, *, status=0, charset="utf-8"):
        result = CliRunner(charset=charset).invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
