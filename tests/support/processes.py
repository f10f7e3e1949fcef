"""Watching the processes that a test has started."""

import time

import psutil


def until(condition):
    """The condition's value, once it is true."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def workers_of(command):
    return [each for each in psutil.Process(command.pid).children() if "rangecard.analysis.jobs" in str(each.cmdline())]


def has_ended(process):
    """An orphan stays a zombie where nothing reaps it, as in a container."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
