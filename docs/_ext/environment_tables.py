"""Directives that tabulate a game's observations and actions from the library itself."""

import inspect
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from zombicide import IllegalAction, State
from zombicide.envs import Batch


def _literal_prefixes(text: str) -> str:
    """A prefix of constants, such as CAR_, would read as a link."""
    return re.sub(r"\b[A-Z]+_(?= )", r"``\g<0>``", text)


class GameTable(SphinxDirective):
    """Takes a mission's name or ``eaten``."""

    required_arguments = 1

    @property
    def position(self) -> State:
        return Batch(self.arguments[0], 1, seed=0).state(0)

    def table(self, title: str, widths: str, rows: Iterable[Sequence[str]]) -> list[nodes.Node]:
        lines = [f".. list-table:: {title}", "   :header-rows: 1", f"   :widths: {widths}", ""]
        for first, *others in rows:
            lines += [f"   * - {first}", *(f"     - {_literal_prefixes(cell)}" for cell in others)]
        return self.parse_text_to_nodes("\n".join(lines))


class ObservationTable(GameTable):
    def run(self) -> list[nodes.Node]:
        spec = self.position.encoding_spec("flat")
        title = f"Observation version {spec.version} for ``{self.arguments[0]}``: {spec.size} bytes"
        rows = [
            (f"``{name}``", str(part.start), "\N{MULTIPLICATION SIGN}".join(map(str, part.shape)), part.meaning)
            for name, part in spec.parts.items()
        ]
        return self.table(title, "22 9 9 60", [("Part", "Start", "Shape", "Meaning"), *rows])


class GraphTable(GameTable):
    def run(self) -> list[nodes.Node]:
        spec, rows = self.position.encoding_spec("graph"), []
        for name, array in spec.arrays.items():
            axes = [*array.axes, len(array.features)] if array.features else array.axes
            shape = " \N{MULTIPLICATION SIGN} ".join(map(str, axes))
            features = ", ".join(f"``{feature}``" for feature in array.features)
            meaning = f"{array.meaning}. *Features:* {features}" if features else array.meaning
            rows.append((f"``{name}``", f"{shape}, ``{array.dtype}``{', fixed' * array.fixed}", meaning))
        sizes = ", ".join(f"{axis} {length}" for axis, length in spec.sizes.items())
        title = f"Graph version {spec.version}. The axes for ``{self.arguments[0]}``: {sizes}"
        return self.table(title, "20 20 60", [("Array", "Shape and type", "Meaning"), *rows])


class ActionTable(GameTable):
    def run(self) -> list[nodes.Node]:
        state, named = self.position, []
        for id in range(state.num_actions):
            try:
                named.append((id, state.action(id)))
            except IllegalAction:
                continue  # a few ids stand for nothing
        rows = []
        for kind, group in groupby(named, lambda pair: type(pair[1])):
            ids, actions = zip(*group, strict=True)
            span = f"{ids[0]}\N{EN DASH}{ids[-1]}" if len(ids) > 1 else str(ids[0])
            meaning = " ".join((inspect.getdoc(kind) or "").split("\n\n")[0].split())
            rows.append((span, f"``{actions[0]}``", meaning))
        title = f"The {state.num_actions} actions of ``{self.arguments[0]}``"
        return self.table(title, "15 33 52", [("Ids", "The first of them", "Meaning"), *rows])


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("observation-table", ObservationTable)
    app.add_directive("graph-table", GraphTable)
    app.add_directive("action-table", ActionTable)
    return {"parallel_read_safe": True}
