"""English grammar, for names in English sentences and for the errors and reports that are not translated."""

import re
from collections.abc import Iterable

_UNCOUNTED = re.compile(r"(s|food|gasoline|rice|water)$|\bammo\b", re.IGNORECASE)
_HAS_DETERMINER = re.compile(r"the |\w+'s ", re.IGNORECASE)


def display_name(name: str) -> str:
    """A name of the notation, with spaces."""
    return name.replace("_", " ")


def the(name: str) -> str:
    """A name with "the", for an item or a car that has been mentioned."""
    words = display_name(name)
    return words if _HAS_DETERMINER.match(words) or re.search(r" \d+$", words) else f"the {words}"


def with_article(name: str) -> str:
    """A name with "a" or "an". Uncountable and non-English names get no article."""
    words = display_name(name)
    if words.endswith("!"):
        words += " card"
    if not words.isascii() or _HAS_DETERMINER.match(words) or _UNCOUNTED.search(words):
        return words
    return f"{'an' if re.match('[aeiouAEIOU]|MP', words) else 'a'} {words}"


def titled(name: str) -> str:
    """A survivor's name."""
    return " ".join(word[:1].upper() + word[1:] for word in name.split("_"))


def plural(noun: str) -> str:
    """A name that is not in English, or ends in a digit, stays as it is."""
    if noun == "die":
        return "dice"
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    if re.search("(s|x|z|ch|sh)$", noun):
        return f"{noun}es"
    return f"{noun}s" if re.search("[a-z]$", noun) else noun


def counted(count: int, noun: str) -> str:
    return f"{count} {display_name(noun if count == 1 else plural(noun))}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(display_name, names)) or "nothing"


def joined(words: Iterable[str], joint: str) -> str:
    """One word or more, as in ``a, b or c``."""
    *rest, last = words
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def percent(probability: float) -> str:
    """A chance as a percentage. Only exactly 0 and 1 are shown as 0% and 100%."""
    if 0 < probability < 0.01:
        return "<1%"
    return ">99%" if 0.99 < probability < 1 - 1e-12 else f"{probability:.0%}"
