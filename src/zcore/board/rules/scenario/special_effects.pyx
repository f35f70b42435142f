"""The effects of zombicide/missions/script_effects.py that do not change one survivor."""

from zcore.board.model.codes cimport (
    CAR_IS_DRIVABLE, CAR_IS_SEARCHABLE, CAR_IS_WRECKED, MUST_LEVEL_UP, WITH_KILLS, ConditionKind, Event, Things,
)
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport cars, moved_spawns, variables, zombie_deck
from zcore.board.model.position cimport (
    ORDINARY, actor, car_is, is_in, is_in_turn, note_lost_cards, on_board, playing, push, riders_of, tell_actions,
    top,
)
from zcore.board.rules.map.changes cimport lying_of, spawns_in
from zcore.board.rules.scenario.happenings cimport set_off
from zcore.board.rules.survivors.combat cimport attack, burn
from zcore.board.rules.survivors.seats cimport take_seat
from zcore.board.rules.zombies.spawn cimport activate_again, activate_all
from zcore.sink cimport tell
from zcore.util.bits cimport Word, lowest, pop_lowest
from zcore.util.wide cimport contains, only


cdef Obstacle set_variable(Context* c, const Effect* effect, int who) noexcept nogil:
    """If each thing has one, the effect's one item says which Things."""
    cdef int slot = effect.other
    if effect.item_count and effect.items[0] == Things.OF_SURVIVORS:
        if who < 0:
            return Obstacle.NOBODY_NAMED if who == -1 else Obstacle.NOT_ON_BOARD
        slot += who
    elif effect.item_count:
        slot += effect.zone if effect.items[0] == Things.OF_ZONES else effect.subject
    if variables(c)[slot] != effect.amount:
        variables(c)[slot] = effect.amount
        tell(c.sink, Event.VARIABLE_SET, slot, effect.amount)
    return Obstacle.NO_OBSTACLE


cdef void discard_zombie_cards(Context* c, const Effect* effect) noexcept nogil:
    cdef int i
    for i in range(effect.item_count):
        if zombie_deck(c)[effect.items[i]]:
            zombie_deck(c)[effect.items[i]] -= 1
            c.position.zombie_deck_size -= 1
            tell(c.sink, Event.ZOMBIE_CARD_DISCARDED, effect.items[i])


cdef void blast(Context* c, int zone, int who, bint counts_as_kills) noexcept nogil:
    who = who if who >= 0 and is_in(playing(c), who) else -1
    if who >= 0 and counts_as_kills:
        c.team[who].pending_flags |= MUST_LEVEL_UP
    tell(c.sink, Event.BLASTED, zone)
    set_off(c, ConditionKind.IF_ZONE_BURNED, who, zone)
    burn(c, who if counts_as_kills else -1, zone)


cdef void set_car(Context* c, int car, int changed, int states) noexcept nogil:
    cdef Word riders = riders_of(c, car)
    cars(c)[car].changed = cars(c)[car].changed & ~changed | (c.mission.cars[car].states ^ states) & changed
    tell(
        c.sink, Event.CAR_CHANGED, car, car_is(c, car, CAR_IS_DRIVABLE), car_is(c, car, CAR_IS_SEARCHABLE),
        car_is(c, car, CAR_IS_WRECKED),
    )
    while riders and car_is(c, car, CAR_IS_WRECKED):
        take_seat(c, pop_lowest(&riders), -1, False)


cdef void move_spawns(Context* c, int origin, int zone) noexcept nogil:
    cdef Word points = spawns_in(c, origin) if origin != zone else 0
    cdef int spawn
    while points:
        spawn = pop_lowest(&points)
        moved_spawns(c)[spawn] = 0 if zone == c.mission.spawns[spawn].zone else zone + 1
        tell(c.sink, Event.SPAWN_MOVED, spawn, origin, zone)


cdef void remove_items(Context* c, int zone, int item, int most) noexcept nogil:
    for _ in range(min(most, lying_of(c, zone, item)[0]) if contains(c.mission.traits.portable, item) else 0):
        lying_of(c, zone, item)[0] -= 1
        tell(c.sink, Event.CARD_REMOVED, zone, item)
    note_lost_cards(c, only(item))


cdef void remove_objectives(Context* c, int zone) noexcept nogil:
    cdef Word places = c.position.places_left & c.mission.zones[zone].objectives
    c.position.places_left &= ~places
    while places:
        tell(c.sink, Event.OBJECTIVE_REMOVED, lowest(places), zone)
        pop_lowest(&places)


cdef Obstacle apply_in_turn(Context* c, const Effect* effect) noexcept nogil:
    if not (is_in_turn(c, c.position.turn.actor) and on_board(c, c.position.turn.actor)):
        return Obstacle.NOT_IN_TURN
    if effect.kind == EffectKind.DO_SET_ACTIONS:
        c.position.turn.left[ORDINARY] = effect.amount
        tell_actions(c)
        return Obstacle.NO_OBSTACLE
    actor(c).pending_flags |= MUST_LEVEL_UP
    if effect.subject >= 0:
        attack(c, effect.subject, contains(c.mission.traits.ranged, effect.subject), effect.zone)
    elif actor(c).driving:
        push(c, Job.RUNNING_OVER)
    return Obstacle.NO_OBSTACLE


cdef Obstacle apply_special(Context* c, const Effect* effect, int who) noexcept nogil:
    cdef int kind = effect.kind
    if kind == EffectKind.DO_SET:
        return set_variable(c, effect, who)
    elif kind == EffectKind.DO_DRAW_ZOMBIE_CARD:
        if effect.amount:
            push(c, Job.DRAWING_ZOMBIES).zone = effect.zone
            top(c).detail = effect.amount - 1
    elif kind == EffectKind.DO_DISCARD_ZOMBIE_CARDS:
        discard_zombie_cards(c, effect)
    elif kind == EffectKind.DO_ACTIVATE_ZOMBIES:
        if effect.subject < 0:
            activate_all(c, True)
        else:
            activate_again(c, effect.subject, c.mission.types[effect.subject].actions)
    elif kind == EffectKind.DO_BLAST:
        blast(c, effect.zone, who, effect.options & WITH_KILLS)
    elif kind == EffectKind.DO_SET_CAR:
        set_car(c, effect.subject, effect.other, effect.amount)
    elif kind == EffectKind.DO_MOVE_SPAWN:
        move_spawns(c, effect.zone, effect.other)
    elif kind == EffectKind.DO_REMOVE_ITEMS:
        remove_items(c, effect.zone, effect.subject, effect.amount)
    elif kind == EffectKind.DO_REMOVE_OBJECTIVES:
        remove_objectives(c, effect.zone)
    else:
        return apply_in_turn(c, effect)
    return Obstacle.NO_OBSTACLE
