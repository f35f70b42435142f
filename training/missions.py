"""The missions to learn from. All are generated, from seeds far above those that are used for measuring."""

import gc
import random
from contextlib import suppress

import zombicide as z

FIRST_SEED = 10**9
LENGTHS = {"tiny": 7, "short": 8, "medium": 10, "long": 15, "full": 60}
TILES = {(2, 1): 3, (2, 2): 20, (3, 2): 27, (4, 2): 10, (3, 3): 37, (4, 3): 3}
TEAMS = {1: 1, 2: 4, 3: 4, 4: 50, 5: 6, 6: 35}
#: For the weaker forms of a mission, the blank cards that join its zombie deck, for each real one.
BLANKS = {"tiny": [], "short": [], "medium": [], "long": [1], "full": [0.5, 2]}
MOST_FORMS = 3
_BLANK_CARD = 9999


def _pick(draws: random.Random, weights: dict) -> object:
    return draws.choices(list(weights), list(weights.values()))[0]


def _with_team(mission: z.Mission, draws: random.Random) -> z.Mission:
    """A batch plays all its missions with one number of players, unless they have teams of their own."""
    size = _pick(draws, TEAMS) if mission.edition == 1 or draws.random() < 0.3 else 6
    named = [name for goal in mission.goals for name in getattr(goal, "named", ())]
    others = [name for name in mission.content.survivors if name not in [*named, *(c.name for c in mission.companions)]]
    names = [*named, *draws.sample(others, len(others))][:size]
    players = draws.randint(1, len(names)) if draws.random() < 0.3 else 1
    team = [
        {"name": name, "player": n * players // len(names)} for n, name in enumerate(draws.sample(names, len(names)))
    ]
    if not (mission.survivors or mission.survivors_per_player):
        with suppress(z.MissionError):
            if not (changed := mission.replace(survivors=team)).warnings:
                return changed
    return mission


def _weakened(mission: z.Mission, blanks: float) -> z.Mission:
    data, cards = mission.to_dict(), list(mission.zombie_deck)
    deck = [*cards, *[_BLANK_CARD] * min(round(blanks * len(cards)), 255 - len(cards))]
    content = data["content"] | {"zombie_cards": {str(_BLANK_CARD): {}}}
    return mission.replace(decks=data["decks"] | {"zombie": deck}, content=content)


def forms_of(seed: int, number: int) -> list[z.Mission]:
    """One mission, and then its weaker forms."""
    draws = random.Random(f"{seed} {number}")
    length, edition = _pick(draws, LENGTHS), 2 if draws.random() < 0.22 else 1
    packs = [pack for pack in z.content.PACKS if draws.random() < 0.4] if draws.random() < 0.12 and edition == 1 else []
    tiles = _pick(draws, TILES) if length in ("long", "full") else draws.choice([(1, 1), (2, 1), (2, 2), (3, 2)])
    rules = draws.choice([0, 0, 0, 0, 0, 0, 1, 1, 2, 3])
    mission = _with_team(
        z.missions.generate(FIRST_SEED + draws.getrandbits(40), tiles, packs, rules, edition, length), draws
    )
    return [mission, *(_weakened(mission, blanks) for blanks in BLANKS[length])]


def generate(seed: int, count: int) -> list[list[z.Mission]]:
    pool = []
    for number in range(count):
        pool.append(forms_of(seed, number))
        gc.freeze()  # Otherwise the collector goes through all the missions again and again.
    return pool
