"""Zombie cards, and figures coming out of the supply."""

from libc.string cimport memcpy

from zcore.bits cimport Word, bit, has, lowest, pop_lowest
from zcore.board.codes cimport Event, Prompt, Zombie
from zcore.board.position cimport (
    WITHOUT_SHORTAGE, actor, ask, danger, horde_in, is_in, lift_zombies, pop, put_zombies, return_to_supply, top,
    zombie_deck,
)
from zcore.board.tables cimport Manhole, ZombieCard
from zcore.protocol cimport CHANCE
from zcore.sink cimport tell


cdef inline int take_from_supply(Table* t, int zone, int kind, int wanted) noexcept nogil:
    """Returns how many it could place. Wanting none costs less than a branch that asks first."""
    cdef int placed = min(wanted, t.position.supply[kind])
    t.position.supply[kind] -= placed
    put_zombies(t, zone, kind, placed)
    if t.sink and placed:
        tell(t.sink, Event.ZOMBIES_SPAWNED, zone, kind, placed)
    return placed


cdef inline int place_unescorted(Table* t, int zone, int kind, int wanted) noexcept nogil:
    return (take_from_supply(t, zone, kind, wanted) < wanted) << kind


cdef int place_zombies(Table* t, int zone, int kind, int wanted) noexcept nogil:
    cdef int placed = take_from_supply(t, zone, kind, wanted)
    cdef int escorts = 2 * placed if kind == Zombie.FATTY else 0
    return (placed < wanted) << kind | place_unescorted(t, zone, Zombie.WALKER, escorts)


cdef void devour(Table* t, int zone) noexcept nogil:
    cdef int kind, count
    for kind in range(<int>Zombie.ABOMINATION):
        count = horde_in(t, zone)[kind]
        if count:
            lift_zombies(t, zone, kind, count)
            return_to_supply(t, kind, count)
            tell(t.sink, Event.ZOMBIES_DEVOURED, zone, kind, count)


cdef int place_line(Table* t, int zone, const Line* line) noexcept nogil:
    cdef int fatties = line.figures[<int>Zombie.FATTY]
    cdef int short_of = 0
    if line.figures[<int>Zombie.ABOMINATION]:
        if t.position.supply[<int>Zombie.ABOMINATION] == 0:
            fatties += 1
        else:
            place_zombies(t, zone, Zombie.ABOMINATION, 1)
            if t.tables.switches.abomination_devours:
                devour(t, zone)
    if fatties:
        short_of |= place_zombies(t, zone, Zombie.FATTY, fatties)
    short_of |= place_unescorted(t, zone, Zombie.WALKER, line.figures[<int>Zombie.WALKER])
    short_of |= place_unescorted(t, zone, Zombie.RUNNER, line.figures[<int>Zombie.RUNNER])
    return short_of


cdef void spawn_next(Table* t, Task* task) noexcept nogil:
    if not task.stage:
        task.stage = True
        t.position.spawns_due = active_spawns(t)
    if t.position.spawns_due == 0:
        pop(t)
    elif t.tables.switches.spawn_order_chosen:
        ask(t, Prompt.ASK_SPAWN, t.position.first_player)
    else:
        spawn_in(t, t.tables.spawns[lowest(t.position.spawns_due)].zone)


cdef void spawn_in(Table* t, int zone) noexcept nogil:
    cdef Task* task = push(t, Job.DRAWING_ZOMBIES)
    t.position.spawns_due &= ~bit(lowest(t.position.spawns_due & t.tables.zones[zone].spawns))
    task.zone = zone
    draw_zombies(t, task)


cdef void draw_zombies(Table* t, Task* task) noexcept nogil:
    if t.tables.zombie_deck_size == 0:
        pop(t)
        return
    if t.position.zombie_deck_size == 0:
        memcpy(zombie_deck(t), t.tables.zombie_deck, t.tables.zombie_card_count)
        t.position.zombie_deck_size = t.tables.zombie_deck_size
        tell(t.sink, Event.DECK_REBUILT, True)
    ask(t, Prompt.ASK_ZOMBIE_CARD, CHANCE)


cdef inline bint survivor_on_tile(Table* t, const Manhole* manhole) noexcept nogil:
    cdef Word left = t.position.on_board
    while left:
        if has(manhole.tile, t.team[pop_lowest(&left)].zone):
            return True
    return False


cdef void read_zombie_card(Table* t, int kind) noexcept nogil:
    cdef const ZombieCard* card = &t.tables.zombie_cards[kind]
    cdef int level = danger(t)
    cdef const Line* line = &card.lines[level]
    cdef int zone = top(t).zone
    cdef int short_of = 0
    cdef int i
    pop(t)
    zombie_deck(t)[kind] -= 1
    t.position.zombie_deck_size -= 1
    tell(t.sink, Event.ZOMBIE_CARD_DRAWN, kind, zone, level)
    if line.activates:
        activate_zombies(t, line.activates, 1 + is_in(line.activates, Zombie.RUNNER))
    if card.manhole:
        for i in range(t.tables.manhole_count):
            if survivor_on_tile(t, &t.tables.manholes[i]):
                short_of |= place_line(t, t.tables.manholes[i].zone, line)
    else:
        short_of = place_line(t, zone, line)
    run_short(t, short_of)


cdef void act_for_shortage(Table* t, Task* task) noexcept nogil:
    cdef int kind = Zombie.FATTY if is_in(task.detail, Zombie.FATTY) else lowest(task.detail)
    task.detail &= ~bit(kind)
    if task.detail == 0:
        pop(t)
    tell(t.sink, Event.SUPPLY_RAN_OUT, kind)
    activate_zombies(
        t, bit(kind) | WITHOUT_SHORTAGE, 2 if kind == Zombie.RUNNER and t.tables.switches.shortage_activates else 1
    )


cdef void neutralize(Table* t) noexcept nogil:
    cdef int spawn = lowest(active_spawns(t) & t.tables.zones[actor(t).zone].spawns)
    t.position.neutralized |= bit(spawn)
    tell(t.sink, Event.SPAWN_NEUTRALIZED, t.position.turn.actor, spawn)
