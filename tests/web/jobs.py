"""Work for the tests of the workers, which import it."""

import os
import time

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
