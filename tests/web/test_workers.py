"""Work that can be stopped, and that holds nobody else up."""

import asyncio
import gc
import weakref
from dataclasses import replace

import psutil
import pytest

from rangecard.analysis.pool import WorkerGone
from rangecard.core import limits
from rangecard.core.errors import Malformed, OverLimit
from rangecard.web import workers as pool
from rangecard.web.refusals import Busy
from tests.support import jobs
from tests.support.processes import has_ended, until
from tests.web.running import run_apart


def with_workers(test, **options):
    async def run():
        workers = pool.Workers(jobs.nothing, **options)
        try:
            await test(workers)
        finally:
            workers.stop()

    run_apart(run())


def test_errors_come_back_and_the_worker_goes_on():
    async def test(workers):
        first = await workers.run(jobs.pid)
        with pytest.raises(Malformed, match="“far” is not a length") as refused:
            await workers.run(jobs.misread)
        assert refused.value.message.id == "not_a_length"
        with pytest.raises(ZeroDivisionError) as fault:
            await workers.run(jobs.divide)
        assert "in divide" in str(fault.value.__cause__)
        assert await workers.run(jobs.pid) == first

    with_workers(test)


def test_an_answer_is_let_go_without_the_collector_which_the_program_seldom_runs():
    async def test(workers):
        asking = asyncio.ensure_future(workers.run(jobs.pid))
        await asking
        kept = weakref.ref(asking)
        del asking
        await workers.run(jobs.pid)
        await asyncio.sleep(0)  # A quick answer needs no turn of the loop, whose last call still holds the task.
        assert kept() is None

    gc.disable()
    try:
        with_workers(test)
    finally:
        gc.enable()


def test_a_job_takes_a_worker_that_comes_free_before_a_new_one_has_started():
    async def test(workers):
        first = await workers.run(jobs.pid)
        assert await asyncio.gather(workers.run(jobs.pid), workers.run(jobs.pid)) == [first, first]

    with_workers(test)


def test_work_past_the_limit_is_stopped():
    async def test(workers):
        first = await workers.run(jobs.pid)
        with pytest.raises(OverLimit, match="Seconds of work"):
            await workers.run(jobs.sleep, 600)
        assert not psutil.pid_exists(first)
        assert await workers.run(jobs.sleep, 0) == 0

    with_workers(test, seconds=replace(limits.REQUEST_SECONDS, most=1))


def test_a_download_is_given_the_time_that_it_takes():
    async def test(workers):
        assert await workers.run_unlimited(jobs.sleep, 1.3) == 1.3

    with_workers(test, seconds=replace(limits.REQUEST_SECONDS, most=1))


def test_heavy_work_never_takes_the_last_worker(monkeypatch):
    monkeypatch.setattr(pool, "HEAVY_AFTER_SECONDS", 0.5)

    async def test(workers):
        heavy = [asyncio.create_task(workers.run(jobs.sleep, 600)) for _ in range(3)]
        (refused,), working = await asyncio.wait(heavy, return_when=asyncio.FIRST_COMPLETED)
        assert isinstance(refused.exception(), Busy)
        assert await asyncio.gather(*(workers.run(jobs.sleep, 0) for _ in range(20))) == [0] * 20
        assert not any(task.done() for task in working)
        for task in working:
            task.cancel()
        await asyncio.wait(working)

    with_workers(test, seconds=replace(limits.REQUEST_SECONDS, most=600))


def test_a_request_that_is_cancelled_takes_its_worker_with_it():
    async def test(workers):
        first = await workers.run(jobs.pid)
        sleeping = asyncio.create_task(workers.run(jobs.sleep, 600))
        await asyncio.sleep(0)
        sleeping.cancel()
        await asyncio.wait([sleeping])
        assert not psutil.pid_exists(first)

    with_workers(test)


def test_a_worker_that_is_killed_while_idle_fails_no_request():
    async def test(workers):
        first = await workers.run(jobs.pid)
        (killed := psutil.Process(first)).kill()
        until(lambda: has_ended(killed) and killed.num_threads() == 1)
        assert await workers.run(jobs.pid) != first

    with_workers(test)


def test_a_worker_is_not_replaced_for_loading_what_a_fight_needs():
    async def test(workers):
        assert await workers.run(jobs.grow, 22, 0.02) == await workers.run(jobs.pid)

    with_workers(test)


def test_sums_and_battles_share_three_workers_and_one_limit_of_memory(monkeypatch):
    async def test(sums):
        battles = pool.Workers(jobs.nothing, growth=500, single=True)
        sums.share_room_with(battles)
        try:
            warm = await sums.run(jobs.grow, 22, 0.02)
            playing = await battles.run(jobs.pid)
            assert len(set(await asyncio.gather(*(sums.run(jobs.grow, 0, 0.6) for _ in range(3))))) <= 2
            held = sum(psutil.Process(each).memory_info().rss for each in (warm, playing)) / 2**20
            monkeypatch.setattr(pool, "_MEGABYTES_IN_ALL", held)
            assert await battles.run(jobs.pid) == playing
            assert not psutil.pid_exists(warm)
        finally:
            battles.stop()

    monkeypatch.setattr(pool, "HEAVY_AFTER_SECONDS", 600)
    with_workers(test)


def test_a_fights_job_has_limits_of_its_own(monkeypatch):
    async def test(workers):
        with pytest.raises(OverLimit, match="sums"):
            await workers.run(jobs.grow, 40, 600)
        pool.FOR_A_FIGHT.set(True)
        assert await workers.run(jobs.grow, 40, 0.5)
        monkeypatch.setattr(limits, "FIGHTS_MEGABYTES", replace(limits.FIGHTS_MEGABYTES, most=41))
        with pytest.raises(OverLimit, match="fights"):
            await workers.run(jobs.grow, 40, 600)
        monkeypatch.setattr(limits, "FIGHTS_SECONDS", replace(limits.FIGHTS_SECONDS, most=0))
        with pytest.raises(OverLimit, match="about a fight"):
            await workers.run(jobs.sleep, 600)

    monkeypatch.setattr(pool, "HEAVY_AFTER_SECONDS", 600)
    with_workers(test, megabytes=replace(limits.WORKERS_MEGABYTES, most=40))


def test_a_worker_that_grows_or_dies_is_replaced():
    async def test(workers):
        grown = await workers.run(jobs.grow, 32, 0.02)
        assert not psutil.pid_exists(grown)
        with pytest.raises(OverLimit, match="Megabytes"):
            await workers.run(jobs.grow, limits.WORKERS_MEGABYTES.most, 600)
        with pytest.raises(WorkerGone):
            await workers.run(jobs.die)
        assert await workers.run(jobs.pid) != grown

    with_workers(test)
