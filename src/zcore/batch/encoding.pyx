"""Writes positions into arrays, in any encoding and for any game."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from zcore.batch.graph cimport ACTION_AXIS, ACTION_POINTERS, ACTIONS, LEGAL_IDS, Graph, array_of
from zcore.protocol cimport MAX_LEGAL, Bot, bot_with
from zcore.search.network cimport Network, layers_for
from zcore.state cimport Setup, State

KINDS = ("flat", "graph", "compact")

cdef enum:
    SITUATION = ACTION_POINTERS  # the compact encoding has it in their place
    LARGEST_SITUATION = 512


cdef int keep_best(
    const Rows* rows, const Game* game, const Head* position, ActionId* legal, int count, int most
) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    cdef int kept = 0
    cdef int better, i, other
    if count <= most or game.bot.data == NULL:
        return min(count, most)
    cdef Bot bot = bot_with(game, rows.network)
    bot.rate(&bot, position, legal, count, ratings)
    for i in range(count):
        better = 0
        for other in range(count):
            better += ratings[other] > ratings[i] or ratings[other] == ratings[i] and other < i
        if better < most and kept < most:
            legal[kept] = legal[i]
            kept += 1
    return kept


cdef inline void clear_actions(const Rows* rows, const Graph* graph, int which, int count) noexcept nogil:
    if rows.arrays[which]:
        memset(array_of(graph, which), rows.blanks[which], count * (<unsigned>rows.strides[which] // rows.most_legal))


cdef inline void write_compact(
    const Graph* graph, const Game* game, const Head* position, const ActionId* legal, int count
) noexcept nogil:
    cdef uint8_t unwanted[LARGEST_SITUATION]
    cdef uint8_t* situation = <uint8_t*>array_of(graph, SITUATION) if graph.arrays[SITUATION] else &unwanted[0]
    cdef uint8_t* actions = <uint8_t*>array_of(graph, ACTIONS) if graph.arrays[ACTIONS] else &unwanted[0]
    game.bot.describe(&game.bot, position, legal, count if graph.arrays[ACTIONS] else 0, situation, actions)


cdef void write_named_row(
    const Rows* rows, size_t row, int mission, const Game* game, const Head* position, int player,
    const ActionId* legal, int count,
) noexcept nogil:
    cdef Written* written = &rows.written[row]
    cdef Graph graph = Graph(
        <uint8_t**>&rows.arrays[0], &rows.strides[0], &rows.sizes[0], row, &written.notes[0], written.game != game
    )
    cdef int32_t* ids = <int32_t*>array_of(&graph, LEGAL_IDS)
    cdef ActionId best[MAX_LEGAL]
    cdef int i
    if count > rows.most_legal:
        legal = <ActionId*>memcpy(best, legal, count * sizeof(ActionId))
        count = keep_best(rows, game, position, best, count, rows.most_legal)
    if graph.is_blank:
        memset(written, 0, sizeof(Written))
        for i in range(rows.count):
            if rows.arrays[i]:
                memset(array_of(&graph, i), rows.blanks[i], rows.strides[i])
    else:
        clear_actions(rows, &graph, ACTIONS, written.actions)
        clear_actions(rows, &graph, ACTION_POINTERS, written.actions * (rows.kind == GRAPH))
    for i in range(max(count, written.actions) if ids else 0):
        ids[i] = legal[i] if i < count else -1
    if rows.mission_array >= 0:
        (<int32_t*>array_of(&graph, rows.mission_array))[0] = mission
    written.game, written.actions = game, count
    if rows.kind == GRAPH:
        game.write_graph(game.setup, position, player, legal, count, &graph)
    else:
        write_compact(&graph, game, position, legal, count)


cdef void copy_rows(const Rows* target, const Rows* source, size_t first, size_t stop) noexcept nogil:
    cdef size_t stride
    cdef int i
    for i in range(source.count):
        stride = source.strides[i]
        if stride:
            memcpy(target.arrays[i] + first * stride, source.arrays[i] + first * stride, (stop - first) * stride)


@cython.final
@cython.no_gc
cdef class Encoding:
    """One way to write positions of these setups.

    `sizes` has the padded length of each axis. `arrays` has, for each array that the kind can write, the bytes of one
    position and the byte that pads it. An array of 0 bytes is left out.
    """

    def __init__(self, str kind not None, tuple setups not None, dict sizes not None, list arrays not None,
                 int mission_array=-1, Network network=None):
        cdef Setup setup = <Setup?>setups[0] if setups else None
        cdef Rows* shape = &self.shape
        if self.setups is not None or setup is None or any([type(each) is not type(setup) for each in setups]):
            raise TypeError("an Encoding is made once, for setups of one game")
        for each in setups:
            own = each.graph_sizes()
            if list(own) != list(sizes) or any([sizes[axis] < own[axis] for axis in list(own)[1:]]):
                raise ValueError("a setup does not fit the sizes")
            if sizes["actions"] < own["actions"] or kind == "compact" or network is not None:
                (<Setup>each).need_bot()  # It also chooses which actions to keep.
        if len(sizes) > MAX_AXES or len(arrays) > MAX_ARRAYS:
            raise ValueError("there are more axes or arrays than an Encoding holds")
        shape.kind = KINDS.index(kind)
        for i, size in enumerate(sizes.values()):
            shape.sizes[i] = size
        shape.most_legal = shape.sizes[ACTION_AXIS]
        if not 1 <= shape.most_legal <= MAX_LEGAL or shape.kind == FLAT and len(setups) > 1:
            raise ValueError("the encoding does not fit the setups")
        shape.count, shape.mission_array = len(arrays), mission_array
        for i, (stride, blank) in enumerate(arrays):
            shape.strides[i], shape.blanks[i] = stride, blank
        if shape.kind == FLAT and shape.strides[0] != <size_t>setup.game.observation_size:
            raise ValueError("the encoding does not fit the setups")
        if shape.kind == COMPACT and not (
            0 < setup.game.bot.situation_size <= LARGEST_SITUATION
            and shape.strides[SITUATION] in (0, <size_t>setup.game.bot.situation_size)
            and shape.strides[ACTIONS] in (0, <size_t>setup.game.bot.action_size * shape.most_legal)
        ):
            raise ValueError("the encoding does not fit the setups")
        self.setups, self.network, shape.network = setups, network, layers_for(&setup.game.bot, network)


@cython.final
@cython.no_gc
cdef class Observations:
    """Arrays for `size` positions. It remembers what it wrote, so nobody else may write to them while it is in use."""

    def __init__(self, Encoding encoding not None, list arrays not None, Py_ssize_t size):
        cdef uint8_t[::1] view
        if self.views is not None or encoding.setups is None or len(arrays) != encoding.shape.count or size < 1:
            raise TypeError("Observations are made once, from all the arrays of an encoding")
        self.rows, self.views = encoding.shape, []
        for i, array in enumerate(arrays):
            if self.rows.strides[i] == 0:
                continue
            view = memoryview(array).cast("B")
            if <size_t>view.shape[0] != size * self.rows.strides[i]:
                raise ValueError("an array does not fit the encoding")
            self.rows.arrays[i] = &view[0]
            self.views.append(view)
        if self.rows.kind != FLAT:
            self.rows.written = <Written*>PyMem_Calloc(size, sizeof(Written))
            if self.rows.written == NULL:
                raise MemoryError
        self.encoding, self.size = encoding, size

    def __dealloc__(self):
        PyMem_Free(self.rows.written)

    cdef int check_for(self, Encoding encoding, Py_ssize_t size) except -1:
        """The arrays may be another choice, for the same setups and as many legal actions."""
        if (
            self.encoding is None or self.encoding.setups is not encoding.setups or self.size != size
            or self.rows.most_legal != encoding.shape.most_legal
        ):
            raise ValueError("the observations do not fit the batch")
        return 0

    def write(self, State state not None, player):
        """Writes one position into the first row."""
        cdef ActionId legal[MAX_LEGAL]
        cdef int seat = state.checked_player(player)
        cdef int count = 0
        if self.encoding is None or self.encoding.setups[0] is not state._setup:
            raise ValueError("the state does not fit the encoding")
        if state.position.to_act == seat or state.position.to_act >= 0 and not state.game.has_secrets:
            count = state.game.legal(state.game.setup, state.position, legal)
        write_row(&self.rows, 0, 0, state.game, state.position, seat, legal, count)
