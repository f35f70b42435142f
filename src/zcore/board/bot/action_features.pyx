"""The policy networks' inputs for an action. After the first few, each sort of action has its own."""

from libc.math cimport sqrtf
from libc.string cimport memset

from zcore.board.bot.data cimport data_of, walk
from zcore.board.bot.errands cimport walks_to
from zcore.board.bot.features cimport (
    FARTHEST, LANDMARKS, SURVIVOR_INPUTS, describe_place, describe_surroundings, describe_survivor,
)
from zcore.board.bot.gear cimport completes, fast_types, hand_worth, hold, weak_types
from zcore.board.bot.heuristic cimport Survey
from zcore.board.bot.network cimport ACTION_INPUTS, ATTACKS, MOVES, put, put_count, put_flag, sort_of
from zcore.board.model.codes cimport FIRST_SURVIVOR, HANDS, MAX_ZONES, Prompt, Verb
from zcore.board.model.fields cimport Roll, Survivor
from zcore.board.model.parts cimport unexplored_rooms
from zcore.board.model.position cimport ALL_ZOMBIES, ORDINARY, actor, is_in, level_at, riders_of, survivors_in, top
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.prices cimport Price, price_of
from zcore.board.rules.scenario.objectives cimport objective_xp
from zcore.board.rules.survivors.combat cimport attack_of, prepare_rolls
from zcore.board.rules.survivors.hits cimport hurt_by, targets_of
from zcore.board.rules.survivors.inventory cimport (
    HAS_TOOL, carried, copies_of, count_cards, has_in_hand, in_hands, reserve_slots,
)
from zcore.board.rules.zombies.counts cimport count_of, count_zombies, types_in
from zcore.protocol cimport require
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, pop_lowest
from zcore.util.wide cimport Wide, any_in, common, contains, is_only, only, overlap, pop_least, without

cdef enum:
    SHARED_INPUTS = 6
    CARD_INPUTS = 8
    OFFER_INPUTS = 4
    GIFT_INPUTS = OFFER_INPUTS + 6
    DOOR_INPUTS = 4


cdef inline Word survivors_near(Context* c, int zone) noexcept nogil:
    """Those who stand next door, with no door between."""
    cdef Word left = c.position.on_board
    cdef Word near = 0
    cdef int who
    while left:
        who = pop_lowest(&left)
        near |= <Word>(walk(c, zone, c.team[who].zone) == 1) << who
    return near


cdef void describe_attack(Context* c, const Scene* scene, Action action, int16_t* out) noexcept nogil:
    cdef const Survey* s = scene.survey
    cdef bint ranged = action.verb == Verb.SHOOT
    cdef int zone = action.subject if ranged else s.me.zone
    cdef int weapon = action.second if ranged else action.subject
    cdef Roll rolls[2]
    prepare_rolls(c, s.who, weapon, ranged, zone, rolls)
    cdef bint burns = attack_of(c, rolls[0].weapon, ranged).kills_all
    cdef Word targets = types_in(c, zone) if burns else targets_of(c, &rolls[0])
    cdef int count = count_of(c, zone, targets if burns else hurt_by(c, rolls[0].use, rolls[0].damage))
    cdef float hits = (rolls[0].dice * (7 - rolls[0].accuracy) + rolls[1].dice * (7 - rolls[1].accuracy)) / 6.0
    cdef float kills = count if burns else min(hits, count) * (targets & ALL_ZOMBIES != 0)
    out = put(out, sqrtf(kills))
    out = put(out, sqrtf(count))
    out = put(out, kills / max(count_zombies(c, zone), 1))
    out = put_flag(out, burns)
    out = put_count(out, range_to(c, s.me.zone, zone), 2)
    out = put_flag(out, targets >> FIRST_SURVIVOR != 0 or burns and survivors_in(c, zone) != 0)
    out = put_flag(out, survivors_in(c, zone) & ~bit(s.who) != 0)
    out = put_flag(out, targets & fast_types(c) != 0)
    out = put_flag(out, targets & ALL_ZOMBIES & ~weak_types(c) != 0)
    out = put_flag(out, targets & scene.agenda.hunted != 0 or zone == s.errand.zone)
    out = put_flag(out, targets & s.sprayers != 0 and zone == s.me.zone)
    out = put_flag(out, attack_of(c, rolls[0].weapon, ranged).loud)
    out = put_flag(out, level_at(c, s.me.xp + <int>(kills + 0.99)) > s.agenda.danger)
    out = put_flag(out, s.route != NULL and s.route[zone] < s.route[s.me.zone])
    out = put_flag(out, ranged)
    out = put(out, sqrtf(count_zombies(c, zone)))
    out = put_flag(out, types_in(c, zone) & scene.bosses != 0)
    out = put_flag(out, attack_of(c, rolls[0].weapon, ranged).reloads)
    out = put_count(out, count_bits(survivors_near(c, zone) & ~bit(s.who)), 2)
    put(out, min(hits, 4) / 2)


cdef void describe_door(Context* c, const Scene* scene, int zone, int16_t* out) noexcept nogil:
    cdef Cursor rooms = each(unexplored_rooms(c), c.words)
    cdef int building = c.mission.zones[zone].building
    cdef int unexplored = 0
    cdef int errands = 0
    cdef int i
    while advance(&rooms):
        unexplored += c.mission.zones[rooms.at].building == building
    for i in range(scene.agenda.count if building >= 0 else 0):
        errands += c.mission.zones[scene.agenda.zones[i]].building == building
    out = put_count(out, unexplored, 4)
    out = put_count(out, errands, 2)
    out = put_flag(out, zone == scene.survey.errand.beyond)
    put_flag(out, scene.agenda.wants_doors)


cdef void describe_card(Context* c, const Scene* scene, int item, int16_t* out) noexcept nogil:
    """Adds to the inputs, so that two cards can be described together."""
    cdef int16_t card[CARD_INPUTS]
    cdef int i
    put(card, data_of(c).worth[item] / 2)
    put(card + 1, data_of(c).hits[0][item] / 2)
    put(card + 2, data_of(c).hits[1][item] / 2)
    put_flag(card + 3, max(c.mission.items[item].melee.damage, c.mission.items[item].ranged.damage) > 1)
    put_flag(card + 4, contains(c.mission.tools, item))
    put_flag(card + 5, contains(scene.agenda.goal_items, item))
    put_flag(card + 6, contains(c.mission.parts, item))
    put_flag(card + 7, contains(data_of(c).firebombs, item))
    for i in range(CARD_INPUTS):
        out[i] = min(out[i] + card[i], 127)


cdef inline float upgrade(Context* c, const Survivor* taker, Wide items) noexcept nogil:
    """By how much the best of these items beats the worse card in the taker's hands."""
    cdef float best = 0
    items = common(items, c.mission.weapons)
    while any_in(items):
        best = max(best, data_of(c).worth[pop_least(&items)])
    return best - min(hand_worth(c, taker.hands[0]), hand_worth(c, taker.hands[1]))


cdef inline void describe_offer(Context* c, const Survivor* taker, Wide items, int16_t* out) noexcept nogil:
    """What these cards could do for the taker."""
    out = put(out, upgrade(c, taker, items))
    out = put_flag(out, overlap(common(items, in_hands(taker)), c.mission.traits.dual))
    out = put_flag(out, overlap(items, c.mission.tools) and not taker.gear & HAS_TOOL)
    put_flag(out, any_in(completes(c, items, carried(taker))))


cdef inline void describe_gift(
    Context* c, const Survivor* giver, const Survivor* taker, int item, int16_t* out
) noexcept nogil:
    describe_offer(c, taker, only(item), out)
    out = put_flag(out + OFFER_INPUTS, has_in_hand(giver, item))
    out = put_flag(out, copies_of(giver, item) > 1)
    out = put_flag(out, is_only(common(carried(giver), c.mission.weapons), item))
    out = put_flag(out, count_cards(taker) >= HANDS + reserve_slots(taker))
    out = put(out, upgrade(c, giver, without(carried(giver), in_hands(giver))))
    put(out, data_of(c).worth[item] - max(hand_worth(c, taker.hands[0]), hand_worth(c, taker.hands[1])))


cdef inline void describe_move(Context* c, const Scene* scene, Action action, int16_t* out) noexcept nogil:
    """The zone that it leads to, and how much nearer each landmark would be."""
    cdef const Survey* s = scene.survey
    cdef int16_t scratch[MAX_ZONES]
    cdef int zone = action.subject
    cdef const int16_t* walks = walks_to(c, zone, scratch)
    cdef int16_t* door = out
    cdef int i, gain
    out = describe_place(c, scene, scene.who, zone, out + DOOR_INPUTS)
    out = describe_surroundings(c, scene, zone, walks, out)
    for i in range(<int>LANDMARKS):
        gain = min(max(scene.distances[i] - walks[scene.nearest[i]], -2), 2)
        out = put_count(out, gain * (scene.distances[i] < FARTHEST), 1)
    gain = min(max(s.route[s.me.zone] - s.route[zone], -2), 2) if s.route else 0
    out = put_flag(put_count(out, gain, 1), gain > 0)
    out = put_flag(out, s.route != NULL and s.route[zone] < s.left)
    require(out == door - SHARED_INPUTS + ACTION_INPUTS, "a move has the wrong number of inputs")
    if action.verb == Verb.OPEN:
        describe_door(c, scene, zone, door)


cdef inline void describe_other(Context* c, const Scene* scene, Action action, int16_t* survivor) noexcept nogil:
    """The survivor whom it concerns, the card, two flags, and then their place or what a gift does."""
    cdef int16_t* card = survivor + SURVIVOR_INPUTS
    cdef int16_t* flags = card + CARD_INPUTS
    cdef int verb = action.verb
    cdef int subject = action.subject
    cdef Survivor trial
    if verb in (Verb.ACTIVATE, Verb.WOUND) or verb == Verb.HIT and subject >= FIRST_SURVIVOR:
        subject -= FIRST_SURVIVOR * (verb == Verb.HIT)
        describe_survivor(c, scene.agenda, subject, &c.team[subject], survivor)
        describe_place(c, scene, subject, c.team[subject].zone, flags + 2)
    elif verb == Verb.HIT:
        put_flag(put_flag(flags, is_in(fast_types(c), subject)), not is_in(weak_types(c), subject))
    elif verb in (Verb.TRADE, Verb.HEAL, Verb.LEAD):
        describe_survivor(c, scene.agenda, subject, &c.team[subject], survivor)
        describe_offer(c, actor(c), carried(&c.team[subject]), card)
        describe_offer(c, &c.team[subject], carried(actor(c)), card + OFFER_INPUTS)
    elif verb in (Verb.GIVE, Verb.TAKE):
        describe_survivor(c, scene.agenda, top(c).who, &c.team[top(c).who], survivor)
        describe_card(c, scene, subject, card)
        if verb == Verb.GIVE:
            describe_gift(c, actor(c), &c.team[top(c).who], subject, flags + 2)
        else:
            describe_gift(c, &c.team[top(c).who], actor(c), subject, flags + 2 + GIFT_INPUTS)
    elif verb == Verb.HOLD:
        trial = c.team[top(c).who]
        hold(&trial, subject, action.second)
        describe_survivor(c, scene.agenda, top(c).who, &trial, survivor)
        describe_card(c, scene, subject, card)
        describe_card(c, scene, action.second, card)
    elif verb in (Verb.DISCARD, Verb.BLOCK, Verb.COMBINE, Verb.PICKUP, Verb.DROP):
        describe_card(c, scene, subject, card)
    elif verb == Verb.OBJECTIVE:
        put_flag(flags, level_at(c, actor(c).xp + objective_xp(c, actor(c).zone)) > scene.agenda.danger)
    elif verb == Verb.SEARCH:
        put_flag(put_flag(flags, subject > 0), subject > 0 and c.mission.cars[subject - 1].police)
    elif verb == Verb.ENTER:
        put_count(put_flag(flags, action.second), count_bits(riders_of(c, subject)), 2)


cdef void describe_choice(
    Context* c, const Scene* scene, Action action, float rating, float best, int16_t* inputs
) noexcept nogil:
    cdef Price price
    memset(inputs, 0, ACTION_INPUTS * sizeof(int16_t))
    put(inputs, min(sqrtf(best - rating), 6) / 2)
    put_flag(inputs + 1, rating == best)
    put(inputs + 2, (sqrtf(rating) if rating > 0 else -sqrtf(-rating)) / 4)
    if c.position.head.prompt == Prompt.ASK_ACTION:
        price = price_of(c, action)
        put_count(inputs + 3, price.ordinary, 2)
        put_flag(inputs + 4, price.ordinary >= c.position.turn.left[ORDINARY] or action.verb == Verb.PASS)
    put_flag(inputs + 5, c.position.head.prompt != Prompt.ASK_ACTION)
    if sort_of(action.verb) == MOVES:
        describe_move(c, scene, action, inputs + SHARED_INPUTS)
    elif sort_of(action.verb) == ATTACKS:
        describe_attack(c, scene, action, inputs + SHARED_INPUTS)
    else:
        describe_other(c, scene, action, inputs + SHARED_INPUTS)
