"""A position as small tuples of numbers. Most recur, so Python remembers the record that it made of each.

-1 stands for none. zombicide/board/reading.py names the numbers, in the same order.
"""

from libc.stdint cimport uint8_t

from zcore.bits cimport has
from zcore.board.changes cimport equipment_deck, is_locked, lying_in, own_zombie_deck, permanent_noise
from zcore.board.codes cimport USED_BREAK_IN, Prompt
from zcore.board.fields cimport gained_skills
from zcore.board.goals cimport Progress, progress_of
from zcore.board.inventory cimport item_of, reserve_slots
from zcore.board.jobs cimport Job
from zcore.board.marching cimport next_to_steer
from zcore.board.mission cimport Condition
from zcore.board.position cimport (
    Context, Hurt, Roll, Survivor, Task, cargo_in, cars, danger, deck, discards, is_in, may_break_in_free, noise_tokens,
    subject_of, top, zombie_deck,
)
from zcore.board.setup cimport context_of
from zcore.board.skills cimport COUNTED_SKILLS
from zcore.board.spawn cimport active_spawns
from zcore.board.zombies cimport horde_in, hurt_abominations, supply
from zcore.game cimport State


cdef inline bytes row(const uint8_t* first, int length):
    return (<const char*>first)[:length]


cdef int active_survivor(Context* c) noexcept:
    cdef int i
    for i in range(c.position.depth):
        if c.position.tasks[i].job == Job.TAKING_TURN:
            return c.position.turn.actor
    return -1


cdef inline int used_this_turn(Context* c) noexcept:
    """A view has Break-in among the free actions instead."""
    return c.position.turn.used & ~USED_BREAK_IN if active_survivor(c) >= 0 else 0


def summarize_prompt(State state not None):
    """The fields of the prompt, and what the active survivor has used. None once the game is over."""
    cdef Context c
    context_of(&c, state)
    if c.position.head.ending:
        return None
    cdef int kind = c.position.head.prompt
    cdef const Task* task = top(&c)
    cdef const Roll* roll = c.position.rolls
    cdef int zone, item, partner, dice, accuracy, damage, hits, bites, zombie
    zone = item = partner = dice = accuracy = damage = hits = bites = zombie = -1
    if kind in (Prompt.ASK_AIM, Prompt.ASK_ROLL, Prompt.ASK_HIT, Prompt.ASK_ONES):
        roll += kind == Prompt.ASK_AIM or task.count == 1
        zone, item, dice, accuracy, damage = roll.zone, roll.weapon, roll.dice, roll.accuracy, roll.damage
        if kind in (Prompt.ASK_HIT, Prompt.ASK_ONES):
            hits = roll.hits
    elif kind == Prompt.ASK_REROLL:
        dice, hits = roll[0].dice + roll[1].dice, roll[0].hits + roll[1].hits
    elif kind in (Prompt.ASK_WOUND, Prompt.ASK_ZOMBIE_CARD):
        zone, bites = task.zone, <int>task.count if task.count else -1
    elif kind == Prompt.ASK_STEER:
        steered = next_to_steer(&c, top(&c))
        zone, zombie = steered.zone, steered.kind
    elif kind == Prompt.ASK_TRADE:
        partner = task.who
    elif kind == Prompt.ASK_DESTINY:
        item = item_of(task.detail)
    return (
        kind, c.position.head.to_act, subject_of(&c), zone, item, partner, dice, accuracy, damage, hits, bites, zombie,
        used_this_turn(&c),
    )


cdef bint same_progress(Context* one, Context* other, const Condition* conditions, int count) noexcept:
    cdef Progress first, second
    cdef int i
    for i in range(count):
        first, second = progress_of(one, &conditions[i]), progress_of(other, &conditions[i])
        if first.done != second.done or first.needed != second.needed:
            return False
    return True


def summarize_status(State state not None):
    """What follows from the position by a rule."""
    cdef Context c
    context_of(&c, state)
    return {
        "danger": <int>danger(&c),
        "goals": summarize_progress(&c, c.mission.goals, c.mission.goal_count),
        "losses": summarize_progress(&c, c.mission.losses, c.mission.loss_count),
        "active_spawns": active_spawns(&c),
        "locked": [is_locked(&c, i) for i in range(c.mission.door_count)],
    }


def same_status(State before not None, State after not None):
    """Whether two positions of a setup have the same `summarize_status`."""
    cdef Context old, new
    cdef int door
    context_of(&old, before)
    context_of(&new, after)
    if old.mission != new.mission:
        return False
    for door in range(old.mission.door_count):
        if is_locked(&old, door) != is_locked(&new, door):
            return False
    return (
        danger(&old) == danger(&new)
        and active_spawns(&old) == active_spawns(&new)
        and same_progress(&old, &new, old.mission.goals, old.mission.goal_count)
        and same_progress(&old, &new, old.mission.losses, old.mission.loss_count)
    )


cdef inline bint has_any(const uint8_t* counts, int length) noexcept:
    cdef int found = 0
    cdef int i
    for i in range(length):
        found |= counts[i]
    return found


cdef list summarize_zones(Context* c):
    """Those that are not empty."""
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int types = c.mission.type_count
    cdef int items = c.mission.portable_row
    cdef int zone, permanent, i
    found = []
    for zone in range(c.mission.zone_count):
        permanent = permanent_noise(c, zone)
        if permanent or noise_tokens(c)[zone] or has_any(horde_in(c, zone), types) or has_any(lying_in(c, zone), items):
            hits = ()
            for i in range(c.mission.hurt_slots):
                if hurt[i].hits and hurt[i].zone == zone:
                    hits += (hurt[i].hits,)
            found.append((
                zone, row(horde_in(c, zone), types), noise_tokens(c)[zone], permanent, row(lying_in(c, zone), items),
                hits,
            ))
    return found


cdef tuple summarize_survivor(Context* c, int who, bint is_active):
    cdef const Survivor* me = &c.team[who]
    turn = (row(c.position.turn.left, COUNTED_SKILLS), may_break_in_free(c), used_this_turn(c)) if is_active else None
    return (
        who, me.player, me.status, me.zone, me.xp, me.level, me.wounds, is_in(c.position.activated, who), turn,
        me.gifted, tuple(gained_skills(c, who)), row(me.hands, 2), row(me.reserve, me.stored), me.car - 1, me.driving,
        reserve_slots(me),
    )


cdef bytes summarize_doors(Context* c):
    """For each door: 0 if it is closed, 1 if it is open, and 2 if it is locked."""
    doors = bytearray(c.mission.door_count)
    cdef char* states = doors
    cdef int door
    for door in range(c.mission.door_count):
        states[door] = 1 if has(c.open_doors, door) else 2 if is_locked(c, door) else 0
    return bytes(doors)


cdef tuple summarize_cars(Context* c):
    cdef int i
    return tuple([
        (
            cars(c)[i].zone, cars(c)[i].searched != 0, row(cargo_in(c, i), c.mission.cargo_row), cars(c)[i].noise,
            is_in(c.position.escaped_cars, i),
        )
        for i in range(c.mission.car_count)
    ])


cdef tuple summarize_progress(Context* c, const Condition* conditions, int count):
    cdef Progress progress
    cdef int i
    found = []
    for i in range(count):
        progress = progress_of(c, &conditions[i])
        found.append((progress.done, progress.needed))
    return tuple(found)


cdef tuple summarize_decks(Context* c):
    cdef int items = c.mission.item_count
    cdef int cards = c.mission.zombie_card_count
    cdef int i
    return (
        row(deck(c), items), row(discards(c), items), c.position.top_left, row(zombie_deck(c), cards),
        c.position.pimp_weapons,
        tuple([row(equipment_deck(c, i + 1), items) for i in range(c.mission.equipment_deck_count)]),
        tuple([row(own_zombie_deck(c, i + 1), cards) for i in range(c.mission.zombie_deck_count)]),
    )


def summarize_view(State state not None):
    """Each field of the view but its revision, prompt and outcome."""
    cdef Context c
    context_of(&c, state)
    cdef int active = active_survivor(&c)
    cdef int who
    return {
        "round": c.position.head.round, "phase": c.position.phase, "danger": <int>danger(&c),
        "first_player": c.position.first_player, "active": active, "zones": summarize_zones(&c),
        "survivors": [summarize_survivor(&c, who, who == active) for who in range(c.mission.team_size)],
        "doors": summarize_doors(&c), "cars": summarize_cars(&c), "objectives": c.position.places_left,
        "spawns": active_spawns(&c), "goals": summarize_progress(&c, c.mission.goals, c.mission.goal_count),
        "losses": summarize_progress(&c, c.mission.losses, c.mission.loss_count),
        "supply": row(supply(&c), c.mission.type_count), "decks": summarize_decks(&c),
        "abomination_hits": c.position.abomination_hits,
        "loud_zone": <int>c.position.loud_zone if c.position.loud_by else -1,
    }
