# cython: language_level=3

from zcore.board.bot.features cimport Answer, Cards
from zcore.board.bot.scene cimport Scene
from zcore.board.model.mission cimport Action

cdef void describe_card(const Scene* scene, int item, Cards* out) noexcept nogil
# The best that a trade with this survivor could do.
cdef void describe_trade(const Scene* scene, int partner, Answer* out) noexcept nogil
# It leaves alone an answer that concerns no card.
cdef void describe_card_answer(const Scene* scene, Action action, Answer* out) noexcept nogil
