"""The missions that the networks learn from. All are generated, from seeds above those that are used for measuring."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context

import numpy as np

from zombicide import MissionError, content, missions
from zombicide._board.setup import BoardSetup, prepare
from zombicide.missions.generator.difficulty import changed
from zombicide.missions.generator.draws import Draws

FIRST_MISSION = 1_000_000
TILES = [(2, 1), (2, 2), (3, 2), (3, 2), (3, 2), (4, 2), (3, 3), (3, 3), (3, 3), (3, 3)]
PLAYERS = [1, 1, 1, 2, 2, 2, 2, 2, 3, 4, 5, 6]
LAST_ROUND = 40


def with_more_objectives(mission, rng):
    """Objectives in several places must be taken first, so the team has to last through the higher levels."""
    if any(each.kind in ("round_limit", "zombies_leave", "overrun") for each in mission.losses):
        return mission
    data, tiles = mission.to_dict(), {}
    for room in (name for name, zone in mission.board.zones.items() if zone.kind == "room"):
        tiles.setdefault(room.partition(".")[0], []).append(room)
    chosen = rng.permutation(list(tiles))[: max(rng.integers(3, 8) - len(mission.objectives), 0)]
    objectives = [*data["objectives"], *({"zone": str(rng.choice(tiles[tile]))} for tile in chosen)]
    goals = [{"kind": "take_objectives"}, *(goal for goal in data["goals"] if goal["kind"] != "take_objectives")]
    with suppress(MissionError):
        if not (longer := mission.replace(objectives=objectives, goals=goals)).warnings:
            return longer
    return mission


def made_harder(mission, rng):
    if rng.random() < 0.4:
        mission = with_more_objectives(mission, rng)
    draws = Draws(str(rng.integers(2**63)))
    for _ in range(rng.choice([0, 0, 0, 0, 1, 2, 3])):
        mission = changed(mission, draws, harder=True)
    return mission


def draw_options(seed, number):
    """A mission with its number of players."""
    rng = np.random.default_rng([seed, number])
    packs = [pack for pack in content.PACKS if rng.random() < 0.4] if rng.random() < 0.2 else []
    mission = missions.generate(FIRST_MISSION + number, tiles=TILES[rng.integers(len(TILES))], packs=packs)
    players = 1 if mission.survivors else int(rng.choice(PLAYERS))
    return prepare(made_harder(mission, rng), players, None, None, LAST_ROUND).options


def compile_missions(seed, count):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return [BoardSetup(options) for options in pool.map(partial(draw_options, seed), range(count), chunksize=50)]
