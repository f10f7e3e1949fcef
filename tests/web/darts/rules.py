from rangecard.core.forms import Settings


class Rules(Settings):
    per_metre: int
