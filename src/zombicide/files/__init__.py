"""Reading what users write: bytes to text, text to data, data to checked types."""

from zombicide.files.data import FrozenDict, to_plain
from zombicide.files.formats import file_schema, json_schema, versioned
from zombicide.files.names import Names, canonical, fold, label, nearest, printable, unknown
from zombicide.files.problems import Problems
from zombicide.files.reader import TALLY, Name, Reader, named
from zombicide.files.sorts import SAVE_SIGNATURE, Sort, expect, sort_of
from zombicide.files.text import MAX_BYTES, parse, read_bytes

__all__ = [
    "MAX_BYTES",
    "SAVE_SIGNATURE",
    "TALLY",
    "FrozenDict",
    "Name",
    "Names",
    "Problems",
    "Reader",
    "Sort",
    "canonical",
    "expect",
    "file_schema",
    "fold",
    "json_schema",
    "label",
    "named",
    "nearest",
    "parse",
    "printable",
    "read_bytes",
    "sort_of",
    "to_plain",
    "unknown",
    "versioned",
]
