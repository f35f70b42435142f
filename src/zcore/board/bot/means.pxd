# cython: language_level=3

from zcore.board.bot.agenda cimport Agenda
from zcore.board.bot.facts cimport Facts
from zcore.board.bot.routes cimport Access, Routes

# `needs` is what the goals ask for, and `extras` what only helps. `feared` is what leads to a loss.
cdef void draw_up(
    const Access* access, const Routes* routes, Agenda* needs, Agenda* extras, Facts* feared
) noexcept nogil
