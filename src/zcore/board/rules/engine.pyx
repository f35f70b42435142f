"""The loop that plays: it does pending work until a prompt needs an answer, and hands each answer to its rule."""

from libc.stdint cimport uint8_t

from zcore.board.model.codes cimport (
    USED_BORN_LEADER, USED_BREAK_IN, USED_CHARGE, USED_JUMP, USED_LOUD, USED_MEDIC, USED_SHOVE, Event, Verb,
)
from zcore.board.model.context cimport init_context
from zcore.board.model.fields cimport Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Action, way_between
from zcore.board.model.parts cimport crates_taken
from zcore.board.model.position cimport (
    ORDINARY, actor, ask, is_in, make_loud, make_noise, pop, push_for, tell_actions, top,
)
from zcore.board.model.skills cimport Skill
from zcore.board.rules cimport turn
from zcore.board.rules.answers cimport list_answers, sample, sample_for_search
from zcore.board.rules.legal cimport list_actions
from zcore.board.rules.map cimport doors
from zcore.board.rules.map.changes cimport crates_in, move_survivor
from zcore.board.rules.prices cimport Price
from zcore.board.rules.scenario cimport effects, finding, objectives, sequences, triggers
from zcore.board.rules.scenario.goals cimport check_end, end_game
from zcore.board.rules.scenario.happenings cimport happen, is_awaited
from zcore.board.rules.scenario.restrictions cimport scope_of_action
from zcore.board.rules.scenario.verdicts cimport cost_of, verdict_on
from zcore.board.rules.survivors cimport cars, combat, companions, hits, inventory, searching, wounds
from zcore.board.rules.survivors.seats cimport take_seat
from zcore.board.rules.survivors.walking cimport Way, spend_move_skills, way_to
from zcore.board.rules.zombies cimport activation, movement, spawn
from zcore.codes cimport BY_CALLER, BY_DEFAULT, BY_GENERATOR, Ending
from zcore.dice cimport MAX_DICE
from zcore.protocol cimport MAX_LEGAL, SEARCH_CHANCE, require
from zcore.sink cimport tell
from zcore.util.bits cimport bit, lowest


cdef void work(Context* c) noexcept nogil:
    cdef Task* task = top(c)
    cdef int job = task.job
    if job == Job.TAKING_TURN:
        turn.continue_turn(c)
    elif job == Job.PLAYERS_PHASE:
        turn.play_phase(c)
    elif job == Job.LEVELING_UP:
        turn.level_up(c, task)
    elif job == Job.ESCAPING:
        ask(c, Prompt.ASK_ESCAPE, c.team[task.who].player)
    elif job == Job.REARRANGING:
        inventory.rearrange(c, task)
    elif job == Job.TRADING:
        ask(c, Prompt.ASK_TRADE, actor(c).player)
    elif job == Job.SEARCHING:
        searching.search(c, task)
    elif job == Job.ATTACKING:
        combat.resolve_attack(c, task)
    elif job == Job.WOUNDING:
        wounds.resolve_wound(c, task)
    elif job == Job.DRIVING:
        cars.drive(c, task)
    elif job == Job.RUNNING_OVER:
        cars.run_over(c, task)
    elif job == Job.FILLING_ROOMS:
        doors.fill_next_room(c)
    elif job == Job.REVEALING:
        ask(c, Prompt.ASK_OBJECTIVE, CHANCE)
    elif job in (Job.REWARDING, Job.FIRING, Job.USING, Job.LOOTING, Job.NESTING):
        sequences.apply_next_effect(c, task)
    elif job == Job.FINDING:
        finding.find_next(c, task)
    elif job == Job.EDITING:
        if not effects.follow_up(c):
            pop(c)
    elif job == Job.STEPPING:
        activation.take_step(c, task)
    elif job == Job.BITING:
        activation.bite_next(c, task)
    elif job == Job.RUSHING:
        activation.rush(c, task)
    elif job == Job.SUMMONING:
        spawn.summon(c, task)
    elif job == Job.RUNNING_SHORT:
        spawn.act_for_shortage(c)
    elif job == Job.SPAWNING:
        spawn.spawn_next(c, task)
    elif job == Job.DRAWING_ZOMBIES:
        spawn.draw_zombies(c, task)
    elif job == Job.PLACING:
        spawn.place_after_activation(c, task[0])
    elif job == Job.END_PHASE:
        turn.end_round(c, task)
    elif job == Job.DEALING:
        searching.deal(c, task)
    elif job == Job.EQUIPPING:
        searching.equip(c, task)
    elif job == Job.PROMOTING:
        turn.promote(c, task)
    else:
        require(job == Job.END_FORECAST, "a job has no rule")
        end_game(c, Ending.MAX_ROUNDS)


cdef inline void pay(Context* c, Price price) noexcept nogil:
    if price.free == Skill.BREAK_IN:
        c.position.turn.used |= USED_BREAK_IN
    else:
        c.position.turn.left[price.free] -= price.free != 0
    c.position.turn.left[ORDINARY] -= price.ordinary
    if c.sink and (price.free or price.ordinary):
        tell_actions(c)


cdef void take_way(Context* c, int who, int verb, int zone, Price price) noexcept nogil:
    """The way is found before the price is paid, since restrictions can ask how many actions are left."""
    cdef Way way = way_to(c, &c.team[who], verb, zone)
    pay(c, price)
    spend_move_skills(c, &c.team[who], verb, way)
    tell(c.sink, Event.SURVIVOR_MOVED, who, c.team[who].zone, zone, way.first, way.second)


cdef void take_crate(Context* c, int who) noexcept nogil:
    cdef int crate = lowest(crates_in(c, c.team[who].zone))
    crates_taken(c)[0] |= bit(crate)
    tell(c.sink, Event.CRATE_TAKEN, who, crate)
    push_for(c, Job.LOOTING, who)


cdef inline void act(Context* c, Action action) noexcept nogil:
    cdef int who = c.position.turn.actor
    cdef int verb = action.verb
    cdef int subject = action.subject
    cdef Price price = cost_of(c, action)
    if (c.sink != NULL or c.mission.has_move_skills) and verb in (Verb.MOVE, Verb.CHARGE, Verb.JUMP):
        take_way(c, who, verb, subject, price)
    else:
        pay(c, price)
    if is_awaited(c, ConditionKind.IF_ACTION_TAKEN) and verb != Verb.PASS:
        happen(c, ConditionKind.IF_ACTION_TAKEN, scope_of_action(c, action), 0, bit(verb), 1)
    if verb == Verb.PASS:
        turn.end_turn(c, c.position.turn.left[ORDINARY] != 0)
    elif verb == Verb.MOVE:
        move_survivor(c, who, subject)
    elif verb == Verb.SEARCH:
        searching.start_search(c, subject - 1)
    elif verb == Verb.OPEN:
        doors.force_door(c, subject)
    elif verb == Verb.CLOSE:
        doors.close_door(c, way_between(c.mission, actor(c).zone, subject))
    elif verb == Verb.REORGANIZE:
        push_for(c, Job.REARRANGING, who)
    elif verb == Verb.TRADE:
        push_for(c, Job.TRADING, subject)
    elif verb == Verb.MELEE:
        combat.attack(c, subject, False, actor(c).zone)
    elif verb == Verb.SHOOT:
        combat.attack(c, action.second, True, subject)
    elif verb == Verb.RELOAD:
        inventory.reload_guns(c, who, False)
    elif verb == Verb.OBJECTIVE:
        objectives.take_objective(c, who)
    elif verb == Verb.NOISE:
        make_noise(c, actor(c).zone)
    elif verb == Verb.ENTER:
        take_seat(c, who, subject, action.second)
    elif verb == Verb.LEAVE:
        take_seat(c, who, -1, False)
    elif verb == Verb.SEAT:
        take_seat(c, who, actor(c).car - 1, not actor(c).driving)
    elif verb == Verb.DRIVE:
        cars.start_drive(c, subject)
    elif verb == Verb.COMBINE:
        inventory.combine(c, subject)
    elif verb == Verb.HEAL:
        c.position.turn.used |= USED_MEDIC
        wounds.heal(c, subject)
    elif verb == Verb.LEAD:
        c.position.turn.used |= USED_BORN_LEADER
        c.team[subject].gifted += 1
        tell(c.sink, Event.ACTION_GIFTED, who, subject)
    elif verb == Verb.LOUD:
        c.position.turn.used |= USED_LOUD
        make_loud(c, who)
    elif verb == Verb.NEUTRALIZE:
        spawn.neutralize(c)
    elif verb == Verb.LOAD:
        cars.load(c, subject, action.second)
    elif verb == Verb.UNLOAD:
        cars.unload(c, subject, action.second)
    elif verb == Verb.SHOVE:
        c.position.turn.used |= USED_SHOVE
        movement.shove(c, subject)
    elif verb == Verb.PICKUP:
        inventory.pick_up(c, subject)
    elif verb == Verb.DROP:
        inventory.drop(c, subject)
    elif verb == Verb.CHARGE or verb == Verb.JUMP:
        c.position.turn.used |= USED_JUMP if verb == Verb.JUMP else USED_CHARGE
        move_survivor(c, who, subject)
    elif verb == Verb.CRATE:
        take_crate(c, who)
    elif verb == Verb.EAT:
        inventory.eat(c, subject)
    elif verb == Verb.RALLY:
        companions.take_lead(c, subject)
    elif verb == Verb.USE:
        sequences.use(c, subject)
    else:
        require(False, "an action has no rule")


cdef inline void decline(Context* c, int prompt) noexcept nogil:
    if prompt == Prompt.ASK_TRADE:
        inventory.end_trade(c)
    elif prompt == Prompt.ASK_REROLL:
        combat.keep_dice(c)
    elif prompt == Prompt.ASK_BLOCK:
        wounds.take_wound(c)
    elif prompt == Prompt.ASK_DESTINY:
        searching.keep_card(c)
    elif prompt == Prompt.ASK_CHOICE:
        sequences.choose(c, -1)
    else:
        pop(c)


cdef inline void answer(Context* c, int id, int answered, const uint8_t* faces) noexcept nogil:
    cdef Action action = c.mission.actions[id]
    cdef int prompt = c.position.head.prompt
    cdef int verb = action.verb
    cdef int subject = action.subject
    tell(c.sink, Event.ANSWERED, id, c.position.head.to_act, answered)
    c.position.head.prompt = Prompt.NO_PROMPT
    if prompt == Prompt.ASK_ACTION:
        act(c, action)
    elif verb == Verb.ACTIVATE:
        turn.activate(c, subject)
    elif verb == Verb.DRIVE:
        pay(c, Price(0, verdict_on(c, action).cost if is_in(c.mission.judged, verb) else 0))
        cars.drive_on(c, subject)
    elif verb == Verb.AIM:
        combat.aim(c, subject)
    elif verb == Verb.REROLL:
        combat.reroll(c)
    elif verb == Verb.HIT:
        hits.hit(c, subject)
    elif verb == Verb.WOUND:
        activation.bite(c, subject)
    elif verb == Verb.BLOCK:
        wounds.block(c, subject)
    elif verb == Verb.DISCARD:
        if top(c).job == Job.WOUNDING:
            wounds.lose_to_wound(c, subject)
        else:
            inventory.discard(c, top(c).who, subject)
    elif verb == Verb.SPAWN:
        spawn.spawn_in(c, subject)
    elif verb == Verb.HOLD:
        inventory.hold(c, subject, action.second)
    elif verb == Verb.GIVE or verb == Verb.TAKE:
        inventory.hand_over(c, subject, verb == Verb.GIVE)
    elif verb == Verb.LEARN:
        turn.learn(c, subject)
    elif verb == Verb.STEER:
        activation.steer(c, subject)
    elif verb == Verb.REDRAW:
        searching.redraw(c)
    elif verb == Verb.ESCAPE:
        subject = top(c).who
        pop(c)
        turn.escape(c, subject)
    elif verb == Verb.ZOMBIES:
        turn.begin_zombies_phase(c)
    elif verb == Verb.RECRUIT:
        sequences.draw_recruit(c, subject)
    elif verb == Verb.CHOOSE or verb == Verb.PICK:
        sequences.choose(c, subject)
    elif verb == Verb.SIXES:
        combat.count_sixes(c, subject)
    elif verb == Verb.BOSS:
        spawn.draw_boss(c, subject)
    elif verb == Verb.ENTRUST:
        companions.entrust(c, subject)
    elif verb == Verb.DIE:
        sequences.note_die(c, subject + 1)
    elif verb == Verb.DONE:
        decline(c, prompt)
    elif verb == Verb.HITS:
        combat.count_hits(c, subject, faces)
    elif verb == Verb.ONES:
        combat.count_ones(c, subject)
    elif verb == Verb.DRAW:
        if top(c).job == Job.FINDING:
            finding.take_found(c, subject)
        else:
            searching.draw(c, subject)
    elif verb == Verb.CARD:
        spawn.read_zombie_card(c, subject)
    elif verb == Verb.REVEAL:
        objectives.reveal(c, subject)
    else:
        require(False, "an answer has no rule")


cdef inline bint work_until_asked(Context* c) noexcept nogil:
    """Goes on to the next prompt, or the end. True if a survivor is asked for an action."""
    while True:
        if c.needs_end_check and not c.position.head.ending:
            check_end(c)
            if c.mission.watching and not c.position.head.ending:
                triggers.watch_triggers(c)
        if c.position.head.prompt | c.position.head.ending:
            return c.position.head.prompt == Prompt.ASK_ACTION
        if c.position.busy_triggers:
            triggers.fire_due(c)
        if top(c).job != Job.TAKING_TURN:  # by far the commonest job, so it skips the switch in `work`
            work(c)
        elif turn.continue_turn(c):
            return True


cdef int step(const void* mission, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil:
    """An action of -1 only settles."""
    cdef ActionId scratch[MAX_LEGAL]
    cdef uint8_t faces[MAX_DICE]
    cdef ActionId* answers = legal if legal else scratch
    cdef int answered = BY_CALLER
    cdef int count
    cdef Context c
    init_context(&c, mission, head, sink)
    while True:
        if action >= 0:
            answer(&c, action, answered, faces if answered == BY_GENERATOR else NULL)
        if work_until_asked(&c):
            if legal == NULL and c.position.turn.left[ORDINARY] and not is_in(c.mission.judged, Verb.NOISE):
                return 0  # With an action left, `pass` and `noise` are both legal, so there is a choice.
            count = list_actions(&c, answers)
        elif head.ending:
            return 0
        elif head.to_act == CHANCE and not head.manual:
            action, answered = sample(&c, faces, answered == BY_GENERATOR), BY_GENERATOR
            continue
        elif head.to_act == CHANCE and head.manual == SEARCH_CHANCE:
            action, answered = sample_for_search(&c, faces, answered == BY_GENERATOR), BY_GENERATOR
            continue
        else:
            count = list_answers(&c, answers)
            if count == 1 and is_always_asked(&c):
                return count
        if count != 1:
            return count
        action, answered = answers[0], BY_DEFAULT


cdef int settle(const void* mission, Head* position, Sink* sink, ActionId* legal) noexcept nogil:
    return step(mission, position, -1, sink, legal)
