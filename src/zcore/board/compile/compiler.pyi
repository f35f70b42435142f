from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")

def starting_cards(listed: Sequence[_T], pan: _T | None, survivors: int) -> list[_T]: ...
