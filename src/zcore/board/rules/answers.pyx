"""The answers to every prompt, chance's included. Those of the action prompt come from legal.pyx."""

from libc.stdint cimport uint16_t, uint64_t

from zcore.board.model.codes cimport (
    FIRST_SURVIVOR, MAX_ITEMS, MAX_SURVIVORS, MAX_ZONE_DECKS, MAX_ZONES, WITH_OPTIONAL, Level, Prompt, Verb,
)
from zcore.board.model.context cimport init_context
from zcore.board.model.fields cimport Position, Roll, Survivor
from zcore.board.model.jobs cimport Job, Phase, Stage
from zcore.board.model.mission cimport UNSEEN, Action, Link, Member, way_between
from zcore.board.model.parts cimport sixes, steers, zombie_deck
from zcore.board.model.position cimport (
    ALL_ZOMBIES, ORDINARY, actor, followers_of, is_in, survivors_in, survivors_of, top,
)
from zcore.board.rules.legal cimport action_refusal, first_id, list_actions, offer
from zcore.board.rules.map.changes cimport own_zombie_deck, spawns_in, total_of
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.refusals cimport gun_reaches, may_aim_at_nothing, rally_refusal, road_refusal, zones_to_aim_at
from zcore.board.rules.scenario.effects cimport recruits_left
from zcore.board.rules.scenario.finding cimport cards_to_find
from zcore.board.rules.scenario.objectives cimport tokens_to_reveal
from zcore.board.rules.scenario.restrictions cimport Verdict, is_ruled_out
from zcore.board.rules.scenario.sequences cimport list_options, next_effect, sides_wanted
from zcore.board.rules.scenario.verdicts cimport verdict_on
from zcore.board.rules.survivors.combat cimport dice_thrown
from zcore.board.rules.survivors.hits cimport targets_of
from zcore.board.rules.survivors.inventory cimport (
    HAS_EQUIPMENT, carried, carries, copies_of, count_among, equipment, has_room, in_excess, lost_to_wounds,
)
from zcore.board.rules.survivors.searching cimport cards_to_draw, searched_deck
from zcore.board.rules.survivors.ultrared cimport ultrared_choices
from zcore.board.rules.survivors.wounds cimport blocking_items
from zcore.board.rules.zombies.counts cimport has_zombies
from zcore.board.rules.zombies.movement cimport Steered, allowed_branches, count_steers, is_among, next_to_steer
from zcore.board.rules.zombies.routing cimport ZombieTargets, find_branches, find_targets
from zcore.board.rules.zombies.spawn cimport bosses_to_draw
from zcore.codes cimport CHANCE, ChanceMode
from zcore.dice cimport binomial, roll_hits
from zcore.protocol cimport MAX_LEGAL, MAX_SOURCES
from zcore.util.bits cimport Cursor, Word, advance, count_bits, pop_lowest
from zcore.util.rng cimport below, pick, scramble
from zcore.util.wide cimport Wide, all_below, any_in, common, contains, merged, only, pop_least, without

# The cards or tokens that a chance prompt draws from.
cdef struct Pile:
    const uint8_t* counts
    int kinds
    int total
    int first_id


cdef inline Pile zombie_pile(Context* c) noexcept nogil:
    cdef const uint8_t* own = own_zombie_deck(c, c.mission.zones[top(c).zone].zombie_deck)
    cdef int kinds = c.mission.zombie_card_count
    if own:
        return Pile(own, kinds, total_of(own, kinds), first_id(c, Verb.CARD))
    return Pile(zombie_deck(c), kinds, c.position.zombie_deck_size, first_id(c, Verb.CARD))


cdef Pile pile_of(Context* c, uint8_t* scratch) noexcept nogil:
    cdef const uint8_t* counts
    cdef bint is_finding = top(c).job == Job.FINDING
    cdef int total = 0
    cdef int who
    if c.position.head.prompt == Prompt.ASK_ZOMBIE_CARD:
        return zombie_pile(c)
    if c.position.head.prompt == Prompt.ASK_EQUIPMENT:
        counts = cards_to_find(c, scratch, &total) if is_finding else cards_to_draw(c, scratch, &total)
        return Pile(counts, c.mission.item_count, total, first_id(c, Verb.DRAW))
    if c.position.head.prompt == Prompt.ASK_BOSS:
        for who in range(c.mission.type_count):
            scratch[who] = is_in(bosses_to_draw(c, top(c).detail), who)
        return Pile(scratch, c.mission.type_count, total_of(scratch, c.mission.type_count), first_id(c, Verb.BOSS))
    if c.position.head.prompt == Prompt.ASK_RECRUIT:
        for who in range(c.mission.team_size):
            scratch[who] = is_in(recruits_left(c), who)
        return Pile(scratch, c.mission.team_size, count_bits(recruits_left(c)), first_id(c, Verb.RECRUIT))
    return Pile(scratch, c.mission.objective_count, tokens_to_reveal(c, scratch), first_id(c, Verb.REVEAL))


cdef inline const Roll* current_roll(Context* c) noexcept nogil:
    return &c.position.rolls[top(c).count]


cdef int sample_ones(Context* c, const uint8_t* faces, bint thrown) noexcept nogil:
    cdef const Roll* roll = current_roll(c)
    cdef int ones = 0
    cdef int die
    for die in range(roll.dice if thrown else roll.dice - roll.hits):
        ones += faces[die] == 1 if thrown else below(&c.position.head.rng, roll.accuracy - 1) == 0
    return ones


cdef int sample_sixes(Context* c, const uint8_t* faces, bint thrown) noexcept nogil:
    cdef int count = 0
    cdef int die
    for die in range(dice_thrown(c, current_roll(c)) if thrown else sixes(c).hits):
        count += faces[die] == 6 if thrown else below(&c.position.head.rng, 7 - current_roll(c).accuracy) == 0
    return count


cdef inline bint is_even_chance(Context* c) noexcept nogil:
    return c.position.head.prompt in (Prompt.ASK_DIE, Prompt.ASK_PICK)


cdef int list_even_chances(Context* c, ActionId* out) noexcept nogil:
    cdef int face, sides
    if c.position.head.prompt == Prompt.ASK_PICK:
        return list_options(c, Verb.PICK, out)
    sides = sides_wanted(c)
    for face in range(sides):
        out[face] = first_id(c, Verb.DIE) + face
    return sides


cdef int sample_evenly(Context* c) noexcept nogil:
    cdef ActionId answers[MAX_ZONES]
    return answers[below(&c.position.head.rng, list_even_chances(c, answers))]


cdef int sample(Context* c, uint8_t* faces, bint thrown) noexcept nogil:
    cdef uint8_t scratch[MAX_ITEMS]
    cdef const Roll* roll
    cdef Pile pile
    if c.position.head.prompt == Prompt.ASK_ROLL:
        roll = current_roll(c)
        return first_id(c, Verb.HITS) + roll_hits(&c.position.head.rng, dice_thrown(c, roll), roll.accuracy, faces)
    if c.position.head.prompt == Prompt.ASK_ONES:
        return first_id(c, Verb.ONES) + sample_ones(c, faces, thrown)
    if c.position.head.prompt == Prompt.ASK_SIXES:
        return first_id(c, Verb.SIXES) + sample_sixes(c, faces, thrown)
    if is_even_chance(c):
        return sample_evenly(c)
    pile = zombie_pile(c) if c.position.head.prompt == Prompt.ASK_ZOMBIE_CARD else pile_of(c, scratch)
    return pile.first_id + pick(&c.position.head.rng, pile.counts, pile.kinds, pile.total)


cdef int sample_for_search(Context* c, uint8_t* faces, bint thrown) noexcept nogil:
    """The generator's word then holds 32 bits of seed, 16 for the part of the game, and two counts of its samples.

    Rolls are counted apart from the rest, so that a search finds the same card before an attack as after it.
    """
    cdef uint64_t word = c.position.head.rng
    cdef int whose = c.position.turn.actor if c.position.phase == Phase.PLAYERS else MAX_SURVIVORS
    cdef uint16_t part = c.position.head.round * (MAX_SURVIVORS + 1) + whose
    cdef int shift = 8 * (c.position.head.prompt == Prompt.ASK_ROLL)
    if <uint16_t>(word >> 16) != part:
        word = word >> 32 << 32 | <uint64_t>part << 16
    c.position.head.rng = scramble(word | 0xFF00 >> shift)
    cdef int action = sample(c, faces, thrown)
    c.position.head.rng = word >> 16 << 16 | <uint16_t>(word + (1 << shift))
    return action


cdef int source_of_chance(const void* mission, const Head* position) noexcept nogil:
    """The survivors' dice come first, then the decks of zombie cards, and then one source for each other prompt."""
    cdef Context c
    init_context(&c, mission, position, NULL)
    if position.prompt == Prompt.ASK_ROLL:
        return c.position.turn.actor
    if position.prompt == Prompt.ASK_ZOMBIE_CARD:
        return MAX_SURVIVORS + c.mission.zones[top(&c).zone].zombie_deck
    if position.prompt == Prompt.ASK_EQUIPMENT and top(&c).job == Job.SEARCHING:
        if top(&c).stage == Stage.PIMPMOBILE:
            return MAX_SOURCES - 1
        if searched_deck(&c):
            return MAX_SOURCES - 1 - c.mission.zones[actor(&c).zone].equipment_deck
    return MAX_SURVIVORS + MAX_ZONE_DECKS + position.prompt


cdef void odds_of(Context* c, const ActionId* legal, int count, double* odds) noexcept nogil:
    cdef uint8_t scratch[MAX_ITEMS]
    cdef Pile pile
    cdef int i, kind
    if c.position.head.prompt == Prompt.ASK_ROLL:
        binomial(count - 1, 7 - current_roll(c).accuracy, 6, odds)
        return
    if c.position.head.prompt == Prompt.ASK_ONES:
        binomial(count - 1, 1, current_roll(c).accuracy - 1, odds)
        return
    if c.position.head.prompt == Prompt.ASK_SIXES:
        binomial(count - 1, 1, 7 - current_roll(c).accuracy, odds)
        return
    if is_even_chance(c):
        for i in range(count):
            odds[i] = 1.0 / count
        return
    pile = pile_of(c, scratch)
    for i in range(count):
        kind = legal[i] - pile.first_id
        odds[i] = <double>pile.counts[kind] / pile.total if kind < pile.kinds else 0


cdef ActionId* list_box(Context* c, ActionId* out) noexcept nogil:
    """Every card that a real table could turn up."""
    cdef bint dealing = top(c).job == Job.DEALING
    cdef Wide unfit = merged(only(c.mission.wounded), c.mission.traits.ambush if dealing else only(-1))
    cdef int i
    if c.position.head.prompt == Prompt.ASK_EQUIPMENT:
        return list_items(c, Verb.DRAW, without(all_below(c.mission.item_count), unfit), out)
    for i in range(c.mission.boxed_card_count):
        out = listed(out, first_id(c, Verb.CARD) + i)
    return out


cdef ActionId* list_chances(Context* c, ActionId* out) noexcept nogil:
    cdef uint8_t scratch[MAX_ITEMS]
    cdef Pile pile
    cdef int i, misses
    if is_even_chance(c):
        return out + list_even_chances(c, out)
    if c.position.head.prompt == Prompt.ASK_ROLL:
        for i in range(dice_thrown(c, current_roll(c)) + 1):
            out = listed(out, first_id(c, Verb.HITS) + i)
        return out
    if c.position.head.prompt == Prompt.ASK_ONES:
        misses = current_roll(c).dice - current_roll(c).hits
        for i in range(misses if current_roll(c).accuracy == 2 else 0, misses + 1):  # At 2+, only a 1 misses.
            out = listed(out, first_id(c, Verb.ONES) + i)
        return out
    if c.position.head.prompt == Prompt.ASK_SIXES:
        for i in range(sixes(c).hits if current_roll(c).accuracy == 6 else 0, sixes(c).hits + 1):
            out = listed(out, first_id(c, Verb.SIXES) + i)
        return out
    if c.position.head.manual == ChanceMode.TABLE_CHANCE and c.position.head.prompt in (
        Prompt.ASK_EQUIPMENT, Prompt.ASK_ZOMBIE_CARD
    ):
        return list_box(c, out)
    pile = pile_of(c, scratch)
    for i in range(pile.kinds):
        if pile.counts[i]:
            out = listed(out, pile.first_id + i)
    return out


cdef inline ActionId* listed(ActionId* out, int action) noexcept nogil:
    return offer(out, action, Refusal.ALLOWED)


cdef inline ActionId* list_set(Context* c, Verb verb, Word subjects, ActionId* out) noexcept nogil:
    while subjects:
        out = listed(out, first_id(c, verb) + pop_lowest(&subjects))
    return out


cdef inline ActionId* list_items(Context* c, Verb verb, Wide items, ActionId* out) noexcept nogil:
    while any_in(items):
        out = listed(out, first_id(c, verb) + pop_least(&items))
    return out


cdef ActionId* list_skills(Context* c, int who, ActionId* out) noexcept nogil:
    cdef const Member* member = &c.mission.members[who]
    cdef int level = c.team[who].level
    cdef uint8_t beyond[256]
    cdef const uint8_t* skills = &beyond[0] if level == Level.RED else member.choices[level - 1]
    cdef int i
    for i in range(ultrared_choices(c, who, beyond) if level == Level.RED else member.choice_counts[level - 1]):
        out = listed(out, first_id(c, Verb.LEARN) + skills[i])
    return out


cdef ActionId* list_targets(Context* c, ActionId* out) noexcept nogil:
    cdef Word targets = targets_of(c, current_roll(c))
    return list_set(c, Verb.HIT, targets & ALL_ZOMBIES | targets >> FIRST_SURVIVOR << c.mission.type_count, out)


cdef Refusal onward_refusal(Context* c, int zone) noexcept nogil:
    """For the second zone of a drive, which costs only what a restriction adds."""
    cdef Refusal refusal = road_refusal(c, zone, way_between(c.mission, actor(c).zone, zone))
    if c.mission.switches.drives_fast and zone == top(c).zone:
        return Refusal.NO_WAY
    if refusal or not is_in(c.mission.judged, Verb.DRIVE):
        return refusal
    cdef Verdict verdict = verdict_on(c, Action(zone, 0, Verb.DRIVE))
    if verdict.failed:
        return Refusal.CONDITION_FAILS
    return Refusal.TOO_COSTLY if verdict.cost > c.position.turn.left[ORDINARY] else Refusal.ALLOWED


cdef ActionId* list_roads(Context* c, ActionId* out) noexcept nogil:
    cdef const Link* link
    cdef int i
    for i in range(c.mission.zones[actor(c).zone].links, c.mission.zones[actor(c).zone + 1].links):
        link = &c.mission.links[i]
        out = offer(out, first_id(c, Verb.DRIVE) + link.zone, onward_refusal(c, link.zone))
    return out


cdef ActionId* list_aims(Context* c, ActionId* out) noexcept nogil:
    cdef const Survivor* me = actor(c)
    cdef Cursor zones = zones_to_aim_at(c, me.zone)
    cdef int gun = c.position.rolls[1].weapon
    cdef int distance
    while advance(&zones):
        distance = range_to(c, me.zone, zones.at)
        if distance != UNSEEN and gun_reaches(c, me, gun, zones.at, distance) and (
            has_zombies(c, zones.at) or may_aim_at_nothing(c, gun)
        ) and (
            zones.at == c.position.rolls[0].zone
            or not is_ruled_out(c, Verb.SHOOT, c.position.turn.actor, me.zone, zones.at, gun)
        ):
            out = listed(out, first_id(c, Verb.AIM) + zones.at)
    return out


cdef ActionId* list_holds(Context* c, const Survivor* survivor, ActionId* out) noexcept nogil:
    cdef Wide weapons = common(carried(survivor), c.mission.held)
    cdef Wide hand_only = c.mission.traits.hand_only
    cdef int must_hold = count_among(survivor, hand_only) if c.mission.has_odd_cards else 0
    cdef Wide others
    cdef int one, other
    while any_in(weapons):
        one = pop_least(&weapons)
        others = merged(weapons, only(one if copies_of(survivor, one) > 1 else -1))
        while any_in(others):
            other = pop_least(&others)
            if contains(hand_only, one) + contains(hand_only, other) >= must_hold:
                out = listed(out, c.mission.hold_rows[one] + c.mission.held_slots[other])
    return out


cdef inline Wide to_hand_over(Context* c, const Survivor* giver, const Survivor* taker, Wide received) noexcept nogil:
    if not (giver.gear & HAS_EQUIPMENT and has_room(c, taker)):
        return only(-1)
    return without(equipment(c, giver), merged(received, c.mission.traits.untradable))


cdef ActionId* list_spawns(Context* c, ActionId* out) noexcept nogil:
    cdef int zone
    for zone in range(c.mission.zone_count):
        if spawns_in(c, zone) & c.position.spawns_due:
            out = listed(out, first_id(c, Verb.SPAWN) + zone)
    return out


cdef ActionId* list_steers(Context* c, ActionId* out) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef Steered steered = next_to_steer(c, top(c))
    cdef const uint16_t* given = steers(c) + count_steers(c) - steered.given
    cdef ZombieTargets targets
    cdef int i
    find_targets(c, &targets)
    cdef int ways = find_branches(c, &targets, steered.zone, branches)
    for i in range(allowed_branches(c, steered.zone, steered.kind, branches, ways, branches)):
        if not is_among(branches[i], given, steered.given):
            out = listed(out, first_id(c, Verb.STEER) + branches[i])
    return out


cdef ActionId* list_companions(Context* c, ActionId* out) noexcept nogil:
    """Each changes sides at most once in a trade."""
    cdef Word mine = followers_of(c, c.position.turn.actor)
    cdef Word left = (mine | followers_of(c, top(c).who)) & ~<Word>top(c).count
    cdef const Survivor* taker
    cdef int who
    while left:
        who = pop_lowest(&left)
        taker = &c.team[top(c).who] if is_in(mine, who) else actor(c)
        out = offer(out, first_id(c, Verb.ENTRUST) + who, rally_refusal(c, taker, who))
    return out


cdef int list_answers(Context* c, ActionId* start) noexcept nogil:
    cdef const Position* position = c.position
    cdef int prompt = position.head.prompt
    cdef ActionId* out = start
    cdef const Survivor* survivor
    if prompt == Prompt.ASK_ACTION:
        return list_actions(c, start)
    if prompt == Prompt.NO_PROMPT:
        return 0
    survivor = &c.team[top(c).who]

    if prompt == Prompt.ASK_ACTIVATE:
        return list_set(c, Verb.ACTIVATE, survivors_of(c, position.player) & ~position.activated, out) - start
    elif prompt == Prompt.ASK_WOUND:
        return list_set(c, Verb.WOUND, survivors_in(c, top(c).zone), out) - start
    elif prompt == Prompt.ASK_DISCARD:
        if top(c).job == Job.WOUNDING:
            return list_items(c, Verb.DISCARD, lost_to_wounds(c, survivor), out) - start
        return list_items(c, Verb.DISCARD, in_excess(c, survivor), out) - start
    elif prompt == Prompt.ASK_HIT:
        return list_targets(c, out) - start
    elif prompt == Prompt.ASK_SKILL:
        return list_skills(c, top(c).who, out) - start
    elif prompt == Prompt.ASK_HANDS:
        return list_holds(c, survivor, out) - start
    elif prompt == Prompt.ASK_AIM:
        return list_aims(c, out) - start
    elif prompt == Prompt.ASK_SPAWN:
        return list_spawns(c, out) - start
    elif prompt == Prompt.ASK_STEER:
        return list_steers(c, out) - start
    elif prompt == Prompt.ASK_TABLE:
        return listed(out, first_id(c, Verb.ZOMBIES)) - start
    elif prompt == Prompt.ASK_CHOICE:
        if next_effect(c).options & WITH_OPTIONAL:
            out = listed(out, first_id(c, Verb.DONE))
        return out + list_options(c, Verb.CHOOSE, out) - start
    # The players' other prompts can all be declined.
    elif prompt == Prompt.ASK_TRADE:
        out = list_items(c, Verb.GIVE, to_hand_over(c, actor(c), survivor, position.taken), out)
        out = list_items(c, Verb.TAKE, to_hand_over(c, survivor, actor(c), position.given), out)
    elif prompt == Prompt.ASK_DRIVE:
        out = list_roads(c, out)
    elif prompt == Prompt.ASK_BLOCK:
        out = list_items(c, Verb.BLOCK, blocking_items(c, survivor), out)
    elif prompt == Prompt.ASK_REROLL:
        out = listed(out, first_id(c, Verb.REROLL))
    elif prompt == Prompt.ASK_DESTINY:
        out = listed(out, first_id(c, Verb.REDRAW))
    elif prompt == Prompt.ASK_ESCAPE:
        out = listed(out, first_id(c, Verb.ESCAPE))
    else:
        return list_chances(c, out) - start
    out = listed(out, first_id(c, Verb.DONE))
    return (list_companions(c, out) if c.mission.has_companions and prompt == Prompt.ASK_TRADE else out) - start


cdef Refusal explain(Context* c, Action action) noexcept nogil:
    """Why an answer of the right kind is not on the list."""
    cdef bint of_an_item = action.verb in (Verb.GIVE, Verb.TAKE, Verb.DISCARD, Verb.BLOCK)
    cdef const Survivor* owner = actor(c) if action.verb == Verb.GIVE else &c.team[top(c).who]
    if action.verb == Verb.DRIVE:
        return onward_refusal(c, action.subject)
    if of_an_item and not carries(owner, action.subject):
        return Refusal.NOT_CARRIED
    if of_an_item and action.subject == c.mission.wounded:
        return Refusal.WOUND_STAYS
    if action.verb in (Verb.GIVE, Verb.TAKE) and not contains(c.mission.traits.untradable, action.subject):
        return Refusal.ONE_WAY_TRADE
    return Refusal.NOT_OFFERED


cdef Refusal refusal_of(Context* c, int action) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef Action wanted = c.mission.actions[action]
    cdef int prompt = c.position.head.prompt
    cdef bint right_kind = prompt == Prompt.ASK_TRADE and wanted.verb in (Verb.GIVE, Verb.TAKE)
    cdef int i
    if prompt == Prompt.ASK_ACTION:
        return action_refusal(c, wanted)
    if prompt == Prompt.NO_PROMPT:
        return Refusal.GAME_IS_OVER
    for i in range(list_answers(c, legal)):
        if legal[i] == action:
            return Refusal.ALLOWED
        right_kind |= c.mission.actions[legal[i]].verb == wanted.verb
    if not right_kind:
        return Refusal.WRONG_PROMPT
    return Refusal.NOT_OFFERED if c.position.head.to_act == CHANCE else explain(c, wanted)
