"""All that players at a real table must know of a mission, besides its map, its goals and its losses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from zombicide._engine.codes import MAX_PLAYERS
from zombicide._text.english import titled
from zombicide._text.messages import (
    Entry,
    Glossary,
    Message,
    clauses,
    message,
    plural_message,
    sentences,
    story,
    with_semicolons,
)
from zombicide.content import LEVELS
from zombicide.content.cards import SurvivorCard, ZombieCard
from zombicide.content.glossary import glossary
from zombicide.content.limits import DRIVER_SEATS, PASSENGER_SEATS
from zombicide.content.rule_lines import KID, rule_entries, switch_lines
from zombicide.content.rules import Rules, brief_rules
from zombicide.missions.effects import Effect, Recruit
from zombicide.missions.format import EPIC, Objective, Survivor
from zombicide.missions.goals import LoadCars, NeutralizeSpawns, Test
from zombicide.missions.phrases import door, steps, zombie_groups
from zombicide.missions.scenario import Scenario, boxes, conditions, has_usual_starting_cards, portable_items
from zombicide.missions.scenario import effects as all_effects
from zombicide.missions.script import Variable

Key = TypeVar("Key", str, int)

HEADING = message("Setup and special rules")
_DIFFICULTIES = {
    "tutorial": message("for beginners"),
    "easy": message("easy"),
    "medium": message("medium"),
    "hard": message("hard"),
}
_COUNTERS = {
    None: message("Keep a count of {what}, starting at {amount}."),
    "survivor": message("Keep a count of {what} for each survivor, starting at {amount}."),
    "car": message("Keep a count of {what} for each car, starting at {amount}."),
    "zone": message("Keep a count of {what} for each zone, starting at {amount}."),
}


def printed_label(mission: Scenario) -> Message | None:
    """Its source, number, difficulty and team, or those of them that it has."""
    parts = [
        mission.source and story(mission.source),
        mission.number is not None and message("mission {number}", number=mission.number),
        mission.difficulty and _DIFFICULTIES[mission.difficulty],
        mission.team and message("{count}+ survivors", count=mission.team),
    ]
    return clauses(*parts) if any(parts) else None


def special_rules(mission: Scenario, rules: Rules | None = None) -> list[Message]:
    """A sentence or two for each way in which the mission differs from the standard game, those of its setup first.

    ``rules`` are a game's, which may differ from its mission's.
    """
    topics = _team, _decks, _variables, _objectives, _doors, _zones, _cars, _actions, _triggers, _own_content
    return [*_box(mission, rules or mission.rules), *(rule for topic in topics for rule in topic(mission))]


def _box(mission: Scenario, in_force: Rules) -> Iterator[Message]:
    if mission.edition == 2:
        yield message("Play with the box and the rules of the second edition.")
    rules = brief_rules(in_force, mission.edition)
    rules = {"preset": rules} if rules == "second_edition" else rules
    if isinstance(rules, dict) and rules:
        switches = [f"{key}={str(value).lower()}" for key, value in rules.items()]
        meanings = [line for switch, line in switch_lines(in_force).items() if switch in rules]
        yield sentences(message("Rule switches: {switches}.", switches=switches), *meanings)
    if mission.packs:
        yield message("Add these packs: {packs}.", packs=mission.packs)
    types = mission.content.zombies
    if supply := {name: n for name, n in mission.supply.items() if n != types[name].supply and not types[name].deck}:
        yield message("Play with a supply of {groups:and}.", groups=zombie_groups(supply))


def _team(mission: Scenario) -> Iterator[Message]:
    if count := mission.survivors_per_player:
        yield plural_message(
            "Each player starts with {count} survivor.", "Each player starts with {count} survivors.", count
        )
    if mission.max_players < MAX_PLAYERS and not mission.survivors:
        yield plural_message("It is for {count} player.", "Up to {count} can play.", mission.max_players)
    for survivor in mission.survivors:
        if details := _starting_kit(survivor):
            yield message("{survivor} starts with {details}.", survivor=survivor.name, details=with_semicolons(details))
    for companion in mission.companions:
        if companion.zone:
            yield message("{survivor} waits in {zone} as a companion.", survivor=companion.name, zone=companion.zone)
        else:
            yield message("{survivor} will join as a companion.", survivor=companion.name)
    companions = [each.name for each in mission.companions]
    calls = (each for each in all_effects(mission) if isinstance(each, Recruit))
    if any(each.player is None and each.survivor not in companions for each in calls):
        yield message("A recruit goes to the player with the fewest survivors.")
    if mission.recruits:
        yield message("The recruits are, in order: {survivors}.", survivors=mission.recruits)


def _starting_kit(survivor: Survivor) -> list[Message]:
    is_equipped = survivor.hands is not None or survivor.reserve is not None
    details = [
        survivor.xp and message("{xp} XP", xp=survivor.xp),
        survivor.health and message("{health} health", health=survivor.health),
        is_equipped and message("{hands:and} in hand", hands=survivor.hands or ()),
        survivor.reserve and message("{reserve:and} in reserve", reserve=survivor.reserve),
        survivor.skills is not None and message("these skills: {skills}", skills=survivor.skills),
    ]
    return [each for each in details if each]


def _decks(mission: Scenario) -> Iterator[Message]:
    has_pans = mission.rules.starting_deal == "one_each" and "pan" in mission.content.items
    if not (dealt := Counter(mission.starting_cards)):
        yield message("Deal only Pans as starting cards.") if has_pans else message("Deal no starting cards.")
    elif has_pans and not has_usual_starting_cards(mission):
        yield message("Deal {cards:and} as starting cards, with Pans for the rest.", cards=dealt)
    elif not has_usual_starting_cards(mission):
        yield message("Deal {cards:and} as starting cards.", cards=dealt)
    box = boxes(mission)
    usual, deck = Counter({name: item.deck for name, item in box.items.items()}), Counter(mission.equipment_deck)
    added, removed = deck - usual, usual - deck
    if len(deck) <= len(added) + len(removed):  # whichever is shorter to say
        yield message("The equipment deck has only: {cards}.", cards=deck)
    else:
        if added:
            yield message("Add to the equipment deck: {cards}.", cards=added)
        if removed:
            yield message("Take out of the equipment deck: {cards}.", cards=removed)
    if mission.top_cards:
        yield message("Lay these on the equipment deck, the first on top: {cards}.", cards=mission.top_cards)
    if sorted(mission.zombie_deck) != sorted(box.zombie_cards):
        yield message("The zombie deck has these cards: {numbers}.", numbers=_runs(mission.zombie_deck))
    if not mission.rebuild_zombie_deck:
        yield message("Once the zombie deck is empty, no more zombie cards are drawn.")
    usual_piles = {EPIC: {name: item.epic for name, item in box.items.items() if item.epic}}
    yield from (_pile(name, cards) for name, cards in mission.piles.items() if cards != usual_piles.get(name))
    for own in mission.zone_decks:
        if own.equipment is not None and own.once:
            said = message("The first card found in each of {zones:and} comes from these, set aside: {cards}.")
            yield said.filled(zones=own.zones, cards=+Counter(own.equipment))
        elif own.equipment is not None:
            cards = +Counter(own.equipment)
            yield message("Searches in {zones:and} draw from their own deck: {cards}.", zones=own.zones, cards=cards)
        if own.zombie is not None:
            said = message("Zombie cards for {zones:and} come from their own deck: {numbers}.")
            yield said.filled(zones=own.zones, numbers=_runs(own.zombie))


def _runs(numbers: Iterable[int]) -> list[str]:
    """The numbers in order, with ``1-4`` for a run of them."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]))
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _objectives(mission: Scenario) -> Iterator[Message]:
    face_up: dict[tuple[int, Sequence[Effect]], list[str]] = {}
    pools: dict[str | None, list[Objective]] = {}
    for token in mission.objectives:
        if token.face_down:
            pools.setdefault(token.pool, []).append(token)
        else:
            face_up.setdefault((token.xp, token.effects), []).append(token.zone)
    for (xp, effects), zones in face_up.items():
        if len(zones) == len(mission.objectives) > 1:
            gives = message("Each objective gives {xp} XP.", xp=xp)
        else:
            gives = plural_message(
                "The objective in {zones:and} gives {xp} XP.",
                "The objectives in {zones:and} each give {xp} XP.",
                len(zones),
            )
        yield sentences(gives.filled(zones=zones, xp=xp), _when_taken(effects))
    for tokens in pools.values():
        yield sentences(*_face_down(tokens))
    for token in mission.objectives:
        taking = message("the objective in {zone} be taken", zone=token.zone)
        yield from _only_if(taking, token.condition, token.refusal)


def _face_down(tokens: Sequence[Objective]) -> Iterator[Message]:
    yield message("Shuffle the objectives of {zones:and} face down.", zones=[token.zone for token in tokens])
    for (color, xp, effects), count in Counter((token.color, token.xp, token.effects) for token in tokens).items():
        if color:
            gives = plural_message(
                "{count} of them is {color}, and gives {xp} XP.",
                "{count} of them are {color}, and each gives {xp} XP.",
                count,
            )
        else:
            gives = plural_message("{count} of them gives {xp} XP.", "{count} of them each give {xp} XP.", count)
        yield sentences(gives.filled(color=color, xp=xp), _when_taken(effects))


def _when_taken(effects: Sequence[Effect]) -> Message | None:
    return message("When taken: {steps}.", steps=steps(effects)) if effects else None


def _only_if(what: Message, condition: Test, refusal: str = "") -> Iterator[Message]:
    if condition is not None:
        said = message("Only if {formula} can {what}.", what=what, formula=condition)
        yield sentences(said, refusal and story(refusal))


def _doors(mission: Scenario) -> Iterator[Message]:
    for each in mission.doors:
        if each.locked_by:
            said = message("Nobody can open {door} until the {color} objective is taken.")
            yield said.filled(door=door(each.between), color=each.locked_by)
        if each.locked:
            yield message("Nobody can open {door} until a rule here unlocks it.", door=door(each.between))
        yield from _only_if(message("{door} be opened", door=door(each.between)), each.condition, each.refusal)
    named = {getattr(piece, "link", None) for piece in (*all_effects(mission), *conditions(mission))}
    for link in dict.fromkeys(each.link for each in mission.doors if each.link):
        doors = [door(each.between) for each in mission.doors if each.link == link]
        if link in named:
            yield message("These are the {link} doors, which open together: {doors:and}.", link=link, doors=doors)
        elif len(doors) > 1:
            yield message("These open together: {doors:and}.", doors=doors)
    for (one, other), count in Counter(tuple(sorted(each.between)) for each in mission.doors).items():
        if count > 1:
            said = message("There are two doors between {origin} and {zone}. Survivors need one open, and cars both.")
            yield said.filled(origin=one, zone=other)


def _zones(mission: Scenario) -> Iterator[Message]:
    for spawn in mission.spawns:
        if spawn.started_by:
            said = message("{zone} starts to spawn once the {color} objective is taken.")
            yield said.filled(zone=spawn.zone, color=spawn.started_by)
        if spawn.condition is not None:
            yield message("{zone} spawns only while {formula}.", zone=spawn.zone, formula=spawn.condition)
    for zone, level in mission.zombie_lines.items():
        yield message("Zombie cards for {zone} are read at {level}, whatever the danger level.", zone=zone, level=level)
    for zone, condition in mission.exit_conditions.items():
        yield from _only_if(message("a survivor escape from {zone}", zone=zone), condition)
    if mission.garages:
        yield message("Cars can drive into these garages: {zones:and}.", zones=mission.garages)
    if mission.no_search:
        yield message("Nobody can search {zones:or}.", zones=mission.no_search)
    if mission.explored:
        yield message("Opening the building of {zones:or} draws no zombie cards.", zones=mission.explored)
    if loud := list(dict.fromkeys(noise.zone for noise in mission.noise if noise.permanent)):
        yield message("The noise tokens in {zones:and} are never removed.", zones=loud)
    if mission.zombie_exits:
        yield message("A zombie that steps into {zones:or} leaves the board.", zones=mission.zombie_exits)


def _cars(mission: Scenario) -> Iterator[Message]:
    drivable = [car.name for car in mission.cars if car.drivable]
    if 0 < len(drivable) < len(mission.cars):
        yield message("Only {car:the,and} can be driven.", car=drivable)
    elif mission.cars:
        yield message("Every car can be driven.") if drivable else message("No car can be driven.")
    for car in mission.cars:
        if car.noise:
            yield message("{car:The} makes {noise} noise wherever it stands.", car=car.name, noise=car.noise)
        if car.crate:
            yield message("{car:The} carries a crate.", car=car.name)
        if not car.searchable and car.kind != "muscle":
            yield message("{car:The} cannot be searched.", car=car.name)
        if car.seats != DRIVER_SEATS + PASSENGER_SEATS:
            yield plural_message("{car:The} has {count} seat.", "{car:The} has {count} seats.", car.seats, car=car.name)


def _actions(mission: Scenario) -> Iterator[Message]:
    asked = conditions(mission)
    if any(isinstance(each, NeutralizeSpawns) for each in asked):
        yield message("A survivor in a spawn zone with no zombie in it can spend an action to neutralize it.")
    if any(isinstance(each, LoadCars) for each in asked):
        yield message("It takes an action to load one card into a car in the survivor's zone, or to unload one.")
    if items := sorted(portable_items(mission)):
        said = message("It takes an action to pick up or put down {items:a,or}. A survivor who dies leaves it there.")
        yield said.filled(items=items)
    yield from (action._message() for action in mission.actions)
    yield from (restriction._message() for restriction in mission.restrictions)


def _triggers(mission: Scenario) -> Iterator[Message]:
    yield from (trigger._message() for trigger in mission.triggers if trigger.effects or trigger.text)


def _variables(mission: Scenario) -> Iterator[Message]:
    yield from (_variable(name, variable) for name, variable in mission.variables.items())


def _variable(name: str, variable: Variable) -> Message:
    """Expressions are shown as written, so a title comes with the name that they use."""
    counter = Message("{variable} ({given})" if variable.title else "{variable}", {"variable": name, "given": name})
    return _COUNTERS[variable.each].filled(what=counter, amount=int(variable.value))


def _pile(name: str, cards: Mapping[str, int]) -> Message:
    return message("Set aside, as the pile {set_aside}: {cards}.", set_aside=name, cards=cards)


def mission_glossary(mission: Scenario, rules: Rules | None = None) -> Glossary:
    """Its content, switches, actions, variables and piles. Where a name is taken, the key is as in ``pile siren``."""
    rules = rules or mission.rules
    entries = glossary(mission.content, rules)
    own = [("action", each.name, "", each._message()) for each in mission.actions]
    own += [("variable", name, each.title, _variable(name, each)) for name, each in mission.variables.items()]
    own += [("pile", name, "", _pile(name, cards)) for name, cards in mission.piles.items()]
    for sort, name, title, meaning in own:
        if name in entries:
            entries[f"{sort} {name}"] = Entry(title or titled(name), meaning)
        else:
            entries[name] = Entry(title, meaning)
    return rule_entries(rules) | entries


def _own_content(mission: Scenario) -> Iterator[Message]:
    """The cards and figures that the box lacks, or has otherwise."""
    content, box = mission.content, boxes(mission)
    entries = glossary(content)
    for sort in "items", "zombies", "skills":
        for name in _changed(getattr(content, sort), getattr(box, sort)):
            yield message("{card}: {meaning}", card=name, meaning=entries[name].explanation)
    for name in _changed(content.survivors, box.survivors):
        card = content.survivors[name]
        yield sentences(
            message("The skills of {survivor}: {levels}.", survivor=name, levels=with_semicolons(skill_tree(card))),
            card.health and message("Health: {health}.", health=card.health),
            card.kid and KID,
        )
    for number in _changed(content.zombie_cards, box.zombie_cards):
        levels = _card_lines(content.zombie_cards[number])
        yield message("Zombie card {number}: {levels}.", number=number, levels=with_semicolons(levels))


def _at(level: str, what: Message) -> Message:
    return message("at {level}, {what}", level=level, what=what)


def skill_tree(card: SurvivorCard) -> list[Message]:
    lines = [Message("{skills:and}", {"skills": card.blue})]
    lines += [Message("{skills:or}", {"skills": choices}) for choices in (card.yellow, card.orange, card.red)]
    return list(map(_at, LEVELS, lines))


def _card_lines(card: ZombieCard) -> list[Message]:
    placed = message("{zombies} from the manholes") if card.manhole else Message("{zombies}")
    placed = message("{zombies}, in a rush") if card.rush and not card.manhole else placed
    lines = [
        clauses(
            line.activate and message("the {zombie:plural} act again", zombie=line.activate),
            line.counts and placed.filled(zombies=line.counts),
        )
        for line in (card.blue, card.yellow, card.orange, card.red)
    ]
    return list(map(_at, LEVELS, lines))


def _changed(own: Mapping[Key, object], boxed: Mapping[Key, object]) -> list[Key]:
    return [key for key, entry in own.items() if boxed.get(key) != entry]
