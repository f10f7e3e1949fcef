import gc
from contextlib import suppress

import pytest

from rangecard.analysis.collector import RARELY, collecting_rarely


@pytest.mark.parametrize(("before", "during"), [(700, RARELY), (0, 0), (2 * RARELY, 2 * RARELY)])
def test_a_programs_own_threshold_comes_back_even_after_an_error(before, during):
    usual = gc.get_threshold()
    gc.set_threshold(before)
    try:
        with suppress(KeyError), collecting_rarely():
            assert gc.get_threshold()[0] == during
            raise KeyError
        assert gc.get_threshold() == (before, *usual[1:])
    finally:
        gc.set_threshold(*usual)
