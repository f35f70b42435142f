"""Effects: the one way in which objectives, triggers and edits change a position."""

from libc.stdint cimport uint32_t
from libc.string cimport memmove, memset

from zcore.board.model.codes cimport (
    ABSENT, MAX_NOISE, MAX_SET_NOISE, MAX_WOUNDS_DUE, MAX_XP, MUST_LEVEL_UP, MUST_REARRANGE, USED_BREAK_IN, WITH_ACTIVE,
    WITH_ADD, WITH_ALL, WITH_CLOSE, WITH_DRAW, WITH_ESCORTS, WITH_FROM_DECK, WITH_LOCK, WITH_OPEN, WITH_PERMANENT,
    WITH_RANDOM, WITH_TEXT, WITH_UNLOCK, WITH_UNWATCHED, ConditionKind, EffectKind, Event, Source,
)
from zcore.board.model.fields cimport NoiseChange, Survivor
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport (
    cars, discards, locks, noise_changes, noise_tokens, noisy_zones, rooms_to_fill, skill_changes, supply,
    trigger_states,
)
from zcore.board.model.position cimport (
    actor, gain_xp, has_skill, is_in, is_in_turn, is_pending, make_loud, may_break_in_free, note_lost_cards, on_board,
    playing, push, push_for, survivors_of, tell_actions,
)
from zcore.board.model.scopes cimport is_equipment, scope_at
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport equipment_deck, lay_card, move_survivor, permanent_noise, spawns_in
from zcore.board.rules.map.doors cimport close_door, open_door, open_link
from zcore.board.rules.refusals cimport boarding_refusal, rally_refusal
from zcore.board.rules.scenario.goals cimport end_game
from zcore.board.rules.scenario.happenings cimport make_due, set_off_by_card
from zcore.board.rules.scenario.objectives cimport take_objective
from zcore.board.rules.scenario.special_effects cimport apply_special, is_special
from zcore.board.rules.survivors.cars cimport move_car
from zcore.board.rules.survivors.companions cimport rally, set_leader
from zcore.board.rules.survivors.hits cimport kill_zombies
from zcore.board.rules.survivors.inventory cimport (
    card_of, carries, discard, gain, give_up, has_room, pass_starter, reserve_slots, update_skills,
)
from zcore.board.rules.survivors.searching cimport reshuffle_equipment, take_card
from zcore.board.rules.survivors.seats cimport take_seat
from zcore.board.rules.survivors.wounds cimport heal, wound
from zcore.board.rules.turn cimport escape, lose_levels
from zcore.board.rules.zombies.abominations cimport remove_zombies
from zcore.board.rules.zombies.counts cimport horde_in
from zcore.board.rules.zombies.spawn cimport (
    place_figures, place_zombies, rebuild_zombie_deck, run_short, spawn_figures, started_spawns,
)
from zcore.codes cimport Ending, Refusal
from zcore.protocol cimport require
from zcore.sink cimport tell
from zcore.util.bits cimport add, bit, count_bits, first, has, lowest, pop_lowest, remove
from zcore.util.wide cimport only


cdef Obstacle put_figures(Context* c, const Effect* effect) noexcept nogil:
    cdef int i, kind, placed
    cdef bint enough = True
    if effect.options & WITH_ESCORTS:
        place_figures(c, effect.zone, &effect.figures, 1)
        for kind in range(c.mission.type_count):  # A type with a deck is always noted as short, to be drawn next.
            enough &= c.mission.types[kind].deck != 0 or not is_in(c.position.short_of, kind)
        return Obstacle.NO_OBSTACLE if enough else Obstacle.SHORT_SUPPLY
    for i in range(effect.figures.length):
        kind = effect.figures.kinds[i]
        if c.mission.types[kind].deck:
            place_zombies(c, effect.zone, kind, effect.figures.counts[i])
            continue
        placed = min(effect.figures.counts[i], supply(c)[kind])
        enough &= placed == effect.figures.counts[i]
        if placed:
            spawn_figures(c, effect.zone, kind, placed)
    return Obstacle.NO_OBSTACLE if enough else Obstacle.SHORT_SUPPLY


cdef int take_type(Context* c, int zone, int kind, int most, int killer) noexcept nogil:
    """Returns how many it took. With a killer, they count as their kills."""
    cdef int count = min(most, horde_in(c, zone)[kind])
    if count and killer >= 0:
        kill_zombies(c, killer, zone, kind, count)
        c.team[killer].pending_flags |= MUST_LEVEL_UP
    elif count:
        remove_zombies(c, zone, kind, count)
        tell(c.sink, Event.ZOMBIES_REMOVED, zone, kind, count)
    return count


cdef Obstacle take_figures(Context* c, const Effect* effect, int killer) noexcept nogil:
    """A type also means those of its deck."""
    cdef int i, kind, wanted
    cdef bint enough = True
    cdef Word types
    for i in range(effect.figures.length):
        kind, wanted = effect.figures.kinds[i], effect.figures.counts[i]
        types = c.mission.types[kind].deck | bit(kind)
        while types:
            wanted -= take_type(c, effect.zone, pop_lowest(&types), wanted, killer)
        enough &= wanted == 0 or effect.options & WITH_ALL != 0
    return Obstacle.NO_OBSTACLE if enough else Obstacle.TOO_FEW_ZOMBIES


cdef Obstacle place_items(Context* c, const Effect* effect) noexcept nogil:
    cdef bint all_laid = True
    cdef int i
    for i in range(effect.item_count):
        all_laid &= lay_card(c, -1, effect.zone, effect.items[i])
    return Obstacle.NO_OBSTACLE if all_laid else Obstacle.PILE_IS_FULL


cdef void set_door(Context* c, const Effect* effect, int door, int cause) noexcept nogil:
    cdef int twin = c.mission.doors[door].twin
    if effect.options & WITH_LOCK:
        add(locks(c), door)
    if effect.options & WITH_UNLOCK and c.mission.has_locks:
        remove(locks(c), door)
    if effect.options & WITH_OPEN and not has(c.open_doors, door):
        open_door(c, door, cause, effect.options & WITH_DRAW)
    if twin >= 0:
        set_door(c, effect, twin, cause)
    if effect.options & WITH_CLOSE and has(c.open_doors, door):
        close_door(c, door)


cdef Obstacle set_permanent_noise(Context* c, int zone, int tokens) noexcept nogil:
    cdef NoiseChange* changes = noise_changes(c)
    cdef int count = c.position.noise_change_count
    cdef int at = 0
    while at < count and changes[at].zone < zone:
        at += 1
    if at < count and changes[at].zone == zone:
        count -= 1
        memmove(changes + at, changes + at + 1, (count - at) * sizeof(NoiseChange))
        memset(changes + count, 0, sizeof(NoiseChange))
    if tokens != c.mission.zones[zone].permanent_noise:
        if count == c.mission.noise_slots:
            return Obstacle.TOO_MANY_NOISES
        memmove(changes + at + 1, changes + at, (count - at) * sizeof(NoiseChange))
        changes[at].zone, changes[at].tokens = zone, tokens
        count += 1
    c.position.noise_change_count = count
    tell(c.sink, Event.NOISE_SET, zone, tokens, True)
    return Obstacle.NO_OBSTACLE


cdef Obstacle set_noise(Context* c, const Effect* effect) noexcept nogil:
    cdef bint adding = effect.options & WITH_ADD != 0
    cdef int zone = effect.zone
    cdef int car = effect.subject
    if car >= 0:
        cars(c)[car].noise = min(effect.amount + adding * cars(c)[car].noise, <int>MAX_SET_NOISE)
        c.position.noisy_cars = c.position.noisy_cars & ~bit(car) | (cars(c)[car].noise > 0) << car
        tell(c.sink, Event.CAR_NOISE_SET, car, cars(c)[car].noise)
    elif effect.options & WITH_PERMANENT:
        return set_permanent_noise(c, zone, min(effect.amount + adding * permanent_noise(c, zone), <int>MAX_SET_NOISE))
    else:
        noise_tokens(c)[zone] = min(effect.amount + adding * noise_tokens(c)[zone], <int>MAX_NOISE)
        remove(noisy_zones(c), zone)
        if noise_tokens(c)[zone]:
            add(noisy_zones(c), zone)
        tell(c.sink, Event.NOISE_SET, zone, noise_tokens(c)[zone], False)
    return Obstacle.NO_OBSTACLE


cdef void set_spawn(Context* c, int zone, bint active) noexcept nogil:
    cdef uint32_t points = spawns_in(c, zone)
    c.position.started_spawns &= ~points
    c.position.neutralized |= points
    if active:
        c.position.neutralized &= ~points
        c.position.started_spawns |= points & ~started_spawns(c)
    else:
        c.position.spawns_due &= ~points


cdef int player_with_fewest(Context* c) noexcept nogil:
    """A tie goes to the earliest in this round's order."""
    cdef int fewest = c.position.first_player
    cdef int turn, player
    for turn in range(1, c.mission.players):
        player = (c.position.first_player + turn) % c.mission.players
        if count_bits(survivors_of(c, player)) < count_bits(survivors_of(c, fewest)):
            fewest = player
    return fewest


cdef int zone_to_join(Context* c, const Effect* effect, int cause) noexcept nogil:
    if effect.zone >= 0:
        return effect.zone
    cause = lowest(playing(c)) if cause < 0 and playing(c) else cause
    return c.team[cause].zone if cause >= 0 and on_board(c, cause) else -1


cdef bint draws_recruit(Context* c, const Effect* effect, int cause) noexcept nogil:
    if effect.zone == ABSENT:
        return False
    return effect.options & WITH_RANDOM and recruits_left(c) and zone_to_join(c, effect, cause) >= 0


cdef Obstacle recruit(Context* c, const Effect* effect, int cause) noexcept nogil:
    cdef Word waiting = recruits_left(c)
    cdef int zone = zone_to_join(c, effect, cause)
    cdef int who, i
    if effect.who != -1:
        waiting = 0 if effect.who == ABSENT else with_status(c, Status.WAITING) & bit(effect.who)
    if waiting == 0:
        return Obstacle.NO_RECRUIT
    if zone < 0:
        return Obstacle.NOT_ON_BOARD
    who = lowest(waiting)
    if not is_in(c.mission.companions, who):
        c.team[who].player = effect.other if effect.other >= 0 else player_with_fewest(c)
    c.team[who].status, c.team[who].zone = Status.ALIVE, zone
    c.position.on_board |= bit(who)
    tell(c.sink, Event.SURVIVOR_JOINED, who, zone, c.team[who].player)
    if cause >= 0 and is_in(playing(c), cause) and rally_refusal(c, &c.team[cause], who) == Refusal.ALLOWED:
        rally(c, who, cause)
    if is_in(c.mission.companions, who):
        return Obstacle.NO_OBSTACLE
    for i in range(effect.item_count):
        give(c, who, effect.items[i], False, False)
    if effect.amount:
        set_xp(c, who, effect.amount)
    return Obstacle.NO_OBSTACLE


cdef Obstacle give(Context* c, int who, int item, bint from_deck, bint from_discards) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    if not has_room(c, survivor):
        return Obstacle.TOO_MANY_CARDS
    if from_discards and discards(c)[item]:
        discards(c)[item] -= 1
        tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_DISCARDS)
        set_off_by_card(c, ConditionKind.IF_ITEM_FOUND, who, item)
    elif not from_deck:
        tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_BOX)
    elif take_card(c, who, item, equipment_deck(c, c.mission.zones[survivor.zone].equipment_deck)) != Source.FROM_BOX:
        set_off_by_card(c, ConditionKind.IF_ITEM_FOUND, who, item)
    gain(c, who, card_of(item))
    survivor.pending_flags |= MUST_REARRANGE
    return Obstacle.NO_OBSTACLE


cdef void spend(Context* c, int who, int item) noexcept nogil:
    tell(c.sink, Event.CARD_DISCARDED, who, item)
    note_lost_cards(c, only(item))
    pass_starter(c, item, who, -1)
    give_up(c, who, item, 0)


cdef void place_survivor(Context* c, int who, int zone) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    if is_in(c.mission.companions, who):
        set_leader(c, who, -1)
    if survivor.car:
        take_seat(c, who, -1, False)
    if survivor.zone != zone:
        tell(c.sink, Event.SURVIVOR_MOVED, who, survivor.zone, zone)
        move_survivor(c, who, zone)


cdef void set_xp(Context* c, int who, int xp) noexcept nogil:
    gain_xp(c, who, xp - c.team[who].xp)
    lose_levels(c, who)
    c.team[who].pending_flags |= MUST_LEVEL_UP
    if c.team[who].stored > reserve_slots(&c.team[who]):
        c.team[who].pending_flags |= MUST_REARRANGE


cdef Obstacle seat_survivor(Context* c, int who, int car, bint driving) noexcept nogil:
    if is_in(c.position.escaped_cars, car):
        return Obstacle.CAR_HAS_LEFT
    if boarding_refusal(c, who, car, driving) or driving and is_in(c.mission.companions, who):
        return Obstacle.NO_FREE_SEAT
    place_survivor(c, who, cars(c)[car].zone)
    take_seat(c, who, car, driving)
    return Obstacle.NO_OBSTACLE


cdef void change_skill(Context* c, int who, int skill, int change) noexcept nogil:
    skill_changes(c, who)[skill] = change
    update_skills(c, who)
    if is_in_turn(c, who) and may_break_in_free(c) and not has_skill(actor(c), Skill.BREAK_IN):
        c.position.turn.used |= USED_BREAK_IN
        tell_actions(c)
    if c.team[who].stored > reserve_slots(&c.team[who]):
        c.team[who].pending_flags |= MUST_REARRANGE


cdef Obstacle change_survivor(Context* c, const Effect* effect, int who) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef int kind = effect.kind
    if kind in (EffectKind.DO_GIVE, EffectKind.DO_TAKE) and not is_equipment(c, effect.subject):
        return Obstacle.NOTHING_MEANT
    elif kind == EffectKind.DO_GIVE:
        return give(c, who, effect.subject, effect.options & WITH_FROM_DECK, effect.amount)
    elif kind == EffectKind.DO_TAKE:
        if not carries(survivor, effect.subject):
            return Obstacle.LACKS_ITEM
        if effect.amount:
            spend(c, who, effect.subject)
        else:
            discard(c, who, effect.subject)
    elif kind == EffectKind.DO_HEAL:
        if survivor.wounds_due:
            survivor.wounds_due -= 1
        else:
            heal(c, who)
    elif kind == EffectKind.DO_WOUND:
        survivor.wounds_due = min(survivor.wounds_due + effect.amount, <int>MAX_WOUNDS_DUE)
    elif kind == EffectKind.DO_GAIN_XP:
        set_xp(c, who, min(survivor.xp + effect.amount, <int>MAX_XP))
    elif kind == EffectKind.DO_SET_XP:
        set_xp(c, who, effect.amount)
    elif kind == EffectKind.DO_PLACE_SURVIVOR:
        place_survivor(c, who, effect.zone)
    elif kind == EffectKind.DO_TAKE_SEAT:
        return seat_survivor(c, who, effect.subject, effect.amount)
    elif kind == EffectKind.DO_SET_SKILL:
        change_skill(c, who, effect.subject, effect.amount)
    elif kind == EffectKind.DO_MAKE_LOUD:
        make_loud(c, who)
    elif kind == EffectKind.DO_ESCAPE:
        escape(c, who)
    elif kind == EffectKind.DO_REMOVE_ZOMBIES:
        return take_figures(c, effect, who)
    elif kind == EffectKind.DO_TAKE_OBJECTIVE:
        if not c.position.places_left & c.mission.zones[survivor.zone].objectives:
            return Obstacle.NO_OBJECTIVE_THERE
        take_objective(c, who)
        survivor.pending_flags |= MUST_LEVEL_UP
    else:
        require(False, "an effect has no rule")
    return Obstacle.NO_OBSTACLE


cdef inline bint gives_cards_or_xp(int kind) noexcept nogil:
    return kind in (
        EffectKind.DO_GIVE, EffectKind.DO_GAIN_XP, EffectKind.DO_SET_XP, EffectKind.DO_TAKE_OBJECTIVE,
        EffectKind.DO_REMOVE_ZOMBIES,
    )


cdef Obstacle apply_effect(Context* c, const Effect* effect, Scope scope) noexcept nogil:
    cdef int kind = effect.kind
    cdef int cause = scope.survivor - 1
    cdef int who = cause if effect.who == -1 else effect.who
    c.needs_end_check |= not effect.options & WITH_UNWATCHED
    if ABSENT in (effect.zone, effect.subject, effect.other):
        return Obstacle.NOTHING_MEANT
    elif is_special(kind):
        return apply_special(c, effect, who)
    elif kind == EffectKind.DO_PLACE_ZOMBIES:
        return put_figures(c, effect)
    elif kind == EffectKind.DO_REMOVE_ZOMBIES and (effect.who < 0 or not on_board(c, who)):
        return take_figures(c, effect, -1) or (Obstacle.NO_OBSTACLE if effect.who == -1 else Obstacle.NOT_ON_BOARD)
    elif kind == EffectKind.DO_RECRUIT:
        return recruit(c, effect, cause)
    elif kind == EffectKind.DO_SET_NOISE:
        return set_noise(c, effect)
    elif kind == EffectKind.DO_PLACE_CAR:
        if is_in(c.position.escaped_cars, effect.subject):
            return Obstacle.CAR_HAS_LEFT
        if cars(c)[effect.subject].zone != effect.zone:
            move_car(c, effect.subject, effect.zone)
    elif kind == EffectKind.DO_PLACE_ITEMS:
        return place_items(c, effect)
    elif kind == EffectKind.DO_SET_DOOR:
        set_door(c, effect, effect.subject, cause)
    elif kind == EffectKind.DO_OPEN_DOORS:
        open_link(c, effect.subject, cause, effect.options & WITH_DRAW)
    elif kind == EffectKind.DO_SET_SPAWN:
        set_spawn(c, effect.zone, effect.options & WITH_ACTIVE)
    elif kind == EffectKind.DO_RESHUFFLE:
        if effect.subject:
            rebuild_zombie_deck(c, effect.zone)
        else:
            reshuffle_equipment(c)
    elif kind == EffectKind.DO_TELL:
        tell(c.sink, Event.TOLD, effect.amount)
    elif kind == EffectKind.DO_WIN or kind == EffectKind.DO_LOSE:
        if effect.options & WITH_TEXT:
            tell(c.sink, Event.TOLD, effect.amount)
        c.position.loss = effect.subject if kind == EffectKind.DO_LOSE else 0
        end_game(c, Ending.GOALS_MET if kind == EffectKind.DO_WIN else Ending.LOSS_CONDITION)
    elif kind == EffectKind.DO_FIRE_TRIGGER:
        if trigger_states(c)[effect.subject].spent:
            return Obstacle.ALREADY_FIRED
        if not make_due(c, effect.subject, scope_at(max(who, -1), -1), 1):
            return Obstacle.TOO_MANY_FIRINGS
    elif who < 0 or not on_board(c, who):
        note_lost_cards(c, only(effect.subject if kind == EffectKind.DO_GIVE else -1))
        return Obstacle.NOBODY_NAMED if who == -1 else Obstacle.NOT_ON_BOARD
    elif is_in(c.mission.companions, who) and gives_cards_or_xp(kind):
        note_lost_cards(c, only(effect.subject if kind == EffectKind.DO_GIVE else -1))
        return Obstacle.IS_COMPANION
    else:
        return change_survivor(c, effect, who)
    return Obstacle.NO_OBSTACLE


cdef bint follow_up(Context* c) noexcept nogil:
    cdef int depth = c.position.depth
    cdef Survivor* survivor
    cdef int who
    run_short(c)
    if c.position.depth == depth and first(rooms_to_fill(c), c.words) >= 0 and not is_pending(c, Job.FILLING_ROOMS):
        push(c, Job.FILLING_ROOMS)
    for who in range(c.mission.team_size):
        survivor = &c.team[who]
        if c.position.depth > depth:
            break
        elif survivor.pending_flags & MUST_REARRANGE:
            survivor.pending_flags &= ~MUST_REARRANGE
            push_for(c, Job.REARRANGING, who)
        elif survivor.wounds_due:
            wound(c, who, survivor.wounds_due)
            survivor.wounds_due = 0
        elif survivor.pending_flags:
            survivor.pending_flags = 0
            push_for(c, Job.LEVELING_UP, who)
    return c.position.depth > depth
