"""Custom cards, survivors and tiles, and the card game's card file. Whatever is accepted must play."""

import json
from pathlib import Path

import tomli
from fuzz.exercise import exercise
from fuzz.missions import damaged
from fuzz.mutation import Choices, damaged_file

import zombicide as z
from zombicide import eaten

DATA = Path(z.__file__).parent / "content" / "data"
SWAG = (DATA.parents[1] / "_eaten/data/swag.toml").read_text("utf-8")
BOX = {
    sort: tomli.loads((DATA / f"{sort}.toml").read_text("utf-8"))
    for sort in ("items", "survivors", "zombie_cards", "tiles")
}
CARDS = tomli.loads(SWAG)


def some_of(rng, table, count):
    return {name: table[name] for name in rng.sample(list(table), count)}


def board_game(rng):
    """A few standard definitions are damaged, and the mission is made to use them."""
    samples = [json.dumps({sort: some_of(rng, table, 2) for sort, table in BOX.items()}) for _ in range(2)]
    sound, content = json.loads(samples[0]), damaged(rng, [samples[0]] * 3 + samples[1:])
    items = [name for name in sound["items"] if name not in ("wounded", "aaahh")]
    mission = {
        "board": {"tiles": " ".join(f"{name}:{rng.choice([0, 90, 180, 270])}" for name in sound["tiles"])},
        "content": content,
        "decks": {"equipment": dict.fromkeys(items, 3), "zombie": [int(number) for number in sound["zombie_cards"]]},
        "starting_cards": items,
    }
    zone = f"{next(iter(sound['tiles']))}.A"
    mission |= {"start": zone, "zombies": [{"zone": zone, "walker": rng.randrange(3)}], "spawns": [{"zone": zone}]}
    return z.Game(z.Mission.from_dict(mission), survivors=list(sound["survivors"]), seed=rng.randrange(256))


def card_game(rng):
    if rng.random() < 0.25:
        cards = eaten.Cards.loads(damaged_file(rng, SWAG))
    else:
        samples = [json.dumps(CARDS | {"swag": some_of(rng, CARDS["swag"], 5)}) for _ in range(2)]
        cards = eaten.Cards.from_dict(damaged(rng, samples))
    options = {"random_supply": rng.random() < 0.3, "chance": rng.choice(["auto", "manual"])}
    return eaten.Game(rng.randint(2, 4), cards=cards, seed=rng.randrange(256), **options)


def attempt(data):
    rng = Choices(data)
    try:
        game = rng.choice([board_game, card_game])(rng)
    except z.ZombicideError as refusal:
        assert str(refusal).replace("\n", "").isprintable()
        return
    exercise(game, rng, steps=3)
