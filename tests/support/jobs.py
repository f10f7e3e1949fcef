"""Work for the tests of the workers, which import it."""

import os
import subprocess
import sys
import threading
import time

import psutil

from rangecard.core.measures import read_length

KEPT = []


def nothing():
    pass


def pid():
    return os.getpid()


def sleep(seconds):
    time.sleep(seconds)
    return seconds


def grow(megabytes, seconds=0):
    KEPT.append(b"x" * megabytes * 2**20)
    time.sleep(seconds)
    return os.getpid()


def misread():
    return read_length("far")


def divide():
    return 1 / 0


def die():
    os._exit(1)


def die_while_answering():
    """The parent is stopped, so the answer fills the pipe. The worker then ends with most of it unsent."""
    parent = psutil.Process().parent()

    def die_and_let_go():
        subprocess.Popen([sys.executable, "-c", f"import psutil; psutil.Process({parent.pid}).resume()"])
        die()

    parent.suspend()
    threading.Timer(0.2, die_and_let_go).start()
    return bytes(2**22)
