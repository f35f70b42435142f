"""The heuristic: rules of thumb rate each action, and a network that has learned from play corrects them."""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t

from zcore.board.ai.data cimport data_of
from zcore.board.ai.errands cimport Agenda, list_errands
from zcore.board.ai.features cimport Scene, describe_action, describe_situation
from zcore.board.ai.heuristic cimport Survey, rate_by_rules, take_survey
from zcore.board.ai.network cimport ACTION_INPUTS, FIRST, SITUATION_INPUTS, Network, begin_sums, finish_sums
from zcore.board.codes cimport MAX_ZONES, Prompt, Verb
from zcore.board.mission cimport Action
from zcore.board.position cimport init_context
from zcore.protocol cimport MAX_LEGAL, POINTLESS, best_rated

cdef enum:
    PATIENCE = 24  # rounds
    SPELL = 6  # rounds

cdef const float STEEPNESS = 1.5  # of a rating's fall below the best, by the root of the gap
cdef const float WIDEST_GAP = 2.5  # so that training still tries what the rules of thumb scorn


cdef inline void set_scene(Context* c, Scene* scene, Agenda* agenda, Survey* survey, int16_t* scratch) noexcept nogil:
    list_errands(c, agenda)
    scene.agenda, scene.survey = agenda, NULL
    if c.position.head.prompt in (Prompt.ASK_ACTION, Prompt.ASK_DRIVE, Prompt.ASK_AIM):
        take_survey(c, agenda, survey, scratch)
        scene.survey = survey


cdef void read_situation(Context* c, int16_t* inputs) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef Agenda agenda
    cdef Survey survey
    cdef Scene scene
    set_scene(c, &scene, &agenda, &survey, scratch)
    describe_situation(c, &scene, inputs)


cdef inline bint is_empty_trade(Context* c, Action action) noexcept nogil:
    cdef bint trading = c.position.head.prompt == Prompt.ASK_TRADE
    return trading and action.verb == Verb.DONE and not c.position.given | c.position.taken


cdef inline bint is_impatient(Context* c) noexcept nogil:
    """The network can wait for ever at a dangerous door. So late in a game, the rules of thumb take turns with it."""
    return c.position.head.round >= PATIENCE and (c.position.head.round - PATIENCE) // SPELL % 2 == 0


cdef void rate_actions(Context* c, const ActionId* legal, int count, float* ratings, Inputs* inputs) noexcept nogil:
    cdef const Network* network = &data_of(c).networks.policy
    cdef int16_t scratch[MAX_ZONES]
    cdef int16_t own_situation[SITUATION_INPUTS]
    cdef int16_t own_action[ACTION_INPUTS]
    cdef int16_t* situation = inputs.situation if inputs else &own_situation[0]
    cdef int16_t* described
    cdef int32_t sums[FIRST]
    cdef float outputs[2]
    cdef float best = POINTLESS
    cdef bint trusted = inputs != NULL or not is_impatient(c)
    cdef Agenda agenda
    cdef Survey survey
    cdef Scene scene
    cdef Action action
    cdef int i
    set_scene(c, &scene, &agenda, &survey, scratch)
    for i in range(count):
        ratings[i] = rate_by_rules(c, &agenda, &survey, c.mission.actions[legal[i]])
        best = max(best, ratings[i])
    describe_situation(c, &scene, situation)
    begin_sums(network, situation, sums)
    for i in range(count):
        action = c.mission.actions[legal[i]]
        described = inputs.actions + i * ACTION_INPUTS if inputs else &own_action[0]
        describe_action(c, &scene, action, ratings[i], best, described)
        finish_sums(network, sums, action.verb, described, ACTION_INPUTS, outputs)
        ratings[i] = -STEEPNESS * min(sqrtf(best - ratings[i]), WIDEST_GAP)
        if is_empty_trade(c, action):
            ratings[i] = 2 * POINTLESS
        if inputs:
            inputs.first_ratings[i] = ratings[i]
        ratings[i] += outputs[0] * trusted


cdef void rate(const void* mission, const Head* head, const ActionId* legal, int count, float* ratings) noexcept nogil:
    cdef Context c
    init_context(&c, mission, head, NULL)
    rate_actions(&c, legal, count, ratings, NULL)


cdef int advise(const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    rate(mission, head, legal, count, ratings)
    return legal[best_rated(ratings, count, rng)]


cdef int advise_in_haste(
    const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng
) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    cdef int16_t scratch[MAX_ZONES]
    cdef Agenda agenda
    cdef Survey survey
    cdef Scene scene
    cdef Context c
    cdef int i
    init_context(&c, mission, head, NULL)
    set_scene(&c, &scene, &agenda, &survey, scratch)
    for i in range(count):
        ratings[i] = rate_by_rules(&c, &agenda, &survey, c.mission.actions[legal[i]])
        if c.mission.actions[legal[i]].verb == Verb.SEARCH and not agenda.missing:
            ratings[i] = 2 * POINTLESS
    return legal[best_rated(ratings, count, rng)]
