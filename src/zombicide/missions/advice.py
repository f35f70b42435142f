"""Warnings: what is legal in a mission, but most likely not what its author meant."""

from collections.abc import Iterator

from zombicide._text.english import joined
from zombicide._util.names import nearest
from zombicide.content.advice import card_warnings, is_single, useless_repeats
from zombicide.content.cards import LEVELS, SurvivorCard
from zombicide.content.packs import pack
from zombicide.content.skills import STARTS_WITH
from zombicide.missions import goals
from zombicide.missions.effects import DrawZombieCard, MoveSpawn, PlaceZombies, SetSpawn, Win
from zombicide.missions.flow import Flow
from zombicide.missions.format import EPIC, Decks, Survivor
from zombicide.missions.reach_advice import unreachable
from zombicide.missions.scenario import Scenario, boxes, effects, has_usual_starting_cards, is_dealt_to, largest_team
from zombicide.missions.script_advice import unused
from zombicide.missions.stock import named_stock, stock, zombies_from


def warnings(mission: Scenario, decks: Decks) -> Iterator[str]:
    """Each warning, as ``key: cause``. The ``decks`` are those that the file lists."""
    if not (mission.goals or any(isinstance(effect, Win) for effect in effects(mission))):
        yield "goals: there are none, so the mission cannot be won"
    yield from unreachable(flow := Flow(mission))
    yield from _out_of_reach(mission)
    yield from unused(flow)
    yield from _idle_keys(mission)
    yield from _idle_zombies(mission)
    yield from card_warnings(
        mission.content, boxes(mission), named_stock(mission), decks.equipment, mission.rules.dice_skills_add_up
    )
    for number, survivor in enumerate(mission.survivors):
        yield from (f"survivors[{number}]: {cause}" for cause in _survivor_doubts(mission, survivor))


def _idle_keys(mission: Scenario) -> Iterator[str]:
    """What the file says to no effect."""
    if mission.exits and not any(isinstance(goal, goals.Escape) for goal in mission.goals):
        yield "exits: nobody can leave by them, since there is no escape goal"
    if mission.survivors and not has_usual_starting_cards(mission) and not any(map(is_dealt_to, mission.survivors)):
        yield "starting_cards: they are not dealt, since every survivor has hands or a reserve"
    if (mission.crates or any(car.crate for car in mission.cars)) and not any(mission.piles[EPIC].values()):
        yield "crates: they give nothing, since the epic deck is empty; set edition = 2, or list cards in piles.epic"
    if mission.rules.building_draws == "dark" and mission.board.tiles and not mission.board.dark:
        yield "rules: only dark rooms draw zombie cards, and these tiles have none"
    for number, spawn in enumerate(mission.spawns):
        if not (spawn.active or _is_used(mission, spawn.zone)):
            yield f"spawns[{number}]: '{spawn.zone}' is inactive, and no effect starts it"
    for number, trigger in enumerate(mission.triggers):
        if not trigger.effects:
            yield f"triggers[{number}]: it has no effects"
    for number, group in enumerate(mission.zombies):
        if not group.counts:
            yield f"zombies[{number}]: it places nothing in '{group.zone}'; give a count, such as walker = 1"
    most = largest_team(mission) + len(mission.companions)
    for number, loss in enumerate(mission.losses):
        if isinstance(loss, goals.Deaths) and goals.least(loss.count) > most:
            yield f"losses[{number}]: {loss.count} survivors cannot die, since there can be only {most}"


def _is_used(mission: Scenario, spawn: str) -> bool:
    """Whether an effect might start a spawn zone, move it, or draw cards for it."""
    return any(
        effect.zone == spawn or effect.zone not in mission.board.zones
        for effect in effects(mission)
        if isinstance(effect, DrawZombieCard | MoveSpawn) or (isinstance(effect, SetSpawn) and effect.active)
    )


def _idle_zombies(mission: Scenario) -> Iterator[str]:
    base, met = boxes(mission), _zombies_met(mission)
    for name in mission.content.zombies:
        if name not in base.zombies and name not in met:
            yield f"content.zombies.{name}: none can ever come onto the board; place some, or give them a zombie card"
    for name in mission.packs:
        cards = pack(name).zombie_cards
        if cards.keys().isdisjoint(mission.zombie_deck) and met.isdisjoint(pack(name).zombies):
            numbers = f"{min(cards)} to {max(cards)}"
            yield f"packs: no zombie of {name} can come, since decks.zombie has none of its cards, {numbers}"
        if replaced := [str(number) for number, card in cards.items() if mission.content.zombie_cards[number] != card]:
            yield f"content.zombie_cards: these replace the cards {joined(replaced, 'and')} of the pack {name}"


def _survivor_doubts(mission: Scenario, survivor: Survivor) -> Iterator[str]:
    name, skills, roster = survivor.name, survivor.skills, mission.content.survivors
    if skills is None:
        if name not in roster and (guess := nearest(name, roster)):
            yield f"{name} is not in the roster, and so starts with no skill; did you mean '{guess}'?"
        return
    card, dice_add_up = roster.get(name, SurvivorCard()), mission.rules.dice_skills_add_up
    level = sum(survivor.xp >= xp for xp in mission.rules.danger_xp)
    for skill in useless_repeats(skills, dice_add_up):
        yield f"{skill} is repeated in skills, but a second copy does nothing"
    if card.yellow in skills and is_single(card.yellow, dice_add_up):
        yield f"{card.yellow} is in skills and comes again at yellow, but a second copy does nothing"
    elif level:
        from_other_levels = sum(each.count(card.yellow) for each in (card.blue, card.orange, card.red)[:level])
        if skills.count(card.yellow) > from_other_levels:
            yield f"{survivor.xp} XP already give {name} the yellow {card.yellow}, so the one in skills is a second"
    # The skills include the choices of the levels already reached, so only later levels offer a second copy.
    for later in LEVELS[max(level + 1, LEVELS.index("orange")) :]:
        for skill in getattr(card, later):
            if skill in skills and is_single(skill, dice_add_up):
                yield f"{skill} is in skills and comes again as a choice at {later}, but a second copy does nothing"
    carried = (*(survivor.hands or ()), *(survivor.reserve or ()))
    for skill in dict.fromkeys(each for each in skills if each.startswith(STARTS_WITH)):
        if not is_dealt_to(survivor) and skill.removeprefix(STARTS_WITH) not in carried:
            yield f"{skill} gives nothing, since a survivor with hands or a reserve gets no other card"


def _out_of_reach(mission: Scenario) -> Iterator[str]:
    """The goals that no walk will meet."""
    losses = [loss for loss in mission.losses if loss.condition is None]
    fatal = [LEVELS.index(loss.level) for loss in losses if isinstance(loss, goals.ReachDanger)]
    all_leave = any(isinstance(goal, goals.Escape) and goal.survivors in ("living", "all") for goal in mission.goals)
    for number, goal in enumerate(mission.goals):
        match goal:
            case goals.Occupy() if all_leave:
                yield f"goals[{number}]: all goals must hold at once, but nobody is left to occupy after the escape"
            case goals.ReachDanger(level) if fatal and min(fatal) < LEVELS.index(level):
                yield f"goals[{number}]: the game is lost at {LEVELS[min(fatal)]}, on the way to {level}"


def _zombies_met(mission: Scenario) -> set[str]:
    """The types that might appear. It errs towards too many, so that no warning is false."""
    placed = [effect for effect in effects(mission) if isinstance(effect, PlaceZombies)]
    draws = bool(mission.spawns) or any(zone.kind == "room" for zone in mission.board.zones.values())
    draws |= any(isinstance(effect, DrawZombieCard) for effect in effects(mission))
    return zombies_from(mission, [*mission.zombies, *placed], stock(mission), draws)
