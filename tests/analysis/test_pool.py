"""A worker and its parent, when one of them ends at a bad moment."""

import os
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.support.command_line import ROOT
from tests.support.processes import has_ended, until

OPENING = """
import os, signal, time
from rangecard.analysis.pool import Worker, WorkerGone, result_of
from tests.support import jobs
"""


@contextmanager
def running(script):
    command = [sys.executable, "-c", OPENING + script]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **pipes) as parent:
        try:
            yield parent
        finally:
            parent.kill()


def printed(script):
    with running(script) as parent:
        return parent.communicate(timeout=60)[0].split()


def test_no_process_outlives_a_parent_that_is_killed():
    with running("""
idle, busy = Worker(jobs.nothing), Worker(jobs.nothing)
busy.submit(jobs.sleep, 600)
print(result_of(idle.prepared), result_of(busy.prepared), flush=True)
time.sleep(600)
""") as parent:
        workers = set(map(int, parent.stdout.readline().split()))
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        assert len(workers & {each.pid for each in children}) == 2
        until(lambda: all(map(has_ended, children)))


def test_a_worker_that_dies_in_the_middle_of_its_answer_is_gone():
    assert printed("""
worker = Worker(jobs.nothing)
try:
    result_of(worker.submit(jobs.die_while_answering))
except WorkerGone:
    print("gone")
worker.stop()
""") == ["gone"]


def test_a_worker_can_be_stopped_before_it_has_read_a_large_job():
    assert printed("""
worker = Worker(jobs.sleep, 600)
job = worker.submit(len, bytes(2**22))
while not job.running():
    time.sleep(0.01)
worker.stop()
print(job.done())
""") == ["True"]


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C cannot be sent to one group on Windows")
def test_a_worker_is_deaf_to_ctrl_c_while_it_starts():
    assert printed("""
signal.signal(signal.SIGINT, lambda *_: None)
worker = Worker(jobs.nothing)
while not worker.prepared.done():
    os.killpg(0, signal.SIGINT)
    time.sleep(0.01)
print(result_of(worker.submit(jobs.sleep, 0)))
worker.stop()
""") == ["0"]


def test_odds_rolls_and_sheets_need_no_processes():
    loaded = subprocess.check_output([sys.executable, "-c", _WITHOUT_PROCESSES], text=True).split()
    assert not {"loky", "psutil", "multiprocessing"}.intersection(loaded)


_WITHOUT_PROCESSES = """
import sys, rangecard
rangecard.odds("gurps", skill=12, range=10), rangecard.roll("gurps", skill=12, range=10)
rangecard.sheet(rangecard.find_system("space").example)
print(*sys.modules)
"""
