"""Names and numbers as they stand in a sentence."""

from collections.abc import Iterable


def spoken(name: str) -> str:
    """A card's or a skill's name."""
    return name.replace("_", " ")


def titled(name: str) -> str:
    """A survivor's name."""
    return " ".join(word[:1].upper() + word[1:] for word in name.split("_"))


def plural(noun: str) -> str:
    return {"die": "dice", "fatty": "fatties"}.get(noun, f"{noun}s")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(spoken, names)) or "nothing"


def joined(words: Iterable[str], joint: str) -> str:
    """One word or more, as in ``a, b or c``."""
    *rest, last = words
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def percent(probability: float) -> str:
    """Never rounds a risk away, nor promises what is not sure."""
    if 0 < probability < 0.01:
        return "<1%"
    return ">99%" if 0.99 < probability < 1 - 1e-12 else f"{probability:.0%}"
