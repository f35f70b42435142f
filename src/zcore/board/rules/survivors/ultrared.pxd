# cython: language_level=3, cdivision=True
"""Ultrared: the track goes round again from red, and each later orange and red gives another skill."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr

from zcore.board.model.codes cimport MAX_ULTRARED, Level
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor, Ultrared
from zcore.board.model.mission cimport Member
from zcore.board.model.parts cimport ultrared
from zcore.util.wide cimport is_subset


cdef inline bint is_ultrared_due(Context* c, int who) noexcept nogil:
    cdef const int* track = c.mission.switches.danger_xp
    if not c.mission.switches.ultrared or c.team[who].level < Level.RED or ultrared(c)[who].count == MAX_ULTRARED:
        return False
    cdef int steps = ultrared(c)[who].steps
    return c.team[who].xp >= track[2] * (1 + <int64_t>steps // 2) + track[1 + steps % 2]


cdef inline int not_taken(
    Context* c, int who, const uint8_t* offered, int count, int learned, uint8_t* out
) noexcept nogil:
    cdef const Ultrared* beyond = ultrared(c) + who
    cdef int kept = 0
    cdef int i
    for i in range(count):
        out[kept] = offered[i]
        kept += offered[i] + 1 != learned and memchr(beyond.skills, offered[i] + 1, beyond.count) == NULL
    return kept


cdef inline int ultrared_choices(Context* c, int who, uint8_t* out) noexcept nogil:
    """The level's skills that they have not taken; once their whole card is, any that they lack. Returns the count."""
    cdef const Member* member = &c.mission.members[who]
    cdef const Survivor* survivor = &c.team[who]
    cdef int level = ultrared(c)[who].steps % 2
    cdef int other = 1 - level
    cdef int left = not_taken(c, who, member.choices[other], member.choice_counts[other], survivor.learned[other], out)
    cdef int count = not_taken(c, who, member.choices[level], member.choice_counts[level], survivor.learned[level], out)
    cdef int i
    for i in range(0 if count + left else c.mission.roster_skill_count):
        out[count] = c.mission.roster_skills[i]
        count += not is_subset(c.mission.skill_sets[out[count]].skills, survivor.skills)
    return count
