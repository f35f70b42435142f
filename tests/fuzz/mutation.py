"""Turns a fuzzer's bytes into choices, and choices into damaged data.

Bytes alone seldom get past a parser or a checksum. So each harness starts from something valid and damages it.
"""

import copy
import json
import random
import zlib

NUMBERS = [0, 1, 2, 3, 4, 5, 6, 8, 9, 12, 13, 16, 20, 30, 32, 33, 63, 64, 65, 250, 254, 255, 256, 512, 762, 763]
HUGE = [-1, 65535, 65536, 2**31 - 1, 2**31, 2**32, 2**53, 2**63, 2**64, -(2**63) - 1, 10**400]
WORDS = [
    "", " ", ".", "_", "-1", "0", "both", "car", "done", "deck", "wounded", "walker", "zombie_1", "pan", "{0}", "{",
    "%s", "<b>&", "[red]", "\0", "\x1b[2J", "\n", "\ud800", "\u202e", "\u00b2", "\u0663", "\u0130", "\u00df",
    "\u5546\u5e97", "'", "\ufdfa", "\u00a8", "x" * 64, "x" * 300, "9" * 5000, "starts_with_", "a:90", "a.b",
]  # fmt: skip
ODDITIES = [None, True, False, 0.5, 1.0, float("nan"), float("inf"), [], {}, [[]], [None], {"": {}}]


class Choices(random.Random):
    """A generator that reads the fuzzer's bytes, so a small change to them is a small change to what it picks."""

    def __init__(self, data):
        super().__init__(zlib.crc32(data))  # for when the bytes run out
        self._bytes = iter(data)

    def getrandbits(self, bits):
        value = 0
        for _ in range((bits + 7) // 8):
            byte = next(self._bytes, None)
            value = value << 8 | (super().getrandbits(8) if byte is None else byte)
        return value % (1 << bits)

    def random(self):
        return self.getrandbits(16) / 65536


def places(data):
    """Every ``(container, key)`` in plain data."""
    found = []
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            found += [(data, key), *places(data[key])]
    return found


def damage(rng, data, donor):
    """Changes one to three places of the data. Most changes keep the type, and many are grafts from the donor."""
    grafts = [(key, holder[key]) for holder, key in places(donor)] or [("", None)]
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if not (spots := places(data)):
            return
        holder, key = rng.choice(spots)
        value, how = holder[key], rng.randrange(10)
        if how == 0:
            del holder[key]
        elif how == 1:
            holder[key] = copy.deepcopy(rng.choice(rng.choice([ODDITIES, WORDS, HUGE])))
        elif how == 2 and isinstance(holder, list):
            holder[key:key] = [copy.deepcopy(value) for _ in range(rng.choice([1, 1, 2, 11, 31]))]
        elif how == 2:
            holder[rng.choice([*WORDS, damaged_text(rng, str(key))])] = holder.pop(key)
        elif how == 3 and isinstance(holder, dict):
            cousins = [each for each, _ in places(donor) if isinstance(each, dict) and key in each] or [holder]
            name, graft = rng.choice(list(rng.choice(cousins).items()))
            holder[name] = copy.deepcopy(graft)
        elif how < 7 and isinstance(value, int):
            holder[key] = not value if isinstance(value, bool) else rng.choice([*NUMBERS, value - 1, value + 1])
        elif how == 4 and isinstance(value, str):
            holder[key] = damaged_text(rng, value)
        else:
            namesakes = [graft for name, graft in grafts if name == key and graft != value]
            alike = [graft for _, graft in grafts if type(graft) is type(value)]
            holder[key] = copy.deepcopy(rng.choice((isinstance(key, str) and namesakes) or alike or ODDITIES))


def damaged_text(rng, text):
    start = rng.randint(0, len(text))
    end = start + rng.choice([0, 0, 1, 1, 3, 20, len(text)])
    source = rng.randint(0, len(text))
    splices = ["", rng.choice(WORDS), chr(rng.randrange(128)), chr(rng.randrange(0x110000)), text[source : source + 12]]
    return text[:start] + rng.choice(splices) + text[end:]


def damaged_file(rng, text):
    """The text, or its bytes in some encoding, with a fault."""
    if rng.random() < 0.7:
        return damaged_text(rng, text)
    raw = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]), "surrogatepass")
    at = rng.randint(0, len(raw))
    return raw[:at] + rng.randbytes(rng.randrange(8)) + raw[at + rng.choice([0, 1, len(raw)]) :]


def rename(rng, data):
    """The data with one name changed wherever it stands as a whole, so that the references to it still hold."""
    names = [name for holder, key in places(data) for name in (key, holder[key]) if isinstance(name, str)]
    old, new = rng.choice(names), rng.choice(rng.choice([names, WORDS]))
    return json.loads(json.dumps(data).replace(json.dumps(old), json.dumps(new)))
