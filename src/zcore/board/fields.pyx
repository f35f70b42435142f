"""A position as plain numbers, for the Python layer, and back."""

from libc.string cimport memset

from zcore.arrays cimport checked_length, fill, to_list
from zcore.bits cimport Word, add, bit, has
from zcore.board.abominations cimport sort_hurt
from zcore.board.changes cimport (
    NOISE_BITS, TriggerState, equipment_deck, locks, lying_in, noise_changes, own_zombie_deck, started_spawns,
    trigger_states,
)
from zcore.board.codes cimport (
    HANDS, MAX_SET_NOISE, MAX_TASKS, NOISY_ZONES, SURVIVOR_ZONES, ZOMBIE_ZONES, ZONE_SETS, Status,
)
from zcore.board.inventory cimport is_card, sort_inventory, update_skills
from zcore.board.marching cimport count_steers
from zcore.board.mission cimport CompiledMission
from zcore.board.position cimport (
    MAX_RESERVE, Hurt, Position, Survivor, cargo_in, cars, deck, discards, init_context, is_in, may_break_in_free,
    noise_tokens, subject_of, zombie_deck, zone_set,
)
from zcore.board.setup cimport BoardSetup, context_of
from zcore.board.skills cimport COUNTED_SKILLS
from zcore.board.zombies cimport count_zombies, horde_in, hurt_abominations, kills, remains, resting, steers, supply
from zcore.game cimport State


cdef int checked_zone(Context* c, int zone) except -1:
    if not 0 <= zone < c.mission.zone_count:
        raise IndexError(zone)
    return zone


def pending(State state not None):
    """The turn and the work under way, and as "subject" the survivor whom the prompt concerns."""
    cdef Context c
    context_of(&c, state)
    cdef const Position* position = c.position
    return {
        "head": position.head, "phase": position.phase, "player": position.player, "loss": position.loss,
        "first_player": position.first_player, "actor": position.turn.actor, "used": position.turn.used,
        "left": to_list(position.turn.left, COUNTED_SKILLS), "free_break_in": may_break_in_free(&c),
        "subject": subject_of(&c), "spent_levels": position.turn.spent_levels,
        "tasks": [position.tasks[i] for i in range(position.depth)],
        "rolls": [position.rolls[i] if position.rolls[i].dice else None for i in range(2)],
    }


cdef list read_remains(Context* c):
    return to_list(remains(c), c.mission.type_count) if c.mission.leaving else [0] * c.mission.type_count


cdef list gained_skills(Context* c, int who):
    """The skills that levels have given a survivor, in the order gained."""
    cdef const Survivor* survivor = &c.team[who]
    learned = [skill - 1 for skill in to_list(survivor.learned, 2) if skill]
    return [c.mission.members[who].yellow, *learned] if survivor.level else []


cdef dict read_survivor(Context* c, int who):
    cdef const Survivor* survivor = &c.team[who]
    return {
        "status": survivor.status, "player": survivor.player, "zone": survivor.zone, "xp": survivor.xp,
        "wounds": survivor.wounds, "level": survivor.level, "car": survivor.car, "driving": survivor.driving,
        "gifted": survivor.gifted, "learned": to_list(survivor.learned, 2), "hands": to_list(survivor.hands, 2),
        "reserve": to_list(survivor.reserve, survivor.stored), "gained_skills": gained_skills(c, who),
        "wounds_due": survivor.wounds_due, "chores": survivor.chores, "skills": survivor.skills,
    }


cdef dict read_changes(Context* c):
    cdef const CompiledMission* mission = c.mission
    cdef const TriggerState* states = trigger_states(c)
    cdef int row = mission.portable_row
    cdef int i
    return {
        "started_spawns": started_spawns(c)[0], "escaped_cars": c.position.escaped_cars,
        "locks": [i for i in range(mission.door_count if mission.has_locks else 0) if has(locks(c), i)],
        "noise_changes": [divmod(noise_changes(c)[i], 1 << NOISE_BITS) for i in range(c.position.noise_change_count)],
        "lying": [to_list(lying_in(c, i), row) for i in range(mission.zone_count if row else 0)],
        "equipment_decks": [
            to_list(equipment_deck(c, i + 1), mission.item_count) for i in range(mission.equipment_deck_count)
        ],
        "zombie_decks": [
            to_list(own_zombie_deck(c, i + 1), mission.zombie_card_count) for i in range(mission.zombie_deck_count)
        ],
        "triggers": [
            (to_list(states[i].due, mission.team_size + 1), states[i].spent, states[i].holding, states[i].fired)
            for i in range(mission.trigger_count)
        ],
    }


def read(State state not None):
    """All of the position, in numbers: `pending`, and the parts that follow it."""
    cdef Context c
    context_of(&c, state)
    cdef const Position* position = c.position
    cdef int types = c.mission.type_count
    cdef const Hurt* hurt = hurt_abominations(&c)
    zones = range(c.mission.zone_count)
    return pending(state) | read_changes(&c) | {
        "activated": position.activated, "toughened": position.toughened, "loud_by": position.loud_by,
        "loud_zone": position.loud_zone, "abomination_hits": position.abomination_hits, "top_left": position.top_left,
        "starters_left": position.starters_left, "given": position.given, "taken": position.taken,
        "pimp_weapons": position.pimp_weapons, "places_left": position.places_left,
        "tokens_taken": position.tokens_taken, "spawns_due": position.spawns_due, "neutralized": position.neutralized,
        "zombies_gone": position.zombies_gone, "supply": to_list(supply(&c), types), "short_of": position.short_of,
        "kills": [kills(&c)[kind] if c.mission.counts_kills else 0 for kind in range(types)],
        "hurt": [(hurt[i].zone, hurt[i].hits) for i in range(c.mission.hurt_slots) if hurt[i].hits],
        "steers": [steers(&c)[i] - 1 for i in range(count_steers(&c))], "remains": read_remains(&c),
        "resting": [
            (zone, kind, resting(&c, zone)[c.mission.types[kind].resting_slot])
            for kind in range(types) if is_in(c.mission.with_speed[2], kind)
            for zone in zones if resting(&c, zone)[c.mission.types[kind].resting_slot]
        ],
        "team": [read_survivor(&c, who) for who in range(c.mission.team_size)],
        "zone_sets": [[zone for zone in zones if has(c.zombie_zones + i * c.words, zone)] for i in range(ZONE_SETS)],
        "open_doors": [door for door in range(c.mission.door_count) if has(c.open_doors, door)],
        "cars": [cars(&c)[car] for car in range(c.mission.car_count)],
        "hordes": [to_list(horde_in(&c, zone), types) for zone in zones],
        "noise": to_list(noise_tokens(&c), c.mission.zone_count),
        "deck": to_list(deck(&c), c.mission.item_count),
        "discards": to_list(discards(&c), c.mission.item_count),
        "zombie_deck": to_list(zombie_deck(&c), c.mission.zombie_card_count),
        "cargo": [to_list(cargo_in(&c, car), c.mission.cargo_row) for car in range(c.mission.car_count)],
    }


cdef int write_survivor(Context* c, int who, dict fields) except -1:
    """Starts from the survivor as the game opens."""
    cdef Survivor* survivor = &c.team[who]
    survivor.wounds_due, survivor.chores = fields["wounds_due"], fields["chores"]
    survivor.status, survivor.player, survivor.zone = fields["status"], fields["player"], fields["zone"]
    survivor.xp, survivor.wounds, survivor.level = fields["xp"], fields["wounds"], fields["level"]
    survivor.car, survivor.driving, survivor.gifted = fields["car"], fields["driving"], fields["gifted"]
    fill(survivor.learned, 2, fields["learned"])
    if max(fields["learned"]) > c.mission.skill_numbers:
        raise ValueError("a survivor has a skill that does not exist")
    if not all([is_card(c, card) for card in fields["hands"] + fields["reserve"] if card]):
        raise ValueError("a survivor's cards are impossible")
    memset(survivor.hands, 0, HANDS)
    memset(survivor.reserve, 0, MAX_RESERVE)
    fill(survivor.hands, HANDS, fields["hands"])
    survivor.stored = fill(survivor.reserve, MAX_RESERVE, fields["reserve"])
    sort_inventory(c, who)
    update_skills(c, who)
    c.position.on_board |= bit(who) if survivor.status == Status.ALIVE else 0
    return 0


cdef int write_zombies(Context* c, dict fields) except -1:
    cdef int types = c.mission.type_count
    cdef int i
    for i in range(c.mission.zone_count):
        fill(horde_in(c, i), types, fields["hordes"][i])
    fill(supply(c), types, fields["supply"])
    for i in range(types if c.mission.counts_kills else 0):
        kills(c)[i] = fields["kills"][i]
    for i in range(checked_length(fields["hurt"], c.mission.hurt_slots)):
        hurt_abominations(c)[i] = Hurt(fields["hurt"][i][0], fields["hurt"][i][1], False)
    sort_hurt(c)
    for i in range(checked_length(fields["steers"], c.mission.steer_slots)):
        steers(c)[i] = fields["steers"][i] + 1
    if any(fields["remains"]):
        fill(remains(c), types if c.mission.leaving else 0, fields["remains"])
    for zone, kind, count in fields["resting"]:
        if not (0 <= kind < types and is_in(c.mission.with_speed[2], kind)):
            raise ValueError("only fast zombies rest")
        resting(c, checked_zone(c, zone))[c.mission.types[kind].resting_slot] = count
    return 0


cdef int write_changes(Context* c, dict fields) except -1:
    cdef const CompiledMission* mission = c.mission
    cdef TriggerState* states = trigger_states(c)
    cdef int i
    started_spawns(c)[0], c.position.escaped_cars = fields["started_spawns"], fields["escaped_cars"]
    memset(locks(c), 0, mission.at.started - mission.at.locks)
    for door in fields["locks"]:
        if not (mission.has_locks and 0 <= door < mission.door_count):
            raise ValueError("a door that has no lock is locked")
        add(locks(c), door)
    c.position.noise_change_count = checked_length(fields["noise_changes"], mission.noise_slots)
    for i, (zone, tokens) in enumerate(sorted(fields["noise_changes"])):
        noise_changes(c)[i] = checked_zone(c, zone) << NOISE_BITS | min(tokens, <int>MAX_SET_NOISE)
    for i in range(mission.car_count):
        c.position.noisy_cars |= (cars(c)[i].noise > 0) << i
    for i in range(mission.zone_count if mission.portable_row else 0):
        fill(lying_in(c, i), mission.portable_row, fields["lying"][i])
    for i in range(mission.equipment_deck_count):
        fill(equipment_deck(c, i + 1), mission.item_count, fields["equipment_decks"][i])
    for i in range(mission.zombie_deck_count):
        fill(own_zombie_deck(c, i + 1), mission.zombie_card_count, fields["zombie_decks"][i])
    for i in range(mission.trigger_count):
        due, states[i].spent, states[i].holding, states[i].fired = fields["triggers"][i]
        fill(states[i].due, mission.team_size + 1, due)
    return 0


def write(BoardSetup setup not None, dict fields not None):
    """The bytes of the position that `read` describes, for `from_bytes` to check.

    What follows from other fields is worked out anew: the sizes of decks, who is on the board, skills, and the sets of
    zones with zombies and with noise.
    """
    cdef Context c
    cdef int i
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    block = bytearray((<const char*>setup.game.opening)[:setup.game.size])
    init_context(&c, setup.mission, &(<Position*><char*>block).head, NULL)
    cdef Position* position = c.position
    memset(position, 0, sizeof(Position))
    position.head, position.phase = fields["head"], fields["phase"]
    position.player, position.first_player = fields["player"], fields["first_player"]
    position.loss, position.short_of = fields["loss"], fields["short_of"]
    position.activated, position.toughened = fields["activated"], fields["toughened"]
    position.loud_by, position.loud_zone = fields["loud_by"], fields["loud_zone"]
    position.top_left = fields["top_left"]
    position.starters_left, position.given = fields["starters_left"], fields["given"]
    position.taken, position.pimp_weapons = fields["taken"], fields["pimp_weapons"]
    position.places_left, position.tokens_taken = fields["places_left"], fields["tokens_taken"]
    position.spawns_due, position.neutralized = fields["spawns_due"], fields["neutralized"]
    position.zombies_gone = fields["zombies_gone"]
    position.turn.actor, position.turn.used = fields["actor"], fields["used"]
    position.turn.spent_levels = fields["spent_levels"]
    position.depth = checked_length(fields["tasks"], MAX_TASKS)
    for i in range(position.depth):
        position.tasks[i] = fields["tasks"][i]
    for i in range(2):
        if fields["rolls"][i] is not None:
            position.rolls[i] = fields["rolls"][i]
    write_zombies(&c, fields)
    fill(position.turn.left, COUNTED_SKILLS, fields["left"])
    c.position.deck_size, c.position.zombie_deck_size = sum(fields["deck"]), sum(fields["zombie_deck"])
    for i in range(c.mission.team_size):
        write_survivor(&c, i, fields["team"][i])
    for i in range(c.mission.car_count):
        cars(&c)[i] = fields["cars"][i]
        fill(cargo_in(&c, i), c.mission.cargo_row, fields["cargo"][i])
    write_changes(&c, fields)
    fill(noise_tokens(&c), c.mission.zone_count, fields["noise"])
    fill(deck(&c), c.mission.item_count, fields["deck"])
    fill(discards(&c), c.mission.item_count, fields["discards"])
    fill(zombie_deck(&c), c.mission.zombie_card_count, fields["zombie_deck"])

    memset(c.zombie_zones, 0, (ZONE_SETS * c.words + c.mission.door_words) * sizeof(Word))
    for i in range(c.mission.zone_count):
        if count_zombies(&c, i):
            add(zone_set(&c, ZOMBIE_ZONES), i)
        if noise_tokens(&c)[i]:
            add(zone_set(&c, NOISY_ZONES), i)
    for i in range(SURVIVOR_ZONES, ZONE_SETS):
        for zone in fields["zone_sets"][i]:
            add(c.zombie_zones + i * c.words, checked_zone(&c, zone))
    for door in fields["open_doors"]:
        if not 0 <= door < c.mission.door_count:
            raise IndexError(door)
        add(c.open_doors, door)
    return bytes(block)
