"""The bot as the protocol sees it. Nothing of the rules imports this, and a setup gets it on first use."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from zcore.board.bot.answers cimport describe_answer
from zcore.board.bot.features cimport MEMBERS, Answer, Member, Situation
from zcore.board.bot.precompute cimport make_tables
from zcore.board.bot.scene cimport Scene, set_scene
from zcore.board.bot.situation cimport describe_situation
from zcore.board.bot.tables cimport Tables
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.position cimport playing
from zcore.board.rules.engine cimport settle
from zcore.board.rules.scenario.goals cimport progress
from zcore.board.setup cimport BoardSetup
from zcore.codes cimport Ending
from zcore.protocol cimport MAX_LEGAL, ActionId, Bot, Head, best_rated
from zcore.search.network cimport Layers, Network, Reading, read_situation, run_action, run_value
from zcore.util.exponential cimport logistic
from zcore.util.rng cimport Rng

cdef const double CREDIT = 0.1  # for progress in a game that is lost, so that search has a slope to climb
cdef const double DISCOUNT = 0.995  # for each round, so that a win in hand beats any hope of one


cdef inline bint survey(
    const Bot* bot, const Head* position, Context* c, Scene* scene, int members, Situation* out
) noexcept nogil:
    """False if there is nothing to describe."""
    cdef const Tables* tables = <const Tables*>bot.data
    init_context(c, tables.mission, position, NULL)
    memset(out, 0, sizeof(Situation))
    if position.to_act < 0 or not playing(c):
        return False
    set_scene(c, tables, bot.second_plan, scene)
    describe_situation(scene, members, out)
    return True


cdef void describe(
    const Bot* bot, const Head* position, const ActionId* legal, int count, uint8_t* situation, uint8_t* actions
) noexcept nogil:
    cdef Context c
    cdef Scene scene
    cdef int i
    memset(actions, 0, count * sizeof(Answer))
    for i in range(count if survey(bot, position, &c, &scene, MEMBERS, <Situation*>situation) else 0):
        describe_answer(&scene, legal[i], <Answer*>actions + i)


cdef void rate(const Bot* bot, const Head* position, const ActionId* legal, int count, float* ratings) noexcept nogil:
    cdef const Layers* layers = <const Layers*>bot.network
    cdef Situation situation
    cdef Reading reading
    cdef Answer answer
    cdef Context c
    cdef Scene scene
    cdef int i
    cdef int unread = (sizeof(Situation) - layers.policy[0].inputs) // sizeof(Member)
    if not survey(bot, position, &c, &scene, MEMBERS - unread, &situation):
        memset(ratings, 0, count * sizeof(float))
        return
    read_situation(layers, <uint8_t*>&situation, &reading)
    for i in range(count):
        memset(&answer, 0, sizeof(Answer))
        describe_answer(&scene, legal[i], &answer)
        ratings[i] = run_action(layers, &reading, <uint8_t*>&answer)


cdef int advise(const Bot* bot, const Head* position, const ActionId* legal, int count, Rng* rng) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    rate(bot, position, legal, count, ratings)
    return legal[best_rated(ratings, count, rng)]


cdef void appraise(const Bot* bot, Head* position, uint32_t first_round, double* values, double* wins) noexcept nogil:
    cdef const Tables* tables = <const Tables*>bot.data
    cdef ActionId legal[MAX_LEGAL]
    cdef Situation situation
    cdef float logits[2]
    cdef double score, win
    cdef Context c
    cdef Scene scene
    cdef int i
    settle(tables.mission, position, NULL, legal)
    if survey(bot, position, &c, &scene, MEMBERS, &situation):
        run_value(<const Layers*>bot.network, <uint8_t*>&situation, logits)
        score, win = logistic(logits[0]) * DISCOUNT, logistic(logits[1])
    else:
        win = position.ending == Ending.GOALS_MET
        score = 1 if win else CREDIT * progress(&c)
    for _ in range(position.round - first_round):
        score *= DISCOUNT
    for i in range(c.mission.players):
        values[i], wins[i] = score, win


def attach(BoardSetup setup not None, Network network not None):
    """Gives the setup its bot, with this network unless a caller brings another."""
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    if setup.game.bot.data == NULL:
        setup.blocks.append(network)
        setup.game.bot = Bot(
            data=make_tables(setup, setup.mission), network=network.for_features(sizeof(Situation), sizeof(Answer)),
            second_plan=False, situation_size=sizeof(Situation), action_size=sizeof(Answer), advise=advise,
            rate=rate, appraise=appraise, describe=describe,
        )
