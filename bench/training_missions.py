"""The missions that the networks learn from. All are generated, from seeds above those that are used for measuring."""

from contextlib import suppress

from zombicide import MissionError, content, missions
from zombicide.board.plan import fitted_weights
from zombicide.board.setup import BoardSetup, prepare
from zombicide.missions.generator.difficulty import changed
from zombicide.missions.generator.draws import Draws

MISSIONS, FIRST_MISSION = 4000, 1_000_000
#: For each stage of training.
TILES = [
    [(2, 1), (2, 2), (2, 2), (3, 2), (3, 2), (3, 2), (3, 2), (4, 2), (3, 3), (3, 3)],
    [(2, 1), (2, 2), (3, 2), (3, 2), (3, 2), (4, 2), (3, 3), (3, 3), (3, 3), (3, 3)],
]
PLAYERS = [1, 1, 1, 2, 2, 2, 2, 3, 4, 5, 6]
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
    for _ in range(rng.choice([0, 0, 0, 1, 2, 3])):
        mission = changed(mission, draws, harder=True)
    return mission


def draw_missions(rng, stage, seeds):
    """Each with a number of players. Those of the second stage are larger, longer and harder."""
    for seed in seeds:
        packs = [pack for pack in content.PACKS if rng.random() < 0.4] if rng.random() < 0.2 else []
        mission = missions.generate(seed, tiles=TILES[stage][rng.integers(len(TILES[stage]))], packs=packs)
        players = 1 if mission.survivors else int(rng.choice(PLAYERS))
        yield made_harder(mission, rng) if stage else mission, players


def compile_missions(rng, stage, block):
    """Their agents read the networks from the block, which training rewrites."""
    first, setups = FIRST_MISSION + stage * MISSIONS, []
    for mission, players in draw_missions(rng, stage, range(first, first + MISSIONS)):
        setups.append(BoardSetup(prepare(mission, players, None, None, LAST_ROUND).options))
        setups[-1].set_weights(fitted_weights()["heuristic"], block)
    return setups
