"""Compiles a plan, which is a validated mission in numbers, into tables and an opening position."""

from zcore.bits cimport Word, add, bit, count_bits, words_for
from zcore.board.ai.appraisal cimport appraise
from zcore.board.ai.heuristic cimport advise, rate
from zcore.board.ai.study cimport prepare_lore
from zcore.board.answers cimport list_answers, odds_of, refusal_of
from zcore.board.codes cimport SKILLS, VERBS, Ending, Job, Level, Marker, Skill, Status, Test, Verb
from zcore.board.doors cimport explore
from zcore.board.engine cimport settle, step
from zcore.board.goals cimport progress
from zcore.board.invariants cimport flaw
from zcore.board.inventory cimport card_of, copies_of, gain, tidy
from zcore.board.observation cimport observe, plan_observation
from zcore.board.position cimport (
    UNEXPLORED, ZONE_SETS, Car, Position, Survivor, cars, deck, is_in, lay_out, level_at, make_noise, push,
    put_zombies, zombie_deck, zone_set,
)
from zcore.board.routing cimport prepare_routing
from zcore.board.sight cimport prepare_sight
from zcore.board.tables cimport NO_DOOR_THERE, USUAL_LINKS, WALL, Action, Layout, Link, Zone, is_room
from zcore.board.turn cimport teach
from zcore.dice cimport MAX_DICE
from zcore.protocol cimport CHECKED, ActionId, Head, audit
from zcore.sink cimport Sink


cdef int audited_step(const void* tables, Head* head, int action, Sink* sink, ActionId* out) noexcept nogil:
    cdef int count = step(tables, head, action, sink, out)
    audit(flaw(tables, head))
    return count


cdef int legal(const void* tables, const Head* position, ActionId* out) noexcept nogil:
    cdef Table t
    lay_out(&t, tables, position, NULL)
    return list_answers(&t, out)


cdef int refusal(const void* tables, const Head* position, int action) noexcept nogil:
    cdef Table t
    lay_out(&t, tables, position, NULL)
    return refusal_of(&t, action)


cdef void odds(const void* tables, const Head* position, const ActionId* ids, int count, double* out) noexcept nogil:
    cdef Table t
    lay_out(&t, tables, position, NULL)
    odds_of(&t, ids, count, out)


cdef void returns(const void* tables, const Head* position, double* out) noexcept nogil:
    cdef int player
    for player in range((<const Tables*>tables).players):
        out[player] = position.ending == Ending.GOALS_MET


cdef double nearness(const void* tables, const Head* position) noexcept nogil:
    cdef Table t
    lay_out(&t, tables, position, NULL)
    return progress(&t)


# Nothing is hidden in this game but the future, since a card is picked only when it is drawn.
cdef void forget(const void* tables, Head* position, int player) noexcept nogil:
    pass


cdef void redeal(const void* tables, Head* position) noexcept nogil:
    pass


cdef list members_of(Word items):
    return [item for item in range(64) if is_in(items, item)]


cdef Layout lay_out_position(const Tables* tables) noexcept:
    cdef Layout at
    at.zone_sets = sizeof(Position) + tables.team_size * sizeof(Survivor)
    at.doors = at.zone_sets + ZONE_SETS * tables.words * sizeof(Word)
    at.cars = at.doors + tables.door_words * sizeof(Word)
    at.hordes = at.cars + tables.car_count * sizeof(Car)
    at.noise = at.hordes + 4 * tables.zone_count
    at.deck = at.noise + tables.zone_count
    at.discards = at.deck + tables.item_count
    at.zombie_deck = at.discards + tables.item_count
    at.cargo = at.zombie_deck + tables.zombie_card_count
    at.size = (at.cargo + tables.car_count * tables.cargo_row + 7) & ~7
    return at


cdef int seat_member(Table* t, int who, dict entry) except -1:
    cdef Survivor* survivor = &t.team[who]
    survivor.status = Status.WAITING if entry["zone"] is None else Status.ALIVE
    survivor.player = entry["player"]
    survivor.xp = entry["xp"]
    if entry["zone"] is not None:
        survivor.zone = entry["zone"]
        t.position.on_board |= bit(who)
        explore(t, survivor.zone, False)
    survivor.car = entry["car"] + 1
    survivor.driving = entry["driving"]
    for skill in entry["skills"]:
        teach(survivor, <Skill><int>skill)
    survivor.level = min(level_at(t, survivor.xp), Level.YELLOW if entry["owed_choices"] else Level.RED)
    if survivor.level:
        teach(survivor, <Skill>t.tables.members[who].yellow)
    for hand, item in enumerate(entry["hands"]):
        survivor.hands[hand] = card_of(item)
    for item in entry["reserve"]:
        gain(t, who, card_of(item))
    tidy(t, who)
    survivor.wounds = copies_of(survivor, t.tables.wounded)
    return 0


cdef class BoardSetup(Setup):
    def __init__(self, dict plan not None):
        if self.tables != NULL:
            raise TypeError("a setup is compiled only once")
        self.tables = <Tables*>self.reserve(sizeof(Tables))
        self.tables.switches = plan["switches"]
        self.tables.players = plan["players"]
        self.build_board(plan)
        self.stock(plan)
        self.number_actions()
        self.set_table(plan)
        self.instruct(plan["instincts"], plan["network"])
        self.observation_parts = plan_observation(self.tables)

        self.game.setup = self.tables
        self.game.size = self.tables.at.size
        self.game.players = self.tables.players
        self.game.cooperative = True
        self.game.num_actions = self.tables.first_id[<int>Verb.NO_VERB]
        self.game.num_ids = self.tables.first_id[VERBS]
        self.game.observation_size = self.tables.observation_size
        self.game.settle = settle
        self.game.step = audited_step if CHECKED else step
        self.game.legal = legal
        self.game.refusal = refusal
        self.game.odds = odds
        self.game.returns = returns
        self.game.progress = nearness
        self.game.forget = forget
        self.game.redeal = redeal
        self.game.observe = observe
        self.game.flaw = flaw
        self.game.advise = advise
        self.game.rate = rate
        self.game.appraise = appraise
        self.seal()

    def instruct(self, dict instincts not None, network):
        """Gives the heuristic its weights. Only training does so again, while no game is running."""
        if self.tables == NULL:
            raise TypeError("this setup was never compiled")
        prepare_lore(self, self.tables, instincts, network)

    def decode(self, int action):
        """The verb of an id, and its two arguments."""
        if not 0 <= action < self.game.num_ids:
            raise IndexError(action)
        cdef Action found = self.tables.actions[action]
        return found.verb, found.subject, found.item

    cdef int build_board(self, dict plan) except -1:
        cdef Tables* tables = self.tables
        cdef int at = 0
        tables.zone_count = len(plan["zones"])
        tables.words = words_for(tables.zone_count)
        tables.door_count = len(plan["doors"])
        tables.door_words = max(words_for(tables.door_count), 1)
        tables.roomy = max(tables.words, tables.door_words) > 1
        tables.zones = <Zone*>self.reserve((tables.zone_count + 1) * sizeof(Zone))

        ways = [{} for _ in plan["zones"]]
        for a, b in plan["openings"]:
            ways[a][b] = ways[b][a] = NO_DOOR_THERE
        for index, door in enumerate(plan["doors"]):
            tables.doors[index] = door
            ways[door["a"]][door["b"]] = ways[door["b"]][door["a"]] = index
        tables.links = <Link*>self.reserve((sum(map(len, ways)) + USUAL_LINKS * len(ways)) * sizeof(Link))
        for zone, facts in enumerate(plan["zones"]):
            tables.zones[zone] = {
                "open_ways": sum([1 << to for to, way in ways[zone].items() if way == NO_DOOR_THERE and to < 64]),
                "doors": sum([1 << way for way in ways[zone].values() if way < 64]),
                "links": at, "rays": 0, "building": -1, "has_door": False, **facts,
            }
            for other, way in sorted(ways[zone].items()) + [(zone, <int>WALL)] * (USUAL_LINKS - len(ways[zone])):
                tables.links[at] = Link(other, way)
                tables.zones[zone].has_door |= <int>way < NO_DOOR_THERE
                at += 1
            if facts["din"]:
                add(tables.dins, zone)
        tables.zones[tables.zone_count].links = at

        rooms = {zone for zone, facts in enumerate(plan["zones"]) if facts["room"]}
        open_ways = {<int>NO_DOOR_THERE, *[index for index, door in enumerate(plan["doors"]) if door["open"]]}
        for building in sorted(rooms):
            joined = [building]
            for room in joined:
                if not is_room(tables, room):
                    tables.zones[room].building = building
                    joined += [other for other, way in ways[room].items() if way in open_ways and other in rooms]
        prepare_sight(self, tables, plan["lines"])
        return prepare_routing(self, tables)

    cdef int stock(self, dict plan) except -1:
        """Everything in the box besides the board."""
        cdef Tables* tables = self.tables
        tables.traits = plan["traits"]
        tables.weapons = tables.traits.melee | tables.traits.ranged
        tables.tools = tables.traits.quiet_tools | tables.traits.loud_tools
        tables.held = tables.weapons | tables.tools
        tables.wounded = plan["wounded"]
        tables.box = plan["box"]
        tables.face_down = plan["face_down"]
        for tables.item_count, item in enumerate(plan["items"], 1):
            tables.items[tables.item_count - 1] = item
            tables.parts |= <Word>item["parts"]
        for tables.zombie_card_count, card in enumerate(plan["zombie_cards"], 1):
            tables.zombie_cards[tables.zombie_card_count - 1] = card
            tables.zombie_deck[tables.zombie_card_count - 1] = card["copies"]
            tables.zombie_deck_size += card["copies"]
        for tables.team_size, member in enumerate(plan["team"], 1):
            tables.members[tables.team_size - 1] = member
        for tables.car_count, car in enumerate(plan["cars"], 1):
            tables.cars[tables.car_count - 1] = car
        for tables.top_count, item in enumerate(plan["top_cards"], 1):
            tables.top_cards[tables.top_count - 1] = item
        for tables.manhole_count, manhole in enumerate(plan["manholes"], 1):
            tables.manholes[tables.manhole_count - 1] = manhole
        for tables.spawn_count, spawn in enumerate(plan["spawns"], 1):
            tables.spawns[tables.spawn_count - 1] = spawn
        for tables.objective_count, objective in enumerate(plan["objectives"], 1):
            tables.objectives[tables.objective_count - 1] = objective
        for tables.goal_count, goal in enumerate(plan["goals"], 1):
            tables.goals[tables.goal_count - 1] = goal
        for tables.loss_count, loss in enumerate(plan["losses"], 1):
            tables.losses[tables.loss_count - 1] = loss

        dealt = sum([member["dealt_to"] for member in plan["team"]])
        starters = [*plan["starting_cards"], *[plan["pan"]] * (dealt - len(plan["starting_cards"]))] if dealt else []
        for tables.starter_count, item in enumerate(starters, 1):
            tables.starters[tables.starter_count - 1] = item

        goals = [goal["test"] for goal in plan["goals"]]
        tests = {*goals, *[loss["test"] for loss in plan["losses"]]}
        tables.escape_goal = goals.index(<int>Test.ESCAPE_BOARD) if <int>Test.ESCAPE_BOARD in goals else -1
        tables.neutralizing = <int>Test.NEUTRALIZE_SPAWNS in tests
        tables.counts_kills = <int>Test.KILL in tests
        tables.watchful = not tests <= {<int>Test.TAKE_OBJECTIVES, <int>Test.ESCAPE_BOARD, <int>Test.DEATHS}
        return 0

    cdef int number_actions(self) except -1:
        cdef Tables* tables = self.tables
        cdef int verb
        zones, team, items = range(tables.zone_count), range(tables.team_size), range(tables.item_count)
        blades = [*members_of(tables.traits.melee), <int>Marker.BOTH]
        guns = [*members_of(tables.traits.ranged), <int>Marker.BOTH]
        held, freight, parked = members_of(tables.held), members_of(tables.traits.cargo), range(tables.car_count)
        subjects = {
            Verb.SEARCH_CAR: parked, Verb.ENTER: parked, Verb.LOAD: parked, Verb.UNLOAD: parked, Verb.HOLD: held,
            Verb.HIT: range(Marker.FIRST_SURVIVOR + tables.team_size), Verb.LEARN: range(SKILLS),
            Verb.HITS: range(MAX_DICE + 1), Verb.CARD: range(tables.zombie_card_count),
            Verb.REVEAL: range(tables.objective_count),
            **dict.fromkeys([Verb.MOVE, Verb.OPEN, Verb.CLOSE, Verb.SHOOT, Verb.DRIVE], zones),
            **dict.fromkeys([Verb.AIM, Verb.SPAWN, Verb.STEER], zones),
            **dict.fromkeys([Verb.TRADE, Verb.HEAL, Verb.LEAD, Verb.ACTIVATE, Verb.WOUND], team),
            **dict.fromkeys([Verb.BLOCK, Verb.DISCARD, Verb.GIVE, Verb.TAKE, Verb.DRAW], items),
        }
        seconds = {
            Verb.MELEE: blades, Verb.SHOOT: guns, Verb.ENTER: [False, True], Verb.LOAD: freight, Verb.UNLOAD: freight,
            Verb.COMBINE: members_of(tables.traits.combined),
        }
        actions = []
        for verb in range(VERBS):
            tables.first_id[verb] = len(actions)
            for slot, subject in enumerate(subjects.get(verb, [0])):
                if verb == Verb.HOLD:
                    tables.hold_rows[subject] = len(actions) - slot
                    tables.held_slots[subject] = slot
                for item in held[slot:] if verb == Verb.HOLD else seconds.get(verb, [0]):
                    actions.append((subject, item, verb))
        tables.first_id[VERBS] = len(actions)
        tables.actions = <Action*>self.reserve(len(actions) * sizeof(Action))
        for index, (subject, item, verb) in enumerate(actions):
            tables.actions[index] = Action(subject, item, verb)
        for slot, item in enumerate(blades):
            tables.melee_slots[item] = slot
        for slot, item in enumerate(guns):
            tables.gun_slots[item] = slot
        for slot, item in enumerate(freight):
            tables.cargo_slots[item] = slot
        tables.gun_row = len(guns)
        tables.cargo_row = count_bits(tables.traits.cargo)
        return 0

    cdef int set_table(self, dict plan) except -1:
        cdef Tables* tables = self.tables
        cdef Table t
        cdef int i
        tables.at = lay_out_position(tables)
        self.game.opening = <Head*>self.reserve(tables.at.size)
        lay_out(&t, tables, self.game.opening, NULL)
        t.position.head.round = 1
        t.position.supply = plan["box"]
        t.position.places_left = bit(tables.objective_count) - 1
        t.position.starters_left = bit(tables.starter_count) - 1
        t.position.top_left = bit(tables.top_count) - 1
        t.position.pimp_weapons = tables.traits.pimpmobile
        t.position.zombie_deck_size = tables.zombie_deck_size
        t.position.deck_size = sum(plan["deck"])
        for i in range(tables.zombie_card_count):
            zombie_deck(&t)[i] = tables.zombie_deck[i]
        for i in range(tables.item_count):
            deck(&t)[i] = plan["deck"][i]
        for i in range(tables.car_count):
            cars(&t)[i].zone = plan["cars"][i]["zone"]
        for zone, kind, count in plan["zombies"]:
            put_zombies(&t, zone, kind, count)
            t.position.supply[kind] -= count
        for zone, tokens in plan["noise"]:
            for _ in range(tokens):
                make_noise(&t, zone)

        for i in range(tables.zone_count):
            if is_room(tables, i):
                add(zone_set(&t, UNEXPLORED), i)
        open_ways = list(plan["openings"])
        for i, door in enumerate(plan["doors"]):
            if door["open"]:
                add(t.open_doors, i)
                open_ways.append((door["a"], door["b"]))
        onto_streets = [(a, b) for a, b in open_ways if is_room(tables, a) != is_room(tables, b)]
        for zones in [*onto_streets, plan["explored"]]:
            for zone in zones:
                explore(&t, zone, False)
        for i, entry in enumerate(plan["team"]):
            seat_member(&t, i, entry)
        push(&t, Job.PROMOTING)
        push(&t, Job.EQUIPPING)
        push(&t, Job.DEALING)
        return 0


cdef int open_table(Table* t, State state) except -1:
    state.check()
    lay_out(t, (<BoardSetup?>state._setup).tables, state.position, NULL)
    return 0
