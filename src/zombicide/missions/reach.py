"""How far a team can get in a mission, if no zombie stops it. Objectives, triggers, cards and skills are followed."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from typing import TypeVar

from zombicide.content import SurvivorCard
from zombicide.content.cards import LEVELS
from zombicide.content.skills import parts_of
from zombicide.content.zombies import ZombieCounts
from zombicide.missions import effects, goals, triggers
from zombicide.missions.format import Door, Lying, Objective, Spawn, Survivor, ZoneDeck
from zombicide.missions.references import door_between
from zombicide.missions.scenario import ENDLESS, Scenario, effects_to_come, recruits, starting_skills
from zombicide.missions.stock import Source, card_sources, cards_to_deal, with_combinations, zombies_from

E = TypeVar("E")
#: The starting cards that are dealt in each zone.
Deal = Mapping[str, Sequence[str]]


def is_door_tool(mission: Scenario, name: str) -> bool:
    item = mission.content.items[name]
    return bool(item.opens_doors) or "break_in" in parts_of(item.gives, mission.content.skills)


def walk(mission: Scenario, starts: Iterable[str], doors: Iterable[Door]) -> set[str]:
    """The zones that are joined to these by openings and by these doors."""
    ways: dict[str, list[str]] = {zone: [] for zone in mission.board.zones}
    for one, other in (*mission.board.openings, *(door.between for door in doors)):
        ways[one].append(other)
        ways[other].append(one)
    reached = set(starts)
    frontier = list(reached)
    for zone in frontier:
        frontier += [beyond for beyond in ways[zone] if beyond not in reached]
        reached.update(ways[zone])
    return reached


class Reach:
    """The zones, doors, cards and effects that a team can get to. Where there is doubt it errs towards too many.

    :param deal: By default, everyone might hold any starting card.
    :param lucky: Whether the face-down objectives lie as well as they can, or as badly.
    :param with_tools: Supposes that everyone can open doors, to tell whether that is what the team lacks.
    """

    def __init__(
        self,
        mission: Scenario,
        team: Sequence[Survivor],
        deal: Deal | None = None,
        *,
        lucky: bool = True,
        with_tools: bool = False,
    ) -> None:
        self.mission, self._team, self._deal, self._lucky, self._with_tools = mission, team, deal, lucky, with_tools
        self._sources = list(card_sources(mission, team))
        self._tools = {name for name in mission.content.items if is_door_tool(mission, name)}
        self.zones = {survivor.zone for survivor in team}
        self.opened = {door for door in mission.doors if door.open}
        self.applied: set[effects.Effect] = set()
        self._unlocked = {door for door in mission.doors if not door.locked}
        self._recruits: set[str] = set()
        #: Where effects can put survivors.
        self._landings: set[str] = set()
        self._cards: Counter[str] = Counter()
        self._found: set[str] = set()
        self._searched: set[str] = set()
        self._zombies: set[str] = set()
        known = None
        while known != (now := self._progress()):
            known = now
            self.zones = walk(mission, self.zones | self._landings, self.opened)
            self._force_doors(self._gather_cards())
            self._meet_zombies()
            self._apply_effects()

    def can_win(self) -> bool:
        if self._applied(effects.Win):
            return True
        levels = [LEVELS.index(goal.level) for goal in self.mission.goals if isinstance(goal, goals.ReachDanger)]
        reaches_level = max(self._level(each.xp + self._xp_to_gain()) for each in self._team) >= max(levels, default=0)
        return bool(self.mission.goals) and reaches_level and all(map(self.can_happen, self.mission.goals))

    def can_happen(self, when: triggers.When) -> bool:
        mission, cards = self.mission, self._cards
        if not self._takes_part(getattr(when, "survivor", None)):
            return False
        match when:
            case triggers.Round(number, every):
                limits = [loss.rounds for loss in mission.losses if isinstance(loss, goals.RoundLimit)]
                return all((number or every or 1) <= limit for limit in limits if isinstance(limit, int))
            case triggers.DoorOpened(between, link):
                doors = [self._door(between)] if between else mission.doors
                return any(door in self.opened and link in (None, door.link) for door in doors)
            case triggers.ZoneBurned():  # The zone need not be reached, since a Molotov is thrown from afar.
                return any((attack := mission.content.items[name].ranged) and attack.kills_all for name in cards)
            case triggers.InZone() if when.places and self.zones.isdisjoint(when.places):
                return False
            case triggers.Searched():
                return not self._searched.isdisjoint(when.places or self.zones)
            case triggers.ItemFound(item=item):
                return item in self._found if item else bool(self._found)
            case triggers.ItemLost(item=str(item)):
                return item in cards
            case triggers.ObjectiveTaken(color=color):
                return self._has_key(color)
            case goals.TakeObjectives(color, count):
                needed = count or sum(color in (None, token.color) for token in mission.objectives)
                return self._taken(lambda token: color in (None, token.color)) >= goals.least(needed)
            case goals.OpenAllDoors():
                return self.opened.issuperset(mission.doors)
            case goals.Carry(items):
                return Counter(items) <= cards
            case goals.Deliver(items, zones):
                brought = Counter() if self.zones.isdisjoint(zones) else cards
                return Counter(items) <= brought + self.laid_in(zones)
            case goals.LoadCars(items, count, zones):
                is_there = not self.zones.isdisjoint(zones or self.zones)
                return (
                    is_there
                    and bool(self._car_zones())
                    and sum(cards[name] for name in set(items)) >= goals.least(count)
                )
            case goals.Occupy(zones):
                return self._can_gather(when, zones)
            case goals.Escape(carrying=carrying, each_holding=holding):
                is_equipped = Counter(carrying) <= cards and (not holding or any(cards[name] for name in holding))
                return is_equipped and self._can_gather(when, self.zones if self.escapes_anywhere() else mission.exits)
            case goals.NeutralizeSpawns():
                return all(s.zone in self.zones for s in self.spawns_to_stop() if s.active and not s.started_by)
            case goals.Kill(zombie):
                return zombie in self._zombies if zombie else bool(self._zombies)
            case goals.ClearZombies(zones):
                return self._can_clear(zones or mission.board.zones)
        return True

    def laid_in(self, zones: Sequence[str]) -> Counter[str]:
        """The cards that can lie in these zones with nobody bringing them."""
        laid: Counter[str] = Counter()
        for source, cards in self._sources:
            if isinstance(source, Lying | effects.PlaceItems) and source.zone in zones:
                laid.update(cards if isinstance(source, Lying) or source in self.applied else ())
        return laid

    def escapes_anywhere(self) -> bool:
        return bool(self._applied(effects.LeaveBoard))

    def spawns_to_stop(self) -> list[Spawn]:
        """The spawn zones that can be active, and that no effect stops."""
        return [
            spawn
            for spawn in self.mission.spawns
            if (spawn.active or effects.SetSpawn(spawn.zone) in self.applied)
            and effects.SetSpawn(spawn.zone, active=False) not in self.applied
        ]

    def places_of_cars(self, kind: str | None = None) -> set[str]:
        """Where cars start, and where effects put them."""
        cars = {car.name: car.zone for car in self.mission.cars if kind in (None, car.kind)}
        return {*cars.values(), *(each.zone for each in self._applied(effects.PlaceCar) if each.car in cars)}

    def _progress(self) -> tuple[int, ...]:
        places: list[Sized] = [self.zones, self._landings, self._searched, self.opened, self._unlocked]
        gains: list[Sized] = [self.applied, self._recruits, self._found, self._zombies]
        return self._cards.total(), *(len(each) for each in (*places, *gains))

    # Survivors.

    def _takes_part(self, name: str | None) -> bool:
        return name is None or name in self._recruits or any(each.name == name for each in self._team)

    def _level(self, xp: int) -> int:
        return sum(xp >= needed for needed in self.mission.rules.danger_xp)

    def _xp_to_gain(self) -> int:
        if self._zombies:
            return ENDLESS
        gifts = [(e, n) for e, n in effects_to_come(self.mission) if isinstance(e, effects.GainXp | effects.SetXp)]
        tokens = self.mission.objectives
        from_tokens = sum(token.xp for token in tokens if token.face_down or token.zone in self.zones)
        return from_tokens + sum(goals.least(effect.xp) * times for effect, times in gifts if effect in self.applied)

    def _skills(self, survivors: Iterable[Survivor]) -> set[str]:
        """Those that they have, or can learn."""
        skills: set[str] = set()
        xp_to_gain = self._xp_to_gain()
        for each in survivors:
            card = self.mission.content.survivors.get(each.name, SurvivorCard())
            # Listed skills stand for the choices of the levels that the survivor starts with.
            chosen = 0 if each.skills is None else self._level(each.xp)
            skills.update(starting_skills(self.mission, each))
            for level, offered in enumerate([(card.yellow,), card.orange, card.red], 1):
                if level <= self._level(each.xp + xp_to_gain) and (level == 1 or level > chosen):
                    skills.update(offered)
        return set(parts_of(skills, self.mission.content.skills))

    def _can_gather(self, goal: goals.Occupy | goals.Escape, zones: Iterable[str]) -> bool:
        joined = walk(self.mission, self.zones.intersection(zones), self.opened)
        if not joined or (goal.in_cars and not self._car_zones()):
            return False
        is_landing = not joined.isdisjoint(self._landings)
        there = self._recruits | {each.name for each in self._team if is_landing or each.zone in joined}
        party = goal.survivors
        if isinstance(party, str):
            return there.issuperset([*goal.named, *(each.name for each in self._team if party == "all")])
        return there.issuperset(goal.named) and len(there) >= (party if isinstance(party, int) else min(party))

    # Objectives and effects.

    def _taken(self, is_wanted: Callable[[Objective], bool]) -> int:
        """How many of the wanted tokens are taken."""
        tokens = self.mission.objectives
        count = sum(is_wanted(token) for token in tokens if not token.face_down and token.zone in self.zones)
        for name in {token.pool for token in tokens if token.face_down}:
            pool = [token for token in tokens if token.face_down and token.pool == name]
            wanted, reached = sum(map(is_wanted, pool)), sum(token.zone in self.zones for token in pool)
            count += min(wanted, reached) if self._lucky else max(0, wanted + reached - len(pool))
        return count

    def _has_key(self, color: str | None) -> bool:
        return self._taken(lambda token: color in (None, token.color)) > 0

    def _is_reward(self, effect: effects.Effect) -> bool:
        return self._taken(lambda token: effect in token.effects) > 0

    def _applied(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.applied if isinstance(effect, kind)]

    def _apply_effects(self) -> None:
        due = {effect for token in self.mission.objectives for effect in token.effects} - self.applied
        due = set(filter(self._is_reward, due))
        for trigger in self.mission.triggers:
            if not self.applied.issuperset(trigger.effects) and self.can_happen(trigger.when):
                due.update(trigger.effects)
        self.applied |= {e for e in due if not isinstance(e, effects.OnSurvivor) or self._takes_part(e.survivor)}
        for effect in self.applied:
            match effect:
                case effects.OpenDoors(link):
                    self._open_link(link)
                case effects.SetDoor(tuple(between), open=True):
                    self.opened.add(self._door(between))
                case effects.SetDoor(tuple(between), locked=False):
                    self._unlocked.add(self._door(between))
                case effects.PlaceSurvivor(zone):
                    self._landings.add(zone)
                case effects.PlaceCar(car, zone) if self._can_board(car):
                    self._landings.add(zone)
                case effects.Recruit(name, zone=zone):
                    waiting = recruits(self.mission, [each.name for each in self.mission.survivors or self._team])
                    self._recruits.update([name] if name else waiting)
                    self._landings.update([zone] if zone else ())

    def _can_board(self, name: str) -> bool:
        places = [car.zone for car in self.mission.cars if car.name == name]
        return not self.zones.isdisjoint(places + [e.zone for e in self._applied(effects.PlaceCar) if e.car == name])

    # Cards.

    def _car_zones(self, kind: str | None = None) -> set[str]:
        """Where the team can stand by a car."""
        places = self.places_of_cars(kind) & self.zones
        is_driven = places and any(car.drivable for car in self.mission.cars)
        return walk(self.mission, places, self.opened) if is_driven else places

    def _gather_cards(self) -> set[str]:
        """Notes the cards that can be had and found. Returns the zones where a door tool can be had."""
        mission, items = self.mission, self.mission.content.items
        skills = self._skills([*self._team, *(Survivor(name=name) for name in self._recruits)])
        skills.update(parts_of([skill for name in self._cards for skill in items[name].gives], mission.content.skills))
        in_streets = "scavenger" in skills or ("hold_your_nose" in skills and bool(self._zombies))
        searched = {z for z in self.zones - {*mission.no_search} if in_streets or mission.board.zones[z].kind == "room"}
        self._searched = searched | self._car_zones()
        common = searched - {zone for deck in mission.zone_decks if deck.equipment is not None for zone in deck.zones}

        piles: list[tuple[set[str], Counter[str]]] = []
        for source, cards in self._sources:
            if source == "deck":
                # Starting cards that are left over join the deck. A police car gives only its weapons.
                cards = cards + Counter(cards_to_deal(mission, self._team))
                weapons = Counter({n: copies for n, copies in cards.items() if items[n].melee or items[n].ranged})
                piles += [(common, cards), (self._car_zones("police"), weapons)]
                if "matching_set" in skills:
                    piles.append((self._searched, Counter({n: cards[n] for n in self._found if items[n].dual})))
            elif source == "deal" and self._deal is not None:
                piles += [({zone}, Counter(hand)) for zone, hand in self._deal.items()]
            else:
                piles.append((zones := self._places(source, searched), cards))
                if source == "pimpmobile" or isinstance(source, ZoneDeck):
                    self._found.update(cards if zones else ())
        piles = [(zones, cards) for zones, cards in piles if zones]
        self._cards = with_combinations(mission, (cards for _, cards in piles))
        self._found.update(effect.item for effect in self._applied(effects.Give) if effect.from_deck and effect.item)
        if common or self._car_zones("police"):  # Any card can be discarded, and then found.
            self._found.update(self._cards, (name for name in mission.equipment_deck if items[name].ambush))

        made = any(items[name].made_of for name in self._tools.intersection(self._cards))
        # One of the tokens that give a tool may be sure to be taken, though none of them is.
        given = self._taken(lambda token: any(self._gives_tool(effect) for effect in token.effects))
        if made or given:
            return self.zones
        return {zone for zones, cards in piles if not self._tools.isdisjoint(cards) for zone in zones}

    def _places(self, source: Source, searched: set[str]) -> set[str]:
        """Where the team gets these cards."""
        match source:
            case "deal":
                return {each.zone for each in self._team}
            case "pimpmobile":
                return self._car_zones("pimpmobile")
            case ZoneDeck():
                return searched.intersection(source.zones)
            case Survivor() | Lying():
                return self.zones & {source.zone}
            case effects.PlaceItems():
                return self.zones & {source.zone} if source in self.applied else set()
        return self.zones if source in self.applied else set()

    def _gives_tool(self, effect: effects.Effect) -> bool:
        if isinstance(effect, effects.Give):
            return effect.item in self._tools and self._takes_part(effect.survivor)
        return isinstance(effect, effects.Recruit) and not self._tools.isdisjoint(effect.items)

    # Doors.

    def _door(self, between: tuple[str, str]) -> Door:
        return self.mission.doors[door_between(self.mission, between) or 0]

    def _open_link(self, link: str) -> None:
        self.opened.update(door for door in self.mission.doors if door.link == link)

    def _force_doors(self, tool_zones: set[str]) -> None:
        if self._with_tools or "break_in" in self._skills(Survivor(name=name) for name in self._recruits):
            tool_zones = self.zones
        elif tool_zones != self.zones:
            tool_zones = tool_zones | {each.zone for each in self._team if "break_in" in self._skills([each])}
        keys = {None, *filter(self._has_key, {door.locked_by for door in self._unlocked})}
        doors = {door for door in self._unlocked if door.locked_by in keys}
        carried_to = walk(self.mission, tool_zones and tool_zones | self._landings, self.opened | doors)
        forced = {door for door in doors if not carried_to.isdisjoint(door.between)}
        self.opened |= forced
        for link in {door.link for door in forced if door.link}:
            self._open_link(link)

    # Zombies.

    def _meet_zombies(self) -> None:
        mission = self.mission
        groups: list[ZombieCounts | effects.ZombieEffect] = [
            each for each in mission.zombies if each.zone in self.zones
        ]
        groups += [each for each in self._applied(effects.PlaceZombies) if each.zone in self.zones]
        groups += [each for each in self._applied(effects.RemoveZombies) if each.survivor]
        entries = [each.zone for each in mission.spawns] + [each.zone for each in mission.manholes if mission.spawns]
        draws = not self.zones.isdisjoint(entries) or any(not door.open for door in self.opened)
        self._zombies = zombies_from(mission, groups, self._found, draws)
        if any(each.all and each.survivor for each in self._applied(effects.RemoveZombies)):
            self._zombies.update(mission.supply)

    def _can_clear(self, zones: Iterable[str]) -> bool:
        """Zombies that are out of reach must be removed by an effect, or have somewhere else to go."""
        mission, zones = self.mission, set(zones)
        ways_out = self.zones | {each.zone for each in self._applied(effects.RemoveZombies)}
        ways_out |= {*mission.zombie_exits, *(mission.board.zones.keys() - zones)}
        can_be_cleared = walk(mission, ways_out, self.opened)
        return all(each.zone in can_be_cleared for each in mission.zombies if each.counts)
