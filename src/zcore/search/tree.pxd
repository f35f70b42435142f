# cython: language_level=3, cdivision=True
"""One game's tree in a search with the user's evaluator."""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from zcore.codes cimport MAX_PLAYERS
from zcore.protocol cimport ActionId, Game
from zcore.util.rng cimport Rng

cdef struct Edge:
    float logit  # less the node's highest
    float prior
    float mean  # of the values backed up, for the seat that chooses
    uint32_t visits
    int32_t child  # the one node that it always leads to, or NO_NODE if that is unknown or up to chance
    ActionId action

cdef struct Node:
    uint64_t key
    uint32_t first_edge
    uint32_t position  # an index into the tree's positions; 0 until the position is stored
    uint32_t visits  # of all its edges
    float value  # the evaluator's
    float scatter  # the sum of the squared deviations of the backed-up values from their edges' means
    uint16_t count  # of edges
    int8_t seat
    uint8_t meets_chance  # a simulation through it has rolled a die, drawn a card or dealt a hidden hand

cdef struct Settings:
    bint gumbel
    bint cooperative
    int simulations  # the first evaluates the root
    int considered  # the most actions that sequential halving begins with
    double noise  # the scale of the Gumbel noise, or the share of the root's priors that is Dirichlet noise
    double alpha  # of the Dirichlet noise
    double exploration
    double value_scale
    double temperature

# Where sequential halving has got to: each candidate has had `level` visits or, if it is not among `left`, one more.
cdef struct Halving:
    int phases
    int candidates
    int levels_left  # in this phase
    int left
    uint32_t level

cdef struct Move:
    uint32_t node
    uint32_t edge

cdef struct Tree:
    const Game* game
    int mission  # the index of `game` in a batch
    Node* nodes  # the root is the first
    Edge* edges
    int32_t* table  # see node_table.pxd
    Move* path
    float* gumbels  # one for each edge of the root
    uint8_t* positions  # a scratch position, the root's, then the other nodes' (with secrets, a second scratch one)
    Rng rng  # for noise
    uint64_t seed  # for chance
    uint32_t node_count
    uint32_t edge_count
    uint32_t position_count
    int depth
    int leaf_count  # of the legal actions at the leaf; 0 if the game is over there
    int8_t leaf_seat
    bint leaf_is_new  # it becomes a node, and its edges are waiting for their priors
    int last_chance  # the depth of the deepest move of the path that chance had a part in, or -1
    double returns[MAX_PLAYERS]  # of a leaf where the game is over
    Halving halving
