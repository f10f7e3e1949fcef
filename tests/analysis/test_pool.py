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
from rangecard.analysis.pool import Worker, WorkerGone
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
print(idle.prepared.result(), busy.prepared.result(), flush=True)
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
    worker.submit(jobs.die_while_answering).result()
except WorkerGone:
    print("gone")
worker.stop()
""") == ["gone"]


def test_a_worker_can_be_stopped_with_jobs_waiting():
    assert printed("""
worker = Worker(jobs.sleep, 600)
waiting = [worker.submit(jobs.nothing) for _ in range(3)]
worker.stop()
print(*{type(job.exception(0)).__name__ for job in waiting})
""") == ["WorkerGone"]


def test_large_jobs_and_answers_come_whole_and_in_order_whatever_the_default_timeout():
    assert printed("""
import socket
socket.setdefaulttimeout(0.001)
worker = Worker(jobs.nothing)
asked = [worker.submit(bytes, size) for size in (2**22, 0, 2**16)] + [worker.submit(len, bytes(2**22))]
print(*(len(job.result()) for job in asked[:3]), asked[3].result())
worker.stop()
""") == ["4194304", "0", "65536", "4194304"]


def test_a_worker_is_the_only_process_that_is_started():
    assert printed("""
import psutil
worker = Worker(jobs.nothing)
print([worker.prepared.result()] == [each.pid for each in psutil.Process().children(recursive=True)])
worker.stop()
""") == ["True"]


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C cannot be sent to one group on Windows")
def test_a_worker_is_deaf_to_ctrl_c_while_it_starts():
    assert printed("""
signal.signal(signal.SIGINT, lambda *_: None)
worker = Worker(jobs.nothing)
while not worker.prepared.done():
    os.killpg(0, signal.SIGINT)
    time.sleep(0.01)
print(worker.submit(jobs.sleep, 0).result())
worker.stop()
""") == ["0"]


def test_odds_rolls_and_sheets_need_no_processes():
    loaded = subprocess.check_output([sys.executable, "-c", _WITHOUT_PROCESSES], text=True).split()
    assert not {"rangecard.analysis.pool", "psutil", "multiprocessing"}.intersection(loaded)


_WITHOUT_PROCESSES = """
import sys, rangecard
rangecard.odds("gurps", skill=12, range=10), rangecard.roll("gurps", skill=12, range=10)
rangecard.sheet(rangecard.find_system("space").example)
print(*sys.modules)
"""
