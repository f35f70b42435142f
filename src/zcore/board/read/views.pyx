"""A position in pieces that can be hashed. Most recur, so Python remembers the record that it made of each.

What is stored comes as its bytes, for the codec. What follows by a rule comes from the public readers.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from zcore.api cimport Game as Handle, Position as Place
from zcore.board cimport readers
from zcore.board.model.codes cimport MAX_DOORS, USED_BREAK_IN
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Car, Hurt, Survivor
from zcore.board.model.parts cimport (
    bosses, cargo, cars, crates_taken, deck, discards, equipment_decks, hurt_abominations, leaders, lying, moved_spawns,
    noise_tokens, skill_changes, supply, ultrared, variables, zombie_deck, zombie_decks,
)
from zcore.board.model.position cimport danger, is_in, is_in_turn, may_break_in_free
from zcore.board.model.script cimport Condition
from zcore.board.model.skills cimport COUNTED_SKILLS
from zcore.board.read.decoding cimport describe_prompt
from zcore.board.rules.map.changes cimport doors_to_check, is_locked, permanent_noise, spawn_zone
from zcore.board.rules.scenario.goals cimport Progress, progress_of
from zcore.board.rules.survivors.inventory cimport reserve_slots
from zcore.board.rules.zombies.counts cimport has_zombies, horde_in
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.board.setup cimport context_of
from zcore.state cimport State
from zcore.util.bits cimport has
from zcore.util.fields cimport is_blank
from zcore.util.wide cimport Wide

cdef readers.Prompt blank
PROMPT_FIELDS = list(<dict>blank)


cdef inline bytes row(const void* first, size_t length):
    return (<const char*>first)[:length]


cdef inline int active_survivor(Context* c) noexcept:
    return <int>c.position.turn.actor if is_in_turn(c, c.position.turn.actor) else -1


cdef inline int used_this_turn(Context* c) noexcept:
    """A view has Break-in among the free actions instead."""
    return c.position.turn.used & ~USED_BREAK_IN if active_survivor(c) >= 0 else 0


def read_prompt(State state not None):
    """The numbers of PROMPT_FIELDS as bytes, and what the active survivor has used. None once the game is over."""
    cdef readers.Prompt prompt
    cdef Context c
    context_of(&c, state)
    describe_prompt(&c, &prompt)
    return None if c.position.head.ending else (row(&prompt, sizeof(prompt)), used_this_turn(&c))


cdef tuple read_progress(Context* c, const Condition* conditions, int count):
    cdef Progress progress
    cdef int i
    found = []
    for i in range(count):
        progress = progress_of(c, &conditions[i])
        found.append((progress.done, progress.needed))
    return tuple(found)


cdef bint same_progress(Context* one, Context* other, const Condition* conditions, int count) noexcept:
    cdef Progress first, second
    cdef int i
    for i in range(count):
        first, second = progress_of(one, &conditions[i]), progress_of(other, &conditions[i])
        if first.done != second.done or first.needed != second.needed:
            return False
    return True


def read_status(State state not None):
    """What follows from the position by a rule, and so changes with no event of the core."""
    cdef Context c
    context_of(&c, state)
    return {
        "danger": <int>danger(&c),
        "goals": read_progress(&c, c.mission.goals, c.mission.goal_count),
        "losses": read_progress(&c, c.mission.losses, c.mission.loss_count),
        "active_spawns": active_spawns(&c),
        "spawn_zones": [spawn_zone(&c, i) for i in range(c.mission.spawn_count)],
        "locked": [is_locked(&c, i) for i in range(c.mission.door_count)],
        "open": [has(c.open_doors, i) for i in range(c.mission.door_count)],
    }


def same_status(State before not None, State after not None):
    """Whether two positions of a setup have the same `read_status`, but for the doors that are open."""
    cdef Context old, new
    cdef int door
    context_of(&old, before)
    context_of(&new, after)
    if old.mission != new.mission:
        return False
    for door in range(doors_to_check(old.mission)):
        if is_locked(&old, door) != is_locked(&new, door):
            return False
    return (
        danger(&old) == danger(&new)
        and active_spawns(&old) == active_spawns(&new)
        and same_progress(&old, &new, old.mission.goals, old.mission.goal_count)
        and same_progress(&old, &new, old.mission.losses, old.mission.loss_count)
    )


cdef list read_zones(Context* c):
    """Those that are not empty."""
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int items = c.mission.portable_row
    cdef int zone, permanent, i
    found = []
    for zone in range(c.mission.zone_count):
        permanent = permanent_noise(c, zone)
        if permanent or noise_tokens(c)[zone] or has_zombies(c, zone) or not is_blank(lying(c, zone), items):
            hits = ()
            for i in range(c.mission.hurt_slots):
                if hurt[i].hits and hurt[i].zone == zone:
                    hits += (hurt[i].hits,)
            horde = row(horde_in(c, zone), c.mission.type_count)
            found.append((zone, horde, noise_tokens(c)[zone], permanent, row(lying(c, zone), items), hits))
    return found


cdef tuple read_survivor(Context* c, int who):
    turn = None
    if who == active_survivor(c):
        turn = row(c.position.turn.left, COUNTED_SKILLS), may_break_in_free(c), used_this_turn(c)
    return (
        who, row(&c.team[who], sizeof(Survivor)), is_in(c.position.activated, who), turn, reserve_slots(&c.team[who]),
        row(skill_changes(c, who), c.mission.changeable_count), leaders(c)[who] - 1 if c.mission.has_companions else -1,
        row(ultrared(c)[who].skills, ultrared(c)[who].count) if c.mission.switches.ultrared else b"",
    )


cdef bytes read_doors(State state, int count):
    """For each door: 0 if it is closed, 1 if it is open, and 2 if it is locked."""
    cdef uint8_t doors[MAX_DOORS]
    cdef readers.Door door
    cdef int i
    for i in range(count):
        readers.door(<const Handle*>state.game, <const Place*>state.position, i, &door)
        doors[i] = door.open + 2 * door.locked
    return row(doors, count)


cdef tuple read_decks(Context* c):
    cdef int items = c.mission.item_count
    cdef int cards = c.mission.zombie_card_count
    return (
        row(deck(c), items), row(discards(c), items), c.position.top_left, row(zombie_deck(c), cards),
        row(&c.position.pimp_weapons, sizeof(Wide)), row(equipment_decks(c, 0), items * c.mission.equipment_deck_count),
        row(zombie_decks(c, 0), cards * c.mission.zombie_deck_count), bosses(c).drawn if c.mission.has_bosses else 0,
    )


def read_view(State state not None):
    """In the order in which zombicide/_board/view_reader.py unpacks them."""
    cdef readers.Overview seen
    cdef Context c
    cdef int who
    context_of(&c, state)
    cdef int count = c.mission.car_count
    readers.overview(<const Handle*>state.game, <const Place*>state.position, &seen)
    return (
        (c.position.head.round, seen.phase, seen.danger, seen.first_player, seen.active, seen.loud_zone),
        read_zones(&c), [read_survivor(&c, who) for who in range(c.mission.team_size)],
        read_doors(state, c.mission.door_count),
        (row(cars(&c), count * sizeof(Car)), row(cargo(&c, 0), count * c.mission.cargo_row), c.position.escaped_cars),
        c.position.places_left,
        (active_spawns(&c), row(moved_spawns(&c), c.mission.spawn_count * c.mission.moves_spawns * sizeof(uint16_t))),
        read_progress(&c, c.mission.goals, c.mission.goal_count),
        read_progress(&c, c.mission.losses, c.mission.loss_count), row(supply(&c), c.mission.type_count),
        read_decks(&c), row(variables(&c), c.mission.variable_slots * sizeof(int32_t)),
        crates_taken(&c)[0] if c.mission.has_crates else 0,
    )
