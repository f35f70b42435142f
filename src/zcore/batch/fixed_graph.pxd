# cython: language_level=3
"""The arrays of a graph that are fixed in a mission. A game's setup lists them in `fixed_graph_arrays`."""

from libc.stdint cimport uint8_t

from zcore.batch.graph cimport MAX_ARRAYS, MAX_AXES, Graph

ctypedef void (*WriteFixed)(const void* setup, const Graph* graph) noexcept nogil


cdef inline int fill_fixed(WriteFixed write, const void* setup, dict sizes, list arrays) except -1:
    """There must be an array for each that is listed, with axes of these `sizes`, that holds nothing but padding."""
    cdef uint8_t* starts[MAX_ARRAYS]
    cdef size_t strides[MAX_ARRAYS]
    cdef int lengths[MAX_AXES]
    cdef uint8_t[::1] view
    if len(arrays) > MAX_ARRAYS or len(sizes) > MAX_AXES:
        raise ValueError("the arrays do not fit the setup")
    for i, length in enumerate(sizes.values()):
        lengths[i] = length
    for i, array in enumerate(arrays):
        view = memoryview(array).cast("B")
        starts[i], strides[i] = &view[0], 0
    cdef Graph graph = Graph(&starts[0], &strides[0], &lengths[0], 0, NULL, True)
    write(setup, &graph)
    return 0
