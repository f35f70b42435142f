# cython: language_level=3

from zcore.search.tree cimport Edge, Node, Settings, Tree

# Call it once the root has its priors.
cdef void add_noise(Tree* tree, const Settings* settings) noexcept nogil
cdef Edge* select(Tree* tree, const Settings* settings, const Node* node) noexcept nogil
# Writes the policy to learn from, and returns the index of the root's edge to play.
cdef int decide(Tree* tree, const Settings* settings, float* policy) noexcept nogil
