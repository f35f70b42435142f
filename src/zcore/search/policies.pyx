"""How a tree chooses among a node's edges: Gumbel (Danihelka and others, 2022) and PUCT (Silver and others, 2018)."""

from libc.math cimport INFINITY, expf, log, logf, pow, sqrtf

from zcore.protocol cimport MAX_LEGAL
from zcore.search.tree cimport Halving
from zcore.util.rng cimport Rng, next_bits

cdef enum:
    VISIT_OFFSET = 50  # the paper's c_visit
    EXPLORATION_BASE = 19652  # PUCT explores more as a node's visits near this: the paper's c_base

cdef const float SMALLEST_SPREAD = 1e-8  # of a node's values
cdef const float SMALLEST_PRIOR = 1e-20
cdef const float RULED_OUT = -1e30  # a logit below this is the evaluator's way to forbid an action


cdef inline double uniform(Rng* rng) noexcept nogil:
    """Strictly between 0 and 1."""
    return ((next_bits(rng) >> 12) + 0.5) / (1ULL << 52)


cdef double gamma(Rng* rng, double shape) noexcept nogil:
    """Exponentials for the whole part of the shape, and Jöhnk's method for the rest."""
    cdef double total = 0
    cdef double x, y
    while shape >= 1:
        total -= log(uniform(rng))
        shape -= 1
    while shape > 0:
        x, y = pow(uniform(rng), 1 / shape), pow(uniform(rng), 1 / (1 - shape))
        if 0 < x + y <= 1:
            return total - log(uniform(rng)) * x / (x + y)
    return total


cdef void add_dirichlet(Tree* tree, const Settings* settings, int count) noexcept nogil:
    cdef double drawn[MAX_LEGAL]
    cdef double total = 1e-300
    cdef int i
    for i in range(count):
        drawn[i] = gamma(&tree.rng, settings.alpha) if tree.edges[i].logit > RULED_OUT else 0
        total += drawn[i]
    for i in range(count):
        tree.edges[i].prior = <float>((1 - settings.noise) * tree.edges[i].prior + settings.noise * drawn[i] / total)


cdef void add_noise(Tree* tree, const Settings* settings) noexcept nogil:
    cdef Halving* halving = &tree.halving
    cdef int count = tree.nodes[0].count
    cdef int allowed = 0
    cdef int i
    if not settings.gumbel:
        if settings.noise > 0:
            add_dirichlet(tree, settings, count)
        return
    for i in range(count):
        tree.gumbels[i] = <float>(-settings.noise * log(-log(uniform(&tree.rng))))
        allowed += tree.edges[i].logit > RULED_OUT
    halving[0] = Halving(1, min(allowed, settings.considered), 0, 0, 0)
    while 1 << halving.phases < halving.candidates:
        halving.phases += 1
    begin_phase(halving, settings)


cdef inline void begin_phase(Halving* halving, const Settings* settings) noexcept nogil:
    halving.levels_left = max(1, (settings.simulations - 1) // (halving.phases * halving.candidates))
    halving.left = halving.candidates


cdef inline void count_visit(Halving* halving, const Settings* settings) noexcept nogil:
    halving.left -= 1
    if halving.left:
        return
    halving.level += 1
    halving.levels_left -= 1
    halving.left = halving.candidates
    if halving.levels_left == 0:
        halving.candidates = max(min(halving.candidates, 2), halving.candidates // 2)
        begin_phase(halving, settings)


cdef inline float mixed_value(const Node* node, const Edge* edges) noexcept nogil:
    """What an edge is taken to be worth until it has been tried. If all values are equal, it is exactly that."""
    cdef float gain = 0
    cdef float weight = SMALLEST_PRIOR
    cdef float prior
    cdef int i
    for i in range(node.count):
        prior = (edges[i].prior + SMALLEST_PRIOR) * (edges[i].visits > 0)
        gain += prior * (edges[i].mean - node.value)
        weight += prior
    return node.value + <int>node.visits * gain / (weight * (<int>node.visits + 1))


cdef inline float improved_logits(const Settings* settings, const Node* node, const Edge* edges,
                                  float* logits) noexcept nogil:
    """Each logit, plus its completed Q-value, scaled. Returns the highest."""
    cdef float mixed = mixed_value(node, edges)
    cdef float lowest = mixed
    cdef float highest = mixed
    cdef float best = -INFINITY
    cdef int most_visits = 0
    cdef float scale
    cdef int i
    for i in range(node.count):
        logits[i] = edges[i].mean + mixed * (edges[i].visits == 0)  # An edge's mean is 0 until its first visit.
        lowest, highest = min(lowest, logits[i]), max(highest, logits[i])
        most_visits = max(most_visits, <int>edges[i].visits)
    scale = (VISIT_OFFSET + most_visits) * <float>settings.value_scale / max(highest - lowest, SMALLEST_SPREAD)
    for i in range(node.count):
        logits[i] = edges[i].logit + scale * (logits[i] - lowest)
        best = max(best, logits[i])
    return best


cdef inline float exponentiate(float* logits, int count, float highest) noexcept nogil:
    """Returns their sum."""
    cdef float total = 0
    cdef int i
    for i in range(count):
        logits[i] = expf(logits[i] - highest) if logits[i] < highest else 1
        total += logits[i]
    return total


cdef inline void keep_higher(int i, float score, int* best, float* best_score) noexcept nogil:
    # Without a branch, which the processor would mispredict.
    best[0] += (i - best[0]) * (score > best_score[0])
    best_score[0] = max(score, best_score[0])


cdef inline int best_candidate(Tree* tree, const Settings* settings, unsigned visits) noexcept nogil:
    """The best of the root's edges that have had so many visits."""
    cdef float scores[MAX_LEGAL]
    cdef float best_score = -INFINITY
    cdef int best = 0
    cdef int i
    if visits:
        improved_logits(settings, tree.nodes, tree.edges, scores)
    else:  # Untried edges all have the same value.
        for i in range(tree.nodes[0].count):
            scores[i] = tree.edges[i].logit
    for i in range(tree.nodes[0].count):
        keep_higher(i, tree.gumbels[i] + scores[i] + RULED_OUT * (tree.edges[i].visits != visits), &best, &best_score)
    return best


cdef inline int next_candidate(Tree* tree, const Settings* settings) noexcept nogil:
    """If all that are waiting at this level will get their visit, the order makes no difference."""
    cdef int waiting = 0
    cdef int last = 0
    cdef bint waits
    cdef int i
    for i in range(tree.nodes[0].count):
        waits = tree.edges[i].visits == tree.halving.level
        waiting, last = waiting + waits, max(last, i * waits)
    if waiting == tree.halving.left < settings.simulations - <int>tree.nodes[0].visits and tree.halving.level:
        return last
    return best_candidate(tree, settings, tree.halving.level)


cdef inline int select_by_gumbel(const Settings* settings, const Node* node, const Edge* edges) noexcept nogil:
    """The edge whose share of the visits falls furthest short of the improved policy."""
    cdef float weights[MAX_LEGAL]
    cdef float total = exponentiate(weights, node.count, improved_logits(settings, node, edges, weights))
    cdef float visit = total / (node.visits + 1)
    cdef float best_score = -INFINITY
    cdef int best = 0
    cdef int i
    for i in range(node.count):
        keep_higher(i, weights[i] - visit * <int>edges[i].visits, &best, &best_score)
    return best


cdef inline float mean_value(const Node* node, const Edge* edges) noexcept nogil:
    """Of the node's own value and all that were backed up through it. If they are equal, it is exactly that."""
    cdef float gain = 0
    cdef int i
    for i in range(node.count):
        gain += <int>edges[i].visits * (edges[i].mean - node.value)
    return node.value + gain / (<int>node.visits + 1)


cdef inline int select_by_puct(const Settings* settings, const Node* node, const Edge* edges) noexcept nogil:
    """By PUCT, with values rescaled to 0 to 1 among the node and its tried edges. An untried edge counts as 0.

    This is mctx's qtransform_by_parent_and_siblings. It would magnify luck too, so that a few bad rolls ruled an edge
    out. Under chance, an edge therefore gets one made-up visit at the node's mean, and UCB1's bonus for its noise.
    """
    cdef float gains[MAX_LEGAL]  # over the node's mean
    cdef float tries = <int>node.visits + 1
    cdef float growth = logf(1 + (tries + 1) / <int>EXPLORATION_BASE)
    cdef float exploration = (<float>settings.exploration + growth) * sqrtf(tries)
    cdef float noise = sqrtf(2 * logf(tries) * node.scatter / tries) if node.meets_chance else 0
    cdef float mean = mean_value(node, edges)
    cdef float lowest = 0
    cdef float highest = 0
    cdef float best_score = -INFINITY
    cdef float scale, score, visits
    cdef int best = 0
    cdef int i
    for i in range(node.count):
        visits = <int>edges[i].visits
        gains[i] = (edges[i].mean - mean) * visits / max(visits + node.meets_chance, <float>1)
        lowest, highest = min(lowest, gains[i]), max(highest, gains[i])
    scale = 1 / max(highest - lowest, SMALLEST_SPREAD)
    for i in range(node.count):
        visits = <int>edges[i].visits
        score = scale * ((gains[i] - lowest) * (visits > 0) + noise / sqrtf(visits + 1))
        score += exploration * edges[i].prior / (visits + 1)
        keep_higher(i, score + RULED_OUT * (edges[i].logit <= RULED_OUT), &best, &best_score)
    return best


cdef inline int most_likely(const Node* node, const Edge* edges) noexcept nogil:
    cdef float best_prior = 0
    cdef int best = 0
    cdef int i
    for i in range(node.count):
        keep_higher(i, edges[i].prior, &best, &best_prior)
    return best


cdef Edge* select(Tree* tree, const Settings* settings, const Node* node) noexcept nogil:
    cdef Edge* edges = tree.edges + node.first_edge
    cdef int best
    if settings.gumbel and node == tree.nodes:
        best = next_candidate(tree, settings)
        count_visit(&tree.halving, settings)
        return edges + best
    if node.visits == 0:
        return edges + most_likely(node, edges)
    # Gumbel's rule trusts a single value, so after one bad roll it would never try that edge again.
    if settings.gumbel and not node.meets_chance:
        return edges + select_by_gumbel(settings, node, edges)
    return edges + select_by_puct(settings, node, edges)


cdef int sample(Tree* tree, const float* policy, double temperature) noexcept nogil:
    cdef float highest = 0
    cdef double total = 0
    cdef double weight
    cdef int chosen = 0
    cdef int i
    for i in range(tree.nodes[0].count):
        highest = max(highest, policy[i])
    for i in range(tree.nodes[0].count):
        weight = pow(<double>policy[i] / highest, 1 / temperature)
        total += weight
        if uniform(&tree.rng) * total < weight:
            chosen = i
    return chosen


cdef int decide(Tree* tree, const Settings* settings, float* policy) noexcept nogil:
    cdef const Node* root = tree.nodes
    cdef const Edge* edges = tree.edges
    cdef int best = most_likely(root, edges)
    cdef float total
    cdef int i
    for i in range(root.count):
        if edges[i].visits > edges[best].visits or edges[i].visits == edges[best].visits and (
            edges[i].mean > edges[best].mean
        ):
            best = i
    if settings.gumbel:
        total = exponentiate(policy, root.count, improved_logits(settings, root, edges, policy))
        for i in range(root.count):
            policy[i] /= total
        best = best_candidate(tree, settings, edges[best].visits)
    else:
        for i in range(root.count):
            policy[i] = <float>edges[i].visits / root.visits if root.visits else edges[i].prior
    return sample(tree, policy, settings.temperature) if settings.temperature > 0 else best
