"""What the board game adds to the encodings as arrays: the words for the graph's features, and the map."""

from typing import get_args

from zcore.board.read import queries
from zcore.state import State
from zombicide._board import codes
from zombicide._board.catalog import Catalog
from zombicide._engine.codes import verb_names
from zombicide._engine.state import BoardMap
from zombicide.content.limits import MAX_ROLLS
from zombicide.content.skills import SKILL_NAMES
from zombicide.missions.script import OtherDeed

_OTHER_DEEDS = sorted(get_args(OtherDeed), key=lambda name: getattr(codes, name.upper()))
FEATURE_WORDS = {
    "verb": verb_names(codes.VERBS)[: codes.VERBS.numbers[None]],
    "prompt": codes.PROMPTS.names,
    "phase": codes.PHASES.names,
    "danger": codes.LEVEL_NAMES.names,
    "used": codes.ONCE_A_TURN.names,
    "friendly_fire": codes.FRIENDLY_FIRE.names,
    "damage_needed": codes.WEAPON_USES.names,
    "status": codes.STATUSES.names,
    "condition": [condition.__struct_config__.tag for condition in codes.CONDITIONS.names],
    "survivors": codes.SURVIVOR_COUNTS.names,
    "effect": [effect.__struct_config__.tag for effect in codes.EFFECTS.names],
    "option": codes.EFFECT_OPTIONS.names,
    "thrown": [str(die) for die in range(1, MAX_ROLLS + 1)],
    "byte": ["0", "1", "2", "3"],
    "empty_targets": codes.EMPTY_TARGETS.names,
    "line": codes.LEVEL_NAMES.names,
    "car_state": codes.CAR_STATES.names,
    "clause": ["own_action", "restriction", "block", "spawn_point"],
    "deed": [*verb_names(codes.VERBS)[: verb_names(codes.VERBS).index("activate")], *_OTHER_DEEDS],
    "things": codes.THINGS.names,
    "operation": codes.OPS.names,
    "role": [*codes.SLOTS.names, "if", "trigger_if", "cost", "exit_if"],
    **dict.fromkeys(["has", "learns", "offers", "gives", "changes", "names"], SKILL_NAMES.names),
}


def read_map(catalog: Catalog, state: State) -> BoardMap:
    import numpy as np  # Most programs never need it, and it is slow to load.

    zones = catalog.zones.names
    tables = np.empty((3, len(zones), len(zones)), np.int16)
    queries.fill_map(state, tables)
    return BoardMap(zones, tables[0] == 1, *tables)
