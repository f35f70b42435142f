"""Reads a mission's effects and expressions, before the first move."""

from zcore.board.model.codes cimport (
    ANYWHERE, CAR_IS_DRIVABLE, CAR_IS_WRECKED, WITH_ACTIVE, WITH_CLOSE, WITH_OPEN, WITH_UNLOCK, EffectKind, Slot,
)
from zcore.board.model.script cimport ALWAYS
from zcore.board.rules.map.changes cimport equipment_deck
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


cdef void add_doors(const CompiledMission* mission, const Effect* effect, Facts* facts) noexcept nogil:
    cdef int door
    if effect.kind == EffectKind.DO_OPEN_DOORS:
        for door in range(mission.door_count):
            facts.doors |= bit(door & 63) * (mission.doors[door].link == effect.subject)
    elif effect.options & (WITH_OPEN | WITH_UNLOCK) or formula_for(mission, effect, Slot.OPEN_SLOT):
        facts.doors |= bit(effect.subject & 63) if effect.subject >= 0 else ~<Word>0
    if effect.options & WITH_CLOSE or formula_for(mission, effect, Slot.OPEN_SLOT):
        facts.fewer |= word(Op.OP_OPEN_DOORS)


cdef void add_cards(Context* c, const Effect* effect, Facts* facts) noexcept nogil:
    cdef int i
    facts.results |= GIFT
    if effect.kind == EffectKind.DO_GIVE:
        add_to(&facts.items, effect.subject if effect.subject >= 0 else -1)
    facts.items = merged(facts.items, effect.until)
    for i in range(effect.item_count):
        add_to(&facts.items, effect.items[i])
    for i in range(c.mission.item_count if effect.kind == EffectKind.DO_DRAW and effect.subject else 0):
        add_to(&facts.items, i if equipment_deck(c, effect.subject)[i] else -1)


cdef int result_of(const Effect* effect) noexcept nogil:
    cdef int kind = effect.kind
    if kind in (EffectKind.DO_WIN, EffectKind.DO_LOSE):
        return WINS if kind == EffectKind.DO_WIN else LOSES
    if kind in (EffectKind.DO_PLACE_ZOMBIES, EffectKind.DO_DRAW_ZOMBIE_CARD, EffectKind.DO_ACTIVATE_ZOMBIES):
        return SPAWNS
    return (
        SPAWNS * (kind == EffectKind.DO_SET_SPAWN and effect.options & WITH_ACTIVE != 0)
        | ESCAPES * (kind == EffectKind.DO_ESCAPE) | TRANSPORTS * (kind == EffectKind.DO_PLACE_SURVIVOR)
        | GIFT * (kind in (EffectKind.DO_HEAL, EffectKind.DO_SET_SKILL)) | WOUNDS * (kind == EffectKind.DO_WOUND)
        | BLASTS * (kind == EffectKind.DO_BLAST)
    )


cdef inline void add_change(Facts* facts, Op op, bint rises) noexcept nogil:
    (&facts.more if rises else &facts.fewer)[0] |= word(op)


cdef void add_words(const Effect* effect, Facts* facts) noexcept nogil:
    cdef int kind = effect.kind
    if kind in (EffectKind.DO_REMOVE_ZOMBIES, EffectKind.DO_BLAST, EffectKind.DO_ATTACK):
        add_change(facts, Op.OP_ZOMBIES, False)
    elif kind in (EffectKind.DO_TAKE_OBJECTIVE, EffectKind.DO_REMOVE_OBJECTIVES):
        add_change(facts, Op.OP_OBJECTIVES, False)
    elif kind in (EffectKind.DO_SET_SPAWN, EffectKind.DO_MOVE_SPAWN):
        add_change(facts, Op.OP_SPAWNS, effect.options & WITH_ACTIVE)
    elif kind in (EffectKind.DO_GAIN_XP, EffectKind.DO_SET_XP):
        add_change(facts, Op.OP_XP, effect.amount)
    elif kind in (EffectKind.DO_HEAL, EffectKind.DO_WOUND):
        add_change(facts, Op.OP_WOUNDS, kind == EffectKind.DO_WOUND)
    elif kind == EffectKind.DO_RECRUIT:
        facts.more |= word(Op.OP_ON_BOARD) | word(Op.OP_LIVING)
    elif kind == EffectKind.DO_SET_NOISE:
        add_change(facts, Op.OP_NOISE, effect.amount)
    elif kind == EffectKind.DO_SET_SKILL:
        add_change(facts, Op.OP_HAS_SKILL, effect.amount == 1)
    elif kind in (EffectKind.DO_TAKE, EffectKind.DO_REMOVE_ITEMS):
        add_change(facts, Op.OP_HOLDS if kind == EffectKind.DO_TAKE else Op.OP_LYING, False)
    if kind == EffectKind.DO_SET_CAR and effect.other & CAR_IS_DRIVABLE:
        add_change(facts, Op.OP_DRIVABLE, effect.amount & CAR_IS_DRIVABLE)
    if kind == EffectKind.DO_SET_CAR and effect.other & CAR_IS_WRECKED:
        add_change(facts, Op.OP_WRECKED, effect.amount & CAR_IS_WRECKED)


cdef void add_effect(Context* c, const Effect* effect, Facts* facts) noexcept nogil:
    cdef int i
    facts.results |= result_of(effect) | GUARDED * (effect.condition != ALWAYS)
    add_words(effect, facts)
    if effect.kind == EffectKind.DO_SET:
        add_setting(c.mission, effect, facts)
    elif effect.kind in (EffectKind.DO_SET_DOOR, EffectKind.DO_OPEN_DOORS):
        add_doors(c.mission, effect, facts)
    elif effect.kind in (EffectKind.DO_GIVE, EffectKind.DO_DRAW, EffectKind.DO_PLACE_ITEMS, EffectKind.DO_RECRUIT):
        add_cards(c, effect, facts)
    elif effect.kind == EffectKind.DO_PLACE_ZOMBIES:
        for i in range(effect.figures.length):
            facts.zombies |= bit(effect.figures.kinds[i])
    elif effect.kind in (EffectKind.DO_DO, EffectKind.DO_EACH, EffectKind.DO_PICK, EffectKind.DO_CHOOSE):
        facts.results |= GUARDED
        for i in range(count_blocks(effect)):
            add_effects(c, &c.mission.blocks[effect.subject + i].effects, facts)


cdef void add_effects(Context* c, const Effects* effects, Facts* facts) noexcept nogil:
    cdef int i
    for i in range(effects.count):
        add_effect(c, &effects.each[i], facts)


cdef inline int count_blocks(const Effect* effect) noexcept nogil:
    """A `do` has a second, for `else`."""
    return effect.other if effect.kind == EffectKind.DO_CHOOSE else 1 + (effect.kind == EffectKind.DO_DO)


cdef Reads reads_of(const Node* node, const Reads* known) noexcept nogil:
    if node.op in (Op.OP_CONSTANT, Op.OP_ROLL):
        return Reads(0, word(Op.OP_ROLL) * (node.op == Op.OP_ROLL))
    if node.op == Op.OP_VARIABLE:
        return Reads(known[node.b].variables | bit(node.a & 63), known[node.b].words)
    if node.op == Op.OP_HOLDS_AMONG:
        return Reads(known[node.a].variables, known[node.a].words | word(Op.OP_HOLDS))
    cdef Word own = word(node.op) if node.op >= Op.OP_SURVIVOR else 0
    return Reads(
        known[node.a].variables | known[node.b].variables | known[node.c].variables,
        known[node.a].words | known[node.b].words | known[node.c].words | own,
    )


cdef int steps_of(const CompiledMission* mission, const Node* node, const int* known) noexcept nogil:
    if node.op in (Op.OP_CONSTANT, Op.OP_ROLL, Op.OP_VARIABLE, Op.OP_HOLDS_AMONG):
        return 1
    if node.op in (Op.OP_SURVIVORS, Op.OP_ESCAPED, Op.OP_TEAM):
        return 1 + mission.team_size * known[node.a]
    if node.op in (Op.OP_ZONES, Op.OP_CARS):
        return 1 + (mission.zone_count if node.op == Op.OP_ZONES else mission.car_count) * known[node.a]
    if node.op >= Op.OP_SURVIVOR and mission.nodes[node.a].op == Op.OP_CONSTANT and mission.nodes[node.a].a == ANYWHERE:
        return mission.zone_count
    return 1 + known[node.a] + known[node.b] + known[node.c]


cdef Wide items_read(const CompiledMission* mission, int at) noexcept nogil:
    cdef const Node* node = &mission.nodes[at]
    if node.op == Op.OP_HOLDS_AMONG:
        return (<const Wide*>(mission.nodes + node.b))[0]
    if node.op in (Op.OP_HOLDS, Op.OP_IN_HAND, Op.OP_LOADED, Op.OP_LYING):
        return only(mission.nodes[node.a].a if mission.nodes[node.a].op == Op.OP_CONSTANT else -1)
    if at == ALWAYS or node.op in (Op.OP_CONSTANT, Op.OP_VARIABLE, Op.OP_ROLL):
        return only(-1)
    return merged(merged(items_read(mission, node.a), items_read(mission, node.b)), items_read(mission, node.c))
