"""Fuzzing and soaking. See docs/testing.rst."""

import sys
from pathlib import Path

# The random missions are those of the tests.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
