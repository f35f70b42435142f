"""What the Python layer asks of a position: its fields as plain data, and what the rules make of them."""

from libc.stdint cimport int16_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from zcore.bits cimport Word, add, bit, count_bits, has
from zcore.board.codes cimport COUNTED_SKILLS, Job, Phase, Prompt, Skill, Status
from zcore.board.engine cimport settle
from zcore.board.goal_cards cimport count_obtainable
from zcore.board.goals cimport tally
from zcore.board.inventory cimport tidy
from zcore.board.position cimport (
    FED, INFESTED, MAX_RESERVE, NOISY, ZONE_SETS, Position, Survivor, Table, cars, count_zombies, danger, deck,
    discards, is_in, lay_out, noise_tokens, part, push, subject_of, survivors_in, zombie_deck, zone_set,
)
from zcore.board.prices cimport price_of
from zcore.board.routing cimport Lure, find_branches, listen
from zcore.board.setup cimport BoardSetup, open_table
from zcore.board.sight cimport look_around
from zcore.board.spawn cimport active_spawns, unlocked
from zcore.board.tables cimport MAX_ITEMS, MAX_ZONES, UNSEEN
from zcore.board.turn cimport schedule_activation, teach
from zcore.game cimport Recorder, State


cdef int checked_zone(Table* t, int zone) except -1:
    if not 0 <= zone < t.tables.zone_count:
        raise IndexError(zone)
    return zone


def sight(State state not None, int zone):
    """The range of each zone that is seen from this one."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Table t
    open_table(&t, state)
    look_around(t.tables, t.open_doors, checked_zone(&t, zone), ranges)
    return {seen: ranges[seen] for seen in range(t.tables.zone_count) if ranges[seen] != UNSEEN}


def routes(State state not None, int zone):
    cdef uint16_t branches[MAX_ZONES]
    cdef Lure lure
    cdef Table t
    open_table(&t, state)
    if survivors_in(&t, checked_zone(&t, zone)):
        return []
    listen(&t, &lure)
    return [branches[i] for i in range(find_branches(&t, &lure, zone, branches))]


def price(State state not None, int action):
    """At the action prompt: the Skill whose free action would pay (0 for none), and the ordinary actions needed."""
    cdef Table t
    open_table(&t, state)
    if not 0 <= action < state.game.num_ids:
        raise IndexError(action)
    found = price_of(&t, t.tables.actions[action])
    return found.free, found.ordinary


def provoke(State state not None):
    """A copy in which the zombies activate at once and the game then stops, with the events up to its first prompt."""
    cdef State future = state.twin()
    cdef Recorder recorder = Recorder()
    cdef Table t
    open_table(&t, future)
    if not t.position.head.ending:
        memset(t.position.tasks, 0, sizeof(t.position.tasks))
        memset(zone_set(&t, FED), 0, t.words * sizeof(Word))
        t.position.depth = 0
        t.position.head.prompt = Prompt.NO_PROMPT
        t.position.phase = Phase.ZOMBIES
        push(&t, Job.END_FORECAST)
        schedule_activation(&t)
        settle(t.tables, future.position, &recorder.tape.sink, NULL)
    return future, recorder.events()


def pending(State state not None):
    """The position's fixed part, and as "subject" the survivor whom the prompt concerns."""
    cdef Table t
    open_table(&t, state)
    # Cython would read an array of bytes as a C string, past its end, so those are blanked and listed apart.
    cdef Position plain = t.position[0]
    plain.supply[0] = plain.turn.left[0] = 0
    fields = <object>plain
    fields["subject"] = subject_of(&t)
    fields["left"] = [t.position.turn.left[i] for i in range(COUNTED_SKILLS)]
    fields["supply"] = [t.position.supply[i] for i in range(4)]
    return fields


def standing(State state not None):
    """What follows from the position by a rule."""
    cdef Table t
    open_table(&t, state)
    return {
        "danger": <int>danger(&t),
        "goals": [tally(&t, &t.tables.goals[i]) for i in range(t.tables.goal_count)],
        "losses": [tally(&t, &t.tables.losses[i]) for i in range(t.tables.loss_count)],
        "active_spawns": active_spawns(&t),
        "locked": [not unlocked(&t, t.tables.doors[i].keys) for i in range(t.tables.door_count)],
    }


def end_factors(State state not None):
    """All that decides whether the game ends, as a tuple to compare."""
    cdef int obtainable[MAX_ITEMS]
    cdef Table t
    open_table(&t, state)
    count_obtainable(&t, True, obtainable)
    return (
        count_bits(t.position.on_board),
        *[tally(&t, &t.tables.goals[i]).done for i in range(t.tables.goal_count)],
        *[tally(&t, &t.tables.losses[i]).done for i in range(t.tables.loss_count)],
        *[obtainable[i] for i in range(t.tables.item_count) if is_in(t.tables.traits.goal_cards, i)],
    )


cdef list counts(const uint8_t* first, int length):
    return [first[i] for i in range(length)]


cdef dict read_survivor(const Survivor* survivor):
    return {
        "status": survivor.status, "player": survivor.player, "zone": survivor.zone, "xp": survivor.xp,
        "wounds": survivor.wounds, "level": survivor.level, "car": survivor.car, "driving": survivor.driving,
        "gifted": survivor.gifted, "learned": counts(survivor.learned, 2), "hands": counts(survivor.hands, 2),
        "reserve": counts(survivor.reserve, survivor.stored),
    }


def read(State state not None):
    """All of the position, in numbers: `pending`, and the parts that follow it."""
    cdef Table t
    open_table(&t, state)
    zones = range(t.tables.zone_count)
    return pending(state) | {
        "team": [read_survivor(&t.team[who]) for who in range(t.tables.team_size)],
        "zone_sets": [[zone for zone in zones if has(t.infested + i * t.words, zone)] for i in range(ZONE_SETS)],
        "open_doors": [door for door in range(t.tables.door_count) if has(t.open_doors, door)],
        "cars": [cars(&t)[car] for car in range(t.tables.car_count)],
        "hordes": counts(t.hordes, 4 * t.tables.zone_count),
        "noise": counts(noise_tokens(&t), t.tables.zone_count),
        "deck": counts(deck(&t), t.tables.item_count),
        "discards": counts(discards(&t), t.tables.item_count),
        "zombie_deck": counts(zombie_deck(&t), t.tables.zombie_card_count),
        "cargo": counts(part(&t, t.tables.at.cargo), t.tables.car_count * t.tables.cargo_row),
    }


cdef int fill(uint8_t* first, int length, values) except -1:
    cdef bytes block = bytes(values)
    if len(block) != length:
        raise ValueError("a part of the position has the wrong size")
    memcpy(first, <const char*>block, length)
    return 0


cdef int write_survivor(Table* t, int who, dict fields) except -1:
    """Starts from the survivor as the game opens, so skills follow from the levels gained since."""
    cdef Survivor* survivor = &t.team[who]
    if survivor.level == 0 and fields["level"] > 0:
        teach(survivor, <Skill>t.tables.members[who].yellow)
    if fields["level"] < survivor.level:
        raise ValueError("a survivor's level is below that of the start")
    survivor.status, survivor.player, survivor.zone = fields["status"], fields["player"], fields["zone"]
    survivor.xp, survivor.wounds, survivor.level = fields["xp"], fields["wounds"], fields["level"]
    survivor.car, survivor.driving, survivor.gifted = fields["car"], fields["driving"], fields["gifted"]
    fill(survivor.learned, 2, fields["learned"])
    for skill in fields["learned"]:
        if 0 < skill <= 64:
            teach(survivor, <Skill><int>(skill - 1))
    if len(fields["reserve"]) > MAX_RESERVE or not all([
        card == 0 or 2 <= card < 2 * t.tables.item_count + 2 for card in fields["hands"] + fields["reserve"]
    ]):
        raise ValueError("a survivor's cards are impossible")
    survivor.stored = len(fields["reserve"])
    fill(survivor.hands, 2, fields["hands"])
    fill(survivor.reserve, MAX_RESERVE, fields["reserve"] + [0] * (MAX_RESERVE - survivor.stored))
    tidy(t, who)
    t.position.on_board |= bit(who) if survivor.status == Status.ALIVE else 0
    return 0


def write(BoardSetup setup not None, dict fields not None):
    """The bytes of the position that `read` describes, for `from_bytes` to check.

    What follows from other fields is worked out anew: the sizes of decks, who is on the board, skills, and the sets of
    zones with zombies and with noise.
    """
    cdef Table t
    cdef int i
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    block = bytearray((<const char*>setup.game.opening)[:setup.game.size])
    lay_out(&t, setup.tables, &(<Position*><char*>block).head, NULL)
    t.position[0] = fields | {"supply": b"\0" * 4, "turn": fields["turn"] | {"left": b"\0" * COUNTED_SKILLS}}
    fill(t.position.supply, 4, fields["supply"])
    fill(t.position.turn.left, COUNTED_SKILLS, fields["left"])
    t.position.on_board = 0
    t.position.deck_size, t.position.zombie_deck_size = sum(fields["deck"]), sum(fields["zombie_deck"])
    for i in range(t.tables.team_size):
        write_survivor(&t, i, fields["team"][i])
    for i in range(t.tables.car_count):
        cars(&t)[i] = fields["cars"][i]
    fill(t.hordes, 4 * t.tables.zone_count, fields["hordes"])
    fill(noise_tokens(&t), t.tables.zone_count, fields["noise"])
    fill(deck(&t), t.tables.item_count, fields["deck"])
    fill(discards(&t), t.tables.item_count, fields["discards"])
    fill(zombie_deck(&t), t.tables.zombie_card_count, fields["zombie_deck"])
    fill(part(&t, t.tables.at.cargo), t.tables.car_count * t.tables.cargo_row, fields["cargo"])

    memset(t.infested, 0, (ZONE_SETS * t.words + t.tables.door_words) * sizeof(Word))
    for i in range(t.tables.zone_count):
        if count_zombies(&t, i):
            add(zone_set(&t, INFESTED), i)
        if noise_tokens(&t)[i]:
            add(zone_set(&t, NOISY), i)
    for i in range(FED, ZONE_SETS):
        for zone in fields["zone_sets"][i]:
            add(t.infested + i * t.words, checked_zone(&t, zone))
    for door in fields["open_doors"]:
        if not 0 <= door < t.tables.door_count:
            raise IndexError(door)
        add(t.open_doors, door)
    return bytes(block)
