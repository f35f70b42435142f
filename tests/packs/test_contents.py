"""The figures of the standard types and of each pack."""

from collections import Counter

import pytest
from support.table import ROAD, Table, at

import zombicide as z
from zombicide.content import LEVELS, PACKS, STANDARD, Attack, Item, SurvivorCard, ZombieType, pack

FAMILY = ("walker", "runner", "fatty", "abomination")
XP = dict(zip(LEVELS, (0, 7, 19, 44), strict=True))


def family(prefix, ranks, supply, **shared):
    walker, fatty, runner = ranks
    return {
        f"{prefix}walker": ZombieType(rank=walker, supply=supply[0], **shared),
        f"{prefix}fatty": ZombieType(
            min_damage=2, rank=fatty, supply=supply[1], escort={f"{prefix}walker": 2}, **shared
        ),
        f"{prefix}runner": ZombieType(actions=2, rank=runner, supply=supply[2], **shared),
    }


def giant(rank, substitute, **keys):
    return ZombieType(min_damage=3, xp=5, rank=rank, supply=1, substitute=substitute, splits=False, **keys)


TYPES = {
    "toxic": family("toxic_", (2, 5, 8), (16, 4, 8), spray=1)
    | {"toxic_abomination": giant(5, "toxic_fatty", spray=1, converts={each: f"toxic_{each}" for each in FAMILY})},
    "berserkers": family("berserker_", (4, 7, 10), (16, 4, 8), immune=("ranged",))
    | {"berserker_abomination": giant(7, "berserker_fatty", immune=("ranged",), speed=2)},
    "skinners": family("skinner_", (3, 6, 9), (40, 8, 16), leaves="crawler")
    | {
        "a_bomb": giant(6, "skinner_fatty", immune=("melee", "ranged", "car")),
        "crawler": ZombieType(rank=11, supply=15),
    },
    "seekers": {"seeker": ZombieType(supply=18)},
    "dogs": {"dog": ZombieType(actions=3, rank=11, supply=20)},
}


def gun(deck, reach, dice, accuracy, damage, loud=True, reloads=False, **keys):
    attack = Attack(range=reach, dice=dice, accuracy=accuracy, damage=damage, loud=loud, reloads=reloads)
    return Item(deck=deck, ranged=attack, **keys)


def blade(deck, dice, accuracy, damage, loud=False, **keys):
    return Item(deck=deck, melee=Attack(dice=dice, accuracy=accuracy, damage=damage, loud=loud), **keys)


ITEMS = {
    "toxic": {
        "magnum": gun(2, (0, 1), 1, 4, 2, dual=True),
        "assault_rifle": gun(2, (1, 2), 3, 4, 1),
        "pas_gun": gun(0, (0, 1), 1, 4, 3, pimpmobile=True, joins_discards=False),
        "gas_mask": Item(deck=2, gives=("toxic_immunity",)),
    },
    "berserkers": {
        "automatic_shotgun": gun(2, (0, 1), 3, 4, 2),
        "claw_hammer": blade(4, 3, 5, 1, dual=True, opens_doors="quiet"),
        "concrete_saw": blade(1, 3, 5, 3, loud=True, opens_doors="loud"),
        "gunblade": gun(2, (0, 1), 1, 4, 2, dual=True, melee=Attack(dice=2, accuracy=4, damage=2)),
        "hatchet": blade(4, 1, 3, 1, dual=True),
        "kukri": blade(4, 1, 4, 1, dual=True),
        "meat_cleaver": blade(2, 1, 3, 2),
        "nails": Item(deck=2),
        "nailbat": blade(0, 2, 3, 2, made_of=("nails", "baseball_bat"), joins_discards=False),
    },
    "skinners": {
        "ak47": gun(2, (1, 2), 2, 4, 2),
        "double_barrel": gun(2, (0, 2), 2, 3, 1, reloads=True),
        "mac10": gun(4, (0, 1), 5, 5, 1, reloads=True, dual=True),
        "mp5": gun(4, (0, 1), 3, 4, 1),
        "saber": blade(3, 2, 4, 2),
        "sword": blade(3, 3, 4, 1),
        "urban_mace": blade(4, 2, 3, 1),
    },
    "seekers": {
        "crossbow": gun(2, (0, 1), 1, 3, 2, loud=False),
        "handcannon": gun(2, (0, 1), 3, 3, 1, reloads=True),
        "winchester": gun(2, (1, 2), 2, 4, 1),
    },
    "dogs": {},
}


def tree(blue, orange, red):
    return SurvivorCard(blue=(blue,), yellow="extra_action", orange=tuple(orange.split()), red=tuple(red.split()))


SURVIVORS = {
    "toxic": {
        "derek": tree("extra_range", "free_melee toxic_immunity", "free_move roll_bonus_combat slippery"),
        "elsa": tree("break_in", "slippery free_ranged", "free_combat free_move two_zones_per_move"),
    },
    "berserkers": {
        "shannon": tree("point_blank", "free_ranged lucky", "extra_die_combat free_combat slippery"),
        "watts": tree(
            "starts_with_baseball_bat", "extra_die_melee shove", "two_zones_per_move free_combat roll_bonus_combat"
        ),
    },
}
CARDS = {
    "toxic": range(67, 79),
    "berserkers": range(79, 91),
    "skinners": range(145, 187),
    "seekers": range(193, 205),
    "dogs": range(55, 67),
}
#: A row for each card, and a column for each level.
LINES = {
    "toxic": "1W 2R 5W 3F, 1W 2W 3R 7W, 2W 2W 3W 4F, 2W 1A 2R 5W, 1W 4W 1A 3R, 1W 2W 6W 1A,"
    "1F 1R 3W 8W, 1R 3W 2F 5W, 1W 2F 5W 3R, 1W 2W 3F 7W, 1R 1F 3W 4R, 1A 3W 2R 5W",
    "dogs": "1D 2R 4D 5W, 1W 1D 6W 7D, 1D 1R 2D 4R, 2W 3D 4W 4D, 1D 4W 4D 5W, 1W 1D 3R 7D,"
    "1D 2W 2D 4R, 2D 3W 4D 2F, 0W 4D 2R 5D, 1D 1W 6D 7W, 1W 2D 1R 8W, 1F 3D 4W 4D",
}


def placed(line):
    return Counter(line.counts)


def test_the_standard_types():
    assert STANDARD.zombies == family("", (3, 6, 9), (40, 8, 16)) | {"abomination": giant(6, "fatty")}


@pytest.mark.parametrize("name", PACKS)
def test_a_packs_types_items_survivors_and_card_numbers(name):
    assert dict(pack(name).zombies) == TYPES[name]
    assert dict(pack(name).items) == ITEMS[name]
    assert dict(pack(name).survivors) == SURVIVORS.get(name, {})
    assert list(pack(name).zombie_cards) == list(CARDS[name])


@pytest.mark.parametrize(
    ("name", "lines", "prefix"),
    [("toxic", "toxic", "toxic_"), ("berserkers", "toxic", "berserker_"), ("dogs", "dogs", "")],
)
def test_each_line_of_a_card(name, lines, prefix):
    types = {zombie[0].upper(): prefix + zombie for zombie in (*FAMILY, "dog")}
    for card, row in zip(pack(name).zombie_cards.values(), LINES[lines].split(","), strict=True):
        for level, word in zip(LEVELS, row.split(), strict=True):
            assert placed(getattr(card, level)) == Counter({types[word[1]]: int(word[0])})
            assert not (card.manhole or getattr(card, level).activate)


def test_the_skinners_cards_are_the_standard_ones_but_for_two_lines():
    skinner = {zombie: f"skinner_{zombie}" for zombie in FAMILY} | {"abomination": "a_bomb", None: None}
    changed = {(170, "orange"): {"skinner_runner": 3}, (171, "orange"): {"skinner_walker": 3}}
    for number, standard in STANDARD.zombie_cards.items():
        card = pack("skinners").zombie_cards[number + 144]
        assert card.manhole == standard.manhole
        for level in LEVELS:
            line, model = getattr(card, level), getattr(standard, level)
            usual = {skinner[zombie]: count for zombie, count in placed(model).items()}
            assert placed(line) == changed.get((number + 144, level), usual)
            assert line.activate == skinner[model.activate]


@pytest.mark.parametrize(
    ("name", "types", "totals"),
    [
        ("toxic", [f"toxic_{each}" for each in FAMILY], "10/2/1/1 18/3/3/1 25/7/5/1 37/10/7/1"),
        ("berserkers", [f"berserker_{each}" for each in FAMILY], "10/2/1/1 18/3/3/1 25/7/5/1 37/10/7/1"),
        ("dogs", [*FAMILY[:3], "dog"], "5/0/1/7 10/3/0/14 14/6/0/22 25/8/2/27"),
        ("seekers", ["seeker"], "12 24 36 48"),
    ],
)
def test_the_cards_as_played_add_up_to_the_published_totals(name, types, totals):
    for level, total in zip(LEVELS, totals.split(), strict=True):
        table, found = Table(ROAD, ann=at("s1", xp=XP[level]), spawns="s6", packs=[name]).play("pass"), Counter()
        for number in CARDS[name]:
            found.update(table.play(f"card {number}").view["zones"]["s6"]["zombies"])
            table.game.undo(force=True)
        if len(types) > 1:
            found[types[0]] -= 2 * found[types[2]]  # the escorts
        assert +found == Counter(dict(zip(types, map(int, total.split("/")), strict=True)))


def test_packs_join_the_standard_decks_and_roster():
    mission = z.Mission.load("downtown").replace(packs=list(PACKS))
    assert sorted(mission.zombie_deck) == sorted([*range(1, 43), *(n for numbers in CARDS.values() for n in numbers)])
    assert sum(mission.equipment_deck.values()) - sum(z.Mission.load("downtown").equipment_deck.values()) == 55
    assert list(mission.content.survivors) == [*STANDARD.survivors, "derek", "elsa", "shannon", "watts"]
    assert len(z.Game(mission).view().supply) == 19


def test_a_view_lists_the_standard_types_and_those_of_the_setup():
    assert list(z.Game("downtown").view().supply) == list(FAMILY)
    view = Table(ROAD, ann=at("s1"), packs=["dogs"]).view
    assert list(view["supply"]) == list(view["zones"]["s1"]["zombies"]) == [*FAMILY, "dog"]


def test_a_nailbat_is_combined():
    table = Table(ROAD, ann=at("s1", "baseball_bat", "nails"), packs=["berserkers"]).play("combine nailbat")
    assert (table["ann"].hands, table["ann"].reserve) == (["nailbat"], [])


def test_pas_gun_lies_in_the_pimpmobiles():
    cars = [{"name": "limo", "kind": "pimpmobile", "zone": "s1"}]
    table = Table(ROAD, ann=at("s1"), cars=cars, packs=["toxic"]).play("search limo")
    assert {answer.split()[1] for answer in table.odds} == {"evil_twins", "mas_shotgun", "pas_gun"}
