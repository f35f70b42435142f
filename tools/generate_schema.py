"""Writes a game's structs, layout, range checks and flat observation from its schema. generate_codes.py calls it."""

from collections.abc import Iterator
from itertools import chain, groupby

from zombicide._engine.schema import Axis, Count, Field, Flag, One, Packed, Schema, Set, Struct, widest_first

Lines = Iterator[str]
INTEGERS = {1: "uint8_t", 2: "uint16_t", 4: "uint32_t", 8: "Word", 0: "Word", 16: "Wide"}
SIGNATURES = {
    "lay_out": "cdef list lay_out({Tables}* {tables})",
    "describe_layout": "cdef dict describe_layout(const {Tables}* {tables})",
    "out_of_range": "cdef const char* out_of_range(Context* c) noexcept nogil",
    "observe_fields": "cdef void observe_fields(Context* c, int player, UnsharedBytes out) noexcept nogil",
}
MEANINGS = {
    "lay_out": "Fills in the Layout and the Observed. Returns each observed part's name, shape and meaning.",
    "describe_layout": "For the codec: the value of each size in the schema, and the Layout.",
    "out_of_range": "NULL if every stored field is in its range, and else which one is not.",
    "observe_fields": "Clears an observation, and writes the parts that show the position's own fields.",
}


def indented(lines: Lines | list[str]) -> Lines:
    return (f"    {line}" for line in lines)


def c_type(field: Field) -> str:
    if isinstance(field.values, Struct):
        return field.values.name
    return INTEGERS[field.values.width].removeprefix("u" if getattr(field.values, "signed", False) else "")


def product(sizes: list[str]) -> str:
    return " * ".join(f"({size})" if " + " in size else size for size in sizes) or "1"


def shown(field: Field) -> str:
    how = field.observed or ("not" if field.derived else "spelt")
    return "bytes" if how != "not" and isinstance(field.values, Count | Flag) else how


def structs_in(fields: tuple[Field, ...]) -> Iterator[Struct]:
    """Each after those that it holds."""
    for field in fields:
        if isinstance(field.values, Struct):
            yield from structs_in(field.values.fields)
            yield field.values


class Generator:
    def __init__(self, schema: Schema, tables: str, tables_type: str) -> None:
        self.schema, self.tables = schema, tables
        self.signatures = {name: text.format(Tables=tables_type, tables=tables) for name, text in SIGNATURES.items()}
        self.top = [(field, f"c.position.{field.name}") for field in schema.position.fields]
        self.top += [
            (field, f"(<{c_type(field)}*>part(c, {tables}.at.{field.name}))") for field in widest_first(schema.parts)
        ]
        structs = chain(structs_in(schema.position.fields + schema.parts), [schema.position])
        self.structs = list({struct.name: struct for struct in structs}.values())
        self.parts: dict[str, tuple[list[str], str]] = {}  # of an observation
        self.observing = list(self.observe_all())
        self.parts |= {name: ([axis.size for axis in axes], doc) for name, axes, doc in schema.seen}

    def fields_pxd(self) -> Lines:
        for struct in self.structs:
            yield from (f"# {struct.doc}", f"cdef struct {struct.name}:")
            yield from ["    Head head"] * (struct is self.schema.position)
            for field in struct.in_memory:
                sizes = "".join(f"[{axis.places}]" for axis in field.axes)
                yield f"    {c_type(field)} {field.name}{sizes}" + f"  # {field.doc}" * bool(field.doc)
            yield ""
        layout = [part.name for part in widest_first(self.schema.parts)]
        for doc, name, members in ("a position", "Layout", layout), ("an observation", "Observed", list(self.parts)):
            yield from (f"# Where each part of {doc} begins, in bytes.", f"cdef struct {name}:")
            yield from (f"    int {member}" for member in [*members, "size"])
            yield ""

    def parts_pxd(self) -> Lines:
        for field in self.schema.parts:
            index = ", int row" * (len(field.axes) > 1)
            yield from ("", f"cdef inline {c_type(field)}* {field.name}(Context* c{index}) noexcept nogil:")
            yield from [f'    """{field.doc}."""'] * bool(field.doc)
            start = f"    return <{c_type(field)}*>part(c, c.{self.tables}.at.{field.name})"
            yield from (start + f" + row * c.{field.axes[-1].places}" if index else start, "")

    def schema_pxd(self) -> Lines:
        for name, signature in self.signatures.items():
            yield from (f"# {MEANINGS[name]}", signature)

    def schema_pyx(self) -> Lines:
        start = [f"{self.tables} = c.{self.tables}", "cdef int i0, i1"]
        checks = [line for field, at in self.top for line in self.check(field, at, "c.position", field.name, 0)]
        sizes = [f'    "{size}": {size},' for size in self.sizes()]
        clear = [f"cdef const Observed* at = &{self.tables}.observed", "blank(out, at.size)"]
        bodies = {
            "lay_out": list(self.lay_out()),
            "describe_layout": ["return {", *sizes, f"}} | <dict>{self.tables}.at"],
            "out_of_range": [*start, *checks, "return NULL"],
            "observe_fields": [*start, *clear, *self.observing],
        }
        for name, body in bodies.items():
            yield from ("", f"{self.signatures[name]}:", *indented(body), "")

    def sizes(self) -> list[str]:
        fields = [*self.schema.parts, *(field for struct in self.structs for field in struct.fields)]
        axes = [axis for field in fields for axis in field.axes]
        axes += [field.values.axis for field in fields if isinstance(field.values, Set)]
        return sorted({size for axis in axes for size in (axis.size, axis.places)})

    def lay_out(self) -> Lines:
        yield "cdef int at = sizeof(Position)"
        for field in widest_first(self.schema.parts):
            counts = [field.values.axis.room] if isinstance(field.values, Set) else [axis.places for axis in field.axes]
            yield from (
                f"{self.tables}.at.{field.name} = at",
                f"at += {product([*counts, f'sizeof({c_type(field)})'])}",
            )
        yield from (f"{self.tables}.at.size = (at + 7) & ~7", "at, parts = 0, []")
        for name, (shape, doc) in self.parts.items():
            yield from (f"{self.tables}.observed.{name} = at", f"at += {product(shape)}")
            yield f"parts.append(({name!r}, ({', '.join(f'<int>({size})' for size in shape or ['1'])},), {doc!r}))"
        yield from (f"{self.tables}.observed.size = at", "return [each for each in parts if all(each[1])]")

    def rows(self, field: Field, at: str, owner: str, depth: int) -> tuple[str, str]:
        """How many rows of an array's first axis are in use, and the expression for the row that a loop has reached."""
        is_flat = field in self.schema.parts and len(field.axes) > 1
        row = f"({at} + i{depth} * {field.axes[1].places})" if is_flat else f"{at}[i{depth}]"
        return f"{owner}.{field.length}" if field.length else field.axes[0].size, row

    def check(self, field: Field, at: str, owner: str, label: str, depth: int) -> Lines:
        values, test = field.values, ""
        if field.derived:
            return
        if field.axes:
            axis, (used, row) = field.axes[0], self.rows(field, at, owner, depth)
            if field.length or (axis.room and len(field.axes) == 1):
                test = f"{used} > {axis.size} or not is_blank(&{at}[0] + {used}, ({axis.places} - ({used})) * sizeof({c_type(field)}))"  # noqa: E501
            inner = field._replace(axes=field.axes[1:], length="", only_if=("", 0) if field.length else None)
            body = list(self.check(inner, row, owner, label, depth + 1))
            yield from (f"if {test}:", f'    return "{label} is too long"') if test else ()
            yield from (f"for i{depth} in range({used}):", *indented(body)) if body else ()
            return
        match values:
            case Struct():
                for member in values.fields[:1] if values.cases else values.fields:
                    yield from self.check(member, f"{at}.{member.name}", at, f"{label}.{member.name}", depth)
                for number, case in enumerate(values.cases):
                    yield f"if {at}.{values.fields[0].name} == {number}:"
                    for slot in values.fields[1:]:
                        member = case.get(slot.name, slot._replace(values=Count(most="0")))
                        yield from indented(
                            self.check(member, f"{at}.{slot.name}", at, f"{label}.{member.name}", depth)
                        )
            case One(axis, _, first):
                may_be_none = first and not field.only_if  # Within its length, a list has no gaps.
                test = f"{at} != 0 and " * bool(may_be_none) + f"not {first} <= {at} < {first} + {axis.size}"
            case Set(axis, width):
                test = f"not fits({'&' * bool(width)}{at}, {width or f'8 * {axis.room}'}, {axis.size})"
            case Packed(axis, width, bits):
                test = f"not fits(&{at}, {width}, {bits} * {axis.size})"
            case Count(_, most) | Flag(_, most) if most:
                test = f"{at} > {most}"
        yield from (f"if {test}:", f'    return "{label} is out of range"') if test else ()

    def observe_all(self) -> Lines:
        """Parts that lie side by side in the position, and are shown as they are, share one copy."""
        for is_plain, run in groupby(self.top, lambda each: self.is_plain(each[0])):
            fields = list(run)
            lines = [line for field, at in fields for line in self.observe(field, at, "c.position", field, [])]
            if is_plain:
                first, last = (field.part or field.name for field, _ in (fields[0], fields[-1]))
                size = f"at.{last} - at.{first} + {product(self.parts[last][0])}"
                lines = [f"copy(out + at.{first}, {fields[0][1]}, {size})"]
            yield from lines

    def is_plain(self, field: Field) -> bool:
        has_gaps = any(axis.room for axis in field.axes)
        return field in self.schema.parts and shown(field) == "bytes" and not has_gaps

    def observe(self, field: Field, at: str, owner: str, named: Field, loops: list[Axis]) -> Lines:
        """``named`` gives the part its name and meaning. ``loops`` are the axes that have been entered."""
        values, how = field.values, shown(field)
        sizes, name = [axis.size for axis in loops], named.part or named.name
        place = ""
        for depth, axis in enumerate(loops):
            place = f"({place}) * {product([axis.size])} + " * bool(place) + self.turned(axis, f"i{depth}")

        def out(*shape: str) -> str:
            self.parts[name] = [*sizes, *shape], named.doc
            return f"out + at.{name}" + f" + ({place}) * {product([*shape])}" * bool(place)

        if how == "not":
            return
        if how == "bytes":
            shape = [axis.size for axis in field.axes]
            shape += [f"sizeof({c_type(field)})"] * (isinstance(values, Struct) or values.width > 1)
            if len(field.axes) == 2 and field.axes[1].room:
                yield f"copy_rows({out(*shape)}, {at}, {', '.join(shape)}, {field.axes[1].room})"
            else:
                yield f"copy({out(*shape)}, {'&' * (not field.axes)}{at}, {product(shape)})"
        elif field.axes:
            depth, counted = len(loops), how == "counted"
            used, row = self.rows(field, at, owner, depth)
            yield f"for i{depth} in range({used}):"
            inner = field._replace(axes=field.axes[1:], observed="spelt", length="")
            yield from indented(self.observe(inner, row, owner, named, loops if counted else [*loops, field.axes[0]]))
        elif isinstance(values, Struct):
            prefix = values.name.lower().removesuffix("state") if loops else field.name
            for member in values.fields:
                own = named if len(values.stored) == 1 else member._replace(name=f"{prefix}_{member.name}")
                yield from self.observe(member, f"{at}.{member.name}", at, own, loops)
        elif isinstance(values, One):
            size, number = values.axis.size, self.turned(values.axis, f"{at} - {values.first}" if values.first else at)
            tests = [f"{at} != 0"] * bool(values.first)
            if field.only_if:
                other, wanted = field.only_if
                tests.append(f"{owner}.{other} " + ("!= 0" if wanted is None else f"== {wanted}"))
            if tests:  # Without a branch, which the processor would mispredict.
                yield f"count_if({out(size)}, {number}, {' & '.join(f'({test})' for test in tests)})"
            else:
                yield f"({out(size)})[{number}] {'+=' if named.observed == 'counted' else '='} 1"
        elif isinstance(values, Set):
            size, words = values.axis.size, values.axis.room
            if values.width == 16:
                yield f"mark_all({out(size)}, <const Word*>&{at}, 2)"
            elif not values.width:
                yield f"spell_all({out(size)}, {at}, {words}, {size})"
            else:  # `spell` writes past its part, so it suits only those that are written in order.
                yield f"mark({out(size)}, {at})" if loops else f"spell({out(size)}, {at}, {size})"

    @staticmethod
    def turned(axis: Axis, number: str) -> str:
        return f"counted_from(player, {number}, {axis.size})" if axis.from_observer else number
