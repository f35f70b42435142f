"""Reads a mission's effects and expressions, before the first move."""

from zcore.board.model.codes cimport (
    CAR_IS_DRIVABLE, WITH_ACTIVE, WITH_OPEN, WITH_UNLOCK, EffectKind, Op, Slot, Things,
)
from zcore.board.model.script cimport ALWAYS, Effect, Node
from zcore.util.bits cimport bit
from zcore.util.wide cimport add_to, merged, only


cdef const Node* formula_for(const CompiledMission* mission, const Effect* effect, int slot) noexcept nogil:
    cdef int i
    for i in range(effect.formulas.count):
        if effect.formulas.each[i].slot == slot:
            return &mission.nodes[effect.formulas.each[i].node]
    return NULL


cdef void add_setting(const CompiledMission* mission, const Effect* effect, Facts* facts) noexcept nogil:
    cdef const Node* formula = formula_for(mission, effect, Slot.AMOUNT_SLOT)
    cdef const Node* left = &mission.nodes[formula.a] if formula and formula.op in (Op.OP_ADD, Op.OP_SUBTRACT) else NULL
    cdef bint counts = left != NULL and left.op == Op.OP_VARIABLE and left.a == effect.other
    cdef bint rises = formula.op == Op.OP_ADD if counts else effect.amount > 0
    if rises or formula and not counts:
        facts.raised |= bit(effect.other & 63)
    if not rises or formula and not counts:
        facts.lowered |= bit(effect.other & 63)
    if effect.item_count and effect.items[0] == Things.OF_SURVIVORS and effect.who == -1:
        facts.results |= MARKS_SURVIVOR
    if effect.item_count and effect.items[0] == Things.OF_ZONES and effect.zone < 0:
        facts.results |= MARKS_ZONE


cdef void add_doors(const CompiledMission* mission, const Effect* effect, Facts* facts) noexcept nogil:
    cdef int door
    if effect.kind == EffectKind.DO_OPEN_DOORS:
        for door in range(mission.door_count):
            facts.doors |= bit(door & 63) * (mission.doors[door].link == effect.subject)
    elif effect.options & (WITH_OPEN | WITH_UNLOCK) or formula_for(mission, effect, Slot.OPEN_SLOT):
        facts.doors |= bit(effect.subject & 63) if effect.subject >= 0 else ~<Word>0


cdef void add_cards(const CompiledMission* mission, const Effect* effect, Facts* facts) noexcept nogil:
    cdef int i
    facts.results |= GIFT
    if effect.kind == EffectKind.DO_GIVE:
        add_to(&facts.items, effect.subject if effect.subject >= 0 else -1)
    facts.items = merged(facts.items, effect.until)
    for i in range(effect.item_count):
        add_to(&facts.items, effect.items[i])


cdef int result_of(const Effect* effect) noexcept nogil:
    cdef int kind = effect.kind
    if kind in (EffectKind.DO_WIN, EffectKind.DO_LOSE):
        return WINS if kind == EffectKind.DO_WIN else LOSES
    if kind == EffectKind.DO_SET_SPAWN:
        return SPAWNS if effect.options & WITH_ACTIVE else STOPS_SPAWN
    if kind in (EffectKind.DO_PLACE_ZOMBIES, EffectKind.DO_DRAW_ZOMBIE_CARD, EffectKind.DO_ACTIVATE_ZOMBIES):
        return SPAWNS
    if kind in (EffectKind.DO_REMOVE_ZOMBIES, EffectKind.DO_BLAST, EffectKind.DO_ATTACK):
        return KILLS
    if kind in (EffectKind.DO_TAKE_OBJECTIVE, EffectKind.DO_REMOVE_OBJECTIVES):
        return TAKES_OBJECTIVE
    return (
        RECRUITS * (kind == EffectKind.DO_RECRUIT) | ESCAPES * (kind == EffectKind.DO_ESCAPE)
        | GIVES_XP * (kind == EffectKind.DO_GAIN_XP) | TRANSPORTS * (kind == EffectKind.DO_PLACE_SURVIVOR)
        | GIFT * (kind in (EffectKind.DO_HEAL, EffectKind.DO_SET_SKILL)) | WOUNDS * (kind == EffectKind.DO_WOUND)
        | FIXES_CAR * (kind == EffectKind.DO_SET_CAR and effect.amount & CAR_IS_DRIVABLE != 0)
        | STOPS_SPAWN * (kind == EffectKind.DO_MOVE_SPAWN)
    )


cdef void add_effects(const CompiledMission* mission, const Effects* effects, Facts* facts) noexcept nogil:
    cdef const Effect* effect
    cdef int i, block
    for i in range(effects.count):
        effect = &effects.each[i]
        facts.results |= result_of(effect)
        if effect.kind == EffectKind.DO_SET:
            add_setting(mission, effect, facts)
        elif effect.kind in (EffectKind.DO_SET_DOOR, EffectKind.DO_OPEN_DOORS):
            add_doors(mission, effect, facts)
        elif effect.kind in (EffectKind.DO_GIVE, EffectKind.DO_DRAW, EffectKind.DO_PLACE_ITEMS, EffectKind.DO_RECRUIT):
            add_cards(mission, effect, facts)
        elif effect.kind in (EffectKind.DO_DO, EffectKind.DO_EACH, EffectKind.DO_PICK, EffectKind.DO_CHOOSE):
            for block in range(count_blocks(effect)):
                add_effects(mission, &mission.blocks[effect.subject + block].effects, facts)


cdef inline int count_blocks(const Effect* effect) noexcept nogil:
    """A `do` has a second, for `else`."""
    return effect.other if effect.kind == EffectKind.DO_CHOOSE else 1 + (effect.kind == EffectKind.DO_DO)


cdef Wide items_read(const CompiledMission* mission, int at) noexcept nogil:
    cdef const Node* node = &mission.nodes[at]
    if node.op == Op.OP_HOLDS_AMONG:
        return (<const Wide*>(mission.nodes + node.b))[0]
    if node.op in (Op.OP_HOLDS, Op.OP_IN_HAND, Op.OP_LOADED, Op.OP_LYING):
        return only(mission.nodes[node.a].a if mission.nodes[node.a].op == Op.OP_CONSTANT else -1)
    if at == ALWAYS or node.op in (Op.OP_CONSTANT, Op.OP_VARIABLE, Op.OP_ROLL):
        return only(-1)
    return merged(merged(items_read(mission, node.a), items_read(mission, node.b)), items_read(mission, node.c))
