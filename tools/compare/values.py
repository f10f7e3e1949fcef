"""Which parts of an answer are promised, and where two answers differ in them."""

import math
from collections.abc import Iterator
from typing import Any

WORDING = {
    *("label", "message", "text", "remark", "remarks", "steps", "to_roll", "read_as", "templates", "tactics"),
    *("cautions", "not_replayed", "reading", "supposing"),
}
HASHES = {"commitment", "commitments", "committed", "closing", "salt", "seal", "digest"}
REASONS = {"forbidden", "error", "difference", "reason", "too_large"}
"""Keys that hold a message or nothing. Which of the two is compared."""


class _Missing:
    def __repr__(self) -> str:
        return "nothing"


MISSING = _Missing()


def promised(value: Any) -> Any:
    """An answer without its wording, its hashes, and the events that are only words."""
    if isinstance(value, list):
        return [promised(item) for item in value if not _is_only_words(item)]
    if not isinstance(value, dict):
        return value
    is_log_entry = "records" in value  # Elsewhere `head` is a hit location.
    return {
        key: "(a reason)" if key in REASONS and isinstance(item, str) else promised(item)
        for key, item in value.items()
        if key not in WORDING and key not in HASHES and not (is_log_entry and key == "head")
    }


def unequal(released: Any, now: Any, tolerance: float = 0, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each path, such as `units.2.hp`, at which `now` lacks what `released` has. Further keys in `now` are fine."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from unequal(value, now.get(key, MISSING), tolerance, f"{path}.{key}".removeprefix("."))
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for place, (value, other) in enumerate(zip(released, now, strict=True)):
            yield from unequal(value, other, tolerance, f"{path}.{place}")
    elif type(released) is float and type(now) is float:
        if not math.isclose(released, now, rel_tol=tolerance, abs_tol=tolerance):
            yield path, released, now
    elif released != now or type(released) is not type(now):
        yield path, released, now


def _is_only_words(event: Any) -> bool:
    if not isinstance(event, dict) or event.get("kind") not in ("told", "deed"):
        return False
    return not any(part.get("dice") for part in (event, event.get("public", {}), event.get("private", {})))
