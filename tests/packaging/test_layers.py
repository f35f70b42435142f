"""The direction of imports in the core, which import-linter cannot read."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "src"
FILES = sorted([*SOURCE.glob("zcore/**/*.pyx"), *SOURCE.glob("zcore/**/*.pxd")])
IMPORT = re.compile(r"^\s*(?:from\s+([\w.]+)\s+c?import\s+(\([^)]*\)|.*)|c?import\s+(.*))", re.MULTILINE)


def module_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts)


def imports_in(text):
    """Every dotted name that an import could mean."""
    found = set()
    for package, members, modules in IMPORT.findall(text):
        found |= {package, *(f"{package}.{name}" for name in re.findall(r"\w+", members))}
        found |= set(re.findall(r"[\w.]+", modules))
    return found


@pytest.fixture(scope="module")
def graph():
    graph = {module_of(path): set() for path in FILES}
    for path in FILES:
        graph[module_of(path)] |= imports_in(path.read_text(encoding="utf-8"))
    return graph


def test_every_form_of_import_is_read():
    text = "from a.b cimport (\n  c,\n  d,\n)\ncimport e.f as g, h\ndef i():\n    from j import k"
    assert imports_in(text) >= {"a.b", "a.b.c", "a.b.d", "e.f", "h", "j.k"}


def test_cimports_have_no_cycle(graph):
    # The core shares the structs of the readers' header, which imports nothing of the core.
    graph = {module: {name for name in names if not name.endswith(".readers")} for module, names in graph.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("zcore.util.rng") < order.index("zcore.protocol") < order.index("zcore.api")


@pytest.mark.parametrize(
    ("importers", "forbidden"),
    [
        (r"zcore\.", r"zombicide|\."),
        (r"zcore\.board\.", r"zcore\.eaten"),
        (r"zcore\.eaten\.", r"zcore\.board"),
        (r"zcore\.(search\.|batch\.|util\.|\w+$)", r"zcore\.(board|eaten)"),
        (r"zcore\.board\.(?!bot)", r"zcore\.board\.bot"),
        (r"zcore\.board\.(model|rules)", r"zcore\.board\.(compile|encode|read\b)"),
    ],
    ids=["the core", "the board game", "the card game", "what is shared", "nothing knows the bot", "the rules"],
)
def test_imports_keep_to_their_layer(graph, importers, forbidden):
    modules = [module for module in graph if re.match(importers, module)]
    assert modules
    assert [(module, name) for module in modules for name in graph[module] if re.match(forbidden, name)] == []


@pytest.mark.parametrize("file", ["api.pxd", "board/readers.pxd", "eaten/readers.pxd"])
def test_a_public_header_shows_nothing_of_the_core(file):
    names = imports_in((SOURCE / "zcore" / file).read_text(encoding="utf-8"))
    assert names
    assert [name for name in names if not re.match(r"libc\.|zcore\.api\b", name)] == []
