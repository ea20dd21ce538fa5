"""A real Dask scheduler and worker processes, all on 127.0.0.1."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import dask
import distributed
import pytest
from references import findings

import lrc_core
import lrc_house_rules
from lrc_core import InputError, LimitError, compare, design, load_ruleset, simulate, sweep
from lrc_core.analysis.simulation import cluster as clusters

CHARITY = Path(__file__).parent.parent / "authoring" / "charity.py"
CORE = Path(lrc_core.__file__).parent
DEEPEST = max(CORE.rglob("*.py"), key=lambda file: (len(file.parts), file)).relative_to(CORE)
EQUAL = {"players": 3, "first": "random", "rules": ["elimination"]}
BRIEF = ["ratio<=1.001", "minutes>=2"]
OTHER_PYTHON = """
import os, platform, cloudpickle
platform.python_version_tuple = lambda: ("3", "99", "0")
cloudpickle.cloudpickle._make_function = lambda *_: os._exit(1)  # Foreign bytecode crashes.
"""
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


class Cluster:
    def __init__(self, folder):
        self.address, self.folder, self.processes = free_address(), folder, []
        self._start("scheduler", "--port", self.address.rpartition(":")[2])
        self.client = distributed.Client(self.address, timeout=60, set_as_default=False)

    def add_worker(self, **environment):
        wanted = len(self.client.nthreads()) + 1
        worker = self._start("worker", self.address, "--nthreads=1", "--no-nanny", **environment)
        self.client.wait_for_workers(wanted, timeout=60)
        return worker

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()

    def _start(self, *words, **environment):
        command = [sys.executable, "-m", "dask", *words, *LOCAL]
        self.processes.append(
            subprocess.Popen(
                command, cwd=self.folder, env=os.environ | environment, stderr=subprocess.DEVNULL
            )
        )
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    yield cluster
    cluster.close()


def test_results_are_those_of_a_local_run_even_if_a_worker_dies(cluster, tmp_path):
    victim, _ = cluster.add_worker(), cluster.add_worker()
    plugin = Path(shutil.copy(CHARITY, tmp_path / "kindness.py"))
    ruleset = load_ruleset({"players": 4, "rules": ["candy", "charity"]}, plugins=[plugin])
    local = simulate(ruleset, games=1_000_000, seed=1)
    plugin.unlink()
    killed_at = []

    def kill_one(stage, done, total):
        if done > 200_000 and not killed_at:
            victim.kill()
            killed_at.append(done)

    remote = simulate(ruleset, games=1_000_000, seed=1, cluster=cluster.address, progress=kill_one)
    assert killed_at[0] < 600_000
    assert len(cluster.client.nthreads()) == 1
    assert remote.seats == local.seats
    assert findings(remote) == findings(local)

    for work in (
        lambda **how: compare("candy", "robin_hood", games=3000, seed=1, **how),
        lambda **how: sweep("classic", {"players": [3, 4]}, games=3000, seed=1, **how),
        lambda **how: sweep(EQUAL, {"tokens": [2]}, where="edge<=0", games=300, seed=1, **how),
        lambda **how: design(EQUAL, where=BRIEF, vary={"tokens": "1..5"}, seed=1, **how),
    ):
        assert work(cluster=cluster.address).to_records() == work().to_records() != []


@pytest.mark.parametrize(
    ("package", "module", "difference"),
    [(lrc_house_rules, "candy.py", "rule 'candy'"), (lrc_core, DEEPEST, "lrc-toolkit")],
)
def test_a_worker_with_other_code_is_refused(cluster, tmp_path, package, module, difference):
    copy = shutil.copytree(Path(package.__file__).parent, tmp_path / "other" / package.__name__)
    with (copy / module).open("a") as source:
        source.write("\nCHANGED = True\n")
    cluster.add_worker(PYTHONPATH=str(copy.parent))
    with pytest.raises(LimitError, match=f"the worker at .* has a different {difference}"):
        simulate("candy", games=1000, cluster=cluster.address)


def test_a_worker_on_another_python_is_refused_however_late_it_joins(cluster, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(OTHER_PYTHON)
    ruleset = load_ruleset({"players": 4, "rules": ["charity"]}, plugins=[CHARITY])
    first = cluster.add_worker()

    def replace_the_worker(stage, done, total):
        if len(cluster.processes) == 2:
            cluster.add_worker(PYTHONPATH=str(tmp_path))
            first.kill()

    how = {"games": 10**6, "engine": "hooks", "cluster": cluster.address}
    with pytest.raises(LimitError, match="a worker that joined has a different Python version"):
        simulate(ruleset, progress=replace_the_worker, **how)
    with pytest.raises(LimitError, match=r"the worker at .* has a different Python version"):
        simulate(ruleset, **how)


def test_tls_needs_its_settings(tmp_path):
    address = free_address().replace("tcp", "tls")
    with pytest.raises(InputError, match=r"needs TLS settings.*distributed\.comm\.tls"):
        simulate("classic", cluster=address)
    missing = {"ca-file": str(tmp_path / "ca.pem"), "client.cert": str(tmp_path / "me.pem")}
    with (
        dask.config.set({f"distributed.comm.tls.{key}": file for key, file in missing.items()}),
        pytest.raises(InputError, match="TLS settings cannot be used"),
    ):
        simulate("classic", cluster=address)


def test_no_worker_and_then_none_left(cluster, monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE", 2)
    with pytest.raises(LimitError, match="has no workers"):
        simulate("classic", games=1000, cluster=cluster.address)
    worker = cluster.add_worker()

    def kill(stage, done, total):
        if done > 1000:
            worker.kill()
            time.sleep(0.1)

    with pytest.raises(LimitError, match="has no workers"):
        simulate("classic", games=10**8, cluster=cluster.address, progress=kill)


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE", 1)
    with pytest.raises(LimitError, match="no Dask scheduler answers"):
        simulate("classic", games=1000, cluster=free_address())


def test_an_address_that_is_not_one():
    with pytest.raises(InputError, match="tcp://HOST:PORT"):
        simulate("classic", cluster="")
