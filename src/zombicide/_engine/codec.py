"""Reads a position's bytes into plain data by names, and writes them back, as its game's schema says.

Whatever is 0 is left out, so a field that is added later is 0 in older saves.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from zombicide._engine.codes import Numbering
from zombicide._engine.schema import Axis, Field, Flag, One, Packed, Schema, Set, Struct, Values, alignment

T = TypeVar("T")
HEAD_SIZE = 16
#: Reads the bytes of one value.
Read = Callable[[bytes], Any]
_unsigned = partial(int.from_bytes, byteorder="little")


class Codec:
    def __init__(self, schema: Schema, names: Mapping[str, Numbering], layout: Mapping[str, int]) -> None:
        """``layout`` is the core's: the value of each size in the schema, where each part begins, and ``size``."""
        self._names, self._layout = names, layout
        self._offsets: dict[str, tuple[dict[str, int], int]] = {}
        self._places: dict[tuple[str, int], list[tuple[Field, slice]]] = {}
        self._readers: dict[tuple[str, int], Read] = {}
        self._position = schema.position._replace(fields=schema.position.fields + schema.parts)
        fixed = {name: HEAD_SIZE + at for name, at in self._measure(schema.position)[0].items()}
        self._offsets[schema.position.name] = fixed | {part.name: layout[part.name] for part in schema.parts}, 0

    def read(self, block: bytes, struct: Struct | None = None) -> Any:
        """A whole position, or one struct of it."""
        return self._read_struct(struct or self._position, block)

    def read_field(self, block: bytes, name: str) -> Any:
        """One field of a position, which is no list."""
        field = next(each for each in self._position.fields if each.name == name)
        return self._reader(field.values, field.axes)(block[self._span(self._position, name)])

    def write(self, data: object) -> bytearray:
        """A position with a blank Head and no derived fields. The core has yet to check it."""
        block = bytearray(self._layout["size"])
        self._write_struct(self._position, data, memoryview(block))
        return block

    def _measure(self, struct: Struct) -> tuple[dict[str, int], int]:
        """Where each field begins, and the size of the struct."""
        if struct.name not in self._offsets:
            offsets, size = {}, 0
            for field in struct.in_memory:
                offsets[field.name], size = size, size + self._size(field.values, field.axes)
            self._offsets[struct.name] = offsets, size + -size % alignment(struct)
        return self._offsets[struct.name]

    def _size(self, values: Values, axes: tuple[Axis, ...]) -> int:
        if axes:
            return self._layout[axes[0].places] * self._size(values, axes[1:])
        if isinstance(values, Set) and not values.width:
            return 8 * self._layout[values.axis.room]
        return self._measure(values)[1] if isinstance(values, Struct) else values.width

    def _span(self, struct: Struct, name: str) -> slice:
        field, at = next(each for each in struct.fields if each.name == name), self._measure(struct)[0][name]
        return slice(at, at + self._size(field.values, field.axes))

    def _saved(self, struct: Struct, case: int) -> list[tuple[Field, slice]]:
        """The fields that a save names, with their places."""
        if (key := (struct.name, case)) not in self._places:
            lengths = {field.length for field in struct.fields}
            first, *others = [field for field in struct.stored if field.name not in lengths]
            named = struct.cases[case] if struct.cases else {field.name: field for field in others}
            fields = {first.name: first, **named}
            self._places[key] = [(field, self._span(struct, name)) for name, field in fields.items()]
        return self._places[key]

    def _numbering(self, axis: Axis) -> Numbering:
        return self._names[axis.names or ""]

    # Reading. Views read structs all the time, so the schema is gone through once, to make a function for each.

    def _read_struct(self, struct: Struct, block: bytes) -> Any:
        case = _unsigned(block[self._span(struct, struct.fields[0].name)]) if struct.cases else 0
        if (key := (struct.name, case)) not in self._readers:
            self._readers[key] = self._struct_reader(struct, case)
        return self._readers[key](block)

    def _struct_reader(self, struct: Struct, case: int) -> Read:
        steps = []
        for field, span in self._saved(struct, case):
            other, wanted = field.only_if or (field.length, None)
            names_its_zero = isinstance(field.values, One) and not (field.values.first or field.axes or other)
            blank = None if names_its_zero else bytes(span.stop - span.start)
            read: Callable[..., Any] = self._reader(field.values, field.axes)
            steps.append((field.name, span, blank, read, other and self._span(struct, other), wanted, field.length))
        only = struct.stored[0].name if len(struct.stored) == 1 else None

        def read_fields(block: bytes) -> Any:
            data = {}
            for name, span, blank, read, beside, wanted, has_length in steps:
                if beside:
                    number = _unsigned(block[beside])
                    if block[span] != blank or (number if wanted is None else number == wanted):
                        data[name] = read(block[span], number) if has_length else read(block[span])
                elif block[span] != blank:
                    data[name] = read(block[span])
            return data.get(only, {}) if only else data

        return read_fields

    def _reader(self, values: Values, axes: tuple[Axis, ...]) -> Read:
        if axes:
            return self._array_reader(values, axes)
        match values:
            case Struct():
                return partial(self._read_struct, values)
            case One(axis, _, first):
                names = (None,) * first + self._numbering(axis).names
                return lambda block: names[_unsigned(block)]
            case Set(axis):
                return lambda block: list(self._numbering(axis).in_set(_unsigned(block)))
            case Packed(axis, _, bits):
                numbering, mask = self._numbering(axis), (1 << bits) - 1
                shifts = range(0, bits * len(numbering.names), bits)
                return lambda block: numbering.counts(_unsigned(block) >> shift & mask for shift in shifts)
            case Flag():
                return any
        return partial(_unsigned, signed=True) if values.signed else _unsigned

    def _array_reader(self, values: Values, axes: tuple[Axis, ...]) -> Read:
        read, size = self._reader(values, axes[1:]), self._size(values, axes[1:])
        spans = [slice(at * size, (at + 1) * size) for at in range(self._layout[axes[0].size])]
        if axes[0].names:
            named = list(zip(self._numbering(axes[0]).names, spans, strict=False))
            always = isinstance(values, Struct) and len(values.stored) > 1
            return lambda block: {name: read(block[span]) for name, span in named if always or any(block[span])}

        def read_list(block: bytes, length: int | None = None) -> list[Any]:
            if length is not None:
                return [read(block[span]) for span in spans[:length]]
            rows = [block[span] for span in spans]
            while rows and not any(rows[-1]):
                rows.pop()
            return [read(row) if any(row) else None for row in rows]

        return read_list

    # Writing.

    def _write_struct(self, struct: Struct, given: object, block: memoryview) -> None:
        data = {struct.stored[0].name: given} if len(struct.stored) == 1 else _expect(given, dict)
        tag = struct.fields[0]
        fields = {
            field.name: (field, span)
            for field, span in self._saved(struct, self._number(tag.values, data[tag.name]) if struct.cases else 0)
        }
        for name, value in data.items():
            field, span = fields[name]
            self._write(field.values, field.axes, value, block[span])
            if field.length:
                block[self._span(struct, field.length).start] = len(_expect(value, list))

    def _write(self, values: Values, axes: tuple[Axis, ...], value: object, block: memoryview) -> None:
        if axes:
            size, axis = self._size(values, axes[1:]), axes[0]
            if axis.names:
                rows = {self._numbering(axis).numbers[name]: row for name, row in _expect(value, dict).items()}
            else:
                rows = dict(enumerate(_expect(value, list)))
            for at, row in rows.items():
                if at >= self._layout[axis.size]:
                    raise ValueError(f"a list is too long; there is room for {self._layout[axis.size]}")
                if row is not None:
                    self._write(values, axes[1:], row, block[at * size : (at + 1) * size])
        elif isinstance(values, Struct):
            self._write_struct(values, value, block)
        else:
            signed = getattr(values, "signed", False)
            block[:] = self._number(values, value).to_bytes(len(block), "little", signed=signed)

    def _number(self, values: Values, value: Any) -> int:
        match values:
            case One(axis, _, first):
                return 0 if value is None and first else first + self._numbering(axis).numbers[_expect(value, str)]
            case Set(axis):
                return self._numbering(axis).set_of(_expect(name, str) for name in _expect(value, list))
            case Packed(axis, _, bits):
                counts = self._numbering(axis).row(_expect(value, dict))
                if not all(0 <= _expect(count, int) < 1 << bits for count in counts):
                    raise ValueError("a count is out of range")
                return sum(count << bits * at for at, count in enumerate(counts))
        return _expect(value, int)


def _expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value
