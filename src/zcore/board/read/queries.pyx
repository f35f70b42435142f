"""What the Python layer asks the rules about a position."""

from libc.stdint cimport int16_t, uint16_t

from zcore.board.model.codes cimport BOTH, CAR, MAX_ITEMS, MAX_ZONES, USED_REROLL, ZOMBIE_MOVE, Prompt, Verb, Zombie
from zcore.board.model.content cimport Attack
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Roll, Survivor
from zcore.board.model.mission cimport FAR, UNSEEN
from zcore.board.model.parts cimport remains, sixes, supply
from zcore.board.model.position cimport has_skill, is_in, is_in_turn, on_board, survivors_in, top
from zcore.board.model.skills cimport SKILLS, Skill
from zcore.board.rules.engine cimport settle
from zcore.board.rules.map.sight cimport look_around
from zcore.board.rules.refusals cimport gun_refusal
from zcore.board.rules.scenario.expressions cimport failing_part
from zcore.board.rules.scenario.goal_cards cimport count_obtainable
from zcore.board.rules.scenario.goals cimport progress_of
from zcore.board.rules.scenario.restrictions cimport spared
from zcore.board.rules.scenario.verdicts cimport cost_of, verdict_on
from zcore.board.rules.survivors.combat cimport attack_of, can_pair, count_rerolls, farthest, is_loud, prepare_rolls
from zcore.board.rules.survivors.inventory cimport in_hands
from zcore.board.rules.turn cimport start_forecast
from zcore.board.rules.zombies.counts cimport types_in
from zcore.board.rules.zombies.routing cimport ZombieTargets, distances_to, find_branches, find_targets
from zcore.board.setup cimport context_of
from zcore.recording cimport Recorder
from zcore.state cimport State
from zcore.util.arrays cimport to_list
from zcore.util.bits cimport Word, bit, count_bits
from zcore.util.wide cimport Wide, add_to, any_in, common, contains, only, pop_least


cdef int checked_zone(Context* c, int zone) except -1:
    if not 0 <= zone < c.mission.zone_count:
        raise IndexError(zone)
    return zone


def sight(State state not None, int zone):
    """The range of each zone that is seen from this one."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Context c
    context_of(&c, state)
    look_around(c.mission, c.open_doors, checked_zone(&c, zone), ranges)
    return {seen: ranges[seen] for seen in range(c.mission.zone_count) if ranges[seen] != UNSEEN}


def routes(State state not None, int zone):
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef Context c
    context_of(&c, state)
    if survivors_in(&c, checked_zone(&c, zone)):
        return []
    cdef Word types = types_in(&c, zone) or bit(Zombie.WALKER)
    find_targets(&c, &targets)
    found = [branches[i] for i in range(find_branches(&c, &targets, zone, branches))]
    return [step for step in found if spared(&c, ZOMBIE_MOVE, -1, zone, step, types) != types]


def price(State state not None, int action):
    """In a turn or a drive: the Skill whose free action would pay (0 for none), and the ordinary actions needed."""
    cdef Context c
    context_of(&c, state)
    if not 0 <= action < state.game.num_ids:
        raise IndexError(action)
    if c.position.head.prompt == Prompt.ASK_DRIVE:
        return 0, verdict_on(&c, c.mission.actions[action]).cost if c.mission.actions[action].verb == Verb.DRIVE else 0
    found = cost_of(&c, c.mission.actions[action])
    return found.free, found.ordinary


def failed_condition(State state not None, int action):
    """For an action that is refused with CONDITION_FAILS: the node of the condition, and of the part that fails."""
    cdef Context c
    context_of(&c, state)
    if not 0 <= action < state.game.num_ids:
        raise IndexError(action)
    verdict = verdict_on(&c, c.mission.actions[action])
    return verdict.failed, failing_part(&c, verdict.failed, verdict.scope)


cdef dict read_attack(Context* c, int who, int weapon, bint ranged):
    cdef const Survivor* me = &c.team[who]
    cdef const Attack* figures
    cdef Wide fired = only(-1)
    cdef Roll rolls[2]
    cdef Roll roll
    found = []
    prepare_rolls(c, who, weapon, ranged, MAX_ZONES, rolls)  # at no zone, so Point-blank does not count
    for roll in rolls[:1 + (rolls[1].dice > 0)]:
        figures = attack_of(c, roll.weapon, ranged)
        add_to(&fired, roll.weapon if ranged else -1)
        found.append({
            "weapon": roll.weapon, "dice": 0 if figures.kills_all else roll.dice, "accuracy": roll.accuracy,
            "damage": roll.damage, "range": (figures.nearest, farthest(figures, me) if ranged else 0),
            "loud": is_loud(c, me, roll.weapon, ranged), "picks_targets": not roll.by_priority,
            "kills_all": <bint>figures.kills_all,
        })
    has_rerolled = is_in_turn(c, who) and c.position.turn.used & USED_REROLL
    return {
        "weapon": weapon, "ranged": ranged, "rolls": found, "empty": ranged and gun_refusal(c, me, weapon) != 0,
        "rerolls": count_rerolls(c, me, fired) + (has_skill(me, Skill.REROLL_PER_TURN) and not has_rerolled),
    }


def attacks(State state not None, int who):
    """Each attack that this survivor's hands allow, wherever the zombies are."""
    cdef Context c
    cdef Wide weapons
    context_of(&c, state)
    if not 0 <= who < c.mission.team_size:
        raise IndexError(who)
    found = []
    for ranged in (False, True) if on_board(&c, who) else ():
        weapons = common(in_hands(&c.team[who]), c.mission.traits.ranged if ranged else c.mission.traits.melee)
        while any_in(weapons):
            found.append(read_attack(&c, who, pop_least(&weapons), ranged))
        if can_pair(&c, &c.team[who], ranged):
            found.append(read_attack(&c, who, BOTH, ranged))
    return found


def simulate_activation(State state not None):
    """A copy in which the zombies activate at once and the game then stops, with the events up to its first prompt."""
    cdef State future = state.clone()
    cdef Recorder recorder = Recorder()
    cdef Context c
    context_of(&c, future)
    if not c.position.head.ending:
        start_forecast(&c)
        settle(c.mission, future.position, &recorder.buffer.sink, NULL)
    return future, recorder.events()


def attack_key(State state not None):
    """Equal for positions from which the rest of an attack has the same odds."""
    cdef int obtainable[MAX_ITEMS]
    cdef Context c
    context_of(&c, state)
    if c.position.head.prompt != Prompt.ASK_ROLL or c.position.rolls[0].weapon != CAR or c.mission.switches.drives_fast:
        return state.key()
    # A car rolls for each figure once. All that matters of its earlier rolls is what ends the game or is left behind.
    count_obtainable(&c, True, obtainable)
    return (
        c.position.rolls[0].zone, c.position.rolls[0].target, count_bits(c.position.on_board),
        *to_list(remains(&c), c.width * c.mission.has_remains),
        *[supply(&c)[i] for i in range(c.mission.type_count) if is_in(c.mission.left_behind, i)],
        *[progress_of(&c, &c.mission.goals[i]).done for i in range(c.mission.goal_count)],
        *[progress_of(&c, &c.mission.losses[i]).done for i in range(c.mission.loss_count)],
        *[obtainable[i] for i in range(c.mission.item_count) if contains(c.mission.traits.goal_cards, i)],
    )


def added_dice(State state not None):
    """If sixes have added the dice that are to be thrown: their number, and how many more the roll has room for."""
    cdef Context c
    context_of(&c, state)
    if not (c.mission.has_sixes and c.position.head.prompt == Prompt.ASK_ROLL and sixes(&c).adding):
        return None
    return sixes(&c).adding, c.mission.most_dice - c.position.rolls[top(&c).count].dice - sixes(&c).adding


def skills(State state not None, int who):
    cdef Context c
    context_of(&c, state)
    return [skill for skill in range(SKILLS) if 0 <= who < c.mission.team_size and contains(c.team[who].skills, skill)]


def loss(State state not None):
    """Which of the mission's ways to lose has ended the game."""
    cdef Context c
    context_of(&c, state)
    return c.position.loss


def fill_map(State state not None, int16_t[:, :, ::1] out not None):
    """Fills in the steps between zones as the doors stand, the steps with all of them open, and the ranges of sight."""
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* distances
    cdef Context c
    cdef int zone, other, steps
    context_of(&c, state)
    if (out.shape[0], out.shape[1], out.shape[2]) != (3, c.mission.zone_count, c.mission.zone_count):
        raise ValueError("the array does not fit the board")
    for zone in range(c.mission.zone_count):
        distances = distances_to(&c, zone, scratch)
        for other in range(c.mission.zone_count):
            steps = c.mission.open_distances[zone * c.mission.stride + other]
            out[0, zone, other] = distances[other] if distances[other] < FAR else -1
            out[1, zone, other] = steps if steps < FAR else -1
        look_around(c.mission, c.open_doors, zone, &out[2, zone, 0])
