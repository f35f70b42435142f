# cython: language_level=3, cdivision=True
"""What an id and a prompt stand for. The public readers, the views and the encodings all ask here."""

from libc.string cimport memset

from zcore.api cimport NONE
from zcore.board.model.codes cimport FIRST_SURVIVOR, WITH_TEXT, Operand, Prompt
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Roll
from zcore.board.model.mission cimport Action, CompiledMission
from zcore.board.model.parts cimport sixes
from zcore.board.model.position cimport subject_of, top
from zcore.board.readers cimport Action as Described, Prompt as Question
from zcore.board.rules.scenario.sequences cimport next_effect, sides_wanted
from zcore.board.rules.survivors.combat cimport dice_thrown
from zcore.board.rules.survivors.inventory cimport item_of
from zcore.board.rules.zombies.movement cimport Steered, next_to_steer


cdef inline void describe_operand(int operand, int number, Described* out) noexcept nogil:
    if operand == Operand.ZONE_OPERAND:
        out.zone = number
    elif operand == Operand.SURVIVOR_OPERAND:
        out.survivor = number
    elif operand == Operand.FIGURE_OPERAND and number < FIRST_SURVIVOR:
        out.zombie = number
    elif operand == Operand.FIGURE_OPERAND:
        out.survivor = number - FIRST_SURVIVOR
    elif operand == Operand.ITEM_OPERAND:
        out.item = number
    elif operand == Operand.SECOND_ITEM_OPERAND:
        out.second_item = number
    elif operand in (Operand.CAR_OPERAND, Operand.CAR_OR_ZONE_OPERAND):
        out.car = number - (operand == Operand.CAR_OR_ZONE_OPERAND)
    elif operand == Operand.SEAT_OPERAND:
        out.driving = number
    elif operand == Operand.SKILL_OPERAND:
        out.skill = number
    elif operand == Operand.ZOMBIE_CARD_OPERAND:
        out.zombie_card = number
    elif operand == Operand.OWN_ACTION_OPERAND:
        out.own_action = number
    elif operand == Operand.OPTION_OPERAND:
        out.option = number
    elif operand in (Operand.COUNT_OPERAND, Operand.ORDINAL_OPERAND, Operand.FACE_OPERAND):
        out.number = number + (operand != Operand.COUNT_OPERAND)


cdef inline void describe_action(const CompiledMission* mission, Action action, Described* out) noexcept nogil:
    """Its item may be BOTH."""
    memset(out, NONE, sizeof(Described))
    out.verb = action.verb
    describe_operand(mission.operands[action.verb][0], action.subject, out)
    describe_operand(mission.operands[action.verb][1], action.second, out)


cdef inline void describe_prompt(Context* c, Question* out) noexcept nogil:
    """Its item may be CAR."""
    cdef int kind = c.position.head.prompt
    cdef const Roll* roll = c.position.rolls
    cdef Steered steered
    memset(out, NONE, sizeof(Question))
    out.kind, out.player, out.survivor = kind, max(<int>c.position.head.to_act, <int>NONE), subject_of(c)
    if kind in (Prompt.ASK_AIM, Prompt.ASK_ROLL, Prompt.ASK_HIT, Prompt.ASK_ONES, Prompt.ASK_SIXES):
        roll += kind == Prompt.ASK_AIM or top(c).count == 1
        out.zone, out.item, out.dice = roll.zone, roll.weapon, dice_thrown(c, roll)
        out.accuracy, out.damage = roll.accuracy, roll.damage
        if kind in (Prompt.ASK_HIT, Prompt.ASK_ONES):
            out.hits = roll.hits
        elif kind == Prompt.ASK_SIXES:
            out.hits = sixes(c).hits
    elif kind == Prompt.ASK_REROLL:
        out.dice, out.hits = roll[0].dice + roll[1].dice, roll[0].hits + roll[1].hits
    elif kind in (Prompt.ASK_WOUND, Prompt.ASK_ZOMBIE_CARD, Prompt.ASK_BOSS):
        out.zone, out.bites = top(c).zone, <int>top(c).count if top(c).count else NONE
    elif kind == Prompt.ASK_STEER:
        steered = next_to_steer(c, top(c))
        out.zone, out.zombie = steered.zone, steered.kind
    elif kind == Prompt.ASK_TRADE:
        out.partner = top(c).who
    elif kind == Prompt.ASK_DESTINY:
        out.item = item_of(top(c).detail)
    elif kind == Prompt.ASK_DIE:
        out.sides = sides_wanted(c)
    elif kind in (Prompt.ASK_CHOICE, Prompt.ASK_PICK) and next_effect(c).options & WITH_TEXT:
        out.text = next_effect(c).amount
