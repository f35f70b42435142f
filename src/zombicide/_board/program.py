"""Turns a mission's expressions into the nodes that the core evaluates."""

import struct
from typing import get_args

from zombicide._board.catalog import Catalog
from zombicide._board.codes import ABSENT, ANYWHERE, OPS, THINGS
from zombicide.content.limits import MAX_SIDES
from zombicide.missions.expressions import Term, read_expression
from zombicide.missions.sites import EVERYTHING
from zombicide.missions.vocabulary import Sort

#: An operator and three numbers, which are its operands' places unless script.pxd says otherwise.
#: For the graph encoding, a constant also has its sort, and a variable 1 + the things that have one each.
Node = tuple[int, int, int, int]
#: The place of the node that always holds.
ALWAYS = 0


def _summands(term: Term) -> list[Term]:
    return [part for each in term.operands for part in _summands(each)] if term.op == "add" else [term]


class Program:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.nodes: list[Node] = [(OPS.numbers["constant"], 1, 0, 0)]
        #: By place, for refusals: what was typed, and the mission's own sentence for a whole expression.
        self.typed: dict[int, str] = {}
        self.sentences: dict[int, str] = {}
        #: Each term so far, in order, so that a caller can see what a part of the mission reads.
        self.terms: list[Term] = []
        self.most_sides = self.most_dice = 0
        self._dice: dict[tuple[int, int | str], int] = {}
        self._root = 0

    def test(self, text: str | bool | None, sentence: str = "") -> int:
        """The place of an ``if``."""
        if text is None:
            return ALWAYS
        self.sentences[place := self.add(text)] = sentence
        return place

    def add(self, text: str | int | Term, sort: Sort = "number") -> int:
        """The expression must have been checked."""
        mission, self._root = self._catalog.mission, len(self.nodes)
        return self._add(text if isinstance(text, Term) else read_expression(mission, text, sort, EVERYTHING, True))

    def begin_effect(self) -> None:
        """Each effect counts its dice from the first."""
        self._dice = {}

    def _add(self, term: Term) -> int:
        if term.op == "add" and (place := self._holds_among(term)):
            return place
        op, numbers = term.op, [self._add(each) for each in term.operands]
        match op:
            case "constant" | "name" | "any":
                op, numbers = "constant", [self._number(term), get_args(Sort).index(term.sort)]
            case "variable":
                each = self._catalog.mission.variables[str(term.value)].each
                owner = [*numbers, THINGS.numbers[f"{each}s"] + 1] if each else []
                numbers = [self.first_slot(str(term.value)), *owner]
            case "roll":
                # A comparison such as 1 < roll(6) < 4 holds the same die twice.
                numbers.append(self._dice.setdefault((self._root, term.value), len(self._dice)))
                sides = int(term.operands[0].value) if term.operands[0].op == "constant" else MAX_SIDES
                self.most_sides, self.most_dice = max(self.most_sides, sides), max(self.most_dice, len(self._dice))
        a, b, c = (*numbers, 0, 0, 0)[:3]
        self.nodes.append((OPS.numbers[op], a, b, c))
        self.terms.append(term)
        if term.text:
            self.typed[len(self.nodes) - 1] = term.text
        return len(self.nodes) - 1

    def _holds_among(self, term: Term) -> int | None:
        """A group's items are counted in one go. Their set takes the room of the next node."""
        parts = _summands(term)
        if any(part.op != "holds" or part.operands[0].op != "name" for part in parts):
            return None
        items, holders = zip(*(part.operands for part in parts), strict=True)
        if len(set(items)) < len(items) or len(set(holders)) > 1:
            return None
        holder, members = self._add(holders[0]), self._catalog.items.set_of(item.value for item in items)
        place = len(self.nodes)
        self.nodes.append((OPS.numbers["holds_among"], holder, place + 1, 0))
        self.nodes.append(struct.unpack("<4i", members.to_bytes(16, "little")))
        self.terms += parts
        if term.text:
            self.typed[place] = term.text
        return place

    def wanted_in_hand(self) -> list[str]:
        """The items that fit only a hand, or that an expression looks for in one."""
        items = [term.operands[0] for term in self.terms if term.op == "in_hand"]
        hand_only = [name for name, item in self._catalog.mission.content.items.items() if item.hand_only]
        return hand_only + [str(item.value) for item in items if item.op == "name"]

    def first_slot(self, variable: str) -> int:
        return next((n for n, (name, _) in enumerate(self._catalog.variables.names) if name == variable), 0)

    def _number(self, term: Term) -> int:
        catalog = self._catalog
        if term.sort == "color":
            colors = [each.color for each in catalog.mission.objectives]
            tokens = sum(1 << n for n, color in enumerate(colors) if term.op == "any" or color == term.value)
            return int.from_bytes(tokens.to_bytes(4), signed=True)
        if term.op != "name":
            return ANYWHERE if term.op == "any" else int(term.value)
        number: int = getattr(catalog, f"{term.sort}s").numbers.get(term.value, ABSENT)
        return number
