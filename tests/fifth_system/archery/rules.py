"""The model of `rules.toml`."""

from typing import Annotated

from rangecard.core.bands import Band, covering
from rangecard.core.forms import Settings
from rangecard.core.readers import whole

Modifier = Annotated[int, whole(-10, 10)]


class RangeBand(Band):
    modifier: Modifier


class Rules(Settings):
    haste: Modifier
    range_bands: Annotated[tuple[RangeBand, ...], covering(0, None)]
