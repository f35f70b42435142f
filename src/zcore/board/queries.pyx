"""What the Python layer asks of a position: its fields as plain data, and what the rules make of them."""

from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memset

from zcore.arrays cimport checked_length, fill, to_list
from zcore.bits cimport Word, add, bit, count_bits, has
from zcore.board.codes cimport (
    HANDS, MAX_ITEMS, MAX_TASKS, MAX_ZONES, NOISY_ZONES, SURVIVOR_ZONES, ZOMBIE_ZONES, ZONE_SETS, Phase, Prompt, Status,
)
from zcore.board.engine cimport settle
from zcore.board.goal_cards cimport count_obtainable
from zcore.board.goals cimport progress_of
from zcore.board.inventory cimport is_card, sort_inventory
from zcore.board.jobs cimport Job
from zcore.board.mission cimport UNSEEN
from zcore.board.position cimport (
    MAX_RESERVE, Context, Position, Survivor, cargo_in, cars, count_zombies, danger, deck, discards, horde_in,
    init_context, is_in, noise_tokens, push, subject_of, survivors_in, zombie_deck, zone_set,
)
from zcore.board.prices cimport price_of
from zcore.board.routing cimport ZombieTargets, find_branches, find_targets
from zcore.board.setup cimport BoardSetup, context_of
from zcore.board.sight cimport look_around
from zcore.board.skills cimport COUNTED_SKILLS, SKILLS, Skill
from zcore.board.spawn cimport active_spawns, unlocked
from zcore.board.turn cimport add_skill, schedule_activation
from zcore.game cimport Recorder, State


cdef int checked_zone(Context* c, int zone) except -1:
    if not 0 <= zone < c.mission.zone_count:
        raise IndexError(zone)
    return zone


def sight(State state not None, int zone):
    """The range of each zone that is seen from this one."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Context c
    context_of(&c, state)
    look_around(c.mission, c.open_doors, checked_zone(&c, zone), ranges)
    return {seen: ranges[seen] for seen in range(c.mission.zone_count) if ranges[seen] != UNSEEN}


def routes(State state not None, int zone):
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef Context c
    context_of(&c, state)
    if survivors_in(&c, checked_zone(&c, zone)):
        return []
    find_targets(&c, &targets)
    return [branches[i] for i in range(find_branches(&c, &targets, zone, branches))]


def price(State state not None, int action):
    """At the action prompt: the Skill whose free action would pay (0 for none), and the ordinary actions needed."""
    cdef Context c
    context_of(&c, state)
    if not 0 <= action < state.game.num_ids:
        raise IndexError(action)
    found = price_of(&c, c.mission.actions[action])
    return found.free, found.ordinary


def simulate_activation(State state not None):
    """A copy in which the zombies activate at once and the game then stops, with the events up to its first prompt."""
    cdef State future = state.clone()
    cdef Recorder recorder = Recorder()
    cdef Context c
    context_of(&c, future)
    if not c.position.head.ending:
        memset(c.position.tasks, 0, sizeof(c.position.tasks))
        memset(zone_set(&c, SURVIVOR_ZONES), 0, c.words * sizeof(Word))
        c.position.depth = 0
        c.position.head.prompt = Prompt.NO_PROMPT
        c.position.phase = Phase.ZOMBIES
        push(&c, Job.END_FORECAST)
        schedule_activation(&c)
        settle(c.mission, future.position, &recorder.buffer.sink, NULL)
    return future, recorder.events()


def pending(State state not None):
    """The turn and the work under way, and as "subject" the survivor whom the prompt concerns."""
    cdef Context c
    context_of(&c, state)
    cdef const Position* position = c.position
    return {
        "head": position.head, "phase": position.phase, "player": position.player, "loss": position.loss,
        "first_player": position.first_player, "actor": position.turn.actor, "used": position.turn.used,
        "left": to_list(position.turn.left, COUNTED_SKILLS), "subject": subject_of(&c),
        "tasks": [position.tasks[i] for i in range(position.depth)],
        "rolls": [position.rolls[i] if position.rolls[i].dice else None for i in range(2)],
    }


def derived_status(State state not None):
    """What follows from the position by a rule."""
    cdef Context c
    context_of(&c, state)
    return {
        "danger": <int>danger(&c),
        "goals": [progress_of(&c, &c.mission.goals[i]) for i in range(c.mission.goal_count)],
        "losses": [progress_of(&c, &c.mission.losses[i]) for i in range(c.mission.loss_count)],
        "active_spawns": active_spawns(&c),
        "locked": [not unlocked(&c, c.mission.doors[i].keys) for i in range(c.mission.door_count)],
    }


def end_factors(State state not None):
    """All that decides whether the game ends, as a tuple to compare."""
    cdef int obtainable[MAX_ITEMS]
    cdef Context c
    context_of(&c, state)
    count_obtainable(&c, True, obtainable)
    return (
        count_bits(c.position.on_board),
        *[progress_of(&c, &c.mission.goals[i]).done for i in range(c.mission.goal_count)],
        *[progress_of(&c, &c.mission.losses[i]).done for i in range(c.mission.loss_count)],
        *[obtainable[i] for i in range(c.mission.item_count) if is_in(c.mission.traits.goal_cards, i)],
    )


cdef list gained_skills(Context* c, int who):
    """The skills that levels have given a survivor, in the order gained."""
    cdef const Survivor* survivor = &c.team[who]
    learned = [skill - 1 for skill in to_list(survivor.learned, 2) if skill]
    return [c.mission.members[who].yellow, *learned] if survivor.level else []


cdef dict read_survivor(Context* c, int who):
    cdef const Survivor* survivor = &c.team[who]
    return {
        "status": survivor.status, "player": survivor.player, "zone": survivor.zone, "xp": survivor.xp,
        "wounds": survivor.wounds, "level": survivor.level, "car": survivor.car, "driving": survivor.driving,
        "gifted": survivor.gifted, "learned": to_list(survivor.learned, 2), "hands": to_list(survivor.hands, 2),
        "reserve": to_list(survivor.reserve, survivor.stored), "gained_skills": gained_skills(c, who),
    }


def read(State state not None):
    """All of the position, in numbers: `pending`, and the parts that follow it."""
    cdef Context c
    context_of(&c, state)
    cdef const Position* position = c.position
    zones = range(c.mission.zone_count)
    return pending(state) | {
        "activated": position.activated, "toughened": position.toughened, "loud_by": position.loud_by,
        "loud_zone": position.loud_zone, "abomination_hits": position.abomination_hits, "top_left": position.top_left,
        "starters_left": position.starters_left, "given": position.given, "taken": position.taken,
        "pimp_weapons": position.pimp_weapons, "places_left": position.places_left,
        "tokens_taken": position.tokens_taken, "spawns_due": position.spawns_due, "neutralized": position.neutralized,
        "zombies_gone": position.zombies_gone, "supply": to_list(position.supply, 4), "kills": position.kills,
        "team": [read_survivor(&c, who) for who in range(c.mission.team_size)],
        "zone_sets": [[zone for zone in zones if has(c.zombie_zones + i * c.words, zone)] for i in range(ZONE_SETS)],
        "open_doors": [door for door in range(c.mission.door_count) if has(c.open_doors, door)],
        "cars": [cars(&c)[car] for car in range(c.mission.car_count)],
        "hordes": [to_list(horde_in(&c, zone), 4) for zone in zones],
        "noise": to_list(noise_tokens(&c), c.mission.zone_count),
        "deck": to_list(deck(&c), c.mission.item_count),
        "discards": to_list(discards(&c), c.mission.item_count),
        "zombie_deck": to_list(zombie_deck(&c), c.mission.zombie_card_count),
        "cargo": [to_list(cargo_in(&c, car), c.mission.cargo_row) for car in range(c.mission.car_count)],
    }


cdef int write_survivor(Context* c, int who, dict fields) except -1:
    """Starts from the survivor as the game opens, so skills follow from the levels gained since."""
    cdef Survivor* survivor = &c.team[who]
    cdef bint had_yellow = survivor.level > 0
    if fields["level"] < survivor.level:
        raise ValueError("a survivor's level is below that of the start")
    survivor.status, survivor.player, survivor.zone = fields["status"], fields["player"], fields["zone"]
    survivor.xp, survivor.wounds, survivor.level = fields["xp"], fields["wounds"], fields["level"]
    survivor.car, survivor.driving, survivor.gifted = fields["car"], fields["driving"], fields["gifted"]
    fill(survivor.learned, 2, fields["learned"])
    if max(fields["learned"]) > SKILLS:
        raise ValueError("a survivor has a skill that does not exist")
    for skill in gained_skills(c, who)[had_yellow:]:
        add_skill(survivor, <Skill><int>skill)
    if not all([is_card(c, card) for card in fields["hands"] + fields["reserve"] if card]):
        raise ValueError("a survivor's cards are impossible")
    memset(survivor.hands, 0, HANDS)
    memset(survivor.reserve, 0, MAX_RESERVE)
    fill(survivor.hands, HANDS, fields["hands"])
    survivor.stored = fill(survivor.reserve, MAX_RESERVE, fields["reserve"])
    sort_inventory(c, who)
    c.position.on_board |= bit(who) if survivor.status == Status.ALIVE else 0
    return 0


def write(BoardSetup setup not None, dict fields not None):
    """The bytes of the position that `read` describes, for `from_bytes` to check.

    What follows from other fields is worked out anew: the sizes of decks, who is on the board, skills, and the sets of
    zones with zombies and with noise.
    """
    cdef Context c
    cdef int i
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    block = bytearray((<const char*>setup.game.opening)[:setup.game.size])
    init_context(&c, setup.mission, &(<Position*><char*>block).head, NULL)
    cdef Position* position = c.position
    memset(position, 0, sizeof(Position))
    position.head, position.phase = fields["head"], fields["phase"]
    position.player, position.first_player = fields["player"], fields["first_player"]
    position.loss, position.kills = fields["loss"], fields["kills"]
    position.activated, position.toughened = fields["activated"], fields["toughened"]
    position.loud_by, position.loud_zone = fields["loud_by"], fields["loud_zone"]
    position.abomination_hits, position.top_left = fields["abomination_hits"], fields["top_left"]
    position.starters_left, position.given = fields["starters_left"], fields["given"]
    position.taken, position.pimp_weapons = fields["taken"], fields["pimp_weapons"]
    position.places_left, position.tokens_taken = fields["places_left"], fields["tokens_taken"]
    position.spawns_due, position.neutralized = fields["spawns_due"], fields["neutralized"]
    position.zombies_gone = fields["zombies_gone"]
    position.turn.actor, position.turn.used = fields["actor"], fields["used"]
    position.depth = checked_length(fields["tasks"], MAX_TASKS)
    for i in range(position.depth):
        position.tasks[i] = fields["tasks"][i]
    for i in range(2):
        if fields["rolls"][i] is not None:
            position.rolls[i] = fields["rolls"][i]
    fill(position.supply, 4, fields["supply"])
    fill(position.turn.left, COUNTED_SKILLS, fields["left"])
    c.position.deck_size, c.position.zombie_deck_size = sum(fields["deck"]), sum(fields["zombie_deck"])
    for i in range(c.mission.team_size):
        write_survivor(&c, i, fields["team"][i])
    for i in range(c.mission.car_count):
        cars(&c)[i] = fields["cars"][i]
        fill(cargo_in(&c, i), c.mission.cargo_row, fields["cargo"][i])
    fill(noise_tokens(&c), c.mission.zone_count, fields["noise"])
    fill(deck(&c), c.mission.item_count, fields["deck"])
    fill(discards(&c), c.mission.item_count, fields["discards"])
    fill(zombie_deck(&c), c.mission.zombie_card_count, fields["zombie_deck"])

    memset(c.zombie_zones, 0, (ZONE_SETS * c.words + c.mission.door_words) * sizeof(Word))
    for i in range(c.mission.zone_count):
        fill(horde_in(&c, i), 4, fields["hordes"][i])
        if count_zombies(&c, i):
            add(zone_set(&c, ZOMBIE_ZONES), i)
        if noise_tokens(&c)[i]:
            add(zone_set(&c, NOISY_ZONES), i)
    for i in range(SURVIVOR_ZONES, ZONE_SETS):
        for zone in fields["zone_sets"][i]:
            add(c.zombie_zones + i * c.words, checked_zone(&c, zone))
    for door in fields["open_doors"]:
        if not 0 <= door < c.mission.door_count:
            raise IndexError(door)
        add(c.open_doors, door)
    return bytes(block)
