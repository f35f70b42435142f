"""The board game's words, in the order of the core's numbers. ``make codes`` writes its enumerations from these."""

from typing import get_args

from zombicide._board import (
    actions,
    box_events,
    card_events,
    combat_events,
    effect_events,
    mission_events,
    script_events,
    turn_events,
    view,
    zombie_events,
)
from zombicide._engine.codes import Numbering, classes_in, verbs_in
from zombicide._engine.records import Answered, Event
from zombicide._text.messages import message
from zombicide.content.cards import LEVELS
from zombicide.content.limits import MAX_ITEMS, MAX_SURVIVORS, MAX_ZOMBIE_TYPES
from zombicide.content.rules import EmptyTargets, FriendlyFire
from zombicide.content.zombies import ZOMBIES, Immunity
from zombicide.missions import effects, triggers, vocabulary

VERBS = verbs_in(actions, first_of_chance=actions.Hits)
_EVENT_MODULES = (
    turn_events, card_events, combat_events, mission_events, zombie_events, effect_events, script_events, box_events,
)  # fmt: skip
EVENTS = Numbering([Answered, *(form for each in _EVENT_MODULES for form in classes_in(each, Event))])
PROMPTS = Numbering([None, *get_args(view.PromptKind)])
PHASES = Numbering(get_args(view.Phase))
STATUSES = Numbering(get_args(view.Status))
SOURCES = Numbering(get_args(card_events.Source))
LEVEL_NAMES = Numbering(LEVELS)
STANDARD_ZOMBIES = Numbering(ZOMBIES)
WEAPON_USES = Numbering([*get_args(Immunity), "point_blank"])
FRIENDLY_FIRE = Numbering(get_args(FriendlyFire))
CONDITIONS = Numbering(get_args(triggers.When))
#: To the core, ``use_action`` is a ``fire_trigger`` that names an action.
EFFECTS = Numbering(each for each in get_args(effects.Effect | effects.EditEffect) if each is not effects.UseAction)
EFFECT_OPTIONS = Numbering(
    [
        "escorts",
        "all",
        "from_deck",
        "open",
        "close",
        "lock",
        "unlock",
        "draw",
        "permanent",
        "add",
        "active",
        "random",
        "text",
        "optional",
        "to_deck",
        "ambush_stops",
        "ambush_spawns",
        "kills",
        "unwatched",
        "apart",
    ]
)
EMPTY_TARGETS = Numbering(get_args(EmptyTargets))
OPS = Numbering(
    [*vocabulary.OPERATORS, "door", "holds_among", *vocabulary.FUNCTIONS, *vocabulary.SUMS, *vocabulary.WORDS]
)
THINGS = Numbering(get_args(effects.Things))
#: The fields of an effect or a condition that an expression can fill in. Those of figures or items follow them.
SLOTS = Numbering(["zone", "subject", "other", "amount", "open", "counts"])
CAR_STATES = Numbering(["drivable", "searchable", "wrecked"])
SKILL_CHANGES = Numbering(["given", "taken"])
#: What effects leave for a survivor to do.
PENDING_FLAGS = Numbering(["rearrange", "level_up"])
#: What can stand in the way of an effect, with its words for an edit.
OBSTACLE_WORDS = {
    "not_now": message("a game can be edited only at an action, activate or table prompt"),
    "nobody_named": message("it is nobody's turn, so it must name a survivor"),
    "not_on_board": message("that survivor is not on the board"),
    "short_supply": message("the supply has too few figures"),
    "too_few_zombies": message("the zone has too few such zombies"),
    "lacks_item": message("the survivor does not have that item"),
    "too_many_cards": message("the survivor has too many cards to take another before rearranging"),
    "too_many_noises": message("the permanent noise of too many zones has been changed; set another back first"),
    "no_recruit": message("no such recruit is waiting to join"),
    "needs_chance": message("chance is not the game's own, so name the recruit who came"),
    "no_objective_there": message("no objective lies in the survivor's zone"),
    "car_has_left": message("the car has left the board"),
    "already_fired": message("that trigger has fired, and does not repeat"),
    "too_many_firings": message("that trigger is already due 255 times"),
    "nothing_meant": message("no such zone, car, card or door is concerned, so it must name one"),
    "not_in_turn": message("it is nobody's turn"),
    "no_free_seat": message("no such seat is free"),
    "pile_is_full": message("at most 255 cards of one kind can lie in one place"),
    "is_companion": message("a companion has no cards and no XP"),
}
OBSTACLES = Numbering(["no_obstacle", *OBSTACLE_WORDS])
SURVIVOR_COUNTS = Numbering(["number", "living", "all"])
ONCE_A_TURN = Numbering([*get_args(view.OnceATurn), "break_in"])
#: What the fields of actions number. `readers.Action` has a field for each, or for its like.
OPERANDS = Numbering(
    [None, "zone", "survivor", "figure", "item", "second_item", "car", "car_or_zone", "seat", "skill", "zombie_card",
     "count", "ordinal", "own_action", "option", "face"]
)  # fmt: skip

BOTH = MAX_ITEMS  # in place of a weapon: the two in hand
CAR = MAX_ITEMS + 1  # in place of a weapon: the car being driven
FIRST_SURVIVOR = MAX_ZOMBIE_TYPES  # figures are the types of zombie, then the survivors
ABSENT = -2  # in place of a survivor whom an effect names, but who is not on this team
ANYWHERE = -3  # in place of the zone, the car or the type that a word of an expression may be given
RANGE_LIMIT = 59  # among the verbs that a restriction concerns
ZOMBIE_DETOUR = 60  # likewise
ZOMBIE_ROUTE = 61  # likewise
ZOMBIE_MOVE = 62  # likewise
KILL = 63  # likewise
ANY_FIGURE = 0  # as a roll's target
ONLY_FRIENDS = FIRST_SURVIVOR + MAX_SURVIVORS + 1
EVERY_TYPE = MAX_ZOMBIE_TYPES  # in place of the type that takes a step
LATER_STEPS = MAX_ZOMBIE_TYPES + 1  # likewise: all that have a second action, then a third, and so on
FOR_A_SHORTAGE = 32  # added to that: the step cannot cause another shortage
MAX_RESERVE = 22  # four cards, and a longest search with Matching Set
MAX_WOUNDS_DUE = 255
MAX_ULTRARED = 15  # skills of one survivor beyond red
MAX_DRAWS = 9  # in one search
MAX_REROLLS = 7  # Lucky, and every card as ammo
