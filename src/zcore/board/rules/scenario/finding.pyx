"""The effect `draw`: equipment that is found without a search."""

from zcore.board.model.codes cimport (
    MAX_ITEMS, MUST_REARRANGE, WITH_AMBUSH_SPAWNS, WITH_AMBUSH_STOPS, WITH_APART, WITH_TO_DECK, ConditionKind, Event,
    Prompt, Source, Zombie,
)
from zcore.board.model.jobs cimport Job
from zcore.board.model.position cimport ask, is_in, playing, pop, push_for, top
from zcore.board.model.scopes cimport effects_of, frame_of
from zcore.board.rules.map.changes cimport equipment_deck, total_of
from zcore.board.rules.scenario.happenings cimport set_off_by_card
from zcore.board.rules.survivors.inventory cimport has_room, throw_away
from zcore.board.rules.survivors.searching cimport (
    add_to_deck, any_to_draw, common_deck, keep_found, reshuffle_equipment, take_card,
)
from zcore.board.rules.zombies.spawn cimport place_zombies
from zcore.codes cimport CHANCE
from zcore.sink cimport tell
from zcore.util.wide cimport Wide, all_below, any_in, contains, merged, only


cdef inline const Effect* drawing_effect(Context* c) noexcept nogil:
    return &effects_of(c, top(c) - 1).each[(top(c) - 1).count - 1]


cdef void start_finding(Context* c, const Effect* effect, Scope scope) noexcept nogil:
    cdef int who = scope.survivor - 1 if effect.who == -1 else effect.who
    frame_of(c, top(c)).scope.card = 0
    if effect.options & WITH_TO_DECK or who >= 0 and is_in(playing(c), who):
        push_for(c, Job.FINDING, c.mission.team_size if effect.options & WITH_TO_DECK else who)
        top(c).count = effect.amount


cdef bint can_go_on(Context* c, const Effect* effect, int who) noexcept nogil:
    """Without a card that ends them, draws until a match would go through the deck for ever."""
    cdef Wide ending = merged(effect.until, c.mission.traits.ambush if effect.options & WITH_AMBUSH_STOPS else only(-1))
    if who < c.mission.team_size and not has_room(c, &c.team[who]):
        return False
    if effect.subject:
        return total_of(equipment_deck(c, effect.subject), c.mission.item_count) > 0
    return any_to_draw(c, ending if any_in(effect.until) else all_below(MAX_ITEMS))


cdef void find_next(Context* c, Task* task) noexcept nogil:
    cdef const Effect* effect = drawing_effect(c)
    if task.count and can_go_on(c, effect, task.who):
        if not (effect.subject or c.position.deck_size or c.position.top_left):
            reshuffle_equipment(c)
        ask(c, Prompt.ASK_EQUIPMENT, CHANCE)
        return
    if task.count and task.who < c.mission.team_size:
        tell(c.sink, Event.NOTHING_FOUND, task.who)
    pop(c)
    c.needs_end_check = True


cdef const uint8_t* cards_to_find(Context* c, uint8_t* scratch, int* total) noexcept nogil:
    cdef const uint8_t* pile = equipment_deck(c, drawing_effect(c).subject)
    if pile == NULL:
        return common_deck(c, scratch, total)
    total[0] = total_of(pile, c.mission.item_count)
    return pile


cdef bint take_from_pile(Context* c, int number, int item) noexcept nogil:
    """False for the common deck, and for a card that only a real table could find in the pile."""
    cdef uint8_t* pile = equipment_deck(c, number)
    if pile == NULL or not pile[item]:
        return False
    pile[item] -= 1
    tell(c.sink, Event.PILE_DRAWN, number - 1 - c.mission.equipment_deck_count + c.mission.pile_count, item)
    return True


cdef void take_found(Context* c, int item) noexcept nogil:
    cdef const Effect* effect = drawing_effect(c)
    cdef Task* task = top(c)
    cdef int who = task.who
    cdef bint is_ambush = contains(c.mission.traits.ambush, item)
    cdef bint counts = contains(effect.until, item) or not any_in(effect.until)
    cdef bint from_pile = take_from_pile(c, effect.subject, item)
    task.count -= counts
    frame_of(c, task - 1).scope.card = item + 1
    if effect.options & WITH_TO_DECK:
        add_to_deck(c, item)
        return
    if from_pile:
        tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_PILE)
    else:
        take_card(c, who, item, NULL)
    if counts or is_ambush and effect.options & WITH_AMBUSH_SPAWNS:
        set_off_by_card(c, ConditionKind.IF_ITEM_FOUND, who, item)
    if counts and not is_ambush:
        keep_found(c, who, item)
        c.team[who].pending_flags |= MUST_REARRANGE
        return
    if effect.options & WITH_APART:
        tell(c.sink, Event.CARD_DISCARDED, who, item)
    else:
        throw_away(c, who, item)
    if is_ambush and effect.options & WITH_AMBUSH_STOPS:
        task.count = 0
    if is_ambush and effect.options & WITH_AMBUSH_SPAWNS:
        place_zombies(c, c.team[who].zone, Zombie.WALKER, 1)
