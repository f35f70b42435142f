# cython: language_level=3, cdivision=True

from zcore.board.model.codes cimport Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope, Task
from zcore.board.model.script cimport Effect
from zcore.board.rules.scenario.expressions cimport Evaluation
from zcore.protocol cimport ActionId

# Copies an effect, with what its expressions give. False if its `if` does not hold, or a die must be rolled first.
cdef bint resolve(Evaluation* e, const Effect* effect, Scope scope, Effect* out) noexcept nogil
cdef void use(Context* c, int index) noexcept nogil
# Goes on with the effects of an objective, a trigger or an action, or with those within one.
cdef void apply_next_effect(Context* c, Task* task) noexcept nogil

# These are for the prompts that it raises.
cdef const Effect* next_effect(Context* c) noexcept nogil
cdef int sides_wanted(Context* c) noexcept nogil
cdef void note_die(Context* c, int face) noexcept nogil
# The ids, ascending, of a verb whose subjects are the options. Returns their count.
cdef int list_options(Context* c, Verb verb, ActionId* out) noexcept nogil
# An option of -1 declines.
cdef void choose(Context* c, int option) noexcept nogil
cdef void draw_recruit(Context* c, int who) noexcept nogil
