"""What each skill does, in a line for players."""

from zombicide._text.messages import Message, message
from zombicide.content.rules import Rules

SKILL_LINES = {
    "extra_action": message("Take one more action in every turn."),
    "free_move": message("Take one more action in every turn, for a move only."),
    "free_search": message("Take one more action in every turn, for a search only."),
    "free_combat": message("Take one more action in every turn, for an attack only."),
    "free_melee": message("Take one more action in every turn, for a melee attack only."),
    "free_ranged": message("Take one more action in every turn, for a shot only."),
    "extra_die_melee": message("In melee, every weapon that you use rolls an extra die."),
    "extra_die_ranged": message("When you shoot, every weapon that you use rolls an extra die."),
    "extra_die_combat": message("In any attack, every weapon that you use rolls an extra die."),
    "roll_bonus_melee": message("In melee, add 1 to every die. A 1 still misses."),
    "roll_bonus_ranged": message("When you shoot, add 1 to every die. A 1 still misses."),
    "roll_bonus_combat": message("In any attack, add 1 to every die. A 1 still misses."),
    "extra_damage_melee": message("Your melee hits do an extra point of damage."),
    "extra_damage_ranged": message("Your shots do an extra point of damage."),
    "sprint": message("Once a turn, a move can take you two or three zones, unless zombies stand in the way."),
    "charge": message("Once a turn, for no action, move up to two zones to a zone with zombies."),
    "jump": message("Once a turn, spend an action to move exactly two zones, whatever stands between."),
    "search_again": message("You can search any number of times in a turn."),
    "six_adds_die_melee": message("In melee, each 6 that you keep rolls one more die."),
    "six_adds_die_ranged": message("When you shoot, each 6 that you keep rolls one more die."),
    "six_adds_die_combat": message("In any attack, each 6 that you keep rolls one more die."),
    "regeneration": message("In each end phase, all your wounds heal."),
    "search_2_cards": message("A search gives you two cards."),
    "steady_hand": message("The dice that you miss with hit no friend."),
    "extra_range": message("You can shoot a zone farther than the weapon says."),
    "two_zones_per_move": message("A move can take you two zones, unless zombies stand in the first."),
    "extra_zone_per_move": message("A move can take you a zone farther, unless zombies stand in the way."),
    "slippery": message("You walk away from zombies without paying an action for each."),
    "reroll_per_turn": message("Once a turn, you may throw all the dice of an attack again."),
    "lucky": message("In every attack, you may throw all the dice again once."),
    "ambidextrous": message("You can use any two identical weapons together, as if they were dual."),
    "gunslinger": message("You can shoot any two identical weapons together, as if they were dual."),
    "swordmaster": message("In melee, you can use any two identical weapons together, as if they were dual."),
    "trick_shot": message("When you shoot with both hands, each weapon can aim at a different zone."),
    "sniper": message("You choose who takes the hits of your shots, so you can spare your friends."),
    "tough": message("You ignore the first bite of every zombies' phase."),
    "medic": message("Once a turn, for free, heal one wound: your own, or that of a survivor in your zone."),
    "born_leader": message("Once a turn, for free, give any other survivor an extra action for their next turn."),
    "destiny": message("Once a turn, you may discard a card that a search has just drawn, and draw another."),
    "matching_set": message("When a search finds you a dual weapon, you also get its twin from the deck."),
    "hoard": message("Your reserve has room for a fourth card."),
    "hold_your_nose": message(
        "When you kill the last zombie in your zone, you may search there for free, even in a street."
    ),
    "is_that_all_youve_got": message("You may discard any piece of equipment instead of taking a wound."),
    "lock_it_down": message("You can spend an action to close an open door."),
    "loud": message("Once a turn, for free, make your zone the noisiest on the board until your next turn."),
    "ninja": message("You make no noise, and neither do your weapons and tools. Zombies can still see you."),
    "two_cocktails": message("When you make a Molotov, you get two."),
    "toxic_immunity": message("Zombies that you kill cannot wound you with their spray."),
    "break_in": message("You open doors silently and without a tool, and once a turn for free. Locks still stop you."),
    "point_blank": message(
        "When you shoot into your own zone, you choose the targets, and can hurt zombies that are immune to shots."
    ),
    "shove": message("Once a turn, for free, push all the zombies in your zone into the next one."),
    "low_profile": message("Friends' shots and cars never hit you. A Molotov still does."),
    "reaper_melee": message("Once in each melee attack, a kill also takes another zombie of that type in the zone."),
    "reaper_ranged": message("Once in each shot, a kill also takes another zombie of that type in the zone."),
    "reaper_combat": message("Once in each attack, a kill also takes another zombie of that type in the zone."),
    "scavenger": message("You can search streets as well as rooms."),
    "free_reload": message("You reload without spending an action."),
    "super_strength": message("Your melee hits do at least 3 damage."),
    "extra_damage_combat": message("All your hits do an extra point of damage."),
}

#: The lines that a switch changes: the skill, the switch, its value, and the line then.
_SWITCHED = (
    (
        "medic",
        "medic",
        "end_phase",
        message("In each end phase, everyone in your zone heals a wound, and you gain 1 XP for each."),
    ),
    (
        "tough",
        "tough",
        "attack",
        message("You ignore the first wound of each attack of the zombies, and of each friendly fire."),
    ),
    ("hoard", "hoard_slots", 2, message("Your reserve has room for two more cards.")),
    (
        "slippery",
        "slippery_passes",
        True,
        message("You walk away from zombies without paying an action for each, and they do not stop a longer move."),
    ),
    (
        "sniper",
        "friendly_fire",
        "misses",
        message("You choose who takes the hits of your shots, and your misses hit no friend."),
    ),
)


def skill_lines(rules: Rules) -> dict[str, Message]:
    return SKILL_LINES | {skill: line for skill, switch, value, line in _SWITCHED if getattr(rules, switch) == value}
