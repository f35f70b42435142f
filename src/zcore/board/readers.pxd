# cython: language_level=3
"""The public readers of a game of Zombicide: ``from zcore.board cimport readers``.

Each returns REFUSED and writes nothing for another game, a number out of range, or an array with too little `room`.
Otherwise it returns the count that it wrote to an array, or 0 for a struct. Fields mean what they do in the views.
A word in quotes is the key of ``zombicide.capi.names(state)`` that names the numbers.
"""

from zcore.api cimport Game, Position

# How many of each a setup has.
cdef struct Sizes:
    int zones
    int doors
    int survivors  # with the recruits who have not joined yet
    int cars
    int items
    int zombie_types
    int skills
    int goals
    int variables

# What an id stands for.
cdef struct Action:
    int verb  # "verb"
    int zone  # "zone"
    int survivor  # "survivor"
    int zombie  # "zombie"
    int item  # "item"; also the weapon, and the first of `hold`
    int second_item  # of `hold`
    int car  # "car"
    int driving  # at `enter`, 1 for the driver's seat and 0 for a passenger's
    int skill  # "skill"
    int zombie_card  # "zombie_card"
    int number  # the count of `hits` and `ones`, the objective of `reveal`, and the face of `die`
    int own_action  # "own_action"
    int option  # "option"

cdef struct Prompt:
    int kind  # "prompt"
    int player
    int survivor
    int zone
    int item
    int partner
    int dice
    int accuracy
    int damage
    int hits
    int bites
    int zombie
    int sides
    int text  # "text"

cdef struct Overview:
    int phase  # "phase"
    int danger  # "level"
    int first_player
    int active  # the survivor whose turn it is
    int loud_zone

cdef struct Zone:
    int is_room
    int zombies  # of all types
    int survivors  # a bit for each who stands here
    int noise_tokens
    int permanent_noise
    int objectives  # not taken yet
    int spawns  # active ones
    int is_dark
    int crates  # not opened yet, with those in its cars

cdef struct Survivor:
    int player
    int status  # "status"
    int zone
    int xp
    int level  # "level"
    int wounds
    int activated
    int actions_left
    int gifted_actions
    int car
    int driving
    int hands[2]  # "item", or NONE for an empty hand
    int unloaded[2]  # whether that hand holds a gun that must be reloaded
    int health  # the wounds that kill
    int companion
    int leader  # "survivor"

cdef struct Door:
    int between[2]
    int open
    int locked

cdef struct Car:
    int zone
    int drivable
    int emptied
    int noise
    int escaped

cdef struct Goal:
    int done
    int needed

cdef int sizes(const Game* game, Sizes* out) noexcept nogil
cdef int action(const Game* game, int id, Action* out) noexcept nogil
# Once the game is over, the kind is 0 and the rest NONE.
cdef int prompt(const Game* game, const Position* position, Prompt* out) noexcept nogil
cdef int overview(const Game* game, const Position* position, Overview* out) noexcept nogil

cdef int zone(const Game* game, const Position* position, int index, Zone* out) noexcept nogil
cdef int survivor(const Game* game, const Position* position, int index, Survivor* out) noexcept nogil
# Doors and goals are numbered in the mission's order.
cdef int door(const Game* game, const Position* position, int index, Door* out) noexcept nogil
cdef int goal(const Game* game, const Position* position, int index, Goal* out) noexcept nogil
cdef int car(const Game* game, const Position* position, int index, Car* out) noexcept nogil

# For each "zombie", its count in the zone.
cdef int zombies(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil
# For each "item", the cards that lie in the zone.
cdef int lying(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil
# For each "item", its count in the survivor's reserve.
cdef int reserve(const Game* game, const Position* position, int survivor, int* out, int room) noexcept nogil
# For each "skill", whether it works for the survivor, from their card or an item. A mission's own shows as its parts.
cdef int skills(const Game* game, const Position* position, int survivor, int* out, int room) noexcept nogil
# For each "skill", the free actions that the survivor has left of it.
cdef int free_actions(const Game* game, const Position* position, int survivor, int* out, int room) noexcept nogil
# For each "zone", its steps from this one with the doors as they stand, or NONE if no way is open.
cdef int distances(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil
# For each "zone", its range from this one, or NONE if it is out of sight.
cdef int sight(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil
# For each "variable", its value. One that each survivor or car has is named with its owner, as in "fuel van".
cdef int variables(const Game* game, const Position* position, int* out, int room) noexcept nogil
