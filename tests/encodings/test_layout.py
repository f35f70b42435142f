"""The graph's arrays, labels and axes. Run as a script, this file rewrites the listing of the labels."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from fuzz import limits
from support.games import MISSIONS, mixed, scripted, seconds
from support.positions import CARD_GAMES, listed, start, walk
from support.table import Table, at, grid

import zcore
import zombicide as z
from zombicide.envs import Batch

LISTING = Path(__file__).with_name("labels.txt")
CORE = Path(zcore.__file__).parent


def listing(which):
    spec = start(which).encoding_spec("graph")
    lines = [f"{'eaten' if which in CARD_GAMES else 'zombicide'}, version {spec.version}"]
    for name, array in spec.arrays.items():
        kind = "fixed " * array.fixed + array.dtype
        lines.append(f"    {name}: {kind} ({', '.join(map(str, array.axes))}) {' '.join(array.features)}".rstrip())
    return lines


@pytest.mark.parametrize(
    ("board", "cards"), [("tutorial", "eaten-2"), ("mixed-1", "eaten-3"), ("scripted-1", "eaten-4")]
)
def test_the_labels_are_as_pinned_whatever_the_setup(board, cards):
    """Trained networks depend on them, so a change after a release raises the version."""
    assert listing(board) + listing(cards) == LISTING.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("which", ["everything", "eaten-3"])
def test_the_arrays_are_as_their_spec_says(which):
    state = start(which)
    spec, graph = state.encoding_spec("graph"), state.observe(0, encoding="graph")
    assert list(graph) == list(spec.arrays)
    for name, array in spec.arrays.items():
        assert (graph[name].dtype, graph[name].shape) == (array.dtype, array.shape)
        assert array.shape[: len(array.axes)] == tuple(spec.sizes.get(axis, axis) for axis in array.axes)
        assert len(set(array.features)) == len(array.features) and array.meaning


@pytest.mark.parametrize(
    ("which", "files"),
    [
        (
            "tutorial",
            [
                "board/encode/graph_rows.pxd",
                "board/encode/graph_fixed_rows.pxd",
                "board/encode/graph_layout.pyx",
                "board/encode/label_counts.pxd",
                "board/model/codes.pxd",
                "board/model/skills.pxd",
            ],
        ),
        ("eaten-2", ["eaten/graph.pyx", "eaten/codes.pxd"]),
    ],
)
def test_each_field_of_a_struct_has_as_many_labels_as_places(which, files):
    """The arrays are sized by the labels, and written by the structs."""
    source = "\n".join((CORE / file).read_text(encoding="utf-8") for file in files)
    constants, structs = dict(re.findall(r"\b([A-Z_]+) = (\d+)", source)), {}
    for name, body in re.findall(r"cdef struct (\w+):\n((?:    .*\n)+)", source):
        structs[name] = re.findall(r"^    (\w+) (\w+)(?:\[(\w+)\])?", body, re.MULTILINE)
    state = start(which)

    def places(struct, dtype):
        for kind, field, length in structs[struct]:
            if kind in structs:
                yield from places(kind, dtype)
                continue
            assert kind == {"uint8": "uint8_t", "int16": "Index"}[dtype]
            assert not length or len(state._setup.feature_words[field]) == int(constants.get(length, length))
            yield int(constants.get(length, length or 1))

    rows = dict(re.findall(r'"(\w+)", "u?int\d+", \([^)]*\), \(<(\w+)\*>zeros', source))
    arrays = {name: array for name, array in state.encoding_spec("graph").arrays.items() if array.features}
    assert {name: sum(places(rows[name], array.dtype)) for name, array in arrays.items()} == {
        name: len(array.features) for name, array in arrays.items()
    }


@pytest.mark.parametrize("which", ["everything", "scripted-3", "siege", "mixed-3", "second-2", "eaten-3"])
def test_padding_adds_only_blanks(which):
    sizes = {axis: size + 3 for axis, size in start(which).encoding_spec("graph").sizes.items()}
    for state in list(walk(start(which), steps=100))[::10]:
        padded = state.observe(0, encoding="graph", padding=sizes)
        for name, array in state.observe(0, encoding="graph").items():
            expected = np.full_like(padded[name], 0 if array.dtype == np.uint8 else -1)
            expected[(*map(slice, array.shape), ...)] = array
            assert np.array_equal(padded[name], expected), name


def crowded():
    """Ann has every skill that widens a choice, eight cars, ten friends, and zombies in sight on four sides."""
    rows = [" ".join(f"z{x}_{y}" for x in range(9)) for y in range(9)]
    skills = "hoard two_zones_per_move extra_zone_per_move medic born_leader loud shove ambidextrous slippery"
    cars = [{"name": f"car{n}", "kind": "police", "zone": "z4_4", "drivable": True} for n in range(8)]
    guns = {name: {"ranged": {"dice": 1, "range": [0, 9]}, "melee": {"dice": 1}} for name in ("cannon", "mortar")}
    ann = at("z4_4", "cannon mortar", "gasoline glass_bottles rifle scope", f"{skills} gunslinger swordmaster")
    friends = {name: at("z4_4", "pan pistol", "katana chainsaw", player=1) for name in Table.NAMES[1:]}
    zombies = {zone: "1W" for n in (0, 1, 4, 7, 8) for zone in (f"z4_{n}", f"z{n}_4")}
    return Table(grid(*rows), ann=ann, **friends, cars=cars, zombies=zombies, content={"items": guns}).game.state


def hoarders():
    """The smallest board, so that the widest prompts are those about cards."""
    ann = at("a", "pan pistol", "katana chainsaw rifle shotgun", "hoard")
    bob = at("a", "crowbar fire_axe", "machete sub_mg sawed_off baseball_bat", "hoard")
    return Table(grid("a b"), ann=ann, bob=bob).game.state


def test_the_usual_width_holds_every_prompt():
    rng = random.Random(0)
    states = [
        start(which, max_rounds=3) for which in [*MISSIONS[::3], *mixed(8), *scripted(8), *seconds(8), *CARD_GAMES]
    ]
    states += [limits.card_game(rng, seed=seed).state for seed in range(2)] + [crowded(), hoarders()] * 2
    widest = 0
    for seed, first in enumerate(states):
        most = max(len(state.legal_ids()) for state in walk(first.with_chance("auto"), seed, 200))
        assert most <= first.encoding_spec("graph").sizes["actions"]
        widest = max(widest, most)
    assert widest > 80


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_a_short_row_keeps_the_best_rated(mission):
    full, short = (Batch(mission, 8, seed=1, encoding="graph", padding=each) for each in ({}, {"actions": 3}))
    cut = 0
    for _ in range(30):
        advice = full.advice()
        whole, part = full.observe().observations, short.observe().observations
        for i, ids in enumerate(map(listed, advice.legal_ids)):
            best = np.sort(np.argsort(-advice.ratings[i], kind="stable")[:3])
            for name in "legal_ids", "actions", "action_pointers":
                assert np.array_equal(part[name][i], whole[name][i, best])
            cut += len(ids) > 3
        assert np.array_equal(full.step(advice.actions).masks, short.step(advice.actions).masks)
    assert cut > 20


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"encoding": "grid"}, "encoding must be"),
        ({"encoding": None}, "encoding must be"),
        ({"encoding": ["graph"]}, "encoding must be"),
        ({"arrays": "zones"}, "arrays must be a list"),
        ({"arrays": 3}, "arrays must be a list"),
        ({"arrays": ["rooms"]}, "no array 'rooms', only legal_ids, actions"),
        ({"arrays": [["zones"]]}, "no array"),
        ({"encoding": "flat", "arrays": ["zones"]}, "a flat observation is one array"),
        ({"padding": 64}, "padding must map axes"),
        ({"padding": {"rooms": 64}}, "no axis 'rooms'"),
        ({"padding": {None: 64}}, "no axis None"),
        ({"encoding": "flat", "padding": {"zones": 64}}, "flat encoding has no axis 'zones', only actions"),
        *[({"padding": {"zones": bad}}, "padding of zones must be") for bad in (1, 64.0, "64", [64], 10**9)],
        *[({"padding": {"actions": bad}}, "padding of actions must be") for bad in (0, True, 4097)],
    ],
)
def test_a_bad_encoding_is_refused(arguments, words):
    state, arguments = start("tutorial"), {"encoding": "graph"} | arguments
    for call in (
        state.encoding_spec,
        lambda **keys: state.observe(0, **keys),
        lambda **keys: Batch("tutorial", 1, **keys),
    ):
        with pytest.raises(z.ZombicideError, match=words):
            call(**arguments)


def test_other_misuses_of_observe():
    state = start("tutorial")
    out = np.zeros(state.encoding_spec("flat").size, np.uint8)
    assert state.observe(0, out) is out and out.any()
    for player, keys, words in [
        (0, {"out": out[1:]}, "out must be"),
        (0, {"out": out, "encoding": "graph"}, "only the flat encoding takes out"),
        (9, {"encoding": "graph"}, "player"),
        (None, {"encoding": "flat"}, "player"),
    ]:
        with pytest.raises(z.ZombicideError, match=words):
            state.observe(player, **keys)
    with pytest.raises(z.ZombicideError, match="over 4 GiB"):
        Batch("tutorial", 50_000, encoding="graph", padding={"zones": 4096})


if __name__ == "__main__":
    LISTING.write_text("".join(f"{line}\n" for line in listing("tutorial") + listing("eaten-2")), encoding="utf-8")
