"""A user's catalogue, damaged in a translation or a byte. With one that is accepted, everything can be said."""

import io
import tempfile
import warnings
from functools import cache
from pathlib import Path

from babel.messages import mofile, pofile
from fuzz.mutation import Choices, damaged_text
from support.games import new_game, play_out

import zombicide as z
from zombicide._catalogues import LOCALE
from zombicide._util.names import visible, without_marks

HEADER, *ENTRIES = Path(LOCALE, "zh_CN/LC_MESSAGES/zombicide.po").read_text("utf-8").split("\n\n")


@cache
def sayings():
    """An event of each kind, and the entries that they could use."""
    events = [event for which in ("downtown", "eaten") for event in [*play_out(new_game(which))][-1].events()]
    events = list({type(event): event for event in events}.values())
    return events, [entry for entry in ENTRIES if "events.py" in entry or 'msgctxt "list"' in entry]


def attempt(data):
    rng, (events, entries) = Choices(data), sayings()
    catalogue = pofile.read_po(io.StringIO("\n\n".join([HEADER, *rng.sample(entries, 6)])))
    message, damages_a_byte = rng.choice([each for each in catalogue if each.id]), rng.random() < 0.4
    if not damages_a_byte:
        text = damaged_text(rng, "".join(message.string)).encode(errors="replace").decode()
        message.string = (text,) if message.pluralizable else text
    mofile.write_mo(compiled := io.BytesIO(), catalogue)
    raw = bytearray(compiled.getvalue())
    if damages_a_byte:
        raw[rng.randrange(len(raw))] = rng.randrange(256)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        (path := Path(folder, "mine.mo")).write_bytes(raw)
        try:
            words = z.Words(path)
        except z.ZombicideError as refusal:
            assert str(refusal).isprintable()
            return
    for event in events:
        visible(without_marks(words.say(event)))  # It raises for a control character.
