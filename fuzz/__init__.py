"""Fuzzes the parsers that are written here. Any input must give a value or a clear error, and quickly.

This is no part of CI. It needs atheris, which has wheels for Linux, in an environment of its own:

    python -m venv /tmp/fuzz && /tmp/fuzz/bin/pip install atheris -e .
    /tmp/fuzz/bin/python -m fuzz sheets -max_total_time=60

The first argument is one of `targets.TARGETS`, and the others are libFuzzer's. A find is saved as `crash-...` or
`timeout-...` in the current folder; name that file in place of the options to run it again. Make each find a test.
"""
