"""Situations of the second edition, and random missions that use all of it."""

from support.table import Table, at, grid

from zombicide.content import SECOND_EDITION

BOSSES = ("patient_0", "hobomination", "abominacop", "abominawild")


class Second(Table):
    """A table with the second edition's box and rules. Its twelve survivors can be seated too."""

    NAMES = (*Table.NAMES, *SECOND_EDITION.survivors)

    def __init__(self, layout, **keys):
        super().__init__(layout, edition=2, **keys)


def dark(layout, rooms):
    return layout | {"board": layout["board"] | {"dark": rooms.split()}}


def car(zone, kind="muscle", name="car", **keys):
    return {"name": name, "kind": kind, "zone": zone, "drivable": True} | keys


TOWN = dark(
    grid(
        "nw n    ne cell",
        "w  shop e  den",
        "sw s    se yard",
        rooms="shop cell den",
        openings="cell-den",
        opened="shop-w",
        closed="shop-e den-e",
    ),
    "shop cell den",
)
STREETS = ["nw", "n", "ne", "w", "e", "sw", "s", "se", "yard"]
#: Besides those on the cards.
SKILLS = "tough hoard regeneration steady_hand search_2_cards six_adds_die_combat medic jump charge sprint shove lucky"
SKILLS += " extra_zone_per_move break_in low_profile extra_die_combat ambidextrous destiny reaper_combat"


def random_second_mission(rng, players):
    """A small crowded town with companions, kids, cars with crates, and any of the three modes."""
    names = rng.sample(sorted(SECOND_EDITION.survivors), 12)
    cards = [name for name, item in SECOND_EDITION.items.items() if (item.deck or item.epic) and not item.ambush]
    start = rng.choice(STREETS)
    team = [{"name": names.pop(), "zone": start} for _ in range(rng.randint(players, 6))]
    is_dealt = rng.random() < 0.4
    for n, entry in enumerate(team):
        if not is_dealt:
            entry |= at(start, " ".join(rng.choices(cards, k=2)), " ".join(rng.choices(cards, k=rng.randrange(4))))
            entry["skills"] = rng.sample(SKILLS.split(), 4)
        entry |= {"player": n % players, "xp": rng.choice([0, 0, 0, 6, 6, 18, 42, 61, 150] if n == 0 else [0, 6])}
    return TOWN | {
        "edition": 2,
        "survivors": team,
        "companions": [
            {"name": names.pop(), "zone": rng.choice([start, start, "den"])} for _ in range(rng.randrange(4))
        ],
        "cars": [car(start, crate=True, seats=rng.choice([2, 4])), car(rng.choice(STREETS), "police", "cruiser")],
        "crates": [start, start, "shop", "den"],
        "zombies": [
            {"zone": rng.choice(STREETS), zombie: 1 if zombie in BOSSES else rng.randint(1, 3)}
            for zombie in ("walker", "walker", "runner", "fatty", rng.choice(BOSSES))
            if rng.random() < 0.7
        ],
        "spawns": [{"zone": zone} for zone in rng.sample(STREETS, 2)],
        "supply": rng.choice([{}, {"walker": 7, "fatty": 3}]),
        "decks": rng.choice(
            [{}, {"zombie": [5, 7, 12, 13, 35, 36, 37]}, {"equipment": {"aaahh": 1, "rice": 1, "kukri": 1}}]
        ),
        "exits": [rng.choice(STREETS)],
        "goals": [{"kind": "escape"}],
        "losses": [{"kind": "deaths", "count": rng.choice([1, 9, 9])}],
        "rules": {
            "dark_zones": rng.random() < 0.5,
            "ultrared": rng.random() < 0.5,
            "abomination_cap": rng.choice([1, 2, 8]),
            "wounds_to_die": rng.choice([3, 5]),
        },
    }
