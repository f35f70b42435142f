"""The axes and the arrays of the board game's graph encoding."""

from zcore.board.encode.graph_counts cimport block_clause, count_links, count_spawn_clauses
from zcore.board.encode.graph_fixed_rows cimport (
    CardPair, CardRow, EffectPointers, EffectRow, FixedCarRow, FixedClauseRow, FixedGoalRow, FixedLinkRow,
    FixedObjectiveRow, FixedTypeRow, FixedZoneRow, GoalCard, LinkPointers, ObjectivePointers, RulesRow, SkillRow,
    SkillSetRow, SpawnCell, TermPointers, TermRow, TypePair, VariablePointers,
)
from zcore.board.encode.graph_rows cimport (
    LEVELS, ActionPointers, ActionRow, CardCounts, CarPointers, CarRow, ClausePointers, ClauseRow, CratePointers,
    GoalRow, InventoryCell, LinkRow, MomentPointers, ObjectiveRow, PromptRow, SkillChangeRow, StarterPointers,
    SteerPointers, SurvivorPointers, SurvivorRow, TaskRow, TypeRow, UltraredRow, VariableRow, ZoneRow,
)
from zcore.board.model.codes cimport MAX_TASKS, Verb
from zcore.board.model.mission cimport NO_DOOR_THERE, WALL, count_nodes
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
    cdef int effects = mission.crate_effects.count
    cdef int i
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
        "links": count_links(mission),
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
        "skills": mission.skill_numbers,
        "skill_changes": mission.team_size if mission.changeable_count else 0,
        "portable_cards": mission.portable_row,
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
        ("tasks", "int16", (MAX_TASKS,), (<TaskRow*>zeros)[0], "The engine's pending work, the latest last"),
        ("zones", "uint8", (zones,), (<ZoneRow*>zeros)[0], "What is in each zone"),
        ("links", "uint8", (links,), (<LinkRow*>zeros)[0], "Whether each way between two zones is open"),
        ("zombies", "uint8", (zones, types), None, "The zombies in each zone"),
        ("resting", "uint8", (zones, types), None, "Fast zombies that have bitten in this step, and will not move"),
        ("zombie_types", "uint8", (types,), (<TypeRow*>zeros)[0], "The supply and the kills of each type"),
        ("zombie_decks", "uint8", ("decks", "zombie_cards"), None, "The common zombie deck, and then the zones' own"),
        ("survivors", "uint8", (team,), (<SurvivorRow*>zeros)[0], "Each survivor"),
        ("survivor_pointers", "int16", (team,), (<SurvivorPointers*>zeros)[0], "Where each is, and what they hold"),
        ("survivor_sight", "uint8", (team, zones), None, "1 + the range at which each survivor sees a zone now, or 0"),
        ("inventories", "uint8", (team, cards), (<InventoryCell*>zeros)[0], "Each survivor's cards"),
        ("card_counts", "uint8", (cards,), (<CardCounts*>zeros)[0], "Where the cards are that nobody carries"),
        ("zone_decks", "uint8", ("decks", cards), None, "The zones' own equipment decks from row 1, then the piles"),
        ("lying_cards", "uint8", (zones, "portable_cards"), None, "The cards that lie in each zone"),
        ("cars", "uint8", ("cars",), (<CarRow*>zeros)[0], "The state of each car"),
        ("car_pointers", "int16", ("cars",), (<CarPointers*>zeros)[0], "Where each car is"),
        ("cargo", "uint8", ("cars", cards), None, "Each car's load"),
        ("objectives", "uint8", ("objectives",), (<ObjectiveRow*>zeros)[0], "Which tokens and places are left"),
        ("goals", "uint8", (goals,), (<GoalRow*>zeros)[0], "How each goal, way to lose and trigger stands"),
        ("goals_due", "uint8", (goals, team), None, "How often each trigger is due for each survivor"),
        (
            "skill_changes", "uint8", ("skill_changes",), (<SkillChangeRow*>zeros)[0],
            "For each survivor, 1 where an effect gave a skill, and 2 where it took one",
        ),
        (
            "clauses", "uint8", ("clauses",), (<ClauseRow*>zeros)[0],
            "The uses of each own action, and the state of each spawn point",
        ),
        ("clause_pointers", "int16", ("clauses",), (<ClausePointers*>zeros)[0], "Where each spawn point is"),
        ("variables", "uint8", ("variables",), (<VariableRow*>zeros)[0], "Each variable's value"),
        (
            "moments", "int16", ("moments",), (<MomentPointers*>zeros)[0],
            "What the effects under way know, by task, and then what has set off the triggers that are due",
        ),
        ("crates", "int16", ("crates",), (<CratePointers*>zeros)[0], "Where each crate is, until it is taken"),
        ("starters", "int16", ("starters",), (<StarterPointers*>zeros)[0], "Who holds each starting card"),
        ("steers", "int16", ("steers",), (<SteerPointers*>zeros)[0], "Where the odd figures of splits go, as chosen"),
        ("ultrared", "uint8", ("ultrared",), (<UltraredRow*>zeros)[0], "How far each survivor has come beyond red"),
    ]


cdef list fixed_graph_arrays():
    blank = bytes(1024)
    cdef const void* zeros = <const char*>blank
    zones, links, team, cards, types, goals = "zones", "links", "survivors", "cards", "zombie_types", "goals"
    return [
        ("rules", "uint8", (), (<RulesRow*>zeros)[0], "The rules being played"),
        ("fixed_zones", "uint8", (zones,), (<FixedZoneRow*>zeros)[0], "Each zone, in board order"),
        (
            "fixed_links", "uint8", (links,), (<FixedLinkRow*>zeros)[0],
            "Each way between two zones, once; the doors come first",
        ),
        ("link_pointers", "int16", (links,), (<LinkPointers*>zeros)[0], "The two ends of each link"),
        (
            "sight", "uint8", (zones, zones), None,
            "1 + the range at which one zone sees another with all doors open, or 0",
        ),
        ("distances", "uint8", (zones, zones), None, "1 + the steps between two zones with all doors open, or 0"),
        ("manhole_tiles", "uint8", (zones, zones), None, "1 where a zone has a manhole on the other's tile"),
        ("fixed_zombie_types", "uint8", (types,), (<FixedTypeRow*>zeros)[0], "Each type of zombie, by its figures"),
        ("zombie_type_pairs", "uint8", (types, types), (<TypePair*>zeros)[0], "What one type does with another"),
        (
            "zombie_cards", "uint8", ("zombie_cards", LEVELS, types), (<SpawnCell*>zeros)[0],
            "What each kind of zombie card does at each danger level",
        ),
        ("rush_cards", "uint8", ("zombie_cards",), None, "1 where the zombies that a card places act at once"),
        ("full_zombie_decks", "uint8", ("decks", "zombie_cards"), None, "The zombie decks, when they are full"),
        ("skill_offers", "uint8", (team, LEVELS), (<SkillRow*>zeros)[0], "The skills that each level gives or offers"),
        ("skills", "uint8", ("skills",), (<SkillSetRow*>zeros)[0], "The game's skills, and then the mission's own"),
        ("cards", "uint8", (cards,), (<CardRow*>zeros)[0], "Each kind of equipment card, by its figures"),
        ("card_pairs", "uint8", (cards, cards), (<CardPair*>zeros)[0], "What one card does with another"),
        ("portable_cards", "int16", ("portable_cards",), None, "The card that each column of ``lying_cards`` counts"),
        ("fixed_cars", "uint8", ("cars",), (<FixedCarRow*>zeros)[0], "Each car"),
        ("fixed_objectives", "uint8", ("objectives",), (<FixedObjectiveRow*>zeros)[0], "Each objective token"),
        ("objective_pointers", "int16", ("objectives",), (<ObjectivePointers*>zeros)[0], "Where each place is"),
        ("door_keys", "uint8", (links, "objectives"), None, "1 for each token that unlocks a door"),
        (
            "spawn_keys", "uint8", (zones, "objectives"), None,
            "1 for each token that starts a spawn point set up in a zone",
        ),
        (
            "fixed_goals", "uint8", (goals,), (<FixedGoalRow*>zeros)[0],
            "The goals, then the ways to lose, then the triggers",
        ),
        ("goal_zones", "uint8", (goals, zones), None, "1 for the zones that each names; for a door, its two sides"),
        ("goal_survivors", "uint8", (goals, team), None, "1 for the survivors that each names"),
        ("goal_cards", "uint8", (goals, cards), (<GoalCard*>zeros)[0], "The cards that each names"),
        ("goal_zombie_types", "uint8", (goals, types), None, "1 for the types that each counts"),
        ("goal_objectives", "uint8", (goals, "objectives"), None, "1 for the tokens that each counts"),
        ("effects", "uint8", ("effects",), (<EffectRow*>zeros)[0], "Of objectives, triggers, clauses and crates"),
        ("effect_pointers", "int16", ("effects",), (<EffectPointers*>zeros)[0], "Whose each is, and what it names"),
        ("effect_zombies", "uint8", ("effects", types), None, "The zombies that each places or removes"),
        ("effect_cards", "uint8", ("effects", cards), None, "The cards that each names, or draws until"),
        (
            "fixed_clauses", "uint8", ("clauses",), (<FixedClauseRow*>zeros)[0],
            "The own actions, the restrictions, the blocks of effects, and spawn points that move or have a condition",
        ),
        ("clause_zones", "uint8", ("clauses", zones), None, "1 for the zones where each own action can be taken"),
        ("clause_keys", "uint8", ("clauses", "objectives"), None, "1 for each token that starts a spawn point"),
        ("terms", "uint8", ("terms",), (<TermRow*>zeros)[0], "Each number, name, word and operator of an expression"),
        ("term_pointers", "int16", ("terms",), (<TermPointers*>zeros)[0], "Its operands, what it names, whose it is"),
        ("term_cards", "uint8", ("terms", cards), None, "1 for the cards that a ``holds_among`` counts"),
        ("variable_pointers", "int16", ("variables",), (<VariablePointers*>zeros)[0], "Whose each is, if anyone's"),
    ]
