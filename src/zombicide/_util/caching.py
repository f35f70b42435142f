"""Two ways to remember results."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

if TYPE_CHECKING:
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):
        """Without the lock that Python 3.11 takes, on which a forked child can hang."""

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            return self if instance is None else vars(instance).setdefault(self.attrname, self.func(instance))


class _Results(dict[K, V]):
    def __init__(self, make: Callable[[K], V], most: int) -> None:
        self._make, self._most = make, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        made = self[key] = self._make(key)
        return made


def remembered(make: Callable[[K], V], most: int) -> Callable[[K], V]:
    """As ``lru_cache``, but quicker, since it keeps no order. When it is full, it starts afresh."""
    return _Results(make, most).__getitem__
