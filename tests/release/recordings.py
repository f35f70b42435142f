"""Reads the recorded data, and compares it with the present."""

import hashlib
import json
from functools import cache
from pathlib import Path

FILES = Path(__file__).with_name("files")
RECORDED = Path(__file__).with_name("recorded")
#: With a folder for each format, and one for saves that were made under a rule that has been corrected.
SAVES = RECORDED / "saves"


@cache
def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]


def differences(released, present, path=""):
    """Where plain data is no longer as released. A table may have gained keys."""
    if isinstance(released, dict) and isinstance(present, dict):
        for key, value in released.items():
            if key in present:
                yield from differences(value, present[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(released, list) and isinstance(present, list) and len(released) == len(present):
        for index, (old, new) in enumerate(zip(released, present, strict=True)):
            yield from differences(old, new, f"{path}[{index}]")
    elif released != present:
        yield f"{path} was {released!r}, and is {present!r}"
