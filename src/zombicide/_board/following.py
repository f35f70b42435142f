"""Plays an event onto a view. Events carry their results, so no rule is repeated here."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from zombicide._board import events as e
from zombicide._board.view import DecksView, View
from zombicide._engine.following import following, with_added, without
from zombicide._engine.records import Event
from zombicide._files import FrozenDict

S = TypeVar("S", bound=Struct)

_OFF_BOARD: dict[str, Any] = {"zone": None, "car": None, "seat": None, "gifted_actions": 0}


def after(view: View, event: Event) -> View:
    with following(event, e):
        for part in _flow, _survivors, _board, _zombies:
            view = part(view, event)
        return replace(view, decks=_decks(view, event))


def _flow(view: View, event: Event) -> View:
    match event:
        case e.Prompted(prompt, used):
            view = _survivor(view, view.active, used=used) if view.active else view
            return replace(view, prompt=prompt, revision=view.revision + 1)
        case e.GameEnded(outcome):
            return replace(_end_turn(view), prompt=None, outcome=outcome, revision=view.revision + 1)
        case e.RoundBegan(number, first_player):
            return replace(view, round=number, first_player=first_player, phase="players")
        case e.ZombiesPhaseBegan():
            return replace(view, phase="zombies", survivors=_every(view.survivors, activated=False))
        case e.RoundEnded():
            return replace(view, phase="end", zones=_every(view.zones, noise_tokens=0))
        case e.TurnBegan(who):
            return replace(_survivor(view, who, activated=True, gifted_actions=0), active=who)
        case e.TurnEnded():
            return _end_turn(view)
        case e.DangerChanged(danger):
            return replace(view, danger=danger)
        case e.GoalProgressed(index, losing, progress):
            key = "losses" if losing else "goals"
            return replace(view, **{key: _at(getattr(view, key), index, **asdict(progress))})
    return view


def _end_turn(view: View) -> View:
    view = _survivor(view, view.active, actions_left=0, free_actions=FrozenDict(), used=()) if view.active else view
    return replace(view, active=None)


def _survivors(view: View, event: Event) -> View:
    match event:
        case e.ActionsCounted() | e.InventoryChanged() | e.SeatChanged() | e.SkillsChanged():
            return _survivor(view, **asdict(event))
        case e.SurvivorMoved(who, _, zone):
            return _survivor(view, who, zone=zone)
        case e.XpGained(who, _, xp):
            return _survivor(view, who, xp=xp)
        case e.LevelReached(who, level, skill, reserve_size) | e.LevelLost(who, level, skill, reserve_size):
            skills = view.survivors[who].skills
            if skill and (isinstance(event, e.LevelReached) or skill in skills):  # An effect may have taken it.
                skills = without(skills, skill) if isinstance(event, e.LevelLost) else tuple(sorted([*skills, skill]))
            return _survivor(view, who, level=level, skills=skills, reserve_size=reserve_size)
        case e.SurvivorWounded(who):
            return _survivor(view, who, wounds=view.survivors[who].wounds + 1)
        case e.SurvivorHealed(who):
            return _survivor(view, who, wounds=view.survivors[who].wounds - 1)
        case e.SurvivorDied(who, _, wounds):
            return _survivor(view, who, status="dead", wounds=wounds, **_OFF_BOARD)
        case e.SurvivorEscaped(who):
            return _survivor(view, who, status="escaped", **_OFF_BOARD)
        case e.Edited(newcomers=newcomers) if newcomers:
            team = sorted({**view.survivors, **newcomers}.items(), key=lambda each: each[1].companion)
            return replace(view, survivors=FrozenDict(team))
        case e.SurvivorJoined(who, zone, player):
            return _survivor(view, who, status="alive", zone=zone, player=player)
        case e.LeaderChanged(who, leader):
            return _survivor(view, who, leader=leader)
        case e.ActionGifted(_, who):
            return _survivor(view, who, gifted_actions=view.survivors[who].gifted_actions + 1)
    return view


def _board(view: View, event: Event) -> View:
    match event:
        case e.NoiseMade(zone, tokens) | e.NoiseSet(zone, tokens, False):
            return _zone(view, zone, noise_tokens=tokens)
        case e.NoiseSet(zone, tokens):
            return _zone(view, zone, permanent_noise=tokens)
        case e.LoudnessChanged(_, loud_zone):
            return replace(view, loud_zone=loud_zone)
        case e.CardLaid(_, zone, item) | e.CardPickedUp(_, zone, item):
            return _zone(
                view, zone, items=with_added(view.zones[zone].items, item, 1 if isinstance(event, e.CardLaid) else -1)
            )
        case e.DoorOpened(between):
            return _door(view, between, open=True, locked=False)
        case e.DoorClosed(between, locked):
            return _door(view, between, open=False, locked=locked)
        case e.DoorLocked(between) | e.DoorUnlocked(between):
            return _door(view, between, locked=isinstance(event, e.DoorLocked))
        case e.CarMoved(car, _, zone):
            for who in [name for name, each in view.survivors.items() if each.car == car]:
                view = _survivor(view, who, zone=zone)
            return _car(view, car, zone=zone)
        case e.CarSearched(_, car):
            return _car(view, car, emptied=view.cars[car].kind == "pimpmobile")
        case e.CargoMoved(_, car, item, loaded):
            return _car(view, car, cargo=with_added(view.cars[car].cargo, item, 1 if loaded else -1))
        case e.CarNoiseSet(car, tokens):
            return _car(view, car, noise=tokens)
        case e.CarEscaped(car):
            return _car(view, car, escaped=True)
        case e.ObjectiveTaken(index=index) | e.ObjectiveRemoved(index=index):
            return replace(view, objectives=_at(view.objectives, index, taken=True))
        case e.SpawnStarted(index=index) | e.SpawnStopped(index=index) | e.SpawnNeutralized(index=index):
            return replace(view, spawns=_at(view.spawns, index, active=isinstance(event, e.SpawnStarted)))
        case e.CardRemoved(zone, item):
            return _zone(view, zone, items=with_added(view.zones[zone].items, item, -1))
        case e.CarChanged(car, drivable, searchable, wrecked):
            return _car(view, car, drivable=drivable, searchable=searchable, wrecked=wrecked)
        case e.CrateTaken(index=index):
            return replace(view, crates=_at(view.crates, index, taken=True))
        case e.SpawnMoved(index, _, zone):
            return replace(view, spawns=_at(view.spawns, index, zone=zone))
        case e.VariableSet(name, owner, value):
            old = view.variables[name]
            new = value if isinstance(old, int) else FrozenDict({**old, owner or "": value})
            return replace(view, variables=FrozenDict({**view.variables, name: new}))
    return view


def _zombies(view: View, event: Event) -> View:
    match event:
        case e.ZombiesSpawned(zone, zombie, count):
            view = _from_supply(view, zone, zombie, count)
        case e.ZombiesKilled() | e.ZombiesDevoured() | e.ZombiesLeft() | e.ZombiesRemoved():
            view = _from_supply(view, event.zone, event.zombie, -event.count)
        case e.ZombiesConverted(zone, zombie, into, count):
            view = _from_supply(_from_supply(view, zone, zombie, -count), zone, into, count)
        case e.ZombiesMoved(origin, zone, zombie, count, added):
            view = _from_supply(_from_supply(view, origin, zombie, added - count), zone, zombie, count)
        case e.AbominationsCounted(zone, survived):
            view = _with_horde(view, zone, view.zones[zone].zombies, survived)
    return view


def _from_supply(view: View, zone: str, zombie: str, count: int) -> View:
    zombies = view.zones[zone].zombies
    if zombies[zombie] + count < 0:
        raise ValueError(zombie)
    view = _with_horde(view, zone, {**zombies, zombie: zombies[zombie] + count}, view.zones[zone].abomination_hits)
    return replace(view, supply=FrozenDict({**view.supply, zombie: view.supply[zombie] - count}))


def _with_horde(view: View, zone: str, zombies: Mapping[str, int], hits: tuple[int, ...]) -> View:
    count = zombies["abomination"]
    return _zone(view, zone, zombies=FrozenDict(zombies), abomination_hits=(hits + (0,) * count)[:count])


def _decks(view: View, event: Event) -> DecksView:
    decks = view.decks
    match event:
        case e.CardDrawn(_, item, "deck"):
            return replace(decks, equipment=with_added(decks.equipment, item, -1))
        case e.CardDrawn(_, item, "top"):
            return replace(decks, equipment=with_added(decks.equipment, item, -1), top=without(decks.top, item))
        case e.CardDrawn(_, item, "pimpmobile"):
            return replace(decks, pimpmobile=without(decks.pimpmobile, item))
        case e.CardDrawn(_, item, "discards"):
            return replace(decks, equipment_discards=with_added(decks.equipment_discards, item, -1))
        case e.CardDrawn(who, item, "zone_deck"):
            return _zones_deck(decks, view.survivors[who].zone, "equipment", drawn=item)
        case e.BossDrawn(zombies=left):
            return replace(decks, bosses=left)
        case e.PileDrawn(pile, item):
            return replace(decks, piles=FrozenDict({**decks.piles, pile: with_added(decks.piles[pile], item, -1)}))
        case e.ZombieCardDiscarded(number):
            return _zones_deck(decks, None, "zombie", drawn=number)
        case e.CardPiled(item, "deck"):
            return replace(decks, equipment=with_added(decks.equipment, item, 1))
        case e.CardPiled(item, "discards"):
            return replace(decks, equipment_discards=with_added(decks.equipment_discards, item, 1))
        case e.DeckRebuilt("equipment"):
            whole = Counter(decks.equipment) + Counter(decks.equipment_discards)
            return replace(decks, equipment=FrozenDict(sorted(whole.items())), equipment_discards=FrozenDict(), top=())
        case e.DeckRebuilt("zombie", zone, cards):
            return _zones_deck(decks, zone, "zombie", whole=cards)
        case e.ZombieCardDrawn(number, zone):
            return _zones_deck(decks, zone, "zombie", drawn=number)
    return decks


def _zones_deck(decks: DecksView, zone: str | None, sort: str, drawn: object = None, whole: object = None) -> DecksView:
    """Changes the deck of this sort from which a zone draws. At a real table, a card may come that it lacks."""

    def changed(holder: Struct) -> dict[str, Any]:
        cards = getattr(holder, sort)
        return {sort: whole if drawn is None else with_added(cards, drawn, -1) if drawn in cards else cards}

    for index, own in enumerate(decks.zone_decks):
        if zone in own.zones and getattr(own, sort) is not None:
            return replace(decks, zone_decks=_at(decks.zone_decks, index, **changed(own)))
    return replace(decks, **changed(decks))


def _survivor(view: View, survivor: str, **changes: Any) -> View:
    return replace(view, survivors=_named(view.survivors, survivor, changes))


def _zone(view: View, name: str, **changes: Any) -> View:
    return replace(view, zones=_named(view.zones, name, changes))


def _car(view: View, name: str, **changes: Any) -> View:
    return replace(view, cars=_named(view.cars, name, changes))


def _door(view: View, between: tuple[str, str], **changes: Any) -> View:
    """Of a garage's two doors the first opens first, and closes last."""
    places = [place for place, door in enumerate(view.doors) if door.between == between]
    if "open" in changes:
        places = [place for place in places if view.doors[place].open != changes["open"]]
    else:
        places = [
            at for at in places if not view.doors[at].open and view.doors[at].locked != changes["locked"]
        ] or places
    return replace(view, doors=_at(view.doors, places[0 if changes.get("open", True) else -1], **changes))


def _named(records: Mapping[str, S], name: str, changes: Mapping[str, Any]) -> Mapping[str, S]:
    return FrozenDict({**records, name: replace(records[name], **changes)})


def _every(records: Mapping[str, S], **changes: Any) -> Mapping[str, S]:
    return FrozenDict({name: replace(record, **changes) for name, record in records.items()})


def _at(records: tuple[S, ...], index: int, **changes: Any) -> tuple[S, ...]:
    return (*records[:index], replace(records[index], **changes), *records[index + 1 :])
