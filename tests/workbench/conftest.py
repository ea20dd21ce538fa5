import pytest
from cli.conftest import lrc  # noqa: F401

FRAGILE = '''
from lrc_core import hookimpl


class Fragile:
    """Fails at a table of four."""

    @hookimpl
    def on_setup(self, setup):
        self.players = setup.players

    @hookimpl
    def on_turn_end(self, game):
        if self.players == 4:
            raise ZeroDivisionError("four is unlucky")
'''


@pytest.fixture
def fragile(tmp_path):
    """A plugin file whose rule fails in play, but only with four players."""
    path = tmp_path / "fragile.py"
    path.write_text(FRAGILE)
    return path


@pytest.fixture
def interrupt_at():
    """Makes a `progress` that presses Ctrl-C once games of the named stage have been played."""

    def make(title):
        def progress(stage, done, total):
            if stage.startswith(title) and done:
                raise KeyboardInterrupt

        return progress

    return make
