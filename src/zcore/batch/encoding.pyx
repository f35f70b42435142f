"""Writes positions into arrays, in any encoding and for any game."""

from math import prod

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from zcore.batch.graph cimport ACTION_AXIS, ACTION_POINTERS, ACTIONS, LEGAL_IDS, Graph, array_of
from zcore.protocol cimport MAX_LEGAL
from zcore.state cimport Setup, State

KINDS = ("flat", "graph")
BYTES_OF = {"uint8": 1, "int16": 2, "int32": 4}


cdef int keep_best(const Game* game, const Head* position, ActionId* legal, int count, int most) noexcept nogil:
    cdef float ratings[MAX_LEGAL]
    cdef int kept = 0
    cdef int better, i, other
    if count <= most or game.bot.data == NULL:
        return min(count, most)
    game.bot.rate(game.bot.data, position, legal, count, ratings)
    for i in range(count):
        better = 0
        for other in range(count):
            better += ratings[other] > ratings[i] or ratings[other] == ratings[i] and other < i
        if better < most and kept < most:
            legal[kept] = legal[i]
            kept += 1
    return kept


cdef inline void clear_actions(const Rows* rows, const Graph* graph, int which, int count) noexcept nogil:
    memset(array_of(graph, which), rows.blanks[which], count * (<unsigned>rows.strides[which] // rows.most_legal))


cdef void write_graph_row(
    const Rows* rows, size_t row, const Game* game, const Head* position, int player, const ActionId* legal, int count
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
        count = keep_best(game, position, best, count, rows.most_legal)
    if graph.is_blank:
        memset(written, 0, sizeof(Written))
        for i in range(rows.count):
            memset(array_of(&graph, i), rows.blanks[i], rows.strides[i])
    else:
        clear_actions(rows, &graph, ACTIONS, written.actions)
        clear_actions(rows, &graph, ACTION_POINTERS, written.actions)
    for i in range(max(count, written.actions)):
        ids[i] = legal[i] if i < count else -1
    written.game, written.actions = game, count
    game.write_graph(game.setup, position, player, legal, count, &graph)


cdef void copy_rows(const Rows* target, const Rows* source, size_t first, size_t stop) noexcept nogil:
    cdef size_t stride
    cdef int i
    for i in range(source.count):
        stride = source.strides[i]
        memcpy(target.arrays[i] + first * stride, source.arrays[i] + first * stride, (stop - first) * stride)


@cython.final
@cython.no_gc
cdef class Encoding:
    """One way to write positions of these setups.

    `sizes` has the padded length of each of the graph's axes. `features` is the length of each array's last axis, or 1.
    """

    def __init__(self, str kind not None, tuple setups not None, dict sizes not None, list features not None):
        cdef Setup setup = <Setup?>setups[0] if setups else None
        cdef Rows* shape = &self.shape
        if self.setups is not None or setup is None or any([type(each) is not type(setup) for each in setups]):
            raise TypeError("an Encoding is made once, for setups of one game")
        for each in setups:
            own = each.graph_sizes()
            if list(own) != list(sizes) or any([sizes[axis] < own[axis] for axis in list(own)[1:]]):
                raise ValueError("a setup does not fit the sizes")
            if sizes["actions"] < own["actions"]:
                (<Setup>each).need_bot()  # It chooses which actions to keep.
        if len(sizes) > MAX_AXES or len(setup.graph_arrays()) > MAX_ARRAYS:
            raise ValueError("the graph has more axes or arrays than an Encoding holds")
        shape.kind = KINDS.index(kind)
        for i, size in enumerate(sizes.values()):
            shape.sizes[i] = size
        shape.most_legal = shape.sizes[ACTION_AXIS]
        if not 1 <= shape.most_legal <= MAX_LEGAL or shape.kind != GRAPH and len(setups) > 1:
            raise ValueError("the encoding does not fit the setups")
        if shape.kind == GRAPH:
            arrays = setup.graph_arrays()
            shape.count = len(arrays)
            for i, ((_, dtype, axes, _, _), last) in enumerate(zip(arrays, features, strict=True)):
                shape.strides[i] = prod([sizes.get(axis, axis) for axis in axes]) * last * BYTES_OF[dtype]
                shape.blanks[i] = 0 if dtype == "uint8" else 255
        else:
            shape.count = 1
            shape.strides[0] = setup.game.observation_size
        self.setups = setups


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
            view = memoryview(array).cast("B")
            if <size_t>view.shape[0] != size * self.rows.strides[i]:
                raise ValueError("an array does not fit the encoding")
            self.rows.arrays[i] = &view[0]
            self.views.append(view)
        if self.rows.kind == GRAPH:
            self.rows.written = <Written*>PyMem_Calloc(size, sizeof(Written))
            if self.rows.written == NULL:
                raise MemoryError
        self.encoding, self.size = encoding, size

    def __dealloc__(self):
        PyMem_Free(self.rows.written)

    cdef int check_for(self, Encoding encoding, Py_ssize_t size) except -1:
        if self.encoding is not encoding or self.size != size:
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
        write_row(&self.rows, 0, state.game, state.position, seat, legal, count)
