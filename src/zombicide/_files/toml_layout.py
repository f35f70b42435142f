"""Lays plain data out as TOML the way people type missions: a line to an entry, with what is short kept inline.

tomli-w writes every key and value. Its own layout gives each element of each list a line.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

_WIDTH = 120
_INDENT = "    "


def to_toml(data: Mapping[str, Any]) -> str:
    return "\n".join(_table(data, "")).lstrip("\n") + "\n"


def _table(table: Mapping[str, Any], path: str, header: str = "") -> Iterator[str]:
    sections = {key: value for key, value in table.items() if _needs_section(key, value, path)}
    if sections and all(isinstance(value, Mapping) for value in table.values()):
        sections = dict(table)  # Sections come last, so a mix would change the order, which a roster must keep.
    if header and (header.startswith("[[") or not sections or len(sections) < len(table)):
        yield f"\n{header}"
    yield from (_pair(key, value) for key, value in table.items() if key not in sections)
    for key, value in sections.items():
        name = path + _key(key)
        for entry in value if isinstance(value, list) else [value]:
            yield from _table(entry, f"{name}.", f"[[{name}]]" if isinstance(value, list) else f"[{name}]")


def _needs_section(key: str, value: object, path: str) -> bool:
    if isinstance(value, list):
        return not path and any(isinstance(each, Mapping) and len(_INDENT + _inline(each)) >= _WIDTH for each in value)
    return bool(isinstance(value, Mapping) and value) and (not path or len(f"{key} = {_inline(value)}") > _WIDTH)


def _pair(key: str, value: object) -> str:
    if isinstance(value, str):
        return tomli_w.dumps({key: value}, multiline_strings="\r" not in value).removesuffix("\n")
    line = f"{_key(key)} = {_inline(value)}"
    if not isinstance(value, list):
        return line
    of_tables = any(isinstance(each, Mapping) for each in value)
    if len(line) <= _WIDTH and not (of_tables and len(value) > 1):
        return line
    rows: list[str] = []
    for entry in map(_inline, value):
        if rows and not of_tables and len(f"{rows[-1]} {entry},") <= _WIDTH:
            rows[-1] += f" {entry},"
        else:
            rows.append(f"{_INDENT}{entry},")
    return "\n".join([f"{_key(key)} = [", *rows, "]"])


def _inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_inline(entry)}" for key, entry in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
