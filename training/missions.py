"""The missions to learn from. All are generated, from seeds far above those that are used for measuring."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import zombicide as z
from zombicide.ai import Network
from zombicide.envs import Batch

FIRST_SEED = 10**9
LENGTHS = {"tiny": 4, "short": 6, "medium": 8, "long": 12, "full": 70}
TILES = {(2, 1): 3, (2, 2): 25, (3, 2): 27, (4, 2): 8, (3, 3): 34, (4, 3): 3}
TEAMS = {1: 1, 2: 4, 3: 4, 4: 50, 5: 6, 6: 35}
#: The blank cards that join a full mission's zombie deck, for each real one. They let a beginner win some.
BLANKS = {0: 75, 0.3: 15, 1: 10}
_BLANK_CARD = 9999
#: The share that is kept of the missions which the network all but always wins.
EASY_SHARE = 0.2


def _pick(draws: random.Random, weights: dict) -> object:
    return draws.choices(list(weights), list(weights.values()))[0]


def _team(mission: z.Mission, draws: random.Random) -> dict[str, object]:
    """A batch plays all its missions with one number of players, unless they have teams of their own."""
    size = _pick(draws, TEAMS) if mission.edition == 1 or draws.random() < 0.3 else 6
    size = draws.randint(1, 4) if mission.survivors_per_player else size
    named = [name for goal in mission.goals for name in getattr(goal, "named", ())]
    others = [name for name in mission.content.survivors if name not in [*named, *(c.name for c in mission.companions)]]
    names = [*named, *draws.sample(others, len(others))][:size]
    players = draws.randint(1, len(names)) if draws.random() < 0.3 else 1
    team = [
        {"name": name, "player": n * players // len(names)} for n, name in enumerate(draws.sample(names, len(names)))
    ]
    return {} if mission.survivors else {"survivors": team, "survivors_per_player": None}


def _weaker_deck(mission: z.Mission, blanks: float) -> dict[str, object]:
    data, cards = mission.to_dict(), list(mission.zombie_deck)
    deck = [*cards, *[_BLANK_CARD] * min(round(blanks * len(cards)), 255 - len(cards))]
    content = data["content"] | {"zombie_cards": {str(_BLANK_CARD): {}}}
    return {"decks": data["decks"] | {"zombie": deck}, "content": content}


def mission_of(seed: int, number: int) -> z.Mission:
    draws = random.Random(f"{seed} {number}")
    length, edition = _pick(draws, LENGTHS), 2 if draws.random() < 0.17 else 1
    packs = [pack for pack in z.content.PACKS if draws.random() < 0.4] if draws.random() < 0.16 and edition == 1 else []
    tiles = _pick(draws, TILES) if length in ("long", "full") else draws.choice([(1, 1), (2, 1), (2, 2), (3, 2)])
    rules = draws.choice([0, 0, 0, 0, 0, 0, 1, 1, 2, 3])
    mission = z.missions.generate(FIRST_SEED + draws.getrandbits(40), tiles, packs, rules, edition, length)
    blanks = _pick(draws, BLANKS) if length == "full" else 0
    with suppress(z.MissionError):
        return mission.replace(**_team(mission, draws), **(_weaker_deck(mission, blanks) if blanks else {}))
    return mission


def worth_learning(seed: int, network: Network) -> Iterator[z.Mission]:
    """Missions without end. The likelier the network is to win one, the likelier it is to be left out."""
    draws = random.Random(seed)
    for number in count():
        mission = mission_of(seed, number)
        start = Batch(mission, 1, seed=seed, encoding="compact", masks=False, network=network).reset()
        if draws.random() < max(1.4 - 1.5 * network.appraise(start.observations["situation"])[1][0], EASY_SHARE):
            yield mission
