"""Immutable data, and its way back to plain JSON."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from zombicide._util.frozen import FrozenDict as FrozenDict

#: A field of this name is a mapping whose keys a file writes in the table itself, as in ``walker = 2``.
COUNTS = "counts"


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every table that a file can hold."""


def fields_of(struct: msgspec.Struct) -> dict[str, Any]:
    """The keys that a file would give for this struct: its tag, and each field that is set."""
    config = struct.__struct_config__
    tag = {config.tag_field: config.tag} if config.tag_field else {}
    pairs = zip(struct.__struct_encode_fields__, msgspec.structs.astuple(struct), strict=True)
    fields = {key: value for key, value in pairs if value not in (None, "")}
    counts = {key: count for key, count in fields.pop(COUNTS, {}).items() if count is not None}
    return {**tag, **fields, **getattr(struct, "_default_counts", {}), **counts}


def to_plain(value: object) -> Any:
    """A copy made of dicts, lists and scalars. Unset fields are left out, since TOML has no null."""
    if isinstance(value, tuple):
        return [to_plain(entry) for entry in value]
    if isinstance(value, msgspec.Struct):
        value = fields_of(value)
    if isinstance(value, Mapping):
        return {str(key): to_plain(entry) for key, entry in value.items()}
    return value


def to_brief(value: object) -> Any:
    """As `to_plain`, but also without the keys that have their defaults."""
    if isinstance(value, tuple):
        return [to_brief(entry) for entry in value]
    if isinstance(value, msgspec.Struct):
        defaults = _defaults(type(value))
        value = {key: entry for key, entry in fields_of(value).items() if defaults.get(key) != entry}
    if isinstance(value, Mapping):
        return {str(key): to_brief(entry) for key, entry in value.items()}
    return value


@cache
def _defaults(form: type[msgspec.Struct]) -> dict[str, Any]:
    defaults = {field.encode_name: field.default for field in msgspec.structs.fields(form)}
    return {**defaults, **getattr(form, "_default_counts", {})}
