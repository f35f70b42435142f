"""Reads an expression into a tree of terms, and checks its names and sorts. Python parses it, and never runs it."""

import ast
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import NamedTuple

from zombicide._util.names import Names, fold, printable, unknown
from zombicide.content import LEVELS, Content
from zombicide.content.limits import MAX_CARS, MAX_SIDES, MAX_SURVIVORS, MAX_VALUE
from zombicide.content.skills import SKILL_NAMES
from zombicide.errors import ZombicideError
from zombicide.missions.scenario import Scenario, item_groups, types_meant
from zombicide.missions.vocabulary import FUNCTIONS, MOMENT, SUMS, WAYS, WORDS, Given, Parameter, Sort

MAX_DEPTH = 32
MAX_STEPS = 10_000
MAX_NAMES = 1000  # that the groups and lists of one call stand for

_ARITHMETIC = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.FloorDiv: "divide", ast.Mod: "remainder"}
_COMPARISONS = {
    ast.Eq: "equal", ast.NotEq: "unequal", ast.Lt: "less", ast.LtE: "at_most", ast.Gt: "more", ast.GtE: "at_least",
}  # fmt: skip
_HINTS = {"&&": "write and", "||": "write or", "!": "write not", "=": "to compare, write =="}
_ABSENT: Mapping[Given, str] = {
    "survivor": "nobody acts here; name a survivor, or add up over them with survivors(...)",
    "here": "this happens in no zone; name one",
    "there": "no second zone is concerned here",
    "car": "no car is concerned here; name one",
    "card": "no card is concerned here; name one",
    "zombie": "no zombie is concerned here; name a type",
    "hits": "no attack is concerned here",
}


class Term(NamedTuple):
    #: An operator or a word of the vocabulary, or ``name``.
    op: str
    operands: tuple["Term", ...] = ()
    sort: Sort = "number"
    #: Of a constant, its value; of a name or a variable, the name; of a roll, its place in the text.
    value: int | str = 0
    #: Of the whole expression and the parts that ``and`` joins: what was typed.
    text: str = ""
    #: The most work that it can take, and the depth of its tree.
    steps: int = 1
    depth: int = 1

    def walk(self) -> Iterator["Term"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


def constant(value: int) -> Term:
    return Term("constant", value=value)


def read_expression(
    mission: Scenario, text: str | int, sort: Sort, given: frozenset[Given], may_roll: bool = False
) -> Term:
    """Raises ZombicideError, with the cause, unless it is a sound expression of this sort."""
    if not isinstance(text, str):
        return constant(int(text))._replace(text=str(text).lower())
    source = " ".join(text.split())
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        bare = source.replace("!=", "").replace("==", "").replace("<=", "").replace(">=", "")
        hint = next((f"; {hint}" for sign, hint in _HINTS.items() if sign in bare), "")
        cause = printable(getattr(error, "msg", "it is nested too deeply"), 200)
        raise ZombicideError(f"'{printable(source)}' is not an expression: {cause}{hint}") from None
    reader = _Reader(mission, source, given, may_roll)
    return (reader.number(tree) if sort == "number" else reader.of_sort(tree, sort))._replace(text=source)


def _term(op: str, *operands: Term, sort: Sort = "number", value: int | str = 0, times: int = 1) -> Term:
    steps = 1 + times * sum(each.steps for each in operands)
    depth = 1 + max((each.depth for each in operands), default=0)
    if steps > MAX_STEPS:
        raise ZombicideError(f"the expression could take too long; the limit is {MAX_STEPS:,} steps")
    if depth > MAX_DEPTH:
        raise ZombicideError(f"the expression is nested too deeply; the limit is {MAX_DEPTH} levels")
    return Term(op, operands, sort, value, "", steps, depth)


def _joined(op: str, terms: Sequence[Term]) -> Term:
    """As a balanced tree, so that a long list is not a deep one."""
    half = len(terms) // 2
    return _term(op, _joined(op, terms[:half]), _joined(op, terms[half:])) if half else terms[0]


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _names_of(mission: Scenario, sort: Sort) -> Sequence[str]:
    content: Content = mission.content
    match sort:
        case "zone":
            return list(mission.board.zones)
        case "survivor":
            return list(dict.fromkeys([*(each.name for each in mission.survivors), *content.survivors]))
        case "car":
            return [car.name for car in mission.cars]
        case "item":
            return [*content.items, *item_groups(content)]
        case "zombie":
            return list(mission.supply)
        case "color":
            return list(dict.fromkeys(each.color for each in mission.objectives if each.color))
        case "pile":
            return list(mission.piles)
        case "skill":
            return SKILL_NAMES.names
    return LEVELS


class _Reader:
    def __init__(self, mission: Scenario, source: str, given: frozenset[Given], may_roll: bool) -> None:
        self._mission, self._source, self._given, self._may_roll = mission, source, given, may_roll
        self._variables, self._depth = mission.variables, 0

    def _typed(self, node: ast.expr) -> str:
        return ast.get_source_segment(self._source, node) or ""

    def _fault(self, node: ast.expr, cause: str) -> ZombicideError:
        return ZombicideError(f"{printable(self._typed(node))}: {cause}")

    def of_sort(self, node: ast.expr, sort: Sort) -> Term:
        terms = self._several(node, sort)
        if len(terms) != 1:
            raise self._fault(node, f"a group of {sort}s cannot stand here; name one {sort}")
        return terms[0]

    def number(self, node: ast.expr) -> Term:
        """Where a test is wanted, a zone, a survivor, a car or a card counts as true if there is one."""
        term = self.of_sort(node, "number") if _is_text(node) else self._read(node)
        return term if term.sort == "number" else _term("same", term, term)

    def _several(self, node: ast.expr, sort: Sort) -> list[Term]:
        """One term, or one for each item of a group, or for each type of a deck."""
        if not _is_text(node):
            if (term := self._read(node)).sort != sort:
                raise self._fault(node, f"expected a {sort}, not a {term.sort}".replace("a item", "an item"))
            return [term]
        text = str(getattr(node, "value", ""))
        if sort == "number":
            if fold(text) not in LEVELS:
                raise self._fault(node, "expected a number or a danger level, not a name")
            return [constant(list(map(str, LEVELS)).index(fold(text)))]
        name = Names("objective color" if sort == "color" else sort, _names_of(self._mission, sort))(text)
        names: Sequence[str] = item_groups(self._mission.content).get(name, [name]) if sort == "item" else [name]
        if sort == "zombie":
            names = types_meant(self._mission, name)
        return [Term("name", sort=sort, value=each) for each in names]

    def _read(self, node: ast.expr) -> Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ZombicideError(f"the expression is nested too deeply; the limit is {MAX_DEPTH} levels")
        term = self._by_form(node)
        self._depth -= 1
        return term

    def _by_form(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(int(value)) if value <= MAX_VALUE:
                return constant(int(value))
            case ast.Constant(int()):
                raise self._fault(node, f"the number is too large; the limit is {MAX_VALUE:,}")
            case ast.Constant(float()):
                raise self._fault(node, "numbers must be whole")
            case ast.Constant(str()):
                raise self._fault(node, "a name in quotes can only be compared with a word, or given to one")
            case ast.Name(name):
                return self._word(node, name, [])
            case ast.Call(ast.Name(name), arguments, []):
                return self._word(node, name, arguments)
            case ast.BoolOp(op, values):
                tests = [self.number(each)._replace(text=self._typed(each)) for each in values]
                return _joined("and" if isinstance(op, ast.And) else "or", tests)
            case ast.UnaryOp(ast.Not(), operand):
                return _term("not", self.number(operand))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as op, operand):
                sign = "subtract" if isinstance(op, ast.USub) else "add"
                return _term(sign, constant(0), self.of_sort(operand, "number"))
            case ast.BinOp(_, ast.Div()):
                raise self._fault(node, "numbers are whole, so divide with //")
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return _term(_ARITHMETIC[type(op)], self.of_sort(left, "number"), self.of_sort(right, "number"))
            case ast.IfExp(test, body, orelse) if not (_is_text(body) and _is_text(orelse)):
                one, others = self._alike(body, [orelse])
                if len(one) == len(others) == 1:
                    return _term("if_else", self.number(test), one[0], others[0], sort=one[0].sort)
            case ast.Compare(left, ops, rights):
                links = map(self._comparison, [left, *rights], ops, rights)
                return _joined("and", [each._replace(text=self._typed(node)) for each in links])
        raise self._fault(node, "expressions have only numbers, words, + - * // %, comparisons, and, or, not and if")

    def _alike(self, left: ast.expr, rights: Sequence[ast.expr]) -> tuple[list[Term], list[Term]]:
        """The two sides, with names in quotes read as the sort of the first side that is not one."""
        leading = next((each for each in (left, *rights) if not _is_text(each)), left)
        first = self._read(leading)
        sides = [[first] if each is leading else self._several(each, first.sort) for each in (left, *rights)]
        return sides[0], [term for side in sides[1:] for term in side]

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Term:
        if isinstance(op, ast.In | ast.NotIn):
            if not (isinstance(right, ast.Tuple | ast.List) and right.elts) and not _is_text(right):
                raise self._fault(right, "after in, list the values in brackets, as in ('a1', 'b2')")
            lefts, rights = self._alike(left, getattr(right, "elts", [right]))
        elif type(op) in _COMPARISONS:
            lefts, rights = self._alike(left, [right])
        else:
            raise self._fault(right, "to compare, write == or !=")
        is_number = all(each.sort == "number" for each in (*lefts, *rights))
        if is_number and type(op) in _COMPARISONS:
            return _term(_COMPARISONS[type(op)], *lefts, *rights)
        if not isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            raise self._fault(left, "only numbers are less or more than each other")
        tests = [_term("equal" if is_number else "same", *pair) for pair in product(lefts, rights)]
        any_equal = _joined("or", tests or [constant(0)])
        return _term("not", any_equal) if isinstance(op, ast.NotEq | ast.NotIn) else any_equal

    def _word(self, node: ast.expr, typed: str, arguments: list[ast.expr]) -> Term:
        name = fold(typed)
        if variable := self._variables.get(name):
            owner: Given = "here" if variable.each == "zone" else variable.each or "here"
            parameters = [Parameter(variable.each, owner)] if variable.each else []
            return self._call(node, Term("variable", value=name), parameters, arguments)
        if name in ("true", "false") and not arguments:
            return constant(name == "true")
        if name in FUNCTIONS:
            return self._function(node, name, arguments)
        if name in SUMS:
            return self._sum(node, name, arguments)
        if name not in WORDS:
            quotes = any(name in _names_of(self._mission, sort) for sort in ("zone", "survivor", "item", "color"))
            hint = f" (a name goes in quotes: '{name}')" if quotes else ""
            raise ZombicideError(unknown("word", typed, [*self._variables, *WORDS, *SUMS, *FUNCTIONS]) + hint)
        if name in WAYS:
            if len(arguments) not in (1, 2):
                raise self._fault(node, f"{name} takes one zone or two")
            start = [self._moment(node, "here")] if len(arguments) == 1 else []
            return _term(name, *start, *(self.of_sort(each, "zone") for each in arguments))
        for given in MOMENT:
            if name == given and not arguments:
                return self._moment(node, given)
        return self._call(node, Term(name, sort=WORDS[name].sort), WORDS[name].parameters, arguments)

    def _moment(self, node: ast.expr, given: Given) -> Term:
        if given not in self._given:
            raise self._fault(node, _ABSENT[given])
        return Term(given, sort=MOMENT[given].sort)

    def _function(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Term:
        numbers = [self.of_sort(each, "number") for each in arguments]
        if len(numbers) < 2 if name in ("min", "max") else len(numbers) != 1:
            raise self._fault(node, f"{name} takes {'two numbers or more' if name in ('min', 'max') else 'one number'}")
        if name != "roll":
            return _term(name, *numbers) if name == "abs" else reduce(lambda a, b: _term(name, a, b), numbers)
        if not self._may_roll:
            raise self._fault(node, "dice are rolled only in a mission's effects, and not in a sum or in where")
        if numbers[0].op == "constant" and not 2 <= int(numbers[0].value) <= MAX_SIDES:
            raise self._fault(node, f"a die has 2 to {MAX_SIDES} sides")
        return _term("roll", *numbers, value=node.col_offset)

    def _sum(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Term:
        if len(arguments) > 1:
            raise self._fault(node, f"{name} takes one expression, which it adds up")
        outer = self._given, self._may_roll
        self._given, self._may_roll = self._given | set(SUMS[name][1]), False
        each = self.of_sort(arguments[0], "number") if arguments and _is_text(arguments[0]) else None
        each = each or (self._read(arguments[0]) if arguments else constant(1))
        self._given, self._may_roll = outer
        if each.sort not in ("number", "car"):
            raise self._fault(node, f"{name} adds up a number or a test, such as {name}(here == 'a1')")
        times = {"zones": len(self._mission.board.zones), "cars": MAX_CARS}.get(name, MAX_SURVIVORS)
        return _term(name, each if each.sort == "number" else _term("same", each, each), times=times)

    def _call(self, node: ast.expr, word: Term, parameters: Sequence[Parameter], arguments: list[ast.expr]) -> Term:
        """Each argument goes to the parameter of its sort. Several of one sort are added up."""
        found: dict[Sort, list[Term]] = {}
        name, sorts = word.value or word.op, [each.sort for each in parameters]
        takes = f"{name} takes {' and '.join(f'a {sort}' for sort in sorts) or 'nothing in brackets'}"
        for argument in arguments:
            if _is_text(argument) and sorts:
                text = fold(str(getattr(argument, "value", "")))
                fitting = [sort for sort in sorts if text in map(fold, _names_of(self._mission, sort))]
                sort = min(fitting or sorts, key=lambda sort: sort in found)
                terms = self._several(argument, sort)
            elif sorts and (term := self._read(argument)).sort in sorts:
                sort, terms = term.sort, [term]
            else:
                raise self._fault(node, takes.replace("a item", "an item"))
            found[sort] = found.get(sort, []) + terms
        for sort, default in parameters:
            if sort not in found:
                if default is None:
                    raise self._fault(node, takes.replace("a item", "an item"))
                found[sort] = [Term("any", sort=sort) if default == "any" else self._moment(node, default)]
        if prod(map(len, found.values())) > (MAX_NAMES if word.sort == "number" else 1):
            raise self._fault(node, f"{name} is given too many names")
        rows = product(*(found[sort] for sort in sorts))
        return _joined("add", [_term(word.op, *row, sort=word.sort, value=word.value) for row in rows] or [constant(0)])
