from cli.conftest import lrc  # noqa: F401
