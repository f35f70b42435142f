"""Turns a mission into the numbers from which the core compiles its tables.

A row has the fields of its struct in zcore/board/model, which says what they mean. A set is an ``int`` of bits.
"""

from zombicide._board.catalog import Catalog, starts_as
from zombicide._board.codes import CAR_STATES, EMPTY_TARGETS, FRIENDLY_FIRE, LEVEL_NAMES, WEAPON_USES
from zombicide._board.conditions import set_of, tokens_of
from zombicide._board.operands import number_verbs
from zombicide._board.program import Program
from zombicide._board.script_plan import script_plan
from zombicide._engine.codes import Fields
from zombicide.content import LEVELS, Attack, Item, Rules, SurvivorCard, ZombieLine
from zombicide.content.zombies import by_precedence
from zombicide.missions import goals
from zombicide.missions.format import Car, Objective, Survivor, ZoneDeck
from zombicide.missions.references import is_lockable
from zombicide.missions.scenario import is_dealt_to, numbered_parts, numbered_skills, starts_with, yellow_skill


def make_plan(
    catalog: Catalog,
    program: Program,
    max_rounds: int | None,
    tracks_zombies: bool,
    first: int | None,
    replacements: tuple[str, ...],
) -> Fields:
    mission, zone, item = catalog.mission, catalog.zones.numbers, catalog.items.numbers
    items = [mission.content.items[name] for name in catalog.items.names]
    piles = [*(deck.equipment for deck in catalog.equipment_decks), *mission.piles.values()]
    script = script_plan(catalog, program)
    return script | dict(
        switches=_switches(catalog.rules, max_rounds, tracks_zombies),
        players=catalog.players,
        first=-1 if first is None else first,
        team=[
            _member(catalog, each, not tracks_zombies) | dict(is_replacement=each.name in replacements)
            for each in catalog.team
        ],
        zones=_zones(catalog),
        doors=[
            dict(
                a=zone[door.between[0]],
                b=zone[door.between[1]],
                open=door.open,
                keys=tokens_of(catalog, door.locked_by),
                locked=door.locked,
                lockable=is_lockable(mission, number),
                link=catalog.links.numbers.get(door.link, -1),
                twin=_twin(catalog, number),
                condition=script["door_conditions"][number],
            )
            for number, door in enumerate(mission.doors)
        ],
        openings=[(zone[a], zone[b]) for a, b in mission.board.openings],
        passages=[(zone[a], zone[b]) for a, b in mission.board.passages],
        lines=mission.board._lines,
        explored=[zone[room] for room in mission.explored],
        items=[_item(catalog, each) for each in items],
        traits=_traits(catalog, program),
        wounded=item["wounded"],
        pan=item.get("pan"),
        first_card=item.get("fire_axe", -1) if catalog.rules.first_player == "fire_axe" else -1,
        crates=[(zone.get(place, -1), catalog.cars.numbers.get(car, -1)) for place, car in catalog.crates],
        roster_skills=sorted(catalog.skills.numbers[name] for name in catalog.roster_skills),
        deck=catalog.items.row(mission.equipment_deck),
        top_cards=[item[name] for name in mission.top_cards],
        starting_cards=[item[name] for name in mission.starting_cards],
        zombie_cards=[_zombie_card(catalog, number) for number in catalog.boxed_cards.names],
        zombie_deck=catalog.zombie_row(mission.zombie_deck),
        zombie_decks=[catalog.zombie_row(deck.zombie or ()) for deck in catalog.zombie_decks],
        equipment_decks=[catalog.items.row(cards or {}) for cards in piles],
        pile_count=len(mission.piles),
        lying=[(zone[each.zone], item[name]) for each in mission.lying for name in each.items],
        zombie_types=[_zombie_type(catalog, name) for name in catalog.zombies.names],
        precedence=[catalog.zombies.numbers[name] for name in by_precedence(mission.content.zombies)],
        own_skills=[numbered_parts(mission, [name]) for name in sorted(mission.content.skills)],
        zombies=[
            (zone[group.zone], catalog.zombies.numbers[zombie], count)
            for group in mission.zombies
            for zombie, count in group.counts.items()
        ],
        noise=[(zone[each.zone], each.tokens) for each in mission.noise if not each.permanent],
        cars=[_car(catalog, car) for car in mission.cars],
        spawns=[(zone[each.zone], tokens_of(catalog, each.started_by)) for each in mission.spawns],
        dormant_spawns=set_of(not spawn.active for spawn in mission.spawns),
        manholes=[(zone[each.zone], [zone[name] for name in each.tile]) for each in mission.manholes],
        objectives=[_objective(catalog, *each) for each in zip(mission.objectives, catalog.alike_tokens, strict=True)],
        face_down=set_of(each.face_down for each in mission.objectives),
        rebuilds_zombie_deck=mission.rebuild_zombie_deck,
        skills=[catalog.skills.numbers[name] for name in catalog.possible_skills],
        verbs=number_verbs(catalog, tracks_zombies, program),
    )


def _twin(catalog: Catalog, door: int) -> int:
    """For the first of a garage's two doors, the second."""
    doors = catalog.doors.names
    return next((n for n in range(door + 1, len(doors)) if set(doors[n]) == set(doors[door])), -1)


def _car(catalog: Catalog, car: Car) -> Fields:
    states = CAR_STATES.set_of(name for name in CAR_STATES.names if starts_as(car, name))
    zone = catalog.zones.numbers[car.zone]
    return dict(zone=zone, police=car.kind == "police", states=states, seats=car.seats, noise=car.noise)


def _switches(rules: Rules, max_rounds: int | None, tracks_zombies: bool) -> Fields:
    return dict(
        danger_xp=rules.danger_xp,
        abomination_hits=rules.abomination_hits,
        abomination_devours=rules.abomination_devours,
        pairs_need_dual=rules.paired_weapons == "dual",
        cars_pool_dice=rules.run_over == "priority",
        rooms_see_far=rules.sight_from_rooms == "street",
        police_aaahh=rules.police_aaahh,
        spawn_order_chosen=rules.spawn_order == "chosen",
        shortage_activates=rules.shortage == "activation",
        tracks_zombies=tracks_zombies,
        split_adds_figures=rules.split_adds_figures,
        friendly_fire=FRIENDLY_FIRE.numbers[rules.friendly_fire],
        empty_targets=EMPTY_TARGETS.numbers[rules.empty_targets],
        wounds_to_die=rules.wounds_to_die,
        wounds_cost_cards=rules.wounds_cost_cards,
        drives_fast=rules.run_over == "fast",
        deals_all=rules.starting_deal == "all",
        only_dark_rooms_draw=rules.building_draws == "dark",
        blocked_zombies_stay=rules.blocked_zombies == "stay",
        steers_odd_figures=rules.odd_figures == "steered" and not rules.split_adds_figures,
        slippery_passes=rules.slippery_passes,
        flashlights_add_up=rules.flashlights == "add_up",
        dice_skills_add_up=rules.dice_skills_add_up,
        medic_at_end=rules.medic == "end_phase",
        tough_each_attack=rules.tough == "attack",
        hoard_slots=rules.hoard_slots,
        dark_zones=rules.dark_zones,
        abomination_cap=rules.abomination_cap,
        ultrared=rules.ultrared,
        max_rounds=max_rounds or 0,
    )


def _zones(catalog: Catalog) -> list[Fields]:
    numbers = catalog.zones.numbers
    buildings = {room: numbers[rooms[0]] for rooms in catalog.mission.board.buildings for room in rooms}
    return [_zone(catalog, name, buildings.get(name, -1)) for name in numbers]


def _zone(catalog: Catalog, name: str, building: int) -> Fields:
    mission = catalog.mission
    return dict(
        is_room=mission.board.zones[name].kind == "room",
        building=building,
        objectives=set_of(each.zone == name for each in mission.objectives),
        spawns=set_of(each.zone == name for each in mission.spawns),
        permanent_noise=sum(each.tokens for each in mission.noise if each.permanent and each.zone == name),
        searchable=name not in mission.no_search,
        is_exit=name in mission.exits,
        is_zombie_exit=name in mission.zombie_exits,
        equipment_deck=_own_deck(catalog.equipment_decks, name),
        zombie_deck=_own_deck(catalog.zombie_decks, name),
        is_dark=name in mission.board.dark,
        is_garage=name in mission.garages,
        has_loot=any(deck.once and name in deck.zones for deck in catalog.equipment_decks),
        line=LEVEL_NAMES.numbers.get(mission.zombie_lines.get(name), -1),
    )


def _own_deck(decks: list[ZoneDeck], zone: str) -> int:
    return next((number for number, deck in enumerate(decks, 1) if zone in deck.zones), 0)


def _attack(attack: Attack | None) -> dict[str, int]:
    fields = ("dice", "accuracy", "damage", "loud", "reloads", "picks_targets", "kills_all")
    nearest, farthest = attack.range if attack else (0, 0)
    return {field: getattr(attack, field, 0) for field in fields} | {"nearest": nearest, "farthest": farthest}


def _item(catalog: Catalog, item: Item) -> Fields:
    return dict(
        melee=_attack(item.melee),
        ranged=_attack(item.ranged),
        rerolls=catalog.item_set(item.rerolls),
        parts=catalog.item_set(item.made_of),
        gives=numbered_parts(catalog.mission, item.gives),
        keeps_parts=item.keeps_parts,
        extra_draws=item.extra_draws,
        slots=item.slots,
        food_xp=item.food_xp,
    )


def _traits(catalog: Catalog, program: Program) -> Fields:
    items = catalog.mission.content.items
    keys = {key: key for key in ("melee", "ranged", "dual", "blocks_wound", "ambush", "joins_discards", "pimpmobile")}
    keys |= {"combined": "made_of", "giving": "gives", "hand_only": "hand_only", "lights": "lights"}
    traits = {
        **{trait: [name for name, item in items.items() if getattr(item, key)] for trait, key in keys.items()},
        **{
            f"{how}_tools": [name for name, item in items.items() if item.opens_doors == how]
            for how in ("quiet", "loud")
        },
        "portable": catalog.portable.names,
        "falling": [name for name in catalog.portable.names if items[name].falls is not False],
        "odd_sized": [name for name, item in items.items() if item.slots != 1],
        "untradable": [name for name, item in items.items() if not item.tradable],
        "woundproof": [name for name, item in items.items() if not item.lost_to_wounds],
        "holdable": program.wanted_in_hand(),
        "cargo": catalog.cargo.names,
        "goal_cards": _goal_cards(catalog),
    }
    return {trait: catalog.item_set(names) for trait, names in traits.items()}


def _goal_cards(catalog: Catalog) -> set[str]:
    """The items that a goal asks for, their parts, and the items that hold any of those as a part."""
    items, asked = catalog.mission.content.items, set(catalog.cargo.names)
    for goal in catalog.goals:
        match goal:
            case goals.Escape(carrying=cards, each_holding=choices):
                asked.update(cards, choices)
            case goals.Carry(items=cards) | goals.Deliver(items=cards):
                asked.update(cards)
    asked |= {part for name in asked for part in items[name].made_of}
    return asked | {name for name, item in items.items() if item.keeps_parts and asked & set(item.made_of)}


def _zombie_type(catalog: Catalog, name: str) -> Fields:
    zombie, number = catalog.mission.content.zombies[name], catalog.zombies.numbers
    return dict(
        actions=zombie.actions,
        min_damage=zombie.min_damage,
        xp=zombie.xp,
        rank=zombie.rank,
        supply=catalog.mission.supply[name],
        escort=catalog.zombies.row(zombie.escort),
        substitute=number.get(zombie.substitute, -1),
        splits=zombie.splits,
        immune=[WEAPON_USES.numbers[use] for use in zombie.immune],
        spray=zombie.spray,
        leaves=number.get(zombie.leaves, -1),
        speed=zombie.speed,
        deck=catalog.zombies.set_of(boss for boss in zombie.deck if not catalog.mission.content.zombies[boss].deck),
        forbids_attacks=zombie.forbids_attacks,
        absorbs_fire=zombie.absorbs_fire,
        kin=set_of(
            name in (other, catalog.mission.content.zombies[other].acts_with) or other in zombie.deck
            for other in number
        ),
        converts=[number.get(zombie.converts.get(other), -1) for other in number],
    )


def _row(catalog: Catalog, line: ZombieLine) -> Fields:
    zombies = catalog.zombies
    return dict(figures=zombies.row(line.counts), activates=zombies.numbers.get(line.activate, -1))


def _zombie_card(catalog: Catalog, number: int) -> Fields:
    card = catalog.mission.content.zombie_cards[number]
    rows = [_row(catalog, getattr(card, level)) for level in LEVELS]
    return dict(rows=rows, manhole=card.manhole, rush=card.rush)


def _member(catalog: Catalog, survivor: Survivor, chooses_skills: bool) -> Fields:
    mission, item, skill = catalog.mission, catalog.items.numbers, catalog.skills.numbers
    card = mission.content.survivors.get(survivor.name, SurvivorCard()) if chooses_skills else SurvivorCard()
    return dict(
        zone=catalog.zones.numbers.get(survivor.zone),
        player=survivor.player,
        car=catalog.cars.numbers.get(survivor.car),
        driving=survivor.seat == "driver",
        hands=[item[name] for name in survivor.hands or ()],
        reserve=[item[name] for name in survivor.reserve or ()],
        dealt_to=is_dealt_to(survivor),
        health=catalog.health(survivor),
        is_kid=mission.content.survivors.get(survivor.name, SurvivorCard()).kid,
        is_companion=survivor.name in catalog.companions,
        starts_with=[item[name] for name in starts_with(mission, survivor)],
        skills=numbered_skills(mission, survivor),
        yellow=skill[yellow_skill(mission, survivor)],
        choices=([skill[name] for name in card.orange], [skill[name] for name in card.red]),
    )


def _objective(catalog: Catalog, token: Objective, alike: int) -> Fields:
    pool = set_of(each.face_down and each.pool == token.pool for each in catalog.mission.objectives)
    return dict(
        zone=catalog.zones.numbers[token.zone],
        xp=token.xp,
        alike=alike,
        pool=pool if token.face_down else 0,
    )
