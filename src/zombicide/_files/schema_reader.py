"""Turns plain data into frozen msgspec types: tolerant of spelling, strict about meaning.

``msgspec.convert`` stops at the first mistake and wants exact keys, so this walks msgspec's description of the
types itself. Only a type that holds itself lets the data lead the walk deep, and that has a limit.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect as types

from zombicide._files.data import COUNTS, FrozenDict, fields_of
from zombicide._files.problems import Problems
from zombicide._util.names import MAX_NAME, Names, canonical, fold, label, printable, visible
from zombicide.errors import ZombicideError

S = TypeVar("S", bound=msgspec.Struct)


def named(sort: str) -> msgspec.Meta:
    """Marks a string as a name, which ``Reader.names[sort]`` will spell or refuse."""
    return msgspec.Meta(extra={"sort": sort})


#: A name that the file itself introduces.
Name = Annotated[str, named("name")]
#: A printed name, and a line of explanation.
Title = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]
Line = Annotated[str, msgspec.Meta(max_length=1000)]

#: Marks a table of counts that may also be written as a list of names.
TALLY = msgspec.Meta(extra={"tally": True}, extra_json_schema={"items": {"type": "string"}})

_FAILED: Any = object()
_MOST_LISTS = 12  # within each other
_TABLE, _LIST, _TEXT, _NUMBER, _SWITCH, _NOTHING = (
    "a table",
    "a list",
    "text in quotes",
    "a whole number",
    "true or false",
    "nothing",
)
_SHAPES: dict[type[types.Type], str] = {
    types.StructType: _TABLE,
    types.DictType: _TABLE,
    types.TupleType: _LIST,
    types.VarTupleType: _LIST,
    types.StrType: _TEXT,
    types.LiteralType: _TEXT,
    types.IntType: _NUMBER,
    types.BoolType: _SWITCH,
    types.NoneType: _NOTHING,
}


class Reader:
    """Converts the data of one file. Mistakes go to :attr:`problems`; call its ``check`` before trusting a result.

    It reads structs (tagged or not), mappings, tuples, literals of text, ``str``, ``int``, ``bool``, and unions of
    those, with the bounds and lengths of their ``msgspec.Meta``. A ``ZombicideError`` from a struct's
    ``__post_init__`` becomes a problem too.

    Given the ``root`` type of the file, it also says where a key belongs that stands in the wrong table.
    """

    def __init__(
        self, source: str, synonyms: Mapping[str, str] | None = None, root: type[msgspec.Struct] | None = None
    ) -> None:
        self.problems = Problems(source)
        #: For each sort of name, what gives its spelling. A sort that is missing here is only checked for form.
        self.names: dict[str, Callable[[str], str]] = {"label": label, "verbatim": str}
        self._synonyms = FrozenDict(synonyms or {})
        self._source, self._root = source, root
        self._count_keys: tuple[str, ...] = ()
        #: What to add to the complaint about an unknown name.
        self.hint: Callable[[str], str] = lambda text: ""

    def define_keys(self, sort: str, names: tuple[str, ...], synonyms: Mapping[str, str]) -> None:
        """Makes these the names of a sort, and also keys of every table that has a field ``counts``."""
        self._count_keys, self._synonyms = names, FrozenDict(self._synonyms | dict(synonyms))
        self.names[sort] = Names(sort, names, synonyms)

    def read(self, data: object, cls: type[S], key: str = "", **ready: object) -> S | None:
        """The data as a ``cls``, or None if too much is wrong. Fields in ``ready`` are taken as they are."""
        result = self._struct(data, _describe(cls), key, ready)
        return None if result is _FAILED else result

    def field(self, data: object, cls: type[msgspec.Struct], name: str, key: str) -> Any:
        """The data as one field of ``cls``, or None if it is wrong: for a field that others depend on."""
        result = self._convert(data, next(each.type for each in _describe(cls).fields if each.name == name), key)
        return None if result is _FAILED else result

    def keys(self, data: object, cls: type[msgspec.Struct], key: str = "") -> dict[str, Any] | None:
        """A table with its keys spelt as ``cls`` spells them and its values untouched, or None if it is no table."""
        return self._keys(data, _describe(cls), key)

    def _fail(self, key: str, cause: str) -> Any:
        self.problems.add(key, cause)
        return _FAILED

    def _spell(self, speller: Callable[[str], str], text: str, key: str) -> Any:
        try:
            return speller(text)
        except ZombicideError as error:
            return self._fail(key, f"{error}{self.hint(text)}")

    def _convert(self, value: Any, wanted: types.Type, key: str) -> Any:
        options = _options(wanted)
        shape = _shape(value)
        fitting = [option for option in options if shape in _shapes(option)]
        if not fitting:
            shapes = dict.fromkeys(each for option in options for each in _shapes(option) if each != _NOTHING)
            return self._fail(key, f"expected {' or '.join(shapes)}, not {_show(value)}")
        wanted, extra = _unwrap(fitting[0])
        match wanted:
            case types.IntType():
                return self._number(int(value), wanted, key)
            case types.StrType():
                return self._text(str.__str__(value), wanted, extra.get("sort"), key)
            case types.LiteralType():
                return self._spell(_names("value", wanted.values, self._synonyms), value, key)
            case types.TupleType() | types.VarTupleType():
                return self._list(value, wanted, key)
            case types.DictType() if shape == _LIST:
                return self._tally(value, wanted, key)
            case types.DictType():
                return self._mapping(value, wanted, key)
            case types.StructType() if wanted.tag_field:
                return self._tagged(value, fitting, key)
            case types.StructType():
                return self._struct(value, wanted, key, {})
        return value

    def _number(self, number: int, wanted: types.IntType, key: str) -> Any:
        if wanted.ge is not None and number < wanted.ge:
            return self._fail(key, f"{_show(number)} is too small; the least is {wanted.ge}")
        if wanted.le is not None and number > wanted.le:
            return self._fail(key, f"{_show(number)} is too large; the limit is {wanted.le}")
        return number

    def _text(self, text: str, wanted: types.StrType, sort: str | None, key: str) -> Any:
        if wanted.max_length is not None and len(text) > wanted.max_length:
            return self._fail(key, f"the text is too long; the limit is {wanted.max_length} characters")
        if sort is None:
            return self._spell(visible, text.replace("\r\n", "\n").strip(), key)
        return self._spell(self.names.get(sort, canonical), text, key)

    def _fits(self, count: int, wanted: types.CollectionType | types.DictType, key: str) -> bool:
        if wanted.max_length is not None and count > wanted.max_length:
            self._fail(key, f"{count} entries are too many; the limit is {wanted.max_length}")
        elif wanted.min_length is not None and count < wanted.min_length:
            self._fail(key, f"needs at least {wanted.min_length} {'entry' if wanted.min_length == 1 else 'entries'}")
        else:
            return True
        return False

    def _list(self, values: Any, wanted: types.TupleType | types.VarTupleType, key: str) -> Any:
        if isinstance(wanted, types.TupleType):
            entry_types = wanted.item_types
            if len(values) != len(entry_types):
                return self._fail(key, f"needs exactly {len(entry_types)} entries, not {len(values)}")
        elif self._fits(len(values), wanted, key):
            entry_types = (wanted.item_type,) * len(values)
        else:
            return _FAILED
        entries = tuple(self._convert(values[n], each, f"{key}[{n}]") for n, each in enumerate(entry_types))
        return _FAILED if _FAILED in entries else entries

    def _tally(self, values: Any, wanted: types.DictType, key: str) -> Any:
        """A list of names, as a table of how often each is named."""
        names = self._list(
            values, types.VarTupleType(wanted.key_type, min_length=wanted.min_length, max_length=255), key
        )
        return _FAILED if names is _FAILED else FrozenDict({name: names.count(name) for name in names})

    def _mapping(self, table: Any, wanted: types.DictType, key: str) -> Any:
        table = fields_of(table) if isinstance(table, msgspec.Struct) else table
        if not self._fits(len(table), wanted, key):
            return _FAILED
        result = {}
        numbered = _shapes(wanted.key_type) == (_NUMBER,)
        for written, value in table.items():
            place = _join(key, printable(written) if isinstance(written, str) else _show(written))
            is_number = numbered and isinstance(written, str) and written.isdecimal() and len(written) < 20
            name = self._convert(int(written) if is_number else written, wanted.key_type, place)
            entry = self._convert(value, wanted.value_type, place)
            if name in result:
                self._fail(place, f"'{name}' is given twice")
            elif name is not _FAILED and entry is not _FAILED:
                result[name] = entry
        return FrozenDict(result)

    def _tagged(self, table: Any, options: list[Any], key: str) -> Any:
        table = fields_of(table) if isinstance(table, msgspec.Struct) else table
        tag_field, by_tag = options[0].tag_field, {option.tag: option for option in options}
        tags = [table[each] for each in table if isinstance(each, str) and fold(each[:99]) == tag_field]
        if not tags:
            return self._fail(key, f"the key '{tag_field}' is missing; choose from {', '.join(by_tag)}")
        if not isinstance(tags[0], str):
            return self._fail(_join(key, tag_field), f"expected {_TEXT}, not {_show(tags[0])}")
        tag = self._spell(_names(tag_field, tuple(by_tag), self._synonyms), tags[0], _join(key, tag_field))
        return _FAILED if tag is _FAILED else self._struct(table, by_tag[tag], key, {})

    def _keys(self, table: Any, wanted: types.StructType, key: str) -> dict[str, Any] | None:
        if _shape(table) != _TABLE:
            self._fail(key, f"expected {_TABLE}, not {_show(table)}")
            return None
        known = wanted.cls.__struct_encode_fields__ + ((wanted.tag_field,) if wanted.tag_field else ())
        if COUNTS in known:
            known = (*(name for name in known if name != COUNTS), *self._count_keys)
        result = {}
        for written, value in (fields_of(table) if isinstance(table, msgspec.Struct) else table).items():
            name = written if isinstance(written, str) else _show(written)
            if name not in known:
                name = self._spell(lambda text: self._key(text, known, nested=bool(key)), name, key)
            if name in result:
                self._fail(_join(key, name), "the key is given twice, in different spellings")
            elif name is not _FAILED:
                result[name] = value
        return result

    def _key(self, text: str, known: tuple[str, ...], nested: bool) -> str:
        try:
            return _names("key", known, self._synonyms)(text)
        except ZombicideError as error:
            if self._root is None or self.problems.source != self._source:
                raise
            name = fold(text[:99])
            if nested and name in self._root.__struct_fields__:
                raise ZombicideError(f"{error} (in TOML, top-level keys go above the first [table])") from None
            if not nested and (tables := _tables_with(self._root, name)):
                raise ZombicideError(f"unknown key '{printable(text)}'; it belongs in {' or '.join(tables)}") from None
            raise

    def _struct(self, table: Any, wanted: types.StructType, key: str, ready: Mapping[str, object]) -> Any:
        if key.count("[") > _MOST_LISTS:
            return self._fail(key, "the tables are nested too deeply")
        before = len(self.problems.found)
        given = self._keys(table, wanted, key)
        if given is None:
            return _FAILED
        if COUNTS in (fields := wanted.cls.__struct_encode_fields__):
            other_keys = {*fields, wanted.tag_field} - {COUNTS}
            given[COUNTS] = {name: given[name] for name in given if name not in other_keys}
        values, complete = dict(ready), True
        for field in wanted.fields:
            if field.name in ready:
                continue
            if field.encode_name in given:
                place = key if field.name == COUNTS else _join(key, field.encode_name)
                value = self._convert(given[field.encode_name], field.type, place)
            else:
                value = self._fail(key, f"the key '{field.name}' is missing") if field.required else _FAILED
            if value is not _FAILED:
                values[field.name] = value
            elif field.required:
                complete = False
        try:
            return wanted.cls(**values) if complete else _FAILED
        except ZombicideError as error:
            # A field that was wrong has its default now, so a complaint about the whole could mislead.
            return self._fail(key, str(error)) if len(self.problems.found) == before else _FAILED


@cache
def _describe(cls: type[msgspec.Struct]) -> types.StructType:
    described, _ = _unwrap(types.type_info(cls))
    assert isinstance(described, types.StructType)
    return described


def _tables_with(root: type[msgspec.Struct], name: str) -> list[str]:
    """The tables of ``root`` that have this key; none if it may as well be a top-level key without its plural."""
    if f"{name}s" in root.__struct_fields__:
        return []
    return [
        f"[{field.name}]"
        for field in _describe(root).fields
        for option, _ in map(_unwrap, _options(field.type))
        if isinstance(option, types.StructType) and name in option.cls.__struct_fields__
    ]


def _options(wanted: types.Type) -> tuple[types.Type, ...]:
    return wanted.types if isinstance(wanted, types.UnionType) else (wanted,)


@cache
def _names(what: str, known: tuple[str, ...], synonyms: FrozenDict[str, str]) -> Names:
    return Names(what, known, synonyms)


def _unwrap(wanted: types.Type) -> tuple[types.Type, Mapping[str, Any]]:
    return (wanted.type, wanted.extra or {}) if isinstance(wanted, types.Metadata) else (wanted, {})


def _shapes(wanted: types.Type) -> tuple[str, ...]:
    if isinstance(wanted, types.Metadata):
        return (_TABLE, _LIST) if wanted.extra and wanted.extra.get("tally") else _shapes(wanted.type)
    return (_SHAPES[type(wanted)],)


def _shape(value: object) -> str | None:
    if isinstance(value, str):
        return _TEXT
    if isinstance(value, bool):
        return _SWITCH
    if isinstance(value, int):
        return _NUMBER
    if isinstance(value, list | tuple):
        return _LIST
    if isinstance(value, dict | msgspec.Struct | Mapping):
        return _TABLE
    if isinstance(value, float):
        return _NUMBER if value.is_integer() else None
    if value is None:
        return _NOTHING
    # NumPy's integers come out of any parameter sweep.
    return _NUMBER if hasattr(value, "__index__") and not hasattr(value, "__len__") else None


def _show(value: object) -> str:
    if isinstance(value, str):
        return f"the text '{printable(value)}'"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "a number of over 20 digits" if isinstance(value, int) and abs(value) >= 10**20 else str(value)
    return _shape(value) or f"a value of type {type(value).__name__}"


def _join(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name
