"""Monte Carlo tree search over information sets, for any game of the protocol.

Every simulation deals the hidden cards and the dice anew. A node is keyed by what the player to act knows there, so
chance outcomes part, transpositions meet, and nobody's choice rests on a card that they could not see. The game's
heuristic gives the priors (PUCT), and its appraisal the value of a leaf.

The n-th try of every action at the root gets the same seed. In a game with SEARCH_CHANCE they then meet the same luck,
and the root's means are corrected for it. That game's ratings estimate gains in value, so there an action must also do
better than a higher-rated one by a margin. Otherwise the search would follow the noise and errors of the appraisal.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from zcore.codes cimport MAX_PLAYERS
from zcore.protocol cimport MAX_LEGAL, POINTLESS, ActionId, Bot, Game, Head, best_rated, bot_with, key_of, known_key
from zcore.search.dealing cimport deal_world, set_root
from zcore.search.network cimport Network, layers_for
from zcore.search.node_table cimport NO_NODE, clear_table, find_slot, slots_for
from zcore.search.rollout cimport play_out
from zcore.state cimport State
from zcore.util.exponential cimport exponential
from zcore.util.rng cimport Rng, below, stream

cdef enum:
    MAX_DEPTH = 128
    HORIZON = 2  # the rounds that a simulation covers, with the root's, if the bot has a network to value the rest
    MAX_NODES = 1 << 18  # with their edges, about 60 MB
    EDGES_PER_NODE = 10
    DEFEATS_UNTIL_LOST = 32
    SIMULATIONS_PER_CHECK = 8
    MAX_DECISIONS_IN_CHECK = 3000
    MEMOS = 1 << 13
    MAX_LUCK = 256  # seeds whose luck is recorded; over more seeds than this, luck evens out

cdef const double EXPLORATION = 3.0  # in standard deviations of the values met
cdef const double TEMPERATURE = 2.5  # of the ratings
cdef const double MARGIN_PER_RATING = 0.008  # in the log odds of the value, which moves little near 0 or 1
cdef const double WIDEST_MARGIN = 0.064
cdef const double MARGIN_UNIT = 1e-6  # so that a margin fits in an edge's padding
cdef const double SHARED_LUCK = 0.8  # how much of one action's luck with a seed another has too
# The first round's appraisal has less luck in it than the second's, and more error. It counts while tries are few.
cdef const double FIRST_ROUND_SHARE = 0.5
cdef const double TRIES_TO_HALVE_IT = 12
cdef const double UNIFORM_PRIOR = 0.1  # the share of the prior that is spread evenly


cdef struct Edge:
    ActionId action
    uint16_t margin  # taken off its mean when an edge is selected
    float prior
    uint32_t visits
    float mean  # for the player who chooses
    float wins  # their mean chance of a win; kept only at the root

cdef struct Node:
    uint64_t key
    Edge* edges
    int count
    uint32_t visits
    double mean

# The bot's choice at a position. Simulations meet the same ones again and again, and the network is most of their cost.
cdef struct Memo:
    uint32_t key  # the bits that its place does not give
    int choice  # among the legal actions

cdef struct Tree:
    Game* game  # a copy, whose bot has the search's network and plan
    Head* root  # as the searching player knows it
    Head* world
    Head* scratch
    int32_t* table  # see node_table.pxd
    size_t slots
    Node* nodes
    int32_t node_count
    size_t nodes_left
    Edge* edges
    Edge* next_edge
    size_t edges_left
    Node* root_node
    int player
    uint64_t seed
    uint32_t simulations
    double squares  # the sum of the squared deviations of their values from the root's mean
    int luck_count  # the number of seeds tried so far; 0 unless the game has SEARCH_CHANCE
    double luck[MAX_LUCK + 1]  # running totals of the value of each seed's first simulation
    bint has_hope  # some simulation has not ended in defeat
    bint checking  # some simulations play on to the end, to show how far the appraisal errs in this mission
    int checks
    double wins_expected  # by the appraisal, in those simulations
    double wins_found
    bint is_past_first_round  # in this simulation
    double first_round_value
    Memo memos[MEMOS]


cdef inline int32_t* slot_for(Tree* tree, uint64_t key) noexcept nogil:
    return find_slot(tree.table, tree.slots, tree.nodes, sizeof(Node), key)


cdef inline Memo* memo_for(Tree* tree, uint64_t key) noexcept nogil:
    return &tree.memos[key % MEMOS]


cdef void remember(Tree* tree, uint64_t key, const float* ratings, int count) noexcept nogil:
    cdef Rng ties = key  # Under SEARCH_CHANCE, only the game may draw from the position's generator.
    memo_for(tree, key)[0] = Memo(key >> 32, best_rated(ratings, count, &ties))


cdef void set_priors(Tree* tree, Node* node, const ActionId* legal) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    cdef double total = 0
    cdef double margin
    cdef float best
    cdef int i
    tree.game.bot.rate(&tree.game.bot, tree.world, legal, node.count, ratings)
    remember(tree, node.key, ratings, node.count)
    best = ratings[0]
    for i in range(node.count):
        best = max(best, ratings[i])
    for i in range(node.count):
        margin = min(MARGIN_PER_RATING * (best - ratings[i]), WIDEST_MARGIN) if tree.game.search_chance else 0
        node.edges[i] = Edge(legal[i], <uint16_t>(margin / MARGIN_UNIT), 0, 0, 0, 0)
        ratings[i] = 0 if ratings[i] < POINTLESS < best else exponential((ratings[i] - best) / TEMPERATURE)
        total += ratings[i]
    for i in range(node.count):
        if ratings[i]:
            node.edges[i].prior = (1 - UNIFORM_PRIOR) * ratings[i] / total + UNIFORM_PRIOR / node.count


cdef void expand(Tree* tree, int32_t* slot, uint64_t key, const ActionId* legal, int count) noexcept nogil:
    """Does nothing once the memory is spent. The search then goes on, with the tree that it has."""
    if tree.nodes_left == 0 or tree.edges_left < <size_t>count:
        return
    slot[0] = tree.node_count
    tree.nodes[slot[0]] = Node(key, tree.next_edge, count, 0, 0)
    tree.node_count += 1
    tree.next_edge += count
    tree.edges_left -= count
    tree.nodes_left -= 1
    set_priors(tree, &tree.nodes[slot[0]], legal)


cdef inline bint is_lost(const Tree* tree) noexcept nogil:
    """Whether many simulations have all ended in defeat. Priors and values are then poor guides."""
    return tree.simulations >= DEFEATS_UNTIL_LOST and not tree.has_hope


cdef inline double fair_total(const Tree* tree, const Node* node, const Edge* edge) noexcept nogil:
    """The sum of an edge's values. At the root, it is corrected for how lucky the edge's seeds were."""
    cdef double total = <double>edge.mean * edge.visits
    if node != tree.root_node or edge.visits >= <uint32_t>tree.luck_count:
        return total
    return total - SHARED_LUCK * (tree.luck[edge.visits] - edge.visits * tree.luck[tree.luck_count] / tree.luck_count)


cdef inline double fair_mean(const Tree* tree, const Node* node) noexcept nogil:
    cdef double total = 0
    cdef int i
    if node != tree.root_node or tree.luck_count == 0:
        return node.mean
    for i in range(node.count):
        total += fair_total(tree, node, &node.edges[i])
    return total / node.visits


cdef inline Edge* select(Tree* tree, const Node* node) noexcept nogil:
    cdef double spread = 1 if is_lost(tree) else sqrt((tree.squares + 0.001) / (tree.simulations + 1))
    cdef double exploration = EXPLORATION * spread * sqrt(node.visits + 1.0)
    cdef Edge* best = node.edges
    cdef double mean = fair_mean(tree, node)
    cdef double best_score = -2
    cdef double score, prior
    cdef Edge* edge
    cdef int i
    for i in range(node.count):
        edge = &node.edges[i]
        prior = sqrt(edge.prior) if is_lost(tree) else edge.prior
        # One made-up visit at the node's own mean steadies the first results.
        score = (fair_total(tree, node, edge) + mean + exploration * prior) / (edge.visits + 1.0)
        score -= MARGIN_UNIT * edge.margin * (mean * (1 - mean) + 0.01)
        if score > best_score and edge.prior:
            best, best_score = edge, score
    return best


cdef inline bint is_past_horizon(const Tree* tree) noexcept nogil:
    return tree.game.bot.network and tree.world.round >= tree.root.round + HORIZON


cdef inline int step(Tree* tree, int action, ActionId* legal) noexcept nogil:
    """Also appraises the position at which the root's round has ended."""
    cdef const Game* game = tree.game
    cdef double values[MAX_PLAYERS]
    cdef double wins[MAX_PLAYERS]
    cdef int count = game.step(game.setup, tree.world, action, NULL, legal)
    if count and game.bot.network and tree.world.round > tree.root.round and not tree.is_past_first_round:
        game.bot.appraise(&game.bot, tree.world, tree.root.round, values, wins)
        tree.is_past_first_round, tree.first_round_value = True, values[tree.player]
    return count


cdef void play_to_horizon(Tree* tree, ActionId* legal, int count) noexcept nogil:
    cdef const Game* game = tree.game
    cdef float ratings[MAX_LEGAL]
    cdef const Memo* memo
    cdef uint64_t key
    while count and not is_past_horizon(tree):
        key = key_of(game, tree.world) + game.bot.second_plan
        memo = memo_for(tree, key)
        if memo.key != key >> 32 or memo.choice >= count:
            game.bot.rate(&game.bot, tree.world, legal, count, ratings)
            remember(tree, key, ratings, count)
        count = step(tree, legal[memo.choice], legal)


cdef void check_appraisal(Tree* tree, double expected) noexcept nogil:
    cdef double returns[MAX_PLAYERS]
    play_out(tree.game, tree.world, True, MAX_DECISIONS_IN_CHECK)
    tree.game.returns(tree.game.setup, tree.world, returns)
    tree.checks += 1
    tree.wins_expected += expected
    tree.wins_found += returns[tree.player] > 0


cdef void forget_results(Node* node) noexcept nogil:
    cdef int i
    node.visits, node.mean = 0, 0
    for i in range(node.count):
        node.edges[i].visits, node.edges[i].mean, node.edges[i].wins = 0, 0, 0


cdef void simulate(Tree* tree) noexcept nogil:
    cdef Game* game = tree.game
    cdef ActionId legal[MAX_LEGAL]
    cdef Node* nodes[MAX_DEPTH]
    cdef Edge* edges[MAX_DEPTH]
    cdef int players[MAX_DEPTH]
    cdef double values[MAX_PLAYERS]
    cdef double wins[MAX_PLAYERS]
    cdef Node* node = tree.root_node
    cdef Edge* edge = select(tree, node)
    cdef int depth = 0
    cdef double value, deviation, share
    cdef uint64_t key
    cdef int32_t* slot
    cdef int count, i
    if is_lost(tree) and game.bot.network:  # The two plans take turns, and the first to win is kept.
        game.bot.second_plan = edge.visits % 2
    deal_world(game, tree.world, tree.root, stream(tree.seed, edge.visits))
    tree.world.manual, tree.is_past_first_round = game.search_chance, False
    while True:
        nodes[depth], edges[depth], players[depth] = node, edge, tree.world.to_act
        depth += 1
        count = step(tree, edge.action, legal)
        if count == 0 or depth == MAX_DEPTH or is_past_horizon(tree):
            break
        key = known_key(game, tree.world, tree.world.to_act, tree.scratch) + game.bot.second_plan
        slot = slot_for(tree, key)
        if slot[0] == NO_NODE:
            expand(tree, slot, key, legal, count)
            break
        node = &tree.nodes[slot[0]]
        edge = select(tree, node)
        if node.count != count or legal[edge - node.edges] != edge.action:
            break  # two positions share a key
    if game.bot.network:
        play_to_horizon(tree, legal, count)
    game.bot.appraise(&game.bot, tree.world, tree.root.round, values, wins)
    if wins[tree.player] > 0 and is_lost(tree):
        for i in range(depth):
            forget_results(nodes[i])  # Otherwise the earlier defeats would outweigh the one win.
        tree.luck_count = 0
    tree.has_hope |= wins[tree.player] > 0
    if tree.is_past_first_round:  # The game is cooperative, since its bot has a network.
        share = FIRST_ROUND_SHARE / (1 + edges[0].visits / TRIES_TO_HALVE_IT)
        for i in range(game.players):
            values[i] += share * (tree.first_round_value - values[i])
    if game.search_chance and edges[0].visits == <uint32_t>tree.luck_count and tree.luck_count < MAX_LUCK:
        tree.luck_count += 1
        tree.luck[tree.luck_count] = tree.luck[tree.luck_count - 1] + values[tree.player]

    for i in range(depth):
        node, edge, value = nodes[i], edges[i], values[players[i]]
        deviation = value - node.mean
        node.visits += 1
        node.mean += deviation / node.visits
        edge.visits += 1
        edge.mean += (value - edge.mean) / edge.visits
        if i == 0:
            tree.squares += deviation * (value - node.mean)
            edge.wins += (wins[tree.player] - edge.wins) / edge.visits
    if tree.checking and tree.simulations % SIMULATIONS_PER_CHECK == 0:
        check_appraisal(tree, wins[tree.player])
    tree.simulations += 1


@cython.final
cdef class Search:
    """One thread's tree, for the player to act. `expected` is the most simulations that it is sized for."""

    cdef Tree tree
    cdef Game game  # the state's, with the network
    cdef Network network
    cdef list states  # own the three positions, and keep the setup alive
    cdef bint running

    def __cinit__(self, State state not None, uint64_t seed, int64_t expected, bint checking, Network network=None):
        cdef ActionId legal[MAX_LEGAL]
        cdef Tree* tree = &self.tree
        self.states = [state.clone() for _ in range(3)]
        if state.position.to_act < 0:
            raise ValueError("no player is to act")
        state._setup.need_bot()
        self.game, self.network = state.game[0], network
        self.game.bot = bot_with(state.game, layers_for(&state.game.bot, network))
        tree.game, tree.player, tree.seed = &self.game, state.position.to_act, seed
        tree.checking = checking
        tree.root, tree.world = (<State>self.states[0]).position, (<State>self.states[1]).position
        tree.scratch = (<State>self.states[2]).position
        tree.nodes_left = min(max(expected, 0), MAX_NODES - 1) + 1
        tree.edges_left = tree.nodes_left * EDGES_PER_NODE + MAX_LEGAL
        tree.slots = slots_for(tree.nodes_left)
        tree.table = <int32_t*>malloc(tree.slots * sizeof(int32_t))
        tree.nodes = tree.root_node = <Node*>malloc(tree.nodes_left * sizeof(Node))
        tree.edges = tree.next_edge = <Edge*>malloc(tree.edges_left * sizeof(Edge))
        if tree.table == NULL or tree.nodes == NULL or tree.edges == NULL:
            raise MemoryError
        clear_table(tree.table, tree.slots)

        set_root(tree.game, tree.root, tree.world, tree.player)
        deal_world(tree.game, tree.world, tree.root, stream(seed, 0))
        key = known_key(tree.game, tree.world, tree.player, tree.scratch)
        expand(tree, slot_for(tree, key), key, legal, tree.game.legal(tree.game.setup, tree.world, legal))

    def __dealloc__(self):
        free(self.tree.table)
        free(self.tree.nodes)
        free(self.tree.edges)

    def run(self, int simulations):
        if self.running:
            raise RuntimeError("another thread is running this search")
        self.running = True
        with nogil:
            for _ in range(min(simulations, <int64_t>0xFFFFFFFF - self.tree.root_node.visits)):
                simulate(&self.tree)
        self.running = False

    def move_to(self, State state not None, int64_t expected):
        """Makes this position the root, if the tree has it and room for so many more simulations. Says whether it did.

        A tree is kept only without secrets, and within a round, since its values are those of one horizon.
        """
        cdef Tree* tree = &self.tree
        state.check()
        if self.running or state.game.setup != tree.game.setup:
            return False
        if tree.game.has_secrets or state.position.round != tree.root.round:
            return False
        cdef int32_t node = slot_for(tree, key_of(tree.game, state.position) + tree.game.bot.second_plan)[0]
        if node == NO_NODE or <int64_t>tree.nodes_left < min(expected, MAX_NODES // 2):
            return False
        tree.root_node, tree.player = &tree.nodes[node], state.position.to_act
        set_root(tree.game, tree.root, state.position, tree.player)
        if tree.game.search_chance:  # The new root's tries did not share their luck. The nodes below keep theirs.
            tree.luck_count = 0
            forget_results(tree.root_node)
        return True

    def results(self):
        """Each legal id with its visits, mean value, prior and mean chance of a win."""
        cdef const Node* root = self.tree.root_node
        cdef const Edge* edge
        found = []
        for i in range(root.count):
            edge = &root.edges[i]
            mean = min(max(fair_total(&self.tree, root, edge) / max(edge.visits, 1U), 0.0), 1.0)
            found.append((edge.action, edge.visits, mean, edge.prior, edge.wins))
        return found

    def checks(self):
        """The simulations that were played to the end, the wins expected of them, and those found."""
        return self.tree.checks, self.tree.wins_expected, self.tree.wins_found


def pick(State state not None, uint64_t seed, bint heuristic, Network network=None):
    """The heuristic's choice for the player to act, or a random one."""
    cdef ActionId legal[MAX_LEGAL]
    cdef Rng rng = stream(seed, 0)
    if heuristic and state._setup is not None:
        state._setup.need_bot()
    state.check()
    if state.position.to_act < 0:
        raise ValueError("no player is to act")
    cdef int count = state.game.legal(state.game.setup, state.position, legal)
    if not heuristic:
        return legal[below(&rng, count)]
    cdef Bot bot = bot_with(state.game, layers_for(&state.game.bot, network))
    return bot.advise(&bot, state.position, legal, count, &rng)
