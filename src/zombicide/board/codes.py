"""The board game's words, in the order of the core's numbers. ``make codes`` writes its enumerations from these."""

from typing import Literal, get_args

from msgspec import Struct

from zombicide._support.codes import Numbering, classes_in, verbs_in
from zombicide._support.messages import message
from zombicide._support.records import Answered, Event
from zombicide.board import actions, effect_events, events, view
from zombicide.content.cards import LEVELS
from zombicide.content.limits import MAX_ZOMBIE_TYPES
from zombicide.content.rules import FriendlyFire
from zombicide.content.zombies import ZOMBIES, Immunity
from zombicide.missions import effects, triggers

VERBS = verbs_in(actions, first_of_chance=actions.Hits)
EVENTS = Numbering([Answered, *classes_in(events, Event), *classes_in(effect_events, Event)])
PROMPTS = Numbering([None, *get_args(view.PromptKind)])
PHASES = Numbering(get_args(view.Phase))
STATUSES = Numbering(get_args(view.Status))
SOURCES = Numbering(get_args(events.Source))
LEVEL_NAMES = Numbering(LEVELS)
STANDARD_ZOMBIES = Numbering(ZOMBIES)
WEAPON_USES = Numbering([*get_args(Immunity), "point_blank"])
FRIENDLY_FIRE = Numbering(get_args(FriendlyFire))
CONDITIONS = Numbering(get_args(triggers.When))
EFFECTS = Numbering(get_args(effects.EditEffect))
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
    ]
)
#: What effects leave for a survivor to do.
CHORES = Numbering(["rearrange", "level_up"])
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
    "pile_is_full": message("at most 255 cards of one kind can lie in one place"),
}
OBSTACLES = Numbering(["no_obstacle", *OBSTACLE_WORDS])
SURVIVOR_COUNTS = Numbering(["number", "living", "all"])
ONCE_A_TURN = Numbering([*get_args(view.OnceATurn), "break_in"])
#: The sets of zones that a position keeps. Survivors' zones are those at the start of a step of the zombies, and
#: cleared ones are those that Hold Your Nose may search.
ZONE_SETS = Numbering(
    ["zombie_zones", "noisy_zones", "survivor_zones", "cleared_zones", "unexplored_rooms", "rooms_to_fill"]
)

BOTH = 64  # in place of a weapon: the two in hand
CAR = 65  # in place of a weapon: the car being driven
FIRST_SURVIVOR = MAX_ZOMBIE_TYPES  # figures are the types of zombie, then the survivors
ABSENT = -2  # in place of a survivor whom an effect names, but who is not on this team
ANY_FIGURE = 0  # as a roll's target
ONLY_FRIENDS = 255
EVERY_TYPE = MAX_ZOMBIE_TYPES  # in place of the type that takes a step
LATER_STEPS = MAX_ZOMBIE_TYPES + 1  # likewise: all that have a second action, then a third, and so on
FOR_A_SHORTAGE = 32  # added to that: the step cannot cause another shortage


class Job(Struct, frozen=True):
    """What a kind of pending work keeps in each field of its task. Saves hold the names of jobs and stages."""

    who: str = ""
    zone: str = ""
    count: str = ""
    detail: Literal["", "item", "rerolls", "objective", "zombies", "card", "trigger"] = ""
    stages: tuple[str, ...] = ()


JOBS = {
    "no_job": Job(),
    "dealing": Job(who="next"),
    "equipping": Job(who="next"),
    "promoting": Job(who="next"),
    "players_phase": Job(),
    "taking_turn": Job(),
    "leveling_up": Job(who="survivor"),
    "escaping": Job(who="survivor"),
    "rearranging": Job(who="survivor"),
    "trading": Job(who="partner"),
    "searching": Job(count="draws left", detail="item", stages=("zone", "police_car", "pimpmobile")),
    "attacking": Job(
        count="current roll", detail="rerolls", stages=("aiming", "rolling", "dealing_hits", "counting_ones")
    ),
    "wounding": Job(who="survivor", count="wounds left", stages=("taking_a_wound", "losing_a_card")),
    "driving": Job(zone="ahead", count="zones entered", stages=("pulling_out", "rolling_on", "choosing_road")),
    "running_over": Job(count="rolls made"),
    "filling_rooms": Job(),
    "revealing": Job(who="taker", detail="objective"),
    "rewarding": Job(who="taker", count="effects done", detail="objective"),
    "firing": Job(who="cause", count="effects done", detail="trigger"),
    "editing": Job(),
    "stepping": Job(
        who="zones gone", zone="next", count="steps left", detail="zombies", stages=("waking", "feeding", "marching")
    ),
    "biting": Job(zone="bitten", count="bites left"),
    "running_short": Job(),
    "spawning": Job(stages=("waiting", "begun")),
    "drawing_zombies": Job(zone="drawn for"),
    "placing": Job(zone="drawn for", count="level", detail="card"),
    "end_phase": Job(),
    "end_forecast": Job(),
}
JOB_NAMES = Numbering(JOBS)
