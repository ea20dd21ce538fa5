"""`lrc web`, up to where the server would start."""

import socket
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from typer.testing import CliRunner

import lrc_core
from lrc_core.cli.app import app
from lrc_core.web.jobs.sketch import Sketch


@pytest.fixture
def serve(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with mock.patch("lrc_core.web.server.serve") as serve:
        yield serve


def web(*arguments):
    return CliRunner().invoke(app, ["web", "--no-browser", *arguments])


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)
    result = web()
    assert result.exit_code == 2 and "pip install 'lrc-toolkit[web]'" in result.stderr


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0", "192.0.2.7"])
def test_it_says_who_else_can_reach_it(serve, host):
    with mock.patch("socket.create_server") as create:  # So nothing listens.
        create.return_value.__enter__.return_value.getsockname.return_value = (host, 8642)
        result = web("--host", host)
    assert create.call_args.args == ((host, 8642),) and serve.called
    assert ("anyone who can reach this machine" in result.stderr) == (host != "127.0.0.1")
    assert f"http://{host.replace('0.0.0.0', '127.0.0.1')}:8642/" in result.stdout


def test_mistakes_are_refused_before_it_starts(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        causes = {
            ("--port", port): f"cannot listen on 127.0.0.1, port {port}",
            ("clasic",): "Did you mean 'classic'?",
            ("--plugin", "none.py"): "the plugin cannot be read",
        }
        for arguments, cause in causes.items():
            result = web(*arguments)
            assert result.exit_code == 2 and cause in result.stderr
    assert not serve.called


def test_the_hosts_ruleset_opens_whole(serve, tmp_path):
    (tmp_path / "base.yaml").write_text("extends: cash  # For money\ntokens: 5\n")
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\nplayers: 4\n")
    for file in ("mine.yaml", "base.yaml"):
        assert web(file, "--port", "0").exit_code == 0
        start = serve.call_args.args[2]
        ours, theirs = Sketch(start.name, start.text).load(), lrc_core.load_ruleset(file)
        assert ours.to_dict() | {"description": ""} == theirs.to_dict() | {"description": ""}
    assert "# For money" in start.text


def test_it_prints_the_address_for_a_phone(serve):
    cards = {"lo": "127.0.0.1", "wifi": "192.0.2.7", "unplugged": "192.0.2.8", "x": "169.254.0.1"}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in cards.items()}
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    with (
        mock.patch("socket.create_server") as create,
        mock.patch.multiple("psutil", net_if_addrs=lambda: found, net_if_stats=lambda: stats),
    ):
        for host, is_printed in (("0.0.0.0", True), ("127.0.0.1", False)):
            create.return_value.__enter__.return_value.getsockname.return_value = (host, 8642)
            said = web("--host", host).stdout
            assert said.endswith("same network, open http://192.0.2.7:8642/\n") == is_printed
