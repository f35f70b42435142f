"""The heuristic: rules of thumb rate each action, and a network that has learned from play corrects them."""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t

from zcore.board.bot.action_features cimport describe_choice
from zcore.board.bot.agenda cimport Agenda, list_errands
from zcore.board.bot.data cimport data_of, is_impatient
from zcore.board.bot.features cimport Scene, describe_situation
from zcore.board.bot.heuristic cimport Survey, rate_by_rules, take_survey
from zcore.board.bot.network cimport (
    ACTION_INPUTS, FIRST, SITUATION_INPUTS, SORTS, PolicyNetwork, run_policy, sort_of, sum_situation,
)
from zcore.board.model.codes cimport Prompt, Verb
from zcore.board.model.context cimport init_context
from zcore.board.model.mission cimport Action
from zcore.board.model.position cimport is_in, survivors_in
from zcore.board.rules.zombies.counts cimport has_zombies
from zcore.protocol cimport MAX_LEGAL, POINTLESS, best_rated
from zcore.util.bits cimport Word, bit
from zcore.util.wide cimport any_in, merged

cdef const float STEEPNESS = 1.5  # of a rating's fall below the best, by the root of the gap
cdef const float WIDEST_GAP = 2.5  # caps the penalty, so that training still explores low-rated actions
cdef const float OVERRULING = 20  # more than a network adds


cdef inline void set_scene(Context* c, Scene* scene, Agenda* agenda, Survey* survey) noexcept nogil:
    list_errands(c, agenda)
    scene.agenda, scene.survey = agenda, NULL
    if c.position.head.prompt in (Prompt.ASK_ACTION, Prompt.ASK_DRIVE, Prompt.ASK_AIM, Prompt.ASK_TRADE):
        take_survey(c, agenda, survey)
        scene.survey = survey


cdef inline bint is_familiar(Context* c) noexcept nogil:
    """The networks have only played where wounds cost cards."""
    return c.mission.switches.wounds_cost_cards


cdef int overrule(Context* c, const Survey* s, Action action, bint is_best) noexcept nogil:
    """1 for an action that the networks would wrongly pass over, and -1 for one whose harm they cannot see."""
    if action.verb == Verb.OBJECTIVE and s.agenda.claimants:
        return is_best if is_in(s.agenda.claimants, s.who) else is_best - 1
    if action.verb == Verb.ESCAPE:
        return is_best - 1
    if action.verb != Verb.SHOOT:
        return 0
    if not has_zombies(c, action.subject):
        return 1 if is_best else -1
    return -(survivors_in(c, action.subject) & ~bit(s.who) != 0 and not is_best)


cdef inline bint is_empty_trade(Context* c, Action action) noexcept nogil:
    cdef bint trading = c.position.head.prompt == Prompt.ASK_TRADE
    return trading and action.verb == Verb.DONE and not any_in(merged(c.position.given, c.position.taken))


cdef inline bint is_unknown(Context* c, ActionId id) noexcept nogil:
    cdef int verb = c.mission.actions[id].verb
    return data_of(c).verb_rows[verb] < 0 and verb != Verb.CHOOSE


cdef void rank_unknown_actions(Context* c, const ActionId* legal, int count, float* ratings) noexcept nogil:
    """The network has never seen them. So one comes first if, and only if, the rules of thumb put it there."""
    cdef float best = POINTLESS
    cdef int i
    for i in range(count):
        if not is_unknown(c, legal[i]):
            best = max(best, ratings[i])
    for i in range(count):
        if is_unknown(c, legal[i]):
            ratings[i] += best + (1 if ratings[i] == 0 else -1)


cdef void rate_actions(Context* c, const ActionId* legal, int count, float* ratings, Inputs* inputs) noexcept nogil:
    cdef const PolicyNetwork* networks = data_of(c).networks.policies
    cdef int16_t own_situation[SITUATION_INPUTS]
    cdef int16_t own_action[ACTION_INPUTS]
    cdef int16_t* situation = inputs.situation if inputs else &own_situation[0]
    cdef int16_t* described
    cdef int32_t sums[<int>SORTS][FIRST]
    cdef Word summed = 0
    cdef float best = POINTLESS
    cdef bint trusted = not is_impatient(c) and c.position.head.prompt != Prompt.ASK_CHOICE
    cdef Agenda agenda
    cdef Survey survey
    cdef Scene scene
    cdef Action action
    cdef int i, sort, row, overruled
    set_scene(c, &scene, &agenda, &survey)
    for i in range(count):
        ratings[i] = rate_by_rules(c, &agenda, &survey, c.mission.actions[legal[i]])
        best = max(best, ratings[i])
    describe_situation(c, &scene, situation)
    for i in range(count):
        action = c.mission.actions[legal[i]]
        if is_empty_trade(c, action):
            ratings[i] = 2 * POINTLESS
            continue
        sort = sort_of(action.verb)
        if not is_in(summed, sort):
            sum_situation(&networks[sort], situation, sums[sort])
            summed |= bit(sort)
        described = inputs.actions + i * ACTION_INPUTS if inputs else &own_action[0]
        describe_choice(c, &scene, action, ratings[i], best, described)
        overruled = 0 if is_familiar(c) else overrule(c, &survey, action, ratings[i] == best)
        ratings[i] = OVERRULING * overruled - STEEPNESS * min(sqrtf(best - ratings[i]), WIDEST_GAP)
        row = data_of(c).verb_rows[action.verb]
        if row >= 0 and trusted:
            ratings[i] += run_policy(&networks[sort], sums[sort], action.verb, row, described)
    if c.mission.own_action_count or c.mission.has_box_actions:
        rank_unknown_actions(c, legal, count, ratings)


cdef void rate(const void* mission, const Head* head, const ActionId* legal, int count, float* ratings) noexcept nogil:
    cdef Context c
    init_context(&c, mission, head, NULL)
    rate_actions(&c, legal, count, ratings, NULL)


cdef int advise(const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    rate(mission, head, legal, count, ratings)
    return legal[best_rated(ratings, count, rng)]


cdef int advise_by_rules(
    const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng
) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    cdef Agenda agenda
    cdef Survey survey
    cdef Scene scene
    cdef Context c
    cdef int i
    init_context(&c, mission, head, NULL)
    set_scene(&c, &scene, &agenda, &survey)
    for i in range(count):
        ratings[i] = rate_by_rules(&c, &agenda, &survey, c.mission.actions[legal[i]])
        if c.mission.actions[legal[i]].verb == Verb.SEARCH and not any_in(agenda.missing):
            ratings[i] = 2 * POINTLESS
    return legal[best_rated(ratings, count, rng)]
