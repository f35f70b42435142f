"""Zombie cards, and figures coming out of the supply."""

from libc.string cimport memcpy

from zcore.bits cimport Word, bit, has, lowest, pop_lowest
from zcore.board.codes cimport FOR_A_SHORTAGE, Event, Prompt, Zombie
from zcore.board.jobs cimport Stage
from zcore.board.mission cimport Manhole, ZombieCard
from zcore.board.position cimport (
    actor, ask, danger, horde_in, is_in, lift_zombies, pop, put_zombies, return_to_supply, top, zombie_deck,
)
from zcore.codes cimport CHANCE
from zcore.sink cimport tell


cdef inline int take_from_supply(Context* c, int zone, int kind, int wanted) noexcept nogil:
    """Returns how many it could place. It runs for a count of 0 too: that is cheaper than a branch."""
    cdef int placed = min(wanted, c.position.supply[kind])
    c.position.supply[kind] -= placed
    put_zombies(c, zone, kind, placed)
    if c.sink and placed:
        tell(c.sink, Event.ZOMBIES_SPAWNED, zone, kind, placed)
    return placed


cdef inline int place_unescorted(Context* c, int zone, int kind, int wanted) noexcept nogil:
    return (take_from_supply(c, zone, kind, wanted) < wanted) << kind


cdef int place_zombies(Context* c, int zone, int kind, int wanted) noexcept nogil:
    cdef int placed = take_from_supply(c, zone, kind, wanted)
    cdef int escorts = 2 * placed if kind == Zombie.FATTY else 0
    return (placed < wanted) << kind | place_unescorted(c, zone, Zombie.WALKER, escorts)


cdef void devour(Context* c, int zone) noexcept nogil:
    cdef int kind, count
    for kind in range(<int>Zombie.ABOMINATION):
        count = horde_in(c, zone)[kind]
        if count:
            lift_zombies(c, zone, kind, count)
            return_to_supply(c, kind, count)
            tell(c.sink, Event.ZOMBIES_DEVOURED, zone, kind, count)


cdef int place_row(Context* c, int zone, const SpawnRow* row) noexcept nogil:
    cdef int fatties = row.figures[<int>Zombie.FATTY]
    cdef int short_of = 0
    if row.figures[<int>Zombie.ABOMINATION]:
        if c.position.supply[<int>Zombie.ABOMINATION] == 0:
            fatties += 1
        else:
            place_zombies(c, zone, Zombie.ABOMINATION, 1)
            if c.mission.switches.abomination_devours:
                devour(c, zone)
    if fatties:
        short_of |= place_zombies(c, zone, Zombie.FATTY, fatties)
    short_of |= place_unescorted(c, zone, Zombie.WALKER, row.figures[<int>Zombie.WALKER])
    short_of |= place_unescorted(c, zone, Zombie.RUNNER, row.figures[<int>Zombie.RUNNER])
    return short_of


cdef void spawn_next(Context* c, Task* task) noexcept nogil:
    if task.stage == Stage.WAITING:
        task.stage = Stage.BEGUN
        c.position.spawns_due = active_spawns(c)
    if c.position.spawns_due == 0:
        pop(c)
    elif c.mission.switches.spawn_order_chosen:
        ask(c, Prompt.ASK_SPAWN, c.position.first_player)
    else:
        spawn_in(c, c.mission.spawns[lowest(c.position.spawns_due)].zone)


cdef void spawn_in(Context* c, int zone) noexcept nogil:
    cdef Task* task = push(c, Job.DRAWING_ZOMBIES)
    c.position.spawns_due &= ~bit(lowest(c.position.spawns_due & c.mission.zones[zone].spawns))
    task.zone = zone
    draw_zombies(c, task)


cdef void draw_zombies(Context* c, Task* task) noexcept nogil:
    if c.mission.zombie_deck_size == 0:
        pop(c)
        return
    if c.position.zombie_deck_size == 0:
        memcpy(zombie_deck(c), c.mission.zombie_deck, c.mission.zombie_card_count)
        c.position.zombie_deck_size = c.mission.zombie_deck_size
        tell(c.sink, Event.DECK_REBUILT, True)
    ask(c, Prompt.ASK_ZOMBIE_CARD, CHANCE)


cdef inline bint survivor_on_tile(Context* c, const Manhole* manhole) noexcept nogil:
    cdef Word left = c.position.on_board
    while left:
        if has(manhole.tile, c.team[pop_lowest(&left)].zone):
            return True
    return False


cdef void read_zombie_card(Context* c, int kind) noexcept nogil:
    cdef const ZombieCard* card = &c.mission.zombie_cards[kind]
    cdef int level = danger(c)
    cdef const SpawnRow* row = &card.rows[level]
    cdef int zone = top(c).zone
    cdef int short_of = 0
    cdef int i
    pop(c)
    zombie_deck(c)[kind] -= 1
    c.position.zombie_deck_size -= 1
    tell(c.sink, Event.ZOMBIE_CARD_DRAWN, kind, zone, level)
    if row.activates:
        activate_zombies(c, row.activates, 1 + is_in(row.activates, Zombie.RUNNER))
    if card.manhole:
        for i in range(c.mission.manhole_count):
            if survivor_on_tile(c, &c.mission.manholes[i]):
                short_of |= place_row(c, c.mission.manholes[i].zone, row)
    else:
        short_of = place_row(c, zone, row)
    run_short(c, short_of)


cdef void act_for_shortage(Context* c, Task* task) noexcept nogil:
    cdef int kind = Zombie.FATTY if is_in(task.detail, Zombie.FATTY) else lowest(task.detail)
    task.detail &= ~bit(kind)
    if task.detail == 0:
        pop(c)
    tell(c.sink, Event.SUPPLY_RAN_OUT, kind)
    activate_zombies(
        c, bit(kind) | FOR_A_SHORTAGE, 2 if kind == Zombie.RUNNER and c.mission.switches.shortage_activates else 1
    )


cdef void neutralize(Context* c) noexcept nogil:
    cdef int spawn = lowest(active_spawns(c) & c.mission.zones[actor(c).zone].spawns)
    c.position.neutralized |= bit(spawn)
    tell(c.sink, Event.SPAWN_NEUTRALIZED, c.position.turn.actor, actor(c).zone, spawn)
