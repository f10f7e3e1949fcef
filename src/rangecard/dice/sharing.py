"""The bounded cache that lets the cells of a card, or the options of advice, share their sub-rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Rule = TypeVar("Rule", bound=Callable[..., Any])

_KEPT = 512
_caches: list[Any] = []


def shared(rule: Rule) -> Rule:
    """Marks a sub-rule whose arguments are small and frozen.

    Equal arguments then give the same `Chance` object, and the engine works out an object's odds only once.
    """
    cached = lru_cache(maxsize=_KEPT)(rule)
    _caches.append(cached)
    return cast(Rule, cached)


def forget() -> None:
    """Empties every shared cache."""
    for cached in _caches:
        cached.cache_clear()
