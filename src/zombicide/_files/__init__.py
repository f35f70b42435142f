"""Reading what users write: bytes to text, text to data, data to checked types."""

from zombicide._files.data import FrozenDict, Table, to_brief, to_plain
from zombicide._files.formats import file_schema, json_schema, versioned
from zombicide._files.problems import Problems
from zombicide._files.schema_reader import TALLY, Line, Name, Reader, Title, named
from zombicide._files.sorts import SAVE_SIGNATURE, Sort, expect, sort_of
from zombicide._files.text import MAX_BYTES, parse, read_bytes

__all__ = [
    "MAX_BYTES",
    "SAVE_SIGNATURE",
    "TALLY",
    "FrozenDict",
    "Line",
    "Name",
    "Problems",
    "Reader",
    "Sort",
    "Table",
    "Title",
    "expect",
    "file_schema",
    "json_schema",
    "named",
    "parse",
    "read_bytes",
    "sort_of",
    "to_brief",
    "to_plain",
    "versioned",
]
