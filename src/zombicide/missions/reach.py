"""How far a team can get in a mission, if no zombie or restriction stops it. Effects, cards and skills are followed."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set, Sized
from functools import partial
from types import UnionType
from typing import TypeVar

from zombicide.content import SurvivorCard
from zombicide.content.cards import LEVELS
from zombicide.content.skills import parts_of
from zombicide.content.zombies import ZombieCounts
from zombicide.missions import effects, goals, triggers
from zombicide.missions.estimates import Estimates
from zombicide.missions.flow import Fact, Flow, written_by
from zombicide.missions.format import EPIC, Companion, Door, Lying, Objective, Spawn, Survivor, ZoneDeck
from zombicide.missions.scenario import ENDLESS, Scenario, last_round, recruits, starting_skills, types_meant
from zombicide.missions.spans import ends
from zombicide.missions.stock import Pile, Source, card_sources, cards_to_deal, with_combinations, zombies_from

E = TypeVar("E")
#: The starting cards that are dealt in each zone.
Deal = Mapping[str, Sequence[str]]
#: The happenings whose zone need not be a survivor's.
_FROM_AFAR = triggers.ZoneBurned | triggers.Attacked | triggers.ZombieCardDrawn | triggers.OfZombie
#: The effects for which it matters where they apply, though they name no zone.
_LOCAL = effects.SetDoor | effects.Blast | effects.Attack | effects.RemoveObjectives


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
        flow: Flow,
        team: Sequence[Survivor],
        deal: Deal | None = None,
        *,
        lucky: bool = True,
        with_tools: bool = False,
    ) -> None:
        mission = flow.mission
        lucky = lucky or not any(token.face_down for token in mission.objectives)
        self.mission, self.flow, self.last_round = mission, flow, last_round(mission)
        self._team, self._deal, self._lucky, self._with_tools = team, deal, lucky, with_tools
        self._sources = list(card_sources(mission, team))
        self._tools = {name for name in mission.content.items if is_door_tool(mission, name)}
        self.zones = {survivor.zone for survivor in team}
        self.opened = {door for door in mission.doors if door.open}
        #: The objectives, by number, in whose place one can be taken.
        self.objectives: set[int] = set()
        #: The effects that hold no others, each with the zones that it can concern.
        self.applied: dict[effects.Effect, set[str]] = {}
        self.most_xp = max((each.xp for each in team), default=0)
        self._written: set[Fact] = set()
        self._unlocked = {door for door in mission.doors if not door.locked}
        self._names = {each.name for each in team} | {each.name for each in mission.companions}
        self._recruits: set[str] = set()
        #: Where effects can put survivors.
        self._landings: set[str] = set()
        self.cards: Counter[str] = Counter()
        self._found: set[str] = set()
        self._searched: set[str] = set()
        self._zombies: set[str] = set()
        # No one shuffle need be the worst for all the parts of an expression, so those are judged by the best.
        self._judges = lucky or not flow.sites
        self.estimates: Estimates = (
            Estimates(self) if self._judges else Reach(flow, team, deal, with_tools=with_tools).estimates
        )
        known = None
        while known != (now := self._progress()):
            known = now
            self.zones = walk(mission, self.zones | self._landings, self.opened)
            self._force_doors(self._gather_cards())
            self._meet_zombies()
            self._apply_effects()
            self.most_xp = max((each.xp for each in team), default=0) + self._xp_to_gain()

    def can_win(self) -> bool:
        if self._applied(effects.Win):
            return True
        return bool(self.mission.goals) and all(map(self.can_happen, self.mission.goals))

    def can_happen(self, when: triggers.When) -> bool:
        mission, cards = self.mission, self.cards
        if not self._takes_part(getattr(when, "survivor", None)) or not self.estimates.can_hold(when.condition):
            return False
        match when:
            case triggers.Round(number, every):
                return (number or every or 1) <= self.last_round
            case triggers.DoorOpened(between, link):
                doors = self.doors_between(between) if between else mission.doors
                return any(door in self.opened and link in (None, door.link) for door in doors)
            case triggers.ZoneBurned():  # The zone need not be reached, since a Molotov is thrown from afar.
                items = mission.content.items
                is_thrown = any((attack := items[name].ranged) and attack.kills_all for name in cards)
                return is_thrown or bool(self._applied(effects.Blast))
            case triggers.ZombieKilled(zombie=zombie):
                return self.can_kill(zombie)
            case triggers.Attacked() | triggers.ZombieCardDrawn() | triggers.OfZombie():
                return True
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
                if count is None and self._applied(effects.RemoveObjectives):
                    return True
                needed = count or sum(color in (None, token.color) for token in mission.objectives)
                return self._taken(lambda token: color in (None, token.color)) >= self._least(needed)
            case goals.ReachDanger(level):
                return self.level(self.most_xp) >= LEVELS.index(level)
            case goals.OpenAllDoors():
                return self.opened.issuperset(mission.doors)
            case goals.Carry(items):
                return self._fewest(items) <= cards
            case goals.Deliver(items, zones):
                brought = Counter() if self.zones.isdisjoint(zones) else cards
                return self._fewest(items) <= brought + self.laid_in(zones)
            case goals.LoadCars(items, count, zones):
                is_there = not self.zones.isdisjoint(zones or self.zones)
                return (
                    is_there
                    and bool(self._car_zones())
                    and sum(cards[name] for name in set(items)) >= self._least(count)
                )
            case goals.Occupy(zones):
                return self._can_gather(when, zones)
            case goals.Escape(carrying=carrying, each_holding=holding):
                is_equipped = self._fewest(carrying) <= cards and (not holding or any(cards[name] for name in holding))
                exits = [z for z in mission.exits if self.estimates.can_hold(mission.exit_conditions.get(z), {z})]
                return is_equipped and self._can_gather(when, self.zones if self.escapes_anywhere() else exits)
            case goals.NeutralizeSpawns():
                return all(s.zone in self.zones for s in self.spawns_to_stop() if s.active and not s.started_by)
            case goals.Kill(zombie):
                return self.can_kill(zombie)
            case goals.ClearZombies(zones):
                return self._can_clear(zones or mission.board.zones)
        return True

    def can_kill(self, zombie: str | None) -> bool:
        return any(each in self._zombies for each in types_meant(self.mission, zombie))

    def most_taken(self, color: str | None) -> int:
        return self._taken(lambda token: color in (None, token.color))

    def is_written(self, fact: Fact) -> bool:
        return fact in self._written or any(map(fact.overlaps, self._written))

    def zones_of(self, kind: type | UnionType) -> set[str]:
        """Where such effects can apply."""
        return set().union(*(zones for effect, zones in self.applied.items() if isinstance(effect, kind)))

    def doors_between(self, zones: tuple[str, str]) -> list[Door]:
        return [door for door in self.mission.doors if door.between in (zones, zones[::-1])]

    def laid_in(self, zones: Sequence[str]) -> Counter[str]:
        """The cards that can lie in these zones with nobody bringing them."""
        laid: Counter[str] = Counter()
        for source, cards in self._sources:
            if isinstance(source, Lying | effects.PlaceItems) and not self._where_laid(source).isdisjoint(zones):
                laid.update(cards)
        return laid

    def escapes_anywhere(self) -> bool:
        return bool(self._applied(effects.LeaveBoard))

    def spawns_to_stop(self) -> list[Spawn]:
        """The spawn zones that can be active, and that no special rule stops or moves."""
        if self._applied(effects.MoveSpawn):
            return []
        changes = {(each.active, zone) for each in self._applied(effects.SetSpawn) for zone in self.applied[each]}
        return [
            spawn
            for spawn in self.mission.spawns
            if (spawn.active or (True, spawn.zone) in changes)
            and (False, spawn.zone) not in changes
            and not self.estimates.can_fail(spawn.condition, {spawn.zone})
        ]

    def places_of_cars(self, kind: str | None = None, name: str | None = None) -> set[str]:
        """Where cars start, and where effects put them."""
        cars = {
            car.name: car.zone for car in self.mission.cars if kind in (None, car.kind) and name in (None, car.name)
        }
        moves = [each for each in self._applied(effects.PlaceCar) if each.car in (None, *cars)]
        return set(cars.values()).union(*(self.applied[each] for each in moves))

    def _progress(self) -> tuple[object, ...]:
        places: list[Sized] = [self.zones, self._landings, self._searched, self.opened, self._unlocked, self.objectives]
        gains: list[Sized] = [self.applied, self._recruits, self._found, self._zombies, self._written]
        counts = self.cards.total(), self.most_xp, sum(map(len, self.applied.values())), self.estimates.gave_up
        return *counts, *map(len, places + gains), *self.estimates.variables.values()

    def _least(self, count: int | str) -> int:
        """A goal asks for at least 1."""
        return max(1, ends(self.estimates.values(count))[0])

    def _fewest(self, items: Mapping[str, int | str]) -> Counter[str]:
        return Counter({name: self._least(count) for name, count in items.items()})

    # Survivors.

    def _takes_part(self, name: str | None) -> bool:
        return name is None or name in self._recruits or name in self._names

    def _newcomers(self) -> list[Survivor]:
        """The recruits who can join, and the companions who can be rallied and lend their skills."""
        names = self._recruits | {each.name for each in self.mission.companions if each.zone in self.zones}
        return [Survivor(name=name) for name in names]

    def level(self, xp: int) -> int:
        return sum(xp >= needed for needed in self.mission.rules.danger_xp)

    def _xp_to_gain(self) -> int:
        heals = self.mission.rules.medic == "end_phase" and self._applied(effects.Wound)  # which gives a Medic XP
        if self._zombies or heals or any(self.mission.content.items[name].food_xp for name in self.cards):
            return ENDLESS
        tokens = self.mission.objectives
        from_tokens = sum(token.xp for token in tokens if token.face_down or token.zone in self.zones)
        gifts = [each for each in self.applied if isinstance(each, effects.GainXp | effects.SetXp | effects.Recruit)]
        given = sum((each.xp if isinstance(each.xp, int) else ENDLESS) * self.flow.times[each] for each in gifts)
        return min(from_tokens + given, ENDLESS)

    def _skills(self, survivors: Iterable[Survivor]) -> set[str]:
        """Those that they have, or can learn."""
        skills: set[str] = {each.skill for each in self._applied(effects.SetSkill) if each.has is True}
        xp_to_gain = self._xp_to_gain()
        for each in survivors:
            card = self.mission.content.survivors.get(each.name, SurvivorCard())
            # Listed skills stand for the choices of the levels that the survivor starts with.
            chosen = 0 if each.skills is None else self.level(each.xp)
            skills.update(starting_skills(self.mission, each))
            for level, offered in enumerate([(card.yellow,), card.orange, card.red], 1):
                if level <= self.level(each.xp + xp_to_gain) and (level == 1 or level > chosen):
                    skills.update(offered)
        return set(parts_of(skills, self.mission.content.skills))

    def _can_gather(self, goal: goals.Occupy | goals.Escape, zones: Iterable[str]) -> bool:
        places = self._parking_places() if goal.in_cars else self.zones
        if not (joined := walk(self.mission, places.intersection(zones), self.opened)):
            return False
        is_landing = not joined.isdisjoint(self._landings)
        figures: list[Survivor | Companion] = [*self._team, *self.mission.companions]
        there = self._recruits | {each.name for each in figures if each.zone and (is_landing or each.zone in joined)}
        party = goal.survivors
        if isinstance(party, str):
            return there.issuperset([*goal.named, *(each.name for each in self._team if party == "all")])
        return there.issuperset(goal.named) and len(there) >= (party if isinstance(party, int) else min(party))

    # Objectives and effects.

    def _taken(self, is_wanted: Callable[[Objective], bool]) -> int:
        """How many of the wanted tokens are taken."""
        tokens = [(token, n in self.objectives) for n, token in enumerate(self.mission.objectives)]
        count = sum(is_wanted(token) for token, is_reached in tokens if is_reached and not token.face_down)
        for name in {token.pool for token, _ in tokens if token.face_down}:
            pool = [(token, is_reached) for token, is_reached in tokens if token.face_down and token.pool == name]
            wanted, reached = sum(is_wanted(token) for token, _ in pool), sum(is_reached for _, is_reached in pool)
            count += min(wanted, reached) if self._lucky else max(0, wanted + reached - len(pool))
        return count

    def _has_key(self, color: str | None) -> bool:
        return self.most_taken(color) > 0

    def _applied(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.applied if isinstance(effect, kind)]

    def _apply_effects(self) -> None:
        for effect, here in list(self._effects_due()):
            if effect not in self.applied:
                self.applied[effect] = set()
                self._written.update(written_by(self.mission, effect))
            if (place := getattr(effect, "zone", None)) or isinstance(effect, _LOCAL):
                self.applied[effect] |= self.estimates.zones(place, here)
        by_cars = (zone for car in self.mission.cars if car.crate for zone in self.places_of_cars(name=car.name))
        if not self.zones.isdisjoint([*self.mission.crates, *by_cars]):
            self._written.add(Fact("in_pile", EPIC))
        if self._judges:
            self.estimates.set_variables(self._applied(effects.Set))
        for effect, zones in self.applied.items():
            match effect:
                case effects.OpenDoors(link):
                    self._open_link(link)
                case effects.SetDoor():
                    self._set_door(effect, zones)
                case effects.PlaceSurvivor():
                    self._landings |= zones
                case effects.TakeSeat(car):
                    self._landings |= self.places_of_cars(name=car)
                case effects.PlaceCar(car) if not self.zones.isdisjoint(self.places_of_cars(name=car)):
                    self._landings |= zones
                case effects.Recruit(name):
                    waiting = recruits(self.mission, [each.name for each in self.mission.survivors or self._team])
                    self._recruits.update([name] if name else waiting)
                    self._landings |= zones

    def _effects_due(self) -> Iterator[tuple[effects.Effect, Set[str]]]:
        """Each with the zones that ``here`` can be."""
        mission, can_hold = self.mission, self.estimates.can_hold
        for number, token in enumerate(mission.objectives):
            if token.zone in self.zones and can_hold(token.condition, {token.zone}):
                self.objectives.add(number)
        rewards = {id(token): list(self._within(token.effects, self.zones)) for token in mission.objectives}
        gives = {key: dict(due) for key, due in rewards.items()}

        def is_given(effect: effects.Effect) -> bool:
            """One of the tokens that have an effect may be sure to be taken, though none of them is."""
            return self._taken(lambda token: effect in gives[id(token)]) > 0

        for token in mission.objectives:
            if self._taken(partial(operator.is_, token)):
                yield from rewards[id(token)]
            elif not self._lucky:
                yield from (due for due in rewards[id(token)] if is_given(due[0]))
        for trigger in mission.triggers:
            here = self._where(trigger.when)
            if self.can_happen(trigger.when) and can_hold(trigger.condition, here):
                yield from self._within(trigger.effects, here)
        for action in mission.actions:
            here = self.zones.intersection(action.places or self.zones)
            if here and can_hold(action.condition, here):
                yield from self._within(action.effects, self.zones)  # An effect may move whoever acts.

    def _where(self, when: triggers.When) -> Set[str]:
        is_near = isinstance(when, triggers.InZone) and not isinstance(when, _FROM_AFAR)
        return self.zones if is_near else self.estimates.anywhere

    def _within(self, block: effects.Effects, here: Set[str]) -> Iterator[tuple[effects.Effect, Set[str]]]:
        estimates = self.estimates
        for effect in block:
            if isinstance(effect, effects.Do) and estimates.can_fail(effect.condition, here):
                yield from self._within(effect.otherwise, here)
            if not estimates.can_hold(effect.condition, here):
                continue
            match effect:
                case effects.Do():
                    yield from self._within(effect.effects, here)
                case effects.Each() | effects.Pick():
                    inside = {"survivors": self.zones, "items": here}.get(effect.of, estimates.anywhere)
                    yield from self._within(effect.effects if estimates.can_hold(effect.where, inside) else (), inside)
                case effects.Choose(options):
                    for option in options:
                        yield from self._within(
                            option.effects if estimates.can_hold(option.condition, here) else (), here
                        )
                case _ if not isinstance(effect, effects.OnSurvivor) or self._takes_part(effect.survivor):
                    yield effect, here

    # Cards.

    def _car_zones(self, kind: str | None = None) -> set[str]:
        """Where the team can stand by a car."""
        places = self.places_of_cars(kind) & self.zones
        is_driven = places and (any(car.drivable for car in self.mission.cars) or self.is_written(Fact("drivable")))
        return walk(self.mission, places, self.opened) if is_driven else places

    def _parking_places(self) -> set[str]:
        """Where the team can sit in a car."""
        streets = {name for name, zone in self.mission.board.zones.items() if zone.kind != "room"}
        return self._car_zones() & {*streets, *self.mission.garages, *self.places_of_cars()}

    def _gather_cards(self) -> set[str]:
        """Notes the cards that can be had and found. Returns the zones where a door tool can be had."""
        mission, items = self.mission, self.mission.content.items
        skills = self._skills([*self._team, *self._newcomers()])
        skills.update(parts_of([skill for name in self.cards for skill in items[name].gives], mission.content.skills))
        in_streets = "scavenger" in skills or ("hold_your_nose" in skills and bool(self._zombies))
        searched = {z for z in self.zones - {*mission.no_search} if in_streets or mission.board.zones[z].kind == "room"}
        self._searched = searched | self._car_zones()
        own_decks = [deck for deck in mission.zone_decks if deck.equipment is not None and not deck.once]
        common = searched - {zone for deck in own_decks for zone in deck.zones}
        if any(draw.pile is None for draw in self._applied(effects.Draw)):
            common = searched = self.zones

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
                if source == "pimpmobile" or isinstance(source, ZoneDeck | Pile):
                    self._found.update(cards if zones else ())
        piles = [(zones, cards) for zones, cards in piles if zones]
        self.cards = with_combinations(mission, (cards for _, cards in piles))
        for effect in self._applied(effects.Give):
            self._found.update(([effect.item] if effect.item else items) if effect.from_deck else ())
        if common or self._car_zones("police"):  # Any card can be discarded, and then found.
            self._found.update(self.cards, (name for name in mission.equipment_deck if items[name].ambush))

        made = any(items[name].made_of for name in self._tools.intersection(self.cards))
        # One of the tokens that give a tool may be sure to be taken, though none of them is.
        given = self._taken(lambda token: any(self._gives_tool(e) for e, _ in self._within(token.effects, self.zones)))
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
            case Pile(name):
                return self.zones if self.is_written(Fact("in_pile", name)) else set()
            case Survivor():
                return self.zones & {source.zone}
            case Lying() | effects.PlaceItems():
                return self.zones & self._where_laid(source)
        return self.zones if source in self.applied else set()

    def _where_laid(self, source: Lying | effects.PlaceItems) -> set[str]:
        return {source.zone} if isinstance(source, Lying) else self.applied.get(source, set())

    def _gives_tool(self, effect: effects.Effect) -> bool:
        if isinstance(effect, effects.Give):
            return effect.item is None or effect.item in self._tools
        if isinstance(effect, effects.Draw):
            cards = self.mission.piles[effect.pile] if effect.pile else self.mission.equipment_deck
            return not self._tools.isdisjoint(cards)
        return isinstance(effect, effects.Recruit) and not self._tools.isdisjoint(effect.items)

    # Doors.

    def _set_door(self, effect: effects.SetDoor, here: set[str]) -> None:
        nearby = (door for door in self.mission.doors if not here.isdisjoint(door.between))
        doors = self.doors_between(effect.between) if effect.between else list(nearby)
        if effect.open is not None and self.estimates.can_hold(effect.open):
            self.opened.update(doors)
        if effect.locked is False:
            self._unlocked.update(doors)

    def _lets_open(self, door: Door) -> bool:
        here = self.zones.intersection(door.between)
        return door.condition is None or (bool(here) and self.estimates.can_hold(door.condition, here))

    def _open_link(self, link: str) -> None:
        self.opened.update(door for door in self.mission.doors if door.link == link)

    def _force_doors(self, tool_zones: set[str]) -> None:
        if self._with_tools or "break_in" in self._skills(self._newcomers()):
            tool_zones = self.zones
        elif tool_zones != self.zones:
            tool_zones = tool_zones | {each.zone for each in self._team if "break_in" in self._skills([each])}
        keys = {None, *filter(self._has_key, {door.locked_by for door in self._unlocked})}
        doors = {door for door in self._unlocked if door.locked_by in keys and self._lets_open(door)}
        carried_to = walk(self.mission, tool_zones and tool_zones | self._landings, self.opened | doors)
        forced = {door for door in doors if not carried_to.isdisjoint(door.between)}
        self.opened |= forced
        for link in {door.link for door in forced if door.link}:
            self._open_link(link)

    # Zombies.

    def _meet_zombies(self) -> None:
        mission = self.mission
        struck = self.zones_of(effects.Blast | effects.Attack)  # Zombies may walk there.
        within_reach = walk(mission, self.zones | struck, self.opened) if struck else self.zones
        groups: list[ZombieCounts | effects.ZombieEffect] = [
            each for each in mission.zombies if each.zone in within_reach
        ]
        groups += [each for each in self._applied(effects.PlaceZombies) if within_reach & self.applied[each]]
        groups += [each for each in self._applied(effects.RemoveZombies) if each.survivor]
        entries = [each.zone for each in mission.spawns] + [each.zone for each in mission.manholes if mission.spawns]
        draws = not within_reach.isdisjoint(entries) or any(not door.open for door in self.opened)
        draws |= any(isinstance(e, effects.DrawZombieCard | effects.MoveSpawn | effects.SetDoor) for e in self.applied)
        self._zombies = zombies_from(mission, groups, self._found, draws)
        if any(each.all and each.survivor for each in self._applied(effects.RemoveZombies)):
            self._zombies.update(mission.supply)

    def _can_clear(self, zones: Iterable[str]) -> bool:
        """Zombies that are out of reach must be removed by an effect, or have somewhere else to go."""
        mission, zones = self.mission, set(zones)
        ways_out = self.zones | self.zones_of(effects.RemoveZombies | effects.Blast | effects.Attack)
        ways_out |= {*mission.zombie_exits, *(mission.board.zones.keys() - zones)}
        can_be_cleared = walk(mission, ways_out, self.opened)
        return all(each.zone in can_be_cleared for each in mission.zombies if each.counts)
