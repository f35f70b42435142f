"""Plays with a sink, and gives Python the events, each as its kind and then its arguments."""

cimport cython
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from zcore.codes cimport BY_GENERATOR
from zcore.protocol cimport start
from zcore.state cimport READY, Setup, State, first_state
from zcore.util.rng cimport stream


cdef void record(Sink* sink, const int* event, int length) noexcept nogil:
    cdef EventBuffer* buffer = <EventBuffer*>sink
    cdef size_t needed = buffer.used + length + 1
    cdef int* grown
    if needed > buffer.room:
        grown = <int*>realloc(buffer.words, 4 * needed * sizeof(int))
        if grown == NULL:
            buffer.failed = True
            return
        buffer.words = grown
        buffer.room = 4 * needed
    buffer.words[buffer.used] = length
    memcpy(buffer.words + buffer.used + 1, event, length * sizeof(int))
    buffer.used = needed


@cython.final
cdef class Recorder:
    def __cinit__(self):
        self.buffer.sink.record = record

    def __dealloc__(self):
        free(self.buffer.words)

    cdef list events(self):
        cdef const int* words = self.buffer.words
        cdef size_t at = 0
        cdef object number
        cdef int i
        if self.buffer.failed:
            raise MemoryError
        events = []
        while at < self.buffer.used:
            event = PyTuple_New(words[at])
            for i in range(words[at]):
                number = words[at + 1 + i]
                Py_INCREF(number)
                PyTuple_SET_ITEM(event, i, number)
            events.append(event)
            at += words[at] + 1
        return events


def begin(kind, Setup setup not None, uint64_t seed, uint8_t manual):
    """A state of this class at the first prompt, and the events up to it."""
    cdef State state = first_state(kind, setup)
    cdef Recorder recorder = Recorder()
    start(state.game, state.position, stream(seed, 0), manual, &recorder.buffer.sink, NULL)
    state.readiness = READY
    return state, recorder.events()


def play(State state not None, action):
    """Steps, and returns the events."""
    cdef Recorder recorder = Recorder()
    cdef int checked = state.checked_id(action)
    state.game.step(state.game.setup, state.position, checked, &recorder.buffer.sink, NULL)
    return recorder.events()


def generated_answers(list events not None):
    """The ids that the generator chose. In every game, an answer is the event (0, id, player, by whom)."""
    return [event[1] for event in events if event[0] == 0 and event[3] == BY_GENERATOR]


def tells(list events not None, kind):
    """Whether one of the events is of this kind."""
    for event in events:
        if event[0] == kind:
            return True
    return False
