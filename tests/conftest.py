import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.command_line import SHARED  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ["RANGECARD_LANG"] = "en"


@pytest.fixture
def shared():
    """The folder of reference material, which is no part of the project."""
    if not SHARED.is_dir():
        pytest.skip("../shared, with other people's sample files, is not beside this checkout")
    return SHARED
