"""The compiled bases of a setup and of a state, the same for every game."""

from types import MethodDescriptorType

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from zcore.batch.gil_spin cimport leave_python, queue_for_python
from zcore.codes cimport CHANCE, GAME_OVER, MAX_PLAYERS
from zcore.protocol cimport MAX_LEGAL, ActionId, determinize, key_of, rate_legal
from zcore.search.rollout cimport play_out
from zcore.util.rng cimport stream

cdef extern from "Python.h":
    ctypedef struct PyMethodDef
    ctypedef struct PyMethodDescrObject:
        PyMethodDef* d_method
    object PyDescr_NewMethod(PyTypeObject* kind, PyMethodDef* method)

cdef enum:
    STEPS_BETWEEN_SIGNAL_CHECKS = 50000

cdef tuple NO_ARGUMENTS = ()


cdef class Setup:
    """A game's read-only tables. A Python subclass gives them names, and words the errors."""

    cdef void* allocate(self, size_t size) except NULL:
        """Zeroed memory that lives as long as the setup."""
        block = bytearray(size + 8)
        if self.blocks is None:
            self.blocks = []
        self.blocks.append(block)
        return <char*>block

    cdef int cache_ids(self) except -1:
        self.ids = tuple(range(self.game.num_ids))
        return 0

    cdef int need_bot(self) except -1:
        if self.game.bot.data == NULL:
            self.load_bot()
        if self.game.bot.data == NULL:
            raise ValueError("this game has no bot")
        return 0

    @property
    def players(self):
        return self.game.players

    @property
    def num_actions(self):
        return self.game.num_actions

    @property
    def num_ids(self):
        return self.game.num_ids

    @property
    def position_size(self):
        return self.game.size

    @property
    def observation_size(self):
        return self.game.observation_size

    def give_up(self, State state not None, int player):
        """Ends a game that is not over, in place."""
        raise NotImplementedError

    def load_bot(self):
        """A game that has a bot attaches it here."""

    def graph_sizes(self):
        """The length of each axis of the graph encoding, without padding. A game with a graph overrides this."""
        return {"actions": min(self.game.num_actions, <int>MAX_LEGAL)}

    def graph_arrays(self):
        """Each array's name, type, axes, a blank row whose keys are its features, and meaning."""
        raise ValueError("this game has no graph encoding")

    def fixed_graph_arrays(self):
        """Likewise for those that are the same at every position."""
        return []

    def write_fixed_graph(self, sizes, arrays):
        """Writes them. See zcore/batch/fixed_graph.pxd."""


cdef inline int64_t as_index(number) except? -2:
    """The value of a non-negative integer of any type; -1 for anything else."""
    cdef int overflow = 0
    if not PyLong_CheckExact(number):
        if isinstance(number, bool) or not PyIndex_Check(number):
            return -1
        try:
            number = PyNumber_Index(number)
        except TypeError:
            return -1
    return max(PyLong_AsLongLongAndOverflow(number, &overflow), -1)


@cython.no_gc
cdef class State:
    """One position. Its hot methods live here; :class:`zombicide.State` adds those that use names."""

    def __dealloc__(self):
        PyMem_Free(self.position)

    cdef int check(self) except -1:
        if self.readiness == BLANK:
            raise TypeError("this State holds no position; take one from Game.state")
        if self.readiness == BUSY:
            raise RuntimeError("another thread is using this State; give each thread its own copy()")
        return 0

    cdef int checked_id(self, action) except -1:
        cdef int64_t index = as_index(action)
        if self.readiness != READY:
            self.check()
        if not 0 <= index < self.game.num_ids or self.game.refusal(self.game.setup, self.position, <int>index):
            raise self._setup.illegal(self, action)
        return <int>index

    cdef int checked_player(self, player) except -1:
        cdef int64_t index = as_index(player)
        self.check()
        if not 0 <= index < self.game.players:
            raise self._setup.no_such_player(player)
        return <int>index

    cdef State clone(self):
        if self.readiness != READY:
            self.check()
        cdef State clone = blank_state(type(self), self._setup)
        memcpy(clone.position, self.position, self.game.size)
        clone.readiness = READY
        return clone

    @property
    def num_actions(self):
        """The players' ids lie below this, and chance's above."""
        self.check()
        return self.game.num_actions

    @property
    def to_act(self):
        """The player who must answer, :data:`~zombicide.CHANCE`, or None once the game is over."""
        self.check()
        return None if self.position.to_act == GAME_OVER else self.position.to_act

    @property
    def is_over(self):
        """Whether the game has ended, in any way."""
        if self.readiness != READY:
            self.check()
        return self.position.to_act == GAME_OVER

    @property
    def prompt_kind(self):
        """The ``kind`` of :attr:`prompt`, without building it; None once the game is over."""
        self.check()
        return self._setup.prompt_kinds[self.position.prompt]

    def legal_ids(self):
        """The ids that answer the prompt, ascending. Empty only once the game is over."""
        cdef ActionId legal[MAX_LEGAL]
        cdef PyObject* number
        cdef int i, count
        if self.readiness != READY:
            self.check()
        count = self.game.legal(self.game.setup, self.position, legal)
        ids = PyTuple_New(count)
        for i in range(count):
            number = PyTuple_GET_ITEM(self._setup.ids, legal[i])
            Py_INCREF(<object>number)
            PyTuple_SET_ITEM(ids, i, <object>number)
        return ids

    def step(self, id, /):
        """Plays an id in place. One that is not legal raises :class:`~zombicide.IllegalAction` and changes nothing."""
        cdef int action = self.checked_id(id)
        self.game.step(self.game.setup, self.position, action, NULL, NULL)

    def chance_outcomes(self):
        """At a chance prompt, each ``(id, probability)``; empty at any other."""
        cdef ActionId legal[MAX_LEGAL]
        cdef double odds[MAX_LEGAL]
        cdef int count
        self.check()
        if self.position.to_act != CHANCE:
            return ()
        count = self.game.legal(self.game.setup, self.position, legal)
        self.game.odds(self.game.setup, self.position, legal, count, odds)
        return tuple([(legal[i], odds[i]) for i in range(count)])

    def ratings(self):
        """The heuristic's rating of each of :meth:`legal_ids`, where 2 more is a clear preference.

        It looks only at what the player to act knows. Empty unless a player is asked.
        """
        cdef ActionId legal[MAX_LEGAL]
        cdef float ratings[MAX_LEGAL]
        self.check()
        self._setup.need_bot()
        self.check()  # Another thread may have got in while the bot was loading.
        return tuple([ratings[i] for i in range(rate_legal(self.game, self.position, legal, ratings))])

    def returns(self):
        """One figure a player: 1 for a win, and 0 for a loss or before the end.

        In the card game, a survivor who wins but owns fewer cards than another gets 0.5.
        """
        cdef double returns[MAX_PLAYERS]
        self.check()
        self.game.returns(self.game.setup, self.position, returns)
        return tuple([returns[player] for player in range(self.game.players)])

    def progress(self):
        """How near the goals are, from 0 to 1: a signal for searches that stop early."""
        self.check()
        return self.game.progress(self.game.setup, self.position)

    def copy(self):
        """An exact and independent copy, future dice included."""
        return self.clone()

    def copy_from(self, State other not None, /):
        """Becomes a copy of another state of the same setup, without allocating."""
        if other._setup is not self._setup:
            self.check()
            other.check()
            if other._setup != self._setup:
                raise self._setup.foreign_state()
        if self.readiness != READY or other.readiness != READY:
            self.check()
            other.check()
        if other is not self:
            memcpy(self.position, other.position, self.game.size)

    def key(self):
        """A 64-bit hash of the position. It ignores the coming dice, so two ways to a position give one key."""
        self.check()
        return key_of(self.game, self.position)

    def info_key(self, player):
        """A 64-bit hash of what this player knows."""
        cdef int seat = self.checked_player(player)
        cdef State known = self.clone()
        self.game.forget(self.game.setup, known.position, seat)
        return key_of(self.game, known.position)

    def determinize(self, player, seed):
        """A copy with a new generator, and all that this player cannot know dealt again.

        Positions that look alike to the player give equal results for one seed. Search starts from this, not from
        :meth:`copy`, which would let it see the coming dice.
        """
        cdef int seat = self.checked_player(player)
        cdef uint64_t bits = as_index(seed) if as_index(seed) >= 0 else self._setup.seed_bits(seed)
        cdef State world = self.clone()
        determinize(self.game, world.position, seat, stream(bits, 1))
        return world

    def rollout(self, policy="random", max_steps=100_000):
        """Plays on in place, without the GIL, and returns the number of decisions made.

        The policy is ``"random"`` or ``"heuristic"``. It draws on the state's own generator, as chance does meanwhile.
        """
        cdef int64_t limit = as_index(max_steps)
        cdef int64_t made = 0
        cdef int64_t steps
        cdef bint heuristic = policy == "heuristic"
        cdef bint known = heuristic or policy == "random"
        self.check()
        if limit < 0 or not known:
            raise self._setup.bad_rollout(policy, max_steps)
        if heuristic:
            self._setup.need_bot()
            self.check()  # Another thread may have got in while the bot was loading.
        self.readiness = BUSY
        try:
            while True:
                with nogil:
                    leave_python()
                    steps = min(limit - made, STEPS_BETWEEN_SIGNAL_CHECKS)
                    made += play_out(self.game, self.position, heuristic, steps)
                    queue_for_python()
                if made == limit or self.position.to_act == GAME_OVER:
                    return made
                PyErr_CheckSignals()
        finally:
            self.readiness = READY


cdef State blank_state(type kind, Setup setup):
    # Straight to the slot: looking up State.__new__ would cost more than all the rest of a copy.
    cdef State state = <State>(<PyTypeObject*>State).tp_new(kind, <PyObject*>NO_ARGUMENTS, NULL)
    state.position = <Head*>PyMem_Malloc(setup.game.size)
    if state.position == NULL:
        raise MemoryError
    state._setup = setup
    state.game = &setup.game
    return state


cdef State first_state(type kind, Setup setup):
    if kind is None or not issubclass(kind, State) or setup.ids is None:
        raise TypeError("this State holds no position; take one from Game.state")
    return blank_state(kind, setup)


# What follows is for the Python layer alone, so it stays off the public State.

def adopt_methods(type kind not None, names):
    """Makes these methods of State the subclass's own. CPython has a quicker way to call a class's own C methods."""
    if not issubclass(kind, State):
        raise TypeError("only a State can have these methods")
    for name in names:
        method = vars(State)[name]
        if not isinstance(method, MethodDescriptorType):
            raise TypeError(f"{name} is not a method")
        setattr(kind, name, PyDescr_NewMethod(<PyTypeObject*>kind, (<PyMethodDescrObject*>method).d_method))


def refusal(State state not None, int action):
    """The game's code for why the id is not legal, or 0."""
    state.check()
    if not 0 <= action < state.game.num_ids:
        raise IndexError(action)
    return state.game.refusal(state.game.setup, state.position, action)


def with_chance(State state not None, uint8_t manual):
    cdef State clone = state.clone()
    clone.position.manual = manual
    clone.game.settle(clone.game.setup, clone.position, NULL, NULL)
    return clone


def head(State state not None):
    """The fields that every game's position begins with."""
    state.check()
    return state.position[0]


def broken_invariant(State state not None):
    """What is wrong with the position, in words, or None."""
    state.check()
    cdef const char* found = state.game.broken_invariant(state.game.setup, state.position)
    return None if found == NULL else found.decode("ascii")


def observe(State state not None, player, uint8_t[::1] out not None):
    cdef int seat = state.checked_player(player)
    if out.shape[0] != state.game.observation_size:
        raise ValueError("the array does not fit the observation")
    state.game.observe(state.game.setup, state.position, seat, &out[0])


def mask(State state not None, uint8_t[::1] out not None):
    cdef ActionId legal[MAX_LEGAL]
    cdef int i
    state.check()
    if out.shape[0] != state.game.num_actions:
        raise ValueError("the array does not fit the mask")
    memset(&out[0], 0, out.shape[0])
    if state.position.to_act >= 0:
        for i in range(state.game.legal(state.game.setup, state.position, legal)):
            out[legal[i]] = 1


def to_bytes(State state not None):
    state.check()
    return (<const char*>state.position)[:state.game.size]


def from_bytes(kind, Setup setup not None, bytes block not None, bint deriving=False):
    """The state with this position. Raises ValueError, naming the invariant, unless it is a sound one.

    With `deriving`, the block lacks its derived fields.
    """
    cdef State state = first_state(kind, setup)
    if len(block) != setup.game.size:
        raise ValueError("the position has the wrong size")
    memcpy(state.position, <const char*>block, setup.game.size)
    state.readiness = READY
    if deriving:
        setup.game.complete(setup.game.setup, state.position)
    if (broken := broken_invariant(state)) is not None:
        raise ValueError(broken)
    return state
