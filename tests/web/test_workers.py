"""The limits on jobs, with processes spawned as they are on Windows."""

import asyncio
import functools
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from web import patient_jobs

from lrc_core.web import workers
from lrc_core.web.jobs.reporting import Status


@pytest.fixture
def run(monkeypatch):
    """In another thread, since the browser's driver may have a loop running in this one."""
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: ["spawn"])
    with ThreadPoolExecutor(1) as thread:
        yield lambda work: thread.submit(asyncio.run, asyncio.wait_for(work, 300)).result()


async def made(file):
    while not file.exists():
        await asyncio.sleep(0.02)


def test_long_jobs_wait_for_each_other_and_an_edit_waits_for_none(run, tmp_path):
    async def crowd():
        pool, job = workers.Workers(), functools.partial(patient_jobs.waiting, tmp_path)
        *running, extra = (pool.stream(job, workers.LONG) for _ in range(workers.LONG.at_once + 1))
        assert set(await asyncio.gather(*map(anext, running))) == {"begun"}
        assert await anext(extra) == Status("Waiting for other jobs to end")
        assert await pool.answer(functools.partial(list, ["read"]), workers.EDITS) == "read"
        await running[0].aclose()
        assert await anext(extra) == "begun"

    run(crowd())


def test_compiling_is_not_counted_against_a_job(run, tmp_path, monkeypatch):
    def seconds(meter):
        return 2.0 * workers.FIGURES.seconds * (tmp_path / "compiling").exists()

    async def compile_slowly():
        job = functools.partial(patient_jobs.compiling, tmp_path)
        return await workers.Workers().answer(job, workers.FIGURES)

    monkeypatch.setattr(workers._Meter, "_work", seconds)
    (tmp_path / "go").touch()
    assert run(compile_slowly()) == "played"


def test_an_edit_does_not_kill_the_compile(run, tmp_path):
    async def edit_while_compiling():
        stream = workers.Workers().stream(functools.partial(patient_jobs.compiling, tmp_path))
        await anext(stream)
        await made(tmp_path / "compiling")
        await stream.aclose()
        await asyncio.sleep(5 * workers._POLL)  # In which any other job is killed.
        (tmp_path / "go").touch()
        await made(tmp_path / "compiled")

    run(edit_while_compiling())
    assert (tmp_path / "compiled").exists()
