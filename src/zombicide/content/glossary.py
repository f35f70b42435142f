"""What items, skills and types of zombie do, in words. It is written from their figures, so a user's get it too."""

from collections.abc import Iterator
from typing import Any

from zombicide._text.messages import Entry, Message, message, plural_message, sentences, story
from zombicide.content.box import Content
from zombicide.content.cards import Item
from zombicide.content.packs import all_boxes
from zombicide.content.rules import Rules
from zombicide.content.skill_lines import skill_lines
from zombicide.content.skills import STARTS_WITH, OwnSkill
from zombicide.content.zombies import ZombieType

_IMMUNITIES = {
    "melee": message("Melee hits do nothing to it."),
    "ranged": message("Shots do nothing to it."),
    "car": message("Cars do nothing to it."),
}


def glossary(content: Content | None, rules: Rules | None = None) -> dict[str, Entry]:
    """With None, of both editions and all the packs. An item hides a skill or a type of the same name."""
    content = content or all_boxes()
    entries = {name: Entry("", line) for name, line in skill_lines(rules or Rules()).items()}
    for name in content.items:
        entries[STARTS_WITH + name] = Entry("", message("You begin the game with {item:a}.", item=name))
    entries |= {name: _entry(skill, _explain_skill(skill)) for name, skill in content.skills.items()}
    entries |= {name: _entry(zombie, _explain_zombie(zombie)) for name, zombie in content.zombies.items()}
    return entries | {name: _entry(item, _explain_item(name, item, content)) for name, item in content.items.items()}


def _entry(printed: Item | OwnSkill | ZombieType, figures: Iterator[Message]) -> Entry:
    lines = [*([story(printed.text)] if printed.text else []), *figures]
    return Entry(printed.title, sentences(*lines) if lines else message("It does nothing by itself."))


def explain_roll(attack: Any, ranged: bool) -> Iterator[Message]:
    """For a weapon's own figures, or those that a survivor gets with it."""
    if attack.kills_all:
        roll = message("Thrown at range {range}, it kills every figure in the zone, and is used up.")
    elif ranged:
        roll = plural_message(
            "Range {range}: {count} die that hits on {accuracy}+, for {damage} damage.",
            "Range {range}: {count} dice that hit on {accuracy}+, for {damage} damage.",
            attack.dice,
        )
    else:
        roll = plural_message(
            "Melee: {count} die that hits on {accuracy}+, for {damage} damage.",
            "Melee: {count} dice that hit on {accuracy}+, for {damage} damage.",
            attack.dice,
        )
    yield roll.filled(
        range="-".join(map(str, sorted(set(attack.range)))), accuracy=attack.accuracy, damage=attack.damage
    )
    if attack.loud:
        yield message("That is noisy.")
    if ranged and attack.picks_targets:
        yield message("You choose who takes the hits.")


def _explain_item(name: str, item: Item, content: Content) -> Iterator[Message]:
    if name == "wounded":
        yield message("It marks a wound and takes up a slot. It cannot be discarded or traded.")
    if item.ambush:
        yield message("An ambush: a Walker appears in your zone, and the search is over.")
    if item.melee:
        yield from explain_roll(item.melee, ranged=False)
    if item.ranged:
        yield from explain_roll(item.ranged, ranged=True)
    if item.ranged and item.ranged.reloads:
        yield message("It must be reloaded after each shot.")
    if item.dual:
        yield message("Dual: two of them attack together, for one action.")
    if item.opens_doors:
        yield message("It opens doors, noisily.") if item.opens_doors == "loud" else message("It opens doors silently.")
    if item.blocks_wound:
        yield message("You may discard it instead of taking a wound.")
    if draws := item.extra_draws:
        yield plural_message("Your searches draw {count} more card.", "Your searches draw {count} more cards.", draws)
    if item.lights:
        yield message("Darkness does not hinder your shots.")
    if item.food_xp:
        yield message("You may eat it for {xp} XP.", xp=item.food_xp)
    if item.epic and not item.ambush:
        yield message("It is found in crates.")
    if item.rerolls:
        yield message("You may re-roll each shot of {items:a,or}.", items=item.rerolls)
    if item.gives:
        yield message("Whoever carries it has {skills:and}.", skills=item.gives)
    if item.slots != 1:
        yield message("It fills two slots.") if item.slots else message("It takes no slot.")
    if item.hand_only:
        yield message("It can be carried only in a hand.")
    if not item.tradable:
        yield message("It cannot be traded.")
    if not item.lost_to_wounds:
        yield message("A wound cannot take it.")
    if item.falls is not None:
        falls = message("If its carrier dies, it stays in the zone.")
        yield falls if item.falls else message("If its carrier dies, it is lost.")
    if item.made_of:
        yield message("It is made from {items:a,and}.", items=item.made_of)
    for made, other in content.items.items():
        for part in set(other.made_of) - {name} if name in other.made_of else ():
            yield message("Combine it with {first:a} to make {item:a}.", first=part, item=made)


def _explain_skill(skill: OwnSkill) -> Iterator[Message]:
    if skill.like:
        yield message("It counts as {skills:and}.", skills=skill.like)
    elif not skill.text:
        yield message("The rules do not know it, so apply it yourselves.")


def _explain_zombie(zombie: ZombieType) -> Iterator[Message]:
    yield plural_message(
        "It takes {count} action, dies to a hit of {damage} damage, and gives {xp} XP.",
        "It takes {count} actions, dies to a hit of {damage} damage, and gives {xp} XP.",
        zombie.actions,
        damage=zombie.min_damage,
        xp=zombie.xp,
    )
    if zombie.speed > 1:
        yield message("A move takes it up to {speed} zones.", speed=zombie.speed)
    if not zombie.speed:
        yield message("It never moves.")
    yield from (_IMMUNITIES[use] for use in zombie.immune)
    if zombie.spray:
        yield plural_message(
            "Whoever kills it in their own zone takes {count} wound.",
            "Whoever kills it in their own zone takes {count} wounds.",
            zombie.spray,
        )
    if zombie.leaves:
        yield message("For each die that shows 1, a kill leaves {zombie:a}.", zombie=zombie.leaves)
    if zombie.escort:
        yield message("It comes with {zombies:and}.", zombies=zombie.escort)
    if zombie.acts_with:
        yield message("It also acts whenever {zombie:plural} get an extra activation.", zombie=zombie.acts_with)
    if zombie.deck:
        yield message("One of these is drawn in its place: {zombies:or}.", zombies=zombie.deck)
    if zombie.forbids_attacks:
        yield message("Survivors in its zone cannot attack.")
    if zombie.absorbs_fire:
        yield message("A Molotov in its zone kills it and nothing else.")
    if not zombie.splits:
        yield message("Where its way forks, the players choose.")
    for name, into in zombie.converts.items():
        yield message("It turns each {zombie} in its zone into {into:a}.", zombie=name, into=into)
