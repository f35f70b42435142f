"""Comparing agents on the same seeds."""

from zombicide.ai.comparison.result import Comparison
from zombicide.ai.comparison.runner import compare

__all__ = ["Comparison", "compare"]
