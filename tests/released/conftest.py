import shutil
from pathlib import Path

import pytest
from cli.conftest import lrc  # noqa: F401


@pytest.fixture
def release():
    return "0.1.0"


@pytest.fixture
def saved(tmp_path, release):
    """A copy of what a user of that release has, in the folder where `lrc` runs."""
    return Path(shutil.copytree(Path(__file__).with_name(release), tmp_path, dirs_exist_ok=True))
