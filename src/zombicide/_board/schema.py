"""The position of a game of Zombicide, field by field. After a change, run ``make codes``.

Saves hold the names of these fields, so to rename one takes a migration.
"""

from zombicide._board.codes import STATUSES
from zombicide._engine.codes import Numbering
from zombicide._engine.schema import Axis, Count, Field, Flag, One, Schema, Set, Struct, places

# Catalog.axes has the names along each of these.
ZONES = Axis("zones", "mission.zone_count")
DOORS = Axis("doors", "mission.door_count")
TEAM = Axis("survivors", "mission.team_size")
SEATS = Axis("seats", "mission.players")
CARS = Axis("cars", "mission.car_count")
ITEMS = Axis("items", "mission.item_count")
CARDS = Axis("cards", "2 * mission.item_count")  # each item, loaded and then empty
TYPES = Axis("zombies", "mission.type_count", "mission.width")
ZOMBIE_CARDS = Axis("zombie_cards", "mission.zombie_card_count")
OBJECTIVES = Axis("ordinals", "mission.objective_count")
SPAWNS = Axis("ordinals", "mission.spawn_count")
TRIGGERS = Axis("ordinals", "mission.trigger_count")
OWN_ACTIONS = Axis("own_actions", "mission.own_action_count")
LEVELS = Axis("levels", "4")
#: Where a job goes through the team or the board, the last place stands for the end. As a cause, it is nobody.
TEAM_AND_NONE = Axis("survivors_and_none", "mission.team_size + 1", "MAX_SURVIVORS + 1")
ZONES_AND_NONE = Axis("zones_and_none", "mission.zone_count + 1")
LOCKS = Axis("doors", "mission.door_count * mission.has_locks", "mission.door_words * mission.has_locks")
LOOTED = Axis("zones", "mission.zone_count * mission.has_loot", "mission.words * mission.has_loot")

ZONE = One(ZONES, 2)
CARD = One(CARDS, first=2)
ZONE_SET = Set(ZONES._replace(room="mission.words"))
SURVIVOR_SET, ITEM_SET, SPAWN_SET, CAR_SET = Set(TEAM, 2), Set(ITEMS, 16), Set(SPAWNS, 4), Set(CARS, 1)

SURVIVOR = Struct("Survivor", "A survivor and their card.", (
    Field("skills", Set(Axis("skills", "SKILLS"), 16), "The skills that work for them",
          derived=True, observed="spelt", part="skills"),
    Field("zone", ZONE, "Where they stand, if alive", only_if=("status", STATUSES.numbers["alive"]),
          part="survivor_zones"),
    Field("xp", Count(2), "Their experience"),
    Field("status", One(Axis("statuses", "4")), "Waiting, alive, dead or escaped"),
    Field("player", One(SEATS), "Their seat"),
    Field("wounds", Count(), "Their wounds"),
    Field("level", One(LEVELS), "Their level, which lags behind XP until the action is over"),
    Field("car", One(CARS, first=1), "The car that they sit in"),
    Field("driving", Flag(), "Whether they have the wheel"),
    Field("gifted", Count(), "Actions from a Born Leader, for their next turn"),
    Field("learned", One(Axis("skills", "mission.skill_numbers"), first=1), "The skills chosen at orange and at red",
          (places("2"),), observed="bytes"),
    Field("copies", Count(), "Of each skill that adds up", (places("COUNTED_SKILLS"),), derived=True),
    Field("gear", Count(), "The HAS_ flags, which sum up their cards", derived=True),
    Field("extra_slots", Count(signed=True), "For cards that fill no slot, or two", derived=True),
    Field("wounds_due", Count(), "Wounds from effects, which `follow_up` has yet to deal"),
    Field("pending_flags", Set(Axis("pending_flags", "2"), 1), "What else effects have left them to do"),
    Field("stored", Count(), "How many cards their reserve holds. It overflows until they have rearranged"),
    Field("hands", CARD, "The cards in their hands, descending", (places("HANDS"),), observed="counted", part="hands"),
    Field("reserve", CARD, "The cards in their reserve, ascending", (places("MAX_RESERVE"),), length="stored",
          observed="counted", part="reserves"),
))  # fmt: skip

CAR = Struct("Car", "A car.", (
    Field("zone", ZONE, "Where it stands, or left the board", part="car_zones"),
    Field("searched", Flag(), "Whether it is a pimpmobile that has been emptied"),
    Field("noise", Count(most="MAX_SET_NOISE"), "The noise that it makes"),
    Field("changed", Set(Axis("car_states", "3"), 1), "The CAR_ flags that are not as the mission begins"),
))  # fmt: skip

TURN = Struct("Turn", "A survivor's turn. It is all 0 between turns.", (
    Field("actor", One(TEAM), "Whose turn it is"),
    Field("left", Count(), "The ordinary actions left, and the free ones by skill",
          (Axis("action_sorts", "COUNTED_SKILLS"),)),
    Field("used", Set(Axis("once_a_turn", "ONCE_A_TURN"), 4), "What works once a turn, and has"),
    Field("spent_levels", Set(LEVELS, 1), "Levels that were lost after their actions were used, and give none again"),
))  # fmt: skip

ROLL = Struct("Roll", "The dice of one weapon, or of a car. It is all 0 for no roll.", (
    Field("zone", ZONE, "The zone that is attacked"),
    Field("dice", Count(2, "mission.most_dice"), "How many are thrown"),
    Field("hits", Count(2), "Those still to be dealt"),
    Field("ones", Count(2), "Dice that show 1 and have left nothing behind yet; 0 if that cannot matter"),
    Field("accuracy", Count(most="6"), "The lowest face that hits"),
    Field("damage", Count(most="TOO_TOUGH - 1"), "Of each hit"),
    Field("weapon", One(Axis("weapons", "CAR + 1")), "An item, or CAR"),
    Field("use", One(Axis("weapon_uses", "WEAPON_USES")), "A WeaponUse"),
    Field("by_priority", Flag(), "Whether the hits follow the order of targets"),
    Field("target", One(Axis("targets", "ONLY_FRIENDS"), first=1), "ANY_FIGURE, ONLY_FRIENDS, or the one figure + 1"),
    Field("misses", Count(), "Dice that will hit friends once the hits are dealt"),
    Field("reaps", Flag(), "Whether Reaper has yet to take its zombie"),
))  # fmt: skip

HURT = Struct("Hurt", "An Abomination that has survived hits.", (
    Field("zone", ZONE, "Where it stands"),
    Field("hits", Count(most="mission.switches.abomination_hits - 1"), "How many it has survived"),
    Field("moved", Flag(), "Set only while the zombies move", derived=True),
))  # fmt: skip

NOISE_CHANGE = Struct("NoiseChange", "A zone whose permanent noise is not the mission's.", (
    Field("zone", ZONE, "The zone"),
    Field("tokens", Count(most="MAX_SET_NOISE"), "Its permanent noise"),
))  # fmt: skip

TRIGGER = Struct("TriggerState", "How a trigger stands.", (
    Field("due", Count(), "How often each survivor, or nobody, has set it off since it fired", (TEAM_AND_NONE,)),
    Field("spent", Flag(), "It does not repeat, and has been set off"),
    Field("holding", Flag(), "Its condition held at the last look"),
    Field("fired", Flag(), "It has fired since the last time that none was due, so it cannot be set off yet"),
))  # fmt: skip

SCOPE = Struct("Scope", "What expressions and effects know of the moment. A 0 stands for none.", (
    Field("survivor", One(TEAM, first=1), "Who acts"),
    Field("here", One(ZONES, 2, first=1), "The zone, if it is not the survivor's"),
    Field("there", One(ZONES, 2, first=1), "The other zone"),
    Field("car", One(CARS, first=1), "The car, if it is not the survivor's"),
    Field("card", One(ITEMS, first=1), "The item"),
    Field("zombie", One(TYPES, first=1), "The type of zombie"),
    Field("hits", Count(2), "Of an attack"),
))  # fmt: skip

FRAME = Struct("Frame", "What a task that applies effects keeps besides its own fields.", (
    Field("scope", SCOPE, "Without the survivor, whom the task has"),
    Field("next", Count(2, "MAX_ZONES"), "In `each`, the next thing to try; in `do`, the passes still to come"),
))  # fmt: skip

OCCASION = Struct("Occasion", "What has set off a trigger that needs to know more than who did it.", (
    Field("trigger", One(TRIGGERS, 2, first=1), "The trigger"),
    Field("times", Count(2, "MAX_FIGURES"), "How often"),
    Field("scope", SCOPE, ""),
))  # fmt: skip

USES = Struct("Uses", "How often one of the mission's own actions has been taken.", (
    Field("turn", Count(), "In this turn"),
    Field("round", Count(), "In this round, if that has a limit"),
    Field("game", Count(), "In the game, if that has a limit"),
))  # fmt: skip

SIXES = Struct("Sixes", "The dice that sixes add to an attack. It is all 0 between attacks.", (
    Field("owed", Count(), "The sixes of each roll that have yet to add their dice", (places("2"),)),
    Field("adding", Count(), "The added dice that are being thrown"),
    Field("hits", Count(), "Those of the last throw, until their sixes are counted"),
))  # fmt: skip

BOSSES = Struct("Bosses", "The deck from which a type draws the figure that comes in its place.", (
    Field("drawn", Set(TYPES, 4), "The types whose cards have been drawn"),
    Field("zone", One(ZONES, 4, first=1), "Where the next is wanted"),
))  # fmt: skip

ULTRARED = Struct("Ultrared", "How far a survivor has come beyond red.", (
    Field("steps", Count(2), "The orange and red levels that they have reached again"),
    Field("count", Count(), "How many skills those have given"),
    Field("skills", One(Axis("skills", "mission.skill_numbers"), first=1), "Those skills", (places("MAX_ULTRARED"),),
          length="count"),
))  # fmt: skip

#: The stages of the jobs that have several.
STAGES = {
    "searching": Numbering(["zone", "police_car", "pimpmobile"]),
    "attacking": Numbering(["aiming", "rolling", "dealing_hits", "counting_ones", "counting_sixes", "adding_dice"]),
    "wounding": Numbering(["taking_a_wound", "losing_a_card"]),
    "driving": Numbering(["pulling_out", "rolling_on", "choosing_road"]),
    "stepping": Numbering(["waking", "feeding", "marching"]),
    "spawning": Numbering(["waiting", "begun", "announced"]),
    "players_phase": Numbering(["playing", "all_played"]),
    "end_phase": Numbering(["spawned", "tidying", "tidied"]),
}
_SURVIVOR, _NEXT = ("survivor", One(TEAM)), ("next", One(TEAM_AND_NONE))
_CAUSE = "cause", One(TEAM_AND_NONE)
_OBJECTIVE, _EFFECTS_DONE = ("objective", One(OBJECTIVES)), ("effects_done", Count(most="MAX_EFFECTS"))
#: Each kind of pending work, with what it keeps in the fields of its task.
JOBS: dict[str, dict[str, tuple[str, One | Count]]] = {
    "no_job": {},
    "dealing": {"who": _NEXT},
    "equipping": {"who": ("next", One(TEAM))},
    "promoting": {"who": _NEXT},
    "players_phase": {},
    "taking_turn": {},
    "leveling_up": {"who": _SURVIVOR},
    "escaping": {"who": _SURVIVOR},
    "rearranging": {"who": _SURVIVOR},
    "trading": {"who": ("partner", One(TEAM)), "count": ("companions_handed_over", Count(2))},
    "searching": {"count": ("draws_left", Count(most="MAX_DRAWS")), "detail": ("weighed_by_destiny", CARD)},
    "attacking": {"count": ("current_roll", Count(most="2")), "detail": ("rerolls", Count(most="MAX_REROLLS"))},
    "wounding": {"who": _SURVIVOR, "count": ("wounds_left", Count(most="MAX_WOUNDS_DUE"))},
    "driving": {"zone": ("ahead", One(ZONES_AND_NONE)), "count": ("zones_entered", Count(most="1"))},
    "running_over": {"count": ("rolls_made", Count(most="mission.team_size + mission.run_over_count"))},
    "filling_rooms": {},
    "revealing": {"who": _SURVIVOR, "detail": _OBJECTIVE},
    "rewarding": {"who": _SURVIVOR, "count": _EFFECTS_DONE, "detail": _OBJECTIVE},
    "firing": {"who": _CAUSE, "count": _EFFECTS_DONE, "detail": ("trigger", One(TRIGGERS))},
    "using": {"who": _SURVIVOR, "count": _EFFECTS_DONE, "detail": ("action", One(OWN_ACTIONS))},
    "looting": {"who": _SURVIVOR, "count": _EFFECTS_DONE},
    "nesting": {"who": _CAUSE, "count": _EFFECTS_DONE, "zone": ("block", One(Axis("ordinals", "mission.block_count")))},
    "finding": {"who": _CAUSE, "count": ("cards_left", Count(most="MAX_TIMES"))},
    "editing": {},
    "stepping": {
        "who": ("zones_gone", Count(most="MAX_SPEED - 1")),
        "zone": ("next", One(ZONES_AND_NONE)),
        "count": ("steps_left", Count(most="mission.most_actions")),
        "detail": ("zombies", One(Axis("steppers", "LATER_STEPS + FOR_A_SHORTAGE + 1"))),
    },
    "biting": {"zone": ("zone", ZONE), "count": ("bites_left", Count(most="MAX_FIGURES"))},
    "running_short": {},
    "rushing": {"zone": ("zone", ZONE), "count": ("figures", Count(most="255")), "detail": ("zombie", One(TYPES))},
    "summoning": {"zone": ("zone", ZONE), "detail": ("zombie", One(TYPES))},
    "spawning": {},
    "drawing_zombies": {"zone": ("zone", ZONE), "detail": ("more_cards", Count(most="MAX_TIMES"))},
    "placing": {
        "zone": ("zone", ZONE),
        "count": ("level", One(LEVELS)),
        "detail": ("card", One(Axis("zombie_cards", "mission.boxed_card_count"))),
    },
    "end_phase": {"who": ("next_to_heal", One(TEAM_AND_NONE))},
    "end_forecast": {},
}


def _task_fields(job: str) -> dict[str, Field]:
    stage = {"stage": ("stage", One(Axis(job, str(len(STAGES[job].names)))))} if job in STAGES else {}
    return {slot: Field(name, values, "") for slot, (name, values) in (stage | JOBS[job]).items()}


TASK = Struct("Task", "One piece of pending work. jobs.pxd says what each job keeps in these fields.", (
    Field("job", One(Axis("jobs", str(len(JOBS)))), "A Job"),
    *(Field(name, Count(), "") for name in ("who", "stage", "detail")),
    *(Field(name, Count(2), "") for name in ("zone", "count")),
), tuple(map(_task_fields, JOBS)))  # fmt: skip

POSITION = Struct("Position", "The fixed beginning of a position. The parts of its Layout follow.", (
    Field("turn", TURN, ""),
    Field("tasks", TASK, "The stack of pending work", (places("MAX_TASKS"),), length="depth", observed="bytes"),
    Field("depth", Count(), "How many tasks are pending"),
    Field("rolls", ROLL, "The attack's two rolls", (places("2"),), observed="bytes"),
    Field("phase", One(Axis("phases", "4")), "The phase of the round"),
    Field("player", One(SEATS), "Whose survivors are playing"),
    Field("first_player", One(SEATS), "Who plays first in this round"),
    Field("on_board", SURVIVOR_SET, "The survivors who are alive", derived=True),
    Field("activated", SURVIVOR_SET, "Those who have begun their turn in this phase"),
    Field("toughened", SURVIVOR_SET, "Those who have used Tough in this zombies' phase"),
    Field("loud_by", One(TEAM, first=1), "Who is being loud"),
    Field("loud_zone", ZONE, "Where they are being loud", only_if=("loud_by", None)),
    Field("loss", Count(most="mission.loss_count + mission.declared_losses"), "Which way to lose was met"),
    Field("deck_size", Count(2), "Without the cards on top", derived=True),
    Field("zombie_deck_size", Count(), "", derived=True),
    Field("top_left", Set(Axis("ordinals", "mission.top_count"), 2), "The mission's top cards that are still there"),
    Field("starters_left", Set(Axis("ordinals", "mission.starter_count"), 2), "The starting cards still to be dealt"),
    Field("pimp_weapons", ITEM_SET, "The items still to be found in pimpmobiles"),
    Field("given", ITEM_SET, "The items that have been given in this trade"),
    Field("taken", ITEM_SET, "The items that have been taken in this trade"),
    Field("places_left", Set(OBJECTIVES, 4), "The objectives' places where a token still lies"),
    Field("tokens_taken", Set(OBJECTIVES, 4), "The objective tokens that have been taken"),
    Field("spawns_due", SPAWN_SET, "The spawn points still to draw for in this phase"),
    Field("started_spawns", SPAWN_SET, "The spawn points that an effect has started"),
    Field("neutralized", SPAWN_SET, "The spawn points that are shut down"),
    Field("short_of", Set(TYPES, 4), "The types that have run short, and have yet to act for it"),
    Field("zombies_gone", Count(2), "The zombies that have left by an exit"),
    Field("noise_change_count", Count(), "How many zones' permanent noise has been changed"),
    Field("busy_triggers", Set(TRIGGERS, 8), "Those that are due, or have fired and are not yet ready", derived=True),
    Field("noisy_cars", CAR_SET, "The cars that make noise", derived=True),
    Field("escaped_cars", CAR_SET, "The cars that have left the board"),
))  # fmt: skip

# A setup that cannot use a part gives it a size of 0. Plain arrays stand together, so that one copy observes them all.
PARTS = (
    Field("team", SURVIVOR, "", (TEAM,)),
    Field("zombie_zones", ZONE_SET, "The zones with zombies", derived=True),
    Field("noisy_zones", ZONE_SET, "The zones with noise tokens", derived=True),
    Field("survivor_zones", ZONE_SET, "The zones that held a survivor as this step of the zombies began", part="fed"),
    Field("cleared_zones", ZONE_SET, "The zones that Hold Your Nose may search"),
    Field("unexplored_rooms", ZONE_SET, "The rooms that draw when their building is opened", part="unexplored"),
    Field("rooms_to_fill", ZONE_SET, "The rooms that are about to draw a zombie card"),
    Field("open_doors", Set(DOORS._replace(room="mission.door_words")), "The open doors", part="doors"),
    Field("locks", Set(LOCKS), "The doors that wait for an effect to unlock them"),
    Field("cars", CAR, "", (CARS,)),
    Field("hordes", Count(), "The zombies of each type in each zone", (ZONES, TYPES), part="zombies"),
    Field("supply", Count(), "The figures of each type that are not on the board", (TYPES,)),
    Field("kills", Count(2), "The zombies of each type that have been killed, if a goal counts them",
          (Axis("zombies", "mission.type_count * mission.counts_kills"),)),
    Field("hurt_abominations", HURT, "The hurt Abominations, the most hurt first", (places("mission.hurt_slots"),),
          observed="bytes"),
    Field("steers", One(ZONES, 2, first=1), "The zones chosen so far for the coming move of the zombies",
          (places("mission.steer_slots"),), observed="bytes"),
    Field("cargo", Count(), "Each car's load", (CARS, Axis("cargo", "mission.cargo_row"))),
    Field("resting", Count(), "In this step, the fast zombies that have bitten in a zone where nobody is left",
          (ZONES, Axis("fast_zombies", "mission.fast_count"))),
    Field("noise_tokens", Count(), "The noise tokens in each zone", (ZONES,), part="noise"),
    Field("noise_changes", NOISE_CHANGE, "The changes to permanent noise, by zone", (places("mission.noise_slots"),),
          length="noise_change_count", observed="bytes"),
    Field("deck", Count(), "The copies of each item in the equipment deck", (ITEMS,)),
    Field("discards", Count(), "The same for its discards", (ITEMS,)),
    Field("zombie_deck", Count(), "The copies of each kind of zombie card still to come", (ZOMBIE_CARDS,)),
    Field("lying", Count(), "The cards in each zone, of the items that can lie there",
          (ZONES, Axis("portable", "mission.portable_row")), part="items_lying"),
    Field("equipment_decks", Count(), "The zones' own equipment decks, and then the piles",
          (Axis("ordinals", "mission.equipment_deck_count"), ITEMS), part="zone_decks"),
    Field("zombie_decks", Count(), "The zones' own zombie decks",
          (Axis("ordinals", "mission.zombie_deck_count"), ZOMBIE_CARDS), part="zone_zombie_decks"),
    Field("occasions", OCCASION, "Those that wait, the oldest first", (places("mission.occasion_slots"),),
          observed="bytes"),
    Field("frames", FRAME, "One for each task", (places("mission.frame_slots"),), observed="bytes"),
    Field("thrown", Count(most="MAX_SIDES"), "The dice of the next effect, as far as they have been rolled",
          (places("mission.die_slots"),)),
    Field("variables", Count(4, signed=True), "The mission's own", (Axis("variables", "mission.variable_slots"),)),
    Field("skill_changes", One(Axis("skill_changes", "2"), first=1), "The skills that effects have given or taken",
          (TEAM, Axis("changeable_skills", "mission.changeable_count")), observed="bytes"),
    Field("moved_spawns", One(ZONES, 2, first=1), "Where each spawn point is, if it has left its place",
          (Axis("ordinals", "mission.spawn_count * mission.moves_spawns"),), observed="bytes"),
    Field("sixes", SIXES, "", (places("mission.has_sixes"),), observed="bytes"),
    Field("bosses", BOSSES, "", (places("mission.has_bosses"),), observed="bytes"),
    Field(
        "crates_taken", Set(Axis("ordinals", "mission.crate_count", "mission.has_crates")), "The crates that are gone"
    ),
    Field("leaders", One(TEAM, first=1), "Each companion's leader",
          (Axis("survivors", "mission.team_size * mission.has_companions"),), observed="bytes"),
    Field("starter_owners", One(TEAM, first=1), "Who holds each starting card, if those never join the deck",
          (Axis("ordinals", "mission.starter_count * mission.switches.deals_all"),), observed="bytes"),
    Field("ultrared", ULTRARED, "", (Axis("survivors", "mission.team_size * mission.switches.ultrared"),),
          observed="bytes"),
    Field("looted_zones", Set(LOOTED), "The zones whose one set-aside card has been found"),
    Field("remains", Count(), "What this attack's kills will leave, by type",
          (Axis("zombies", "mission.type_count * mission.has_remains", "mission.width * mission.has_remains"),)),
    Field("trigger_states", TRIGGER, "", (TRIGGERS,)),
    Field("uses", USES, "", (OWN_ACTIONS,)),
)  # fmt: skip

SEEN = (
    ("prompt", (places("PROMPTS"),), "1 for the kind of prompt; the first place means that the game is over"),
    ("game", (places("8"),), "The round (four bytes), the danger level, the ending, the observer, the seat asked"),
    ("subject", (TEAM,), "1 for the survivor whom the prompt concerns, and 2 for their partner in a trade"),
    ("subject_zone", (ZONES,), "1 where the survivor whom the prompt concerns stands"),
    ("prompt_zone", (ZONES,), "1 for the zone being attacked or bitten, or whose zombies are steered"),
    ("objectives", (ZONES,), "The objectives still lying in each zone"),
    ("spawns", (ZONES,), "The active spawn points in each zone"),
    ("locked", (DOORS,), "1 for each locked door"),
    ("goals", (places("mission.goal_count"),), "How far each goal has come, up to 255"),
    ("losses", (places("mission.loss_count"),), "The same for each way to lose"),
)

SCHEMA = Schema(POSITION, PARTS, SEEN)
