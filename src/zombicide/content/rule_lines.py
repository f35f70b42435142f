"""What the switches in which the editions differ mean, and the second edition's terms, in a line for players."""

from zombicide._text.messages import Entry, Message, message
from zombicide.content.rules import Rules
from zombicide.content.skill_lines import skill_lines

_LINES: dict[str, dict[object, Message]] = {
    "run_over": {
        "each": message("A car rolls a die for each figure in its way."),
        "priority": message("A car rolls one pool of dice, and its hits go by priority."),
        "fast": message(
            "A car drives one zone slowly, or two fast. Only a fast drive attacks, in each zone that it enters."
        ),
    },
    "friendly_fire": {
        "first": message("The hits of a shot go first to the friends in its way."),
        "misses": message("Each die of a shot that misses hits a friend in the target zone."),
        "none": message("Shots never hit friends."),
    },
    "first_player": {
        "first": message("The first seat begins."),
        "fire_axe": message("The player who is dealt the Fire Axe begins."),
    },
    "starting_deal": {
        "one_each": message("Each survivor is dealt one starting card."),
        "all": message("All the starting cards are dealt, and they never join the deck."),
    },
    "building_draws": {
        "rooms": message("An opened building draws a zombie card for each room."),
        "dark": message("An opened building draws a zombie card for each dark room."),
    },
    "blocked_zombies": {
        "approach": message("Zombies with no open way to their target go as near to it as they can."),
        "stay": message("Zombies with no open way to their target stay where they are."),
    },
    "odd_figures": {
        "board_order": message("The odd figures of a split go in the order of the board."),
        "steered": message("The players choose where the odd figures of a split go."),
    },
    "flashlights": {
        "add_up": message("Each Flashlight draws one more card."),
        "single": message("Several Flashlights count as one, which also works at a police car."),
    },
    "dice_skills_add_up": {
        False: message("A second copy of a skill that gives a die does nothing."),
        True: message("A second copy of a skill that gives a die gives another."),
    },
    "wounds_cost_cards": {
        True: message("A wound costs a card and a slot."),
        False: message("A wound costs 1 health, and no card."),
    },
    "dark_zones": {
        False: message("Dark rooms hinder neither sight nor shots."),
        True: message("A dark room is seen only from range 0 or 1, and without a Flashlight shots into it need a 6."),
    },
    "ultrared": {
        False: message("Red is the last level that gives a skill."),
        True: message("After red, experience goes round again, and each orange and red gives another skill."),
    },
}
_SKILL_OF = {"medic": "medic", "tough": "tough", "hoard_slots": "hoard", "slippery_passes": "slippery"}
KID = message("A kid is Slippery for one move in each turn.")
_TERMS = {
    "kid": KID,
    "crate": message("Spend an action to take a crate, and draw a card of the epic deck."),
    "companion": message(
        "Spend an action to rally a companion, who follows you and lends you their blue skill. Any wound kills them."
    ),
}


def switch_lines(rules: Rules) -> dict[str, Message]:
    """What each of these switches means, as it is set."""
    skills = skill_lines(rules)
    cap = message("An Abomination card activates those on the board, and then places another, up to {count}.")
    one = message("An Abomination card places one of the Abomination deck, or activates the one on the board.")
    return {switch: lines[getattr(rules, switch)] for switch, lines in _LINES.items()} | {
        "abomination_cap": cap.filled(count=rules.abomination_cap) if rules.abomination_cap > 1 else one,
        **{
            switch: message("{card}: {meaning}", card=skill, meaning=skills[skill])
            for switch, skill in _SKILL_OF.items()
        },
    }


def rule_entries(rules: Rules) -> dict[str, Entry]:
    return {name: Entry("", line) for name, line in (switch_lines(rules) | _TERMS).items()}
