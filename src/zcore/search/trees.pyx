"""A tree for each game of a batch, grown a simulation at a time. :class:`zombicide.ai.BatchSearch` is the public face.

A pass backs the last leaf's value up, goes down to the next leaf, and writes that out for the evaluator. Chance is
sampled, and each of its outcomes has a node of its own.

Without secrets, a node keeps its position, so a simulation plays one move, and one more for each roll on its way.
With them, a simulation deals the hidden cards anew and plays from the root. A node is then found by what its seat
knows and nothing else, so that no choice rests on a card that the seat could not see.
"""

cimport cython
from libc.math cimport INFINITY, expf
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from zcore.batch.encoding cimport Observations, Rows, keep_best, write_row
from zcore.batch.games cimport Batch, Games, position_at
from zcore.batch.workers cimport Workers
from zcore.codes cimport MAX_PLAYERS
from zcore.protocol cimport MAX_LEGAL, ActionId, Game, Head, key_of, known_key
from zcore.search.dealing cimport deal_world, set_root
from zcore.search.node_table cimport NO_NODE, clear_table, find_slot, slots_for
from zcore.search.policies cimport add_noise, decide, select
from zcore.search.tree cimport Edge, Move, Node, Settings, Tree
from zcore.state cimport BUSY, READY
from zcore.util.cache cimport CACHE_LINE, prefetch, prefetch_all
from zcore.util.rng cimport Rng, scramble, stream

# A tree's first positions.
cdef enum:
    SCRATCH, ROOT

cdef enum:
    MAX_DEPTH = 512
    EDGES_PER_NODE = 32  # on average; once they are spent, leaves are evaluated but not added

cdef const uint64_t SEARCH_STREAM = 1ULL << 63  # no game of a batch has it, so a shared seed shares no dice

# How much of each thing a tree has room for.
cdef struct Room:
    size_t nodes
    size_t edges
    size_t slots
    size_t depth
    size_t positions
    size_t position_size
    size_t most_legal

# What the passes read and write. Each array has a row for each game.
cdef struct Forest:
    Tree* trees
    Settings settings
    Room room
    const Games* games
    uint64_t seed
    const uint64_t* row_seeds  # one for each game, in place of `seed`; or NULL
    int simulation  # how many have been backed up
    const Rows* observations
    int32_t* legal_ids
    int8_t* to_act
    const float* logits
    const float* values
    int value_count  # in a row: 1, or one for each seat
    Py_ssize_t bad_row  # one whose evaluation cannot be used, or -1

# The results, with a row for each game.
cdef struct Results:
    Forest* forest
    int64_t* actions
    int32_t* legal_ids
    float* policies
    float* values
    int32_t* visits
    float* q_values


cdef inline Head* position_in(const Forest* forest, const Tree* tree, size_t index) noexcept nogil:
    return <Head*>(tree.positions + index * forest.room.position_size)


cdef inline int32_t* slot_for(const Forest* forest, Tree* tree, uint64_t key) noexcept nogil:
    return find_slot(tree.table, forest.room.slots, tree.nodes, sizeof(Node), key)


cdef inline void reach_leaf(Forest* forest, Py_ssize_t i, const Head* world, int seat, ActionId* legal, int count,
                            int32_t* link, uint64_t key) noexcept nogil:
    """Writes the leaf out. If there is a `link` to it and room, it becomes a node. `seat` is the last to have acted."""
    cdef Tree* tree = &forest.trees[i]
    cdef int32_t* ids = forest.legal_ids + i * forest.room.most_legal
    cdef Edge* edges = tree.edges + tree.edge_count
    cdef int k
    if count > <int>forest.room.most_legal:
        count = keep_best(forest.observations, tree.game, world, legal, count, forest.room.most_legal)
    for k in range(max(count, tree.leaf_count)):
        ids[k] = legal[k] if k < count else -1
    tree.leaf_count, tree.leaf_seat = count, world.to_act
    tree.leaf_is_new = count and link and tree.edge_count + count <= forest.room.edges
    if tree.leaf_is_new:
        link[0] = tree.node_count
        tree.nodes[tree.node_count] = Node(key, tree.edge_count, 0, 0, 0, 0, count, world.to_act, False)
        for k in range(count):
            edges[k] = Edge(0, 0, 0, 0, NO_NODE, legal[k])
        tree.node_count += 1
        tree.edge_count += count
    elif count == 0:
        tree.game.returns(tree.game.setup, world, tree.returns)
    forest.to_act[i] = world.to_act if count else -1
    write_row(forest.observations, i, tree.mission, tree.game, world, world.to_act if count else seat, legal, count)


cdef inline Edge* take_edge(Forest* forest, Tree* tree, int32_t node) noexcept nogil:
    cdef Edge* edge = select(tree, &forest.settings, tree.nodes + node)
    tree.path[tree.depth] = Move(node, edge - tree.edges)
    tree.depth += 1
    return edge


cdef inline void descend(Forest* forest, Tree* tree, int32_t node) noexcept nogil:
    """Adds moves to the path, up to the first that has to be played."""
    cdef Edge* edge = take_edge(forest, tree, node)
    while edge.child != NO_NODE and tree.nodes[edge.child].position and tree.depth < <int>forest.room.depth:
        edge = take_edge(forest, tree, edge.child)


cdef inline Rng dice_for(const Tree* tree) noexcept nogil:
    """The n-th try of every action gets the same dice and cards, so that differences between actions show sooner."""
    return stream(tree.seed, tree.edges[tree.path[0].edge].visits)


cdef inline void play_without_secrets(Forest* forest, Py_ssize_t i, Head* world, ActionId* legal) noexcept nogil:
    cdef Tree* tree = &forest.trees[i]
    cdef const Game* game = tree.game
    cdef Rng rng = dice_for(tree)
    cdef uint64_t key = 0
    cdef int32_t* link
    cdef Node* node
    cdef Edge* edge
    cdef int count
    while True:
        node, edge = tree.nodes + tree.path[tree.depth - 1].node, tree.edges + tree.path[tree.depth - 1].edge
        memcpy(world, position_in(forest, tree, node.position), game.size)
        world.rng = rng
        count = game.step(game.setup, world, edge.action, NULL, legal)
        link = &edge.child
        if world.rng != rng:
            rng, tree.last_chance = world.rng, tree.depth - 1
            key = key_of(game, world) ^ scramble(edge - tree.edges + 1)
            link = slot_for(forest, tree, key)
        if link[0] == NO_NODE or tree.depth == <int>forest.room.depth:
            break
        if not tree.nodes[link[0]].position:  # Most leaves are never visited again, so it is kept only now.
            tree.position_count += 1
            tree.nodes[link[0]].position = tree.position_count
            memcpy(position_in(forest, tree, tree.position_count), world, game.size)
        descend(forest, tree, link[0])
    reach_leaf(forest, i, world, node.seat, legal, count, link if link[0] == NO_NODE else NULL, key)


cdef inline bint is_listed(ActionId action, const ActionId* legal, int count) noexcept nogil:
    cdef int k
    for k in range(count):
        if legal[k] == action:
            return True
    return False


cdef void play_with_secrets(Forest* forest, Py_ssize_t i, Head* world, ActionId* legal) noexcept nogil:
    cdef Tree* tree = &forest.trees[i]
    cdef const Game* game = tree.game
    cdef Edge* edge = tree.edges + tree.path[0].edge
    cdef uint64_t key = 0
    cdef int32_t* link = NULL
    cdef int count, seat
    deal_world(game, world, position_in(forest, tree, ROOT), dice_for(tree))
    while True:
        seat, tree.last_chance = world.to_act, tree.depth - 1
        count = game.step(game.setup, world, edge.action, NULL, legal)
        if count == 0 or tree.depth == <int>forest.room.depth:
            break
        key = known_key(game, world, world.to_act, position_in(forest, tree, ROOT + 1))
        link = slot_for(forest, tree, key)
        if link[0] == NO_NODE:
            break
        edge, link = take_edge(forest, tree, link[0]), NULL
        if not is_listed(edge.action, legal, count):  # two positions share a key
            tree.depth -= 1
            break
    reach_leaf(forest, i, world, seat, legal, count, link, key)


cdef void start_tree(Forest* forest, Py_ssize_t i, ActionId* legal) noexcept nogil:
    """Makes the game's position, as its seat knows it, the root and the first leaf."""
    cdef Tree* tree = &forest.trees[i]
    cdef const Game* game = forest.games.slots[i].game
    cdef int seat = forest.games.slots[i].seat
    cdef Head* world = position_in(forest, tree, ROOT)
    cdef int32_t root = NO_NODE
    tree.game, tree.mission = game, forest.games.slots[i].mission
    tree.seed = stream(forest.row_seeds[i], SEARCH_STREAM) if forest.row_seeds else stream(forest.seed, i)
    tree.rng = scramble(~tree.seed)
    tree.node_count = tree.edge_count = tree.depth = 0
    tree.leaf_count = forest.room.most_legal  # so that the whole row of ids is written
    clear_table(tree.table, forest.room.slots)
    set_root(game, world, position_at(forest.games, i), seat)
    if game.has_secrets:
        world = position_in(forest, tree, SCRATCH)
        deal_world(game, world, position_in(forest, tree, ROOT), tree.seed)
    reach_leaf(forest, i, world, seat, legal, game.legal(game.setup, world, legal), &root, 0)
    tree.nodes[0].position = tree.position_count = ROOT


cdef inline bint set_priors(Edge* edges, int count, const float* logits) noexcept nogil:
    """False if a logit is NaN or infinite. All but one may be minus infinity."""
    cdef float highest = -INFINITY
    cdef float total = 0
    cdef int k
    for k in range(count):
        edges[k].logit = logits[k]  # read once, whatever other threads write
        highest = max(highest, edges[k].logit)
    for k in range(count):
        edges[k].logit -= highest
        edges[k].prior = 1 if edges[k].logit == 0 else expf(edges[k].logit)
        total += edges[k].prior
    for k in range(count):
        edges[k].prior /= total
    return total >= 1


cdef inline bint read_values(const Forest* forest, Py_ssize_t i, double* values) noexcept nogil:
    """False unless all are from 0 to 1. A single value is the acting seat's, and rivals share what is left of 1."""
    cdef const Tree* tree = &forest.trees[i]
    cdef const float* given = forest.values + i * forest.value_count
    cdef int players = tree.game.players
    cdef bint usable = True
    cdef int seat
    for seat in range(players):
        if forest.value_count > 1:
            values[seat] = given[seat]
        elif seat == tree.leaf_seat or forest.settings.cooperative:
            values[seat] = given[0]
        else:
            values[seat] = (1.0 - given[0]) / (players - 1)
        usable &= 0 <= values[seat] <= 1
    return usable


cdef inline bint back_up(Forest* forest, Py_ssize_t i) noexcept nogil:
    """False if the evaluation cannot be used."""
    cdef Tree* tree = &forest.trees[i]
    cdef double given[MAX_PLAYERS]
    cdef const double* values = &given[0] if tree.leaf_count else &tree.returns[0]
    cdef Node* node = &tree.nodes[tree.node_count - 1]
    cdef Edge* edge
    cdef double deviation
    cdef int depth
    if tree.leaf_count and not read_values(forest, i, given):
        return False
    if tree.leaf_is_new:
        node.value = <float>values[node.seat]
        if not set_priors(tree.edges + node.first_edge, node.count, forest.logits + i * forest.room.most_legal):
            return False
    for depth in range(tree.depth):
        node, edge = &tree.nodes[tree.path[depth].node], &tree.edges[tree.path[depth].edge]
        node.visits += 1
        node.meets_chance |= depth <= tree.last_chance
        edge.visits += 1
        deviation = <float>values[node.seat] - <double>edge.mean
        edge.mean += <float>(deviation / edge.visits)
        node.scatter += <float>(deviation * (<float>values[node.seat] - edge.mean))
    return True


cdef void start_range(void* forest, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef Py_ssize_t i
    for i in range(first, stop):
        start_tree(<Forest*>forest, i, legal)


cdef inline void prefetch_tree(const Forest* forest, Py_ssize_t i) noexcept nogil:
    """What the backup will read, and the choice at the root."""
    cdef const Tree* tree = &forest.trees[i]
    cdef int depth
    prefetch(tree.gumbels)
    prefetch(forest.logits + i * forest.room.most_legal)
    prefetch(forest.legal_ids + i * forest.room.most_legal)
    prefetch_all(tree.nodes, 8 * sizeof(Node))
    prefetch_all(tree.nodes + tree.node_count - 1, 3 * sizeof(Node))
    prefetch_all(tree.edges, 10 * sizeof(Edge))
    prefetch_all(tree.edges + tree.edge_count - tree.leaf_count, 16 * sizeof(Edge))
    for depth in range(1, tree.depth):
        prefetch(tree.nodes + tree.path[depth].node)
        prefetch(tree.edges + tree.path[depth].edge)


cdef inline bint begin_simulation(Forest* forest, Py_ssize_t i) noexcept nogil:
    """Backs the last leaf up, and says whether a path now waits to be played."""
    cdef Tree* tree = &forest.trees[i]
    if tree.node_count == 0:  # The game is over.
        return False
    if not back_up(forest, i):
        forest.bad_row = i
        return False
    if forest.simulation == 1:
        add_noise(tree, &forest.settings)
    if forest.simulation == forest.settings.simulations:
        return False
    tree.depth, tree.last_chance = 0, -1
    descend(forest, tree, 0)
    prefetch_all(position_in(forest, tree, tree.nodes[tree.path[tree.depth - 1].node].position), tree.game.size)
    prefetch_all(tree.table, min(forest.room.slots * sizeof(int32_t), <size_t>(8 * CACHE_LINE)))
    return True


cdef void simulate_range(void* argument, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    """The trees do not fit in the cache, so the next few are prefetched while one is played."""
    cdef Forest* forest = <Forest*>argument
    cdef Head* world = position_in(forest, &forest.trees[first], SCRATCH)
    cdef ActionId legal[MAX_LEGAL]
    cdef bint is_due, next_is_due = False
    cdef Py_ssize_t i
    for i in range(first - 1, stop):
        if i + 3 < stop:
            prefetch(forest.trees[i + 3].path)
        if i + 2 < stop:
            prefetch_tree(forest, i + 2)
        is_due, next_is_due = next_is_due, i + 1 < stop and begin_simulation(forest, i + 1)
        if is_due and forest.trees[i].game.has_secrets:
            play_with_secrets(forest, i, world, legal)
        elif is_due:
            play_without_secrets(forest, i, world, legal)


cdef void report_range(void* argument, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    cdef Results* out = <Results*>argument
    cdef Tree* tree
    cdef const Edge* edge
    cdef double value, weight
    cdef Py_ssize_t i, row
    cdef int k
    for i in range(first, stop):
        tree, row = &out.forest.trees[i], i * out.forest.room.most_legal
        if tree.node_count == 0:
            continue
        out.actions[i] = tree.edges[decide(tree, &out.forest.settings, out.policies + row)].action
        value = weight = 0
        for k in range(tree.nodes[0].count):
            edge = &tree.edges[k]
            out.legal_ids[row + k], out.visits[row + k], out.q_values[row + k] = edge.action, edge.visits, edge.mean
            value += out.policies[row + k] * edge.mean
            weight += out.policies[row + k] * (edge.visits > 0)
        out.values[i] = <float>(value / weight) if weight > 0 else tree.nodes[0].value


cdef Room room_for(Batch batch, size_t simulations):
    cdef size_t most_legal = batch.encoding.shape.most_legal
    return Room(
        simulations, (simulations - 1) * min(most_legal, <size_t>EDGES_PER_NODE) + most_legal, slots_for(simulations),
        min(simulations, <size_t>MAX_DEPTH), 3 if batch.games.missions[0].has_secrets else simulations + 1,
        batch.games.position_size, most_legal,
    )


cdef size_t lay_out(Tree* tree, const Room* room, size_t at) noexcept:
    """Points the tree at memory from this address on, and returns the address after it."""
    tree.positions = <uint8_t*>at
    tree.nodes = <Node*>(tree.positions + room.positions * room.position_size)
    tree.path = <Move*>(tree.nodes + room.nodes)
    tree.table = <int32_t*>(tree.path + room.depth)
    tree.gumbels = <float*>(tree.table + room.slots)
    tree.edges = <Edge*>(tree.gumbels + room.most_legal)
    return (<size_t>(tree.edges + room.edges) // CACHE_LINE + 1) * CACHE_LINE


def memory_for(Batch batch not None, uint32_t simulations):
    """The bytes that the trees take, at most."""
    cdef Tree tree
    batch.check()
    cdef Room room = room_for(batch, max(simulations, 1U))
    return <object>batch.games.size * (lay_out(&tree, &room, 0) + sizeof(Tree)) + CACHE_LINE


@cython.final
@cython.no_gc
cdef class Trees:
    """Call `bind`, `start`, then `simulate` once for each simulation, then `report`. `start` may be called at any time.

    The other threads help if `workers.start()` is called before each.
    """

    cdef readonly Workers workers
    cdef Forest forest
    cdef Batch batch
    cdef Observations observations
    cdef object memory, views  # keep the arrays' memory in place
    cdef const uint64_t[::1] row_seeds
    cdef bint busy

    def __cinit__(self, Batch batch not None, Settings settings, uint64_t[::1] memory not None, int threads):
        cdef Forest* forest = &self.forest
        cdef size_t at
        cdef Py_ssize_t i
        if settings.simulations < 1 or settings.considered < 1:
            raise ValueError("the settings do not fit the batch")
        if 8 * memory.shape[0] < memory_for(batch, settings.simulations):
            raise ValueError("the trees do not fit the memory")
        self.batch, self.memory = batch, memory
        forest.settings, forest.room, forest.games = settings, room_for(batch, settings.simulations), &batch.games
        self.workers, forest.simulation = Workers(min(threads, batch.games.size)), -1
        forest.trees = <Tree*>&memory[0]
        at = <size_t>(forest.trees + batch.games.size)
        for i in range(batch.games.size):
            at = lay_out(&forest.trees[i], &forest.room, at)

    cdef int check(self, bint in_order) except -1:
        if self.busy:
            raise RuntimeError("another thread is using this search")
        if not in_order:
            raise RuntimeError("the search is not at that stage")
        return 0

    def seed_rows(self, const uint64_t[::1] seeds not None):
        """Each tree's seed is what this array holds at `start`, whatever its row and the searches before."""
        self.check(True)
        self.batch.check_rows(seeds.shape[0])
        self.row_seeds, self.forest.row_seeds = seeds, &seeds[0]

    def bind(self, Observations observations not None, int32_t[:, ::1] legal_ids not None, int8_t[::1] to_act not None):
        """Says where the leaves go. During a search, the ids and seats must be copies of the last."""
        cdef Forest* forest = &self.forest
        self.check(True)
        observations.check_for(self.batch.encoding, forest.games.size)
        if not (
            legal_ids.shape[0] == to_act.shape[0] == forest.games.size
            and <size_t>legal_ids.shape[1] == forest.room.most_legal
        ):
            raise ValueError("an array does not fit the batch")
        self.observations, self.views = observations, (legal_ids, to_act)
        forest.observations, forest.legal_ids, forest.to_act = &observations.rows, &legal_ids[0, 0], &to_act[0]

    def start(self, uint64_t seed, uint64_t search):
        self.check(self.observations is not None)
        self.batch.check()
        self.forest.seed = stream(stream(seed, SEARCH_STREAM), search)
        self.forest.simulation, self.forest.bad_row = 0, -1
        self.busy, self.batch.readiness = True, BUSY
        with nogil:
            self.workers.run(start_range, &self.forest, self.forest.games.size)
        self.busy, self.batch.readiness = False, READY

    def simulate(self, const float[:, ::1] logits not None, const float[:, ::1] values not None):
        """Takes the leaves' evaluation, and writes the next leaves. Returns -1, or a row with a bad evaluation."""
        cdef Forest* forest = &self.forest
        self.check(0 <= forest.simulation < forest.settings.simulations and forest.bad_row < 0)
        if not (
            logits.shape[0] == values.shape[0] == forest.games.size
            and <size_t>logits.shape[1] == forest.room.most_legal and values.shape[1] in (1, forest.games.players)
        ):
            raise ValueError("an array does not fit the batch")
        forest.logits, forest.values, forest.value_count = &logits[0, 0], &values[0, 0], values.shape[1]
        forest.simulation += 1
        self.busy = True
        with nogil:
            self.workers.run(simulate_range, forest, forest.games.size)
        self.busy = False
        return forest.bad_row

    def report(self, int64_t[::1] actions not None, int32_t[:, ::1] legal_ids not None,
               float[:, ::1] policies not None, float[::1] values not None, int32_t[:, ::1] visits not None,
               float[:, ::1] q_values not None):
        """Fills in the rows of the games that are not over, as far as they have legal ids."""
        cdef Forest* forest = &self.forest
        if not (
            actions.shape[0] == legal_ids.shape[0] == policies.shape[0] == values.shape[0] == visits.shape[0]
            == q_values.shape[0] == forest.games.size
            and legal_ids.shape[1] == policies.shape[1] == visits.shape[1] == q_values.shape[1]
            == <Py_ssize_t>forest.room.most_legal
        ):
            raise ValueError("an array does not fit the batch")
        self.check(forest.simulation == forest.settings.simulations and forest.bad_row < 0)
        cdef Results results
        results.forest, results.actions, results.legal_ids = forest, &actions[0], &legal_ids[0, 0]
        results.policies, results.values = &policies[0, 0], &values[0]
        results.visits, results.q_values = &visits[0, 0], &q_values[0, 0]
        self.busy = True
        with nogil:
            self.workers.run(report_range, &results, forest.games.size)
        self.busy = False
