import shutil
from pathlib import Path

import pytest
from cli.conftest import lrc  # noqa: F401


@pytest.fixture
def saved(tmp_path):
    """A copy of what a user of 0.1.0 has, in the folder where `lrc` runs."""
    return Path(shutil.copytree(Path(__file__).with_name("0.1.0"), tmp_path, dirs_exist_ok=True))
