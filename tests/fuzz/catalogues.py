"""A user's catalogue, as text and compiled. With one that is accepted, everything can be said."""

import io
import tempfile
from functools import cache
from pathlib import Path

from babel.messages import mofile, pofile
from fuzz.mutation import Choices, damaged_file, damaged_text
from support.games import new_game, play_out

import zombicide as z
from zombicide._catalogues import LOCALE
from zombicide._support.names import visible

HEADER, *ENTRIES = Path(LOCALE, "zh_CN/LC_MESSAGES/zombicide.po").read_text("utf-8").split("\n\n")


@cache
def sayings():
    """An event of each kind, and the entries that they could use."""
    events = [event for which in ("downtown", "eaten") for event in [*play_out(new_game(which))][-1].events()]
    events = list({type(event): event for event in events}.values())
    return events, [entry for entry in ENTRIES if "events.py" in entry or 'msgctxt "list"' in entry]


def attempt(data):
    rng, (events, entries) = Choices(data), sayings()
    parts = [HEADER, *rng.sample(entries, 6)]
    suffix, at = rng.choice([".po", ".po", ".mo"]), rng.randrange(len(parts))
    if suffix == ".mo":
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(io.StringIO("\n\n".join(parts))))
        raw = bytearray(compiled.getvalue())
        raw[rng.randrange(len(raw))] = rng.randrange(256)
    else:
        parts[at] = damaged_text(rng, parts[at])
        text = "\n\n".join(parts) if rng.random() < 0.8 else damaged_file(rng, "\n\n".join(parts))
        raw = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"mine{suffix}")).write_bytes(raw)
        try:
            words = z.Words(path)
        except z.ZombicideError as refusal:
            assert str(refusal).isprintable()
            return
    for event in events:
        visible(words.say(event))  # It raises for a control character.
