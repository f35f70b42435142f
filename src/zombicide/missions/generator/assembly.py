"""Checks the arguments of ``generate``, and runs its steps in order."""

from collections.abc import Iterable, Sequence

from zombicide._engine.arguments import any_seed, as_int, safe_repr
from zombicide._util.names import Names
from zombicide.content import PACKS
from zombicide.content.editions import EDITIONS
from zombicide.content.limits import MAX_MANHOLES
from zombicide.errors import ZombicideError
from zombicide.missions.generator import doors, goals, losses, pieces, team, triggers
from zombicide.missions.generator.draft import Draft, Length
from zombicide.missions.generator.draws import Draws
from zombicide.missions.generator.layout import lay_tiles
from zombicide.missions.generator.special_rules import PATTERNS, add_special_rules
from zombicide.missions.mission import Mission

#: Every tile of the first edition has a manhole.
MAX_TILES = MAX_MANHOLES
_SEED_DIGITS = 100  # The seed is part of the mission's name, whose length is limited.

LENGTHS = Names("length", [length.name.lower() for length in Length])

_STEPS = (
    team.choose_start,
    doors.place_doors,
    team.choose_team,
    goals.choose_goals,
    pieces.place_spawns,
    pieces.place_spare_objectives,
    doors.place_locks,
    pieces.make_spawns_dormant,
    pieces.finish_objectives,
    pieces.place_companion,
    pieces.place_cars,
    pieces.place_crates,
    pieces.place_zombies,
    pieces.choose_decks,
    add_special_rules,
    losses.choose_losses,
    triggers.add_triggers,
)


def generate(
    seed: int,
    tiles: tuple[int, int] = (3, 2),
    packs: Iterable[str] = (),
    special_rules: int = 0,
    edition: int = 1,
    length: str | None = None,
) -> Mission:
    """A new mission that has no warnings. The same arguments give the same one, on every platform.

    :param seed: Any integer of up to 100 digits.
    :param tiles: The columns and rows of the board, with at most 64 tiles in all.
    :param packs: The names of :doc:`the packs </zombies>` that it uses.
    :param special_rules: How many it gets, from 0 to 8, such as a switch to use or charges to plant.
    :param edition: 1, or 2 for :doc:`the second edition </second-edition>`, which takes no packs.
    :param length: ``"tiny"``, ``"short"``, ``"medium"``, ``"long"``, or ``"full"`` for as long and as hard as a
        published mission. By default the seed picks one of the first four.
    """
    if abs(seed := any_seed(seed)) >= 10**_SEED_DIGITS:
        raise ZombicideError(f"seed must have at most {_SEED_DIGITS} digits")
    columns, rows = _size(tiles)
    names = _pack_names(packs)
    if (count := as_int(special_rules)) is None or not 0 <= count <= len(PATTERNS):
        raise ZombicideError(f"special_rules must be from 0 to {len(PATTERNS)}, not {safe_repr(special_rules)}")
    if (box := as_int(edition)) is None or box not in EDITIONS:
        raise ZombicideError(f"edition must be 1 or 2, not {safe_repr(edition)}")
    if names and box != 1:
        raise ZombicideError(f"the pack {names[0]} is for the first edition, and cannot join the second")
    draws = Draws(str(seed))
    draft = Draft(draws, lay_tiles(draws, columns, rows, box), names, count, _length(length))
    draft.keys |= {
        "name": f"Generated {seed}",
        "rules": "rulebook" if draws.chance(draft.by_length(35, 35, 35, 35, 70)) else "default",
    }
    if box != 1:
        draft.keys |= {"edition": box, "rules": {"dark_zones": draws.chance(12), "ultrared": draws.chance(8)}}
    for step in _STEPS:
        step(draft)
    return Mission.from_dict(draft.to_dict())


def _length(length: object) -> Length | None:
    if not isinstance(length, str | None):
        raise ZombicideError(f"length must be a word, such as 'full', not {safe_repr(length)}")
    return None if length is None else Length[LENGTHS(length).upper()]


def _size(tiles: object) -> tuple[int, int]:
    is_pair = isinstance(tiles, Sequence) and not isinstance(tiles, str | bytes | range) and len(tiles) == 2
    columns, rows = map(as_int, tiles) if is_pair else (None, None)  # type: ignore[call-overload]
    if columns is None or rows is None or min(columns, rows) < 1:
        raise ZombicideError(
            f"tiles must be the columns and rows, 1 or more each, as in (3, 2), not {safe_repr(tiles)}"
        )
    if columns * rows > MAX_TILES:
        raise ZombicideError(f"{safe_repr(columns)} by {safe_repr(rows)} tiles are too many; the limit is {MAX_TILES}")
    return columns, rows


def _pack_names(packs: object) -> tuple[str, ...]:
    if not isinstance(packs, Iterable) or isinstance(packs, str | bytes):
        raise ZombicideError(f"packs must be a list of names, such as ['dogs'], not {safe_repr(packs)}")
    known, asked = Names("pack", PACKS), set()
    for name in packs:
        if not isinstance(name, str):
            raise ZombicideError(f"packs must be a list of names, but it holds {safe_repr(name)}")
        asked.add(known(name))
    return tuple(name for name in PACKS if name in asked)
