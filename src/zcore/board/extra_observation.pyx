"""The later parts of the flat observation: the rest of the position. Counts stop at 255."""

from libc.string cimport memcpy, memset

from zcore.bits cimport has
from zcore.board.changes cimport TriggerState, is_locked, lasting_noise, started_spawns, trigger_states
from zcore.board.codes cimport CLEARED_ZONES, MAX_TASKS, ROOMS_TO_FILL, SURVIVOR_ZONES, Prompt
from zcore.board.goals cimport progress_of
from zcore.board.inventory cimport is_empty_gun, item_of
from zcore.board.position cimport (
    Context, Hurt, Position, Roll, Survivor, Task, cars, init_context, is_in, noise_tokens, top, zone_set,
)
from zcore.board.zombies cimport hurt_abominations, kills, remains, resting, steers
from zcore.graph cimport saturated

cdef enum:
    SURVIVOR_FIELDS = 10
    ROLL_FIELDS = 13
    TASK_FIELDS = 7
    GAME_FIELDS = 10


cdef list plan_extra(const CompiledMission* mission):
    zones, team, items = mission.zone_count, mission.team_size, mission.item_count
    parts = [
        ("trade_partner", (team,), "1 for the survivor who is being traded with"),
        ("traded", (items,), "In this trade, 1 for each item given and 2 for each taken"),
        ("goals", (mission.goal_count,), "How far each goal has come"),
        ("losses", (mission.loss_count,), "The same for each way to lose"),
        ("kills", (mission.type_count * mission.counts_kills,), "Zombies of each type killed, if a goal counts them"),
        (
            "survivor_details", (team, SURVIVOR_FIELDS),
            "For each survivor: their car (from 1), has used Tough, is loud, the skills learned at orange and red "
            "(from 1), the empty guns in hand (from 1), their seat, wounds and chores due from effects",
        ),
        ("empty_reserves", (team, items), "The empty guns in each survivor's reserve"),
        (
            "zone_details", (zones, 3),
            "Noise tokens where a survivor is being loud; noise that lasts; a bit each for cleared this turn, "
            "waiting for its zombie card, and held survivors as the zombies' step began",
        ),
        ("places", (mission.objective_count,), "1 for each objective's place where a token still lies"),
        ("spawn_details", (mission.spawn_count,), "A bit each for still to draw, started by an effect, neutralized"),
        ("locks", (mission.door_count,), "1 for each locked door"),
        ("car_details", (mission.car_count, 4), "Each car's noise, whether it has been searched, its zone (two bytes)"),
        ("to_come", (items,), "Copies of each item on top of the deck, still to be dealt, or in a pimpmobile"),
        ("type_details", (mission.type_count, 2), "Whether each type has run short, and how many this attack leaves"),
        ("resting", (zones, mission.fast_count), "Fast zombies that have bitten in this step"),
        ("hurt", (mission.hurt_slots, 3), "Each hurt Abomination's zone (two bytes) and hits"),
        ("steers", (mission.steer_slots, 2), "The zones (from 1, two bytes) chosen so far for the zombies' move"),
        (
            "trigger_details", (mission.trigger_count, team + 2),
            "How often each trigger is due for each survivor and for nobody; a bit each for holds and has fired",
        ),
        (
            "rolls", (2, ROLL_FIELDS),
            "The attack's two rolls: zone (two bytes), dice, hits, ones, misses, accuracy, damage, weapon, kind of "
            "attack, by priority, target, reaps",
        ),
        ("tasks", (MAX_TASKS, TASK_FIELDS), "Pending work: job, stage, who, zone (two bytes), count, detail"),
        (
            "game_details", (GAME_FIELDS,),
            "Zombies that have left the board, phase, the observer's seat, the seat asked, the seat playing, the "
            "first player, the ending, the way to lose that was met, the survivor whose turn it is, a bit for each "
            "level whose actions they have spent and lost",
        ),
    ]
    return [part for part in parts if all(part[1])]


# Each of these takes the end of what is written so far, and returns the new end.

cdef inline uint8_t* emit(uint8_t* out, long long count) noexcept nogil:
    out[0] = saturated(count)
    return out + 1


cdef inline uint8_t* emit_zone(uint8_t* out, int zone) noexcept nogil:
    return emit(emit(out, zone & 255), zone >> 8)


cdef uint8_t* emit_goals(Context* c, uint8_t* out) noexcept nogil:
    cdef int i
    for i in range(c.mission.team_size):
        out = emit(out, c.position.head.prompt == Prompt.ASK_TRADE and top(c).who == i)
    for i in range(c.mission.item_count):
        out = emit(out, is_in(c.position.given, i) + 2 * is_in(c.position.taken, i))
    for i in range(c.mission.goal_count):
        out = emit(out, progress_of(c, &c.mission.goals[i]).done)
    for i in range(c.mission.loss_count):
        out = emit(out, progress_of(c, &c.mission.losses[i]).done)
    for i in range(c.mission.type_count * c.mission.counts_kills):
        out = emit(out, kills(c)[i])
    return out


cdef uint8_t* emit_survivor(Context* c, int who, uint8_t* out) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    cdef int i
    out[0], out[1], out[2] = survivor.car, is_in(c.position.toughened, who), c.position.loud_by == who + 1
    for i in range(2):
        out[3 + i] = survivor.learned[i]
        out[5 + i] = (item_of(survivor.hands[i]) + 1) * is_empty_gun(survivor.hands[i])
    out[7], out[8], out[9] = survivor.player, survivor.wounds_due, survivor.chores
    return out + SURVIVOR_FIELDS


cdef uint8_t* emit_empty_reserve(Context* c, const Survivor* survivor, uint8_t* out) noexcept nogil:
    cdef int i
    memset(out, 0, c.mission.item_count)
    for i in range(survivor.stored):
        out[item_of(survivor.reserve[i])] += is_empty_gun(survivor.reserve[i])
    return out + c.mission.item_count


cdef uint8_t* emit_board(Context* c, uint8_t* out) noexcept nogil:
    cdef const Position* position = c.position
    cdef int i
    for i in range(c.mission.zone_count):
        out = emit(out, noise_tokens(c)[i] if position.loud_by and position.loud_zone == i else 0)
        out = emit(out, lasting_noise(c, i))
        out = emit(
            out,
            has(zone_set(c, CLEARED_ZONES), i) + 2 * has(zone_set(c, ROOMS_TO_FILL), i)
            + 4 * has(zone_set(c, SURVIVOR_ZONES), i),
        )
    for i in range(c.mission.objective_count):
        out = emit(out, is_in(position.places_left, i))
    for i in range(c.mission.spawn_count):
        out = emit(
            out, is_in(position.spawns_due, i) + 2 * is_in(started_spawns(c)[0], i) + 4 * is_in(position.neutralized, i)
        )
    for i in range(c.mission.door_count):
        out = emit(out, is_locked(c, i))
    for i in range(c.mission.car_count):
        out = emit_zone(emit(emit(out, cars(c)[i].noise), cars(c)[i].searched), cars(c)[i].zone)

    for i in range(c.mission.item_count):
        out[i] = is_in(position.pimp_weapons, i)
    for i in range(c.mission.top_count):
        out[c.mission.top_cards[i]] += is_in(position.top_left, i)
    for i in range(c.mission.starter_count):
        out[c.mission.starters[i]] += is_in(position.starters_left, i)
    return out + c.mission.item_count


cdef uint8_t* emit_zombies(Context* c, uint8_t* out) noexcept nogil:
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int i
    for i in range(c.mission.type_count):
        out = emit(emit(out, is_in(c.position.short_of, i)), remains(c)[i] if c.mission.leaving else 0)
    memcpy(out, resting(c, 0), c.mission.zone_count * c.mission.fast_count)
    out += c.mission.zone_count * c.mission.fast_count
    for i in range(c.mission.hurt_slots):
        out = emit(emit_zone(out, hurt[i].zone), hurt[i].hits)
    for i in range(c.mission.steer_slots):
        out = emit_zone(out, steers(c)[i])
    return out


cdef uint8_t* emit_pending(Context* c, uint8_t* out) noexcept nogil:
    cdef const TriggerState* trigger
    cdef const Roll* roll
    cdef const Task* task
    cdef int i
    for i in range(c.mission.trigger_count):
        trigger = trigger_states(c) + i
        memcpy(out, trigger.due, c.mission.team_size + 1)
        out = emit(out + c.mission.team_size + 1, trigger.holding + 2 * trigger.fired)
    for i in range(2):
        roll = &c.position.rolls[i]
        emit_zone(out, roll.zone)
        out[2], out[3], out[4], out[5] = saturated(roll.dice), saturated(roll.hits), saturated(roll.ones), roll.misses
        out[6], out[7], out[8], out[9] = roll.accuracy, roll.damage, roll.weapon, roll.use
        out[10], out[11], out[12] = roll.by_priority, roll.target, roll.reaps
        out += ROLL_FIELDS
    memset(out, 0, MAX_TASKS * TASK_FIELDS)
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        out[0], out[1], out[2], out[5], out[6] = task.job, task.stage, task.who, saturated(task.count), task.detail
        emit_zone(out + 3, task.zone)
        out += TASK_FIELDS
    return out + (MAX_TASKS - c.position.depth) * TASK_FIELDS


cdef void observe_extra(const void* mission, const Head* head, int player, uint8_t* out) noexcept nogil:
    cdef Context c
    cdef int who
    init_context(&c, mission, head, NULL)
    out = emit_goals(&c, out)
    for who in range(c.mission.team_size):
        out = emit_survivor(&c, who, out)
    for who in range(c.mission.team_size):
        out = emit_empty_reserve(&c, &c.team[who], out)
    out = emit_pending(&c, emit_zombies(&c, emit_board(&c, out)))
    out[0], out[1], out[2], out[3] = saturated(c.position.zombies_gone), c.position.phase, player, max(head.to_act, 0)
    out[4], out[5], out[6], out[7] = c.position.player, c.position.first_player, head.ending, c.position.loss
    out[8], out[9] = c.position.turn.actor, c.position.turn.spent_levels
