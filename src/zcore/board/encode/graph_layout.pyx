"""The axes and the arrays of the board game's graph encoding."""

from zcore.board.encode.graph_rows cimport (
    LEVELS, ActionPointers, ActionRow, CardCounts, CardPair, CardRow, CarPointers, CarRow, ClausePointers, ClauseRow,
    CratePointers, EffectPointers, EffectRow, GoalCard, GoalRow, GoalSurvivor, InventoryCell, LinkPointers, LinkRow,
    MomentPointers, ObjectivePointers, ObjectiveRow, PromptRow, RulesRow, SkillChangeRow, SkillRow, SpawnCell,
    StarterPointers, SteerPointers, SurvivorPointers, SurvivorRow, TaskRow, TermPointers, TermRow, TypePair, TypeRow,
    UltraredRow, VariablePointers, VariableRow, ZoneRow,
)
from zcore.board.encode.graph_script cimport block_clause, count_nodes, count_spawn_clauses
from zcore.board.model.codes cimport MAX_TASKS, Verb
from zcore.board.model.mission cimport NO_DOOR_THERE, WALL
from zcore.protocol cimport MAX_LEGAL
from zcore.util.bits cimport has

cdef enum:
    LONGEST_MOVE = 3
    LONGEST_LEAP = 2  # a charge or a jump
    ATTACKS = 3  # with either hand, or with both


cdef int ids_of(const CompiledMission* mission, Verb first, Verb last) noexcept:
    return mission.first_id[<int>last + 1] - mission.first_id[<int>first]


cdef int most_actions_in(const CompiledMission* mission, int zone) noexcept:
    """Counts what depends on the zone as if a survivor there had every skill."""
    cdef int leaps = (ids_of(mission, Verb.CHARGE, Verb.CHARGE) > 0) + (ids_of(mission, Verb.JUMP, Verb.JUMP) > 0)
    cdef int count = 0
    cdef int i
    for i in range(mission.zone_count):
        count += leaps * (0 < mission.open_distances[zone * mission.stride + i] <= LONGEST_LEAP)
        count += 0 < mission.open_distances[zone * mission.stride + i] <= LONGEST_MOVE
        count += ATTACKS * has(mission.in_view + zone * mission.words, i)
    for i in range(mission.zones[zone].links, mission.zones[zone + 1].links):
        count += (mission.links[i].way < NO_DOOR_THERE) + (mission.links[i].way != WALL)
    return count


cdef int most_legal(const CompiledMission* mission) noexcept:
    """No prompt of a player has more answers."""
    cdef int in_turn = (
        ATTACKS + ids_of(mission, Verb.PASS, Verb.PASS) + ids_of(mission, Verb.SEARCH, Verb.SEARCH)
        + ids_of(mission, Verb.REORGANIZE, Verb.TRADE) + ids_of(mission, Verb.RELOAD, Verb.SEAT)
        + ids_of(mission, Verb.COMBINE, Verb.UNLOAD) + ids_of(mission, Verb.PICKUP, Verb.DROP)
        + ids_of(mission, Verb.CRATE, <Verb>(Verb.ACTIVATE - 1))
    )
    cdef int most = max(
        ids_of(mission, Verb.HOLD, Verb.HOLD), ids_of(mission, Verb.LEARN, Verb.LEARN) * mission.switches.ultrared,
        ids_of(mission, Verb.GIVE, Verb.TAKE) + ids_of(mission, Verb.ENTRUST, Verb.ENTRUST) + 1,
        ids_of(mission, Verb.HIT, Verb.HIT), ids_of(mission, Verb.CHOOSE, Verb.CHOOSE) + 1, mission.spawn_count,
    )
    cdef int zone
    for zone in range(mission.zone_count):
        most = max(most, in_turn + most_actions_in(mission, zone))
    return min(most, <int>MAX_LEGAL)


cdef dict graph_sizes(const CompiledMission* mission):
    cdef int links = mission.door_count
    cdef int effects = mission.crate_effects.count
    cdef int zone, i
    for zone in range(mission.zone_count):
        for i in range(mission.zones[zone].links, mission.zones[zone + 1].links):
            links += mission.links[i].way == NO_DOOR_THERE and mission.links[i].zone > zone
    for i in range(mission.objective_count):
        effects += mission.objectives[i].effects.count
    for i in range(mission.trigger_count):
        effects += mission.triggers[i].effects.count
    for i in range(mission.own_action_count):
        effects += mission.own_actions[i].effects.count
    for i in range(mission.block_count):
        effects += mission.blocks[i].effects.count
    return {
        "actions": most_legal(mission),
        "zones": mission.zone_count,
        "links": links,
        "survivors": mission.team_size,
        "cards": mission.item_count,
        "zombie_types": mission.type_count,
        "zombie_cards": mission.zombie_card_count,
        "cars": mission.car_count,
        "objectives": mission.objective_count,
        "goals": mission.goal_count + mission.loss_count + mission.trigger_count,
        "effects": effects,
        "decks": 1 + max(mission.equipment_deck_count, mission.zombie_deck_count),
        "clauses": block_clause(mission, mission.block_count) + count_spawn_clauses(mission),
        "terms": count_nodes(mission),
        "variables": mission.variable_slots,
        "moments": mission.frame_slots + mission.occasion_slots,
        "crates": mission.crate_count,
        "starters": mission.starter_count * mission.switches.deals_all,
        "steers": mission.steer_slots * mission.switches.steers_odd_figures,
        "ultrared": mission.team_size * mission.switches.ultrared,
    }


cdef list graph_arrays():
    blank = bytes(1024)
    cdef const void* zeros = <const char*>blank
    zones, links, team, cards, types, goals = "zones", "links", "survivors", "cards", "zombie_types", "goals"
    return [
        ("legal_ids", "int32", ("actions",), None, "The id of each legal action"),
        ("actions", "uint8", ("actions",), (<ActionRow*>zeros)[0], "What each legal action does, and costs"),
        ("action_pointers", "int16", ("actions",), (<ActionPointers*>zeros)[0], "What each legal action concerns"),
        ("prompt", "uint8", (), (<PromptRow*>zeros)[0], "The question, the round, the turn and the dice"),
        ("rules", "uint8", (), (<RulesRow*>zeros)[0], "The rules being played"),
        ("tasks", "int16", (MAX_TASKS,), (<TaskRow*>zeros)[0], "The engine's pending work, the latest last"),
        ("zones", "uint8", (zones,), (<ZoneRow*>zeros)[0], "Each zone, in board order"),
        ("links", "uint8", (links,), (<LinkRow*>zeros)[0], "Each way between two zones, once; the doors come first"),
        ("link_pointers", "int16", (links,), (<LinkPointers*>zeros)[0], "The two ends of each link"),
        ("sight", "uint8", (zones, zones), None, "1 + the range at which one zone sees another now; 0 if it does not"),
        ("distances", "uint8", (zones, zones), None, "1 + the steps between two zones with all doors open, or 0"),
        ("manhole_tiles", "uint8", (zones, zones), None, "1 where a zone has a manhole on the other's tile"),
        ("zombies", "uint8", (zones, types), None, "The zombies in each zone"),
        ("resting", "uint8", (zones, types), None, "Fast zombies that have bitten in this step, and will not move"),
        ("zombie_types", "uint8", (types,), (<TypeRow*>zeros)[0], "Each type of zombie, by its figures"),
        ("zombie_type_pairs", "uint8", (types, types), (<TypePair*>zeros)[0], "What one type does with another"),
        (
            "zombie_cards", "uint8", ("zombie_cards", LEVELS, types), (<SpawnCell*>zeros)[0],
            "What each kind of zombie card does at each danger level",
        ),
        ("zombie_decks", "uint8", ("decks", "zombie_cards"), None, "The common zombie deck, and then the zones' own"),
        ("full_zombie_decks", "uint8", ("decks", "zombie_cards"), None, "The same, when they are full"),
        ("survivors", "uint8", (team,), (<SurvivorRow*>zeros)[0], "Each survivor"),
        ("survivor_pointers", "int16", (team,), (<SurvivorPointers*>zeros)[0], "Where each is, and what they hold"),
        ("skill_offers", "uint8", (team, LEVELS), (<SkillRow*>zeros)[0], "The skills that each level gives or offers"),
        ("inventories", "uint8", (team, cards), (<InventoryCell*>zeros)[0], "Each survivor's cards"),
        ("cards", "uint8", (cards,), (<CardRow*>zeros)[0], "Each kind of equipment card, by its figures"),
        ("card_pairs", "uint8", (cards, cards), (<CardPair*>zeros)[0], "What one card does with another"),
        ("card_counts", "uint8", (cards,), (<CardCounts*>zeros)[0], "Where the cards are that nobody carries"),
        ("zone_decks", "uint8", ("decks", cards), None, "The zones' own equipment decks from row 1, then the piles"),
        ("lying_cards", "uint8", (zones, cards), None, "The cards that lie in each zone"),
        ("cars", "uint8", ("cars",), (<CarRow*>zeros)[0], "Each car"),
        ("car_pointers", "int16", ("cars",), (<CarPointers*>zeros)[0], "Where each car is"),
        ("cargo", "uint8", ("cars", cards), None, "Each car's load"),
        ("objectives", "uint8", ("objectives",), (<ObjectiveRow*>zeros)[0], "Each objective token, and its place"),
        ("objective_pointers", "int16", ("objectives",), (<ObjectivePointers*>zeros)[0], "Where each place is"),
        ("door_keys", "uint8", (links, "objectives"), None, "1 for each token that unlocks a door"),
        ("spawn_keys", "uint8", (zones, "objectives"), None, "1 for each token that starts a zone's spawn"),
        ("goals", "uint8", (goals,), (<GoalRow*>zeros)[0], "The goals, then the ways to lose, then the triggers"),
        ("goal_zones", "uint8", (goals, zones), None, "1 for the zones that each names; for a door, its two sides"),
        ("goal_survivors", "uint8", (goals, team), (<GoalSurvivor*>zeros)[0], "The survivors that each names"),
        ("goal_cards", "uint8", (goals, cards), (<GoalCard*>zeros)[0], "The cards that each names"),
        ("goal_zombie_types", "uint8", (goals, types), None, "1 for the types that each counts"),
        ("goal_objectives", "uint8", (goals, "objectives"), None, "1 for the tokens that each counts"),
        ("effects", "uint8", ("effects",), (<EffectRow*>zeros)[0], "Of objectives, triggers, clauses and crates"),
        ("effect_pointers", "int16", ("effects",), (<EffectPointers*>zeros)[0], "Whose each is, and what it names"),
        ("effect_zombies", "uint8", ("effects", types), None, "The zombies that each places or removes"),
        ("effect_cards", "uint8", ("effects", cards), None, "The cards that each names, or draws until"),
        ("skill_changes", "uint8", (team,), (<SkillChangeRow*>zeros)[0], "1 where an effect gave a skill, 2 took it"),
        (
            "clauses", "uint8", ("clauses",), (<ClauseRow*>zeros)[0],
            "The own actions, the restrictions, the blocks of effects, and spawn points that move or have a condition",
        ),
        ("clause_pointers", "int16", ("clauses",), (<ClausePointers*>zeros)[0], "Where each spawn point is"),
        ("clause_zones", "uint8", ("clauses", zones), None, "1 for the zones where each own action can be taken"),
        ("terms", "uint8", ("terms",), (<TermRow*>zeros)[0], "Each number, name, word and operator of an expression"),
        ("term_pointers", "int16", ("terms",), (<TermPointers*>zeros)[0], "Its operands, what it names, whose it is"),
        ("variables", "uint8", ("variables",), (<VariableRow*>zeros)[0], "Each variable's value"),
        ("variable_pointers", "int16", ("variables",), (<VariablePointers*>zeros)[0], "Whose each is, if anyone's"),
        (
            "moments", "int16", ("moments",), (<MomentPointers*>zeros)[0],
            "What the effects under way know, by task, and then what has set off the triggers that are due",
        ),
        ("term_cards", "uint8", ("terms", cards), None, "1 for the cards that a ``holds_among`` counts"),
        ("rush_cards", "uint8", ("zombie_cards",), None, "1 where the zombies that a card places act at once"),
        ("crates", "int16", ("crates",), (<CratePointers*>zeros)[0], "Where each crate is, until it is taken"),
        ("starters", "int16", ("starters",), (<StarterPointers*>zeros)[0], "Who holds each starting card"),
        ("steers", "int16", ("steers",), (<SteerPointers*>zeros)[0], "Where the odd figures of splits go, as chosen"),
        ("ultrared", "uint8", ("ultrared",), (<UltraredRow*>zeros)[0], "How far each survivor has come beyond red"),
    ]
