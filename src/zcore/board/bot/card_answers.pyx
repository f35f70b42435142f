"""The features of the answers that move cards about."""

from zcore.board.bot.agenda cimport owes
from zcore.board.bot.arms cimport (
    Arms, arms_of, best_pair, change_in_arms, completes_firebomb, gain_by_rearranging, is_dying, pair_worth, weapon_of,
)
from zcore.board.bot.features cimport ONE, flag, heaviness, power, scaled
from zcore.board.bot.tables cimport Weapon
from zcore.board.model.codes cimport HANDS, Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.jobs cimport Job
from zcore.board.model.position cimport is_in, top
from zcore.board.rules.survivors.inventory cimport (
    HAS_TOOL_IN_HAND, card_of, carried, count_among, count_cards, in_hands, in_reserve, item_of, reserve_slots,
)
from zcore.util.wide cimport Wide, any_in, common, contains, least, only, overlap

cdef enum:
    USEFUL = 3  # the worth of armor, ammunition or a light, as if it were a weapon


cdef void describe_card(const Scene* scene, int item, Cards* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Weapon* weapon = weapon_of(scene.tables, card_of(item))
    cdef bint is_useful = (
        contains(c.mission.traits.blocks_wound, item) or any_in(c.mission.items[item].rerolls)
        or c.mission.items[item].extra_draws != 0 or contains(c.mission.traits.giving, item)
    )
    out.worth = power(weapon.worth + USEFUL * is_useful)
    out.heavy = heaviness(weapon.damage)
    out.ranged, out.tool = flag(weapon.shots), flag(contains(c.mission.tools, item))
    out.goal_card = flag(contains(scene.needs.kept, item))
    out.firebomb = ONE * contains(scene.tables.firebombs, item) + ONE // 2 * contains(scene.tables.firebomb_parts, item)


cdef inline int gain_from(const Scene* scene, int giver, int taker) noexcept nogil:
    """A quick guess, from the giver's spare weapon, their second hand, or the other of a pair."""
    cdef const Arms* theirs = &scene.arms[giver]
    cdef const Arms* own = &scene.arms[taker]
    cdef Wide twins = common(common(theirs.cards, scene.c.mission.traits.dual), in_hands(&scene.c.team[taker]))
    cdef int gain = max(theirs.spare - own.second, theirs.second - own.best, 0)
    if any_in(twins) and item_of(scene.c.team[taker].hands[0]) != item_of(scene.c.team[taker].hands[1]):
        gain = max(gain, weapon_of(scene.tables, card_of(least(twins))).worth // 2)
    return gain


cdef void describe_trade(const Scene* scene, int partner, Answer* out) noexcept nogil:
    cdef int who = scene.who
    cdef bint completes = completes_firebomb(scene.c, scene.tables, scene.arms[who].cards, scene.arms[partner].cards)
    out.cards.upgrade = power(max(gain_from(scene, who, partner), gain_from(scene, partner, who)))
    out.cards.firebomb, out.helpful = flag(completes), flag(completes)
    out.cards.goal_card = flag(overlap(scene.arms[partner].cards, scene.needs.kept))
    out.cards.tool = flag(is_in(scene.access.openers, who) != is_in(scene.access.openers, partner))
    out.needed = flag(owes(&scene.needs, who, partner) or owes(&scene.needs, partner, who))
    out.needed |= flag(completes and overlap(scene.needs.kept, scene.tables.firebomb_parts))


cdef void describe_transfer(const Scene* scene, int item, int giver, int taker, Answer* out) noexcept nogil:
    """Either survivor may be -1, for a card that is found or lost."""
    cdef Context* c = scene.c
    cdef const Survivor* owner
    describe_card(scene, item, &out.cards)
    if giver >= 0:
        owner = &c.team[giver]
        out.cards.downgrade = power(-change_in_arms(c, scene.tables, owner, -1, item))
        out.other.opener = flag(out.cards.tool and count_among(owner, c.mission.tools) == 1)
    if taker >= 0:
        owner = &c.team[taker]
        out.cards.upgrade = power(change_in_arms(c, scene.tables, owner, item, -1))
        out.helpful |= flag(completes_firebomb(c, scene.tables, only(item), scene.arms[taker].cards))
        out.harmful = flag(count_cards(owner) >= HANDS + reserve_slots(owner))
        out.other.dying, out.other.to_play = flag(is_dying(c, owner)), flag(is_in(scene.to_play, taker))
        out.other.errand = flag(out.cards.tool and not is_in(scene.access.openers, taker))
    if giver >= 0 and taker >= 0:
        out.needed = flag(contains(scene.needs.owed, item) and owes(&scene.needs, giver, taker))
        out.pointless = not out.needed and contains(scene.needs.in_use, item) and is_in(scene.needs.users, giver)
        out.pointless &= count_among(&c.team[giver], only(item)) == 1


cdef void describe_hands(const Scene* scene, int one, int other, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Survivor trial = scene.me[0]
    trial.hands[0], trial.hands[1] = card_of(max(one, other)), card_of(min(one, other))
    cdef Arms arms = arms_of(c, scene.tables, &trial)
    cdef int worth = pair_worth(c, scene.tables, &trial, trial.hands[0], trial.hands[1])
    out.cards.worth, out.cards.downgrade = power(worth), power(best_pair(c, scene.tables, scene.me, -1, -1) - worth)
    out.other.melee, out.other.shots, out.range = power(arms.melee), power(arms.shots), scaled(arms.range, ONE // 2)
    out.cards.heavy = heaviness(arms.damage)
    out.cards.tool = flag(overlap(in_hands(&trial), c.mission.tools))
    out.cards.firebomb = flag(overlap(in_hands(&trial), scene.tables.firebombs))
    out.cards.goal_card = flag(overlap(in_hands(&trial), scene.needs.kept))
    out.needed = flag(overlap(in_hands(&trial), scene.needs.for_hand))
    out.pointless = overlap(carried(scene.me), scene.needs.for_hand) and not out.needed


cdef void describe_card_answer(const Scene* scene, Action action, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Survivor* me = scene.me
    cdef int verb = action.verb
    if verb == Verb.REORGANIZE:
        out.cards.upgrade = power(gain_by_rearranging(c, scene.tables, me))
        out.cards.tool = flag(overlap(in_reserve(me), c.mission.tools) and not me.gear & HAS_TOOL_IN_HAND)
        out.cards.firebomb = flag(overlap(in_reserve(me), scene.tables.firebombs))
        out.cards.goal_card = flag(overlap(in_reserve(me), common(scene.needs.kept, c.mission.traits.holdable)))
        out.needed = flag(overlap(in_reserve(me), scene.needs.for_hand))
    elif verb == Verb.HOLD:
        describe_hands(scene, action.subject, action.second, out)
    elif verb == Verb.GIVE:
        describe_transfer(scene, action.subject, scene.who, top(c).who, out)
    elif verb == Verb.TAKE:
        describe_transfer(scene, action.subject, top(c).who, scene.who, out)
    elif verb in (Verb.DISCARD, Verb.BLOCK, Verb.DROP):
        describe_transfer(scene, action.subject, scene.who, -1, out)
    elif verb == Verb.PICKUP:
        describe_transfer(scene, action.subject, -1, scene.who, out)
    elif verb == Verb.COMBINE:
        describe_transfer(scene, action.subject, -1, scene.who, out)
        out.needed = out.cards.goal_card
        out.harmful = flag(overlap(c.mission.items[action.subject].parts, scene.needs.kept) and not out.needed)
    elif verb == Verb.REDRAW and top(c).job == Job.SEARCHING:
        describe_transfer(scene, item_of(top(c).detail), -1, scene.who, out)
    elif verb in (Verb.LOAD, Verb.UNLOAD):
        describe_card(scene, action.second, &out.cards)
        out.needed &= out.cards.goal_card
