"""The loop that plays: it does pending work until a prompt needs an answer, and hands each answer to its rule."""

from zcore.board cimport cars, combat, doors, horde, inventory, objectives, searching, spawn, turn, wounds
from zcore.board.answers cimport list_answers, sample
from zcore.board.codes cimport Ending, Event, Job, Prompt, Verb
from zcore.board.goals cimport end_game, judge
from zcore.board.legal cimport list_actions
from zcore.board.position cimport (
    ORDINARY, USED_LEADER, USED_LOUD, USED_MEDIC, Task, actor, ask, lay_out, make_noise, pop, push_for, tell_actions,
    top,
)
from zcore.board.prices cimport Price, price_of
from zcore.board.tables cimport Action
from zcore.dice cimport MAX_DICE
from zcore.protocol cimport CHANCE, MAX_LEGAL
from zcore.sink cimport BY_CALLER, BY_DEFAULT, BY_GENERATOR, tell


cdef void work(Table* t) noexcept nogil:
    cdef Task* task = top(t)
    cdef int job = task.job
    if job == Job.TAKING_TURN:
        turn.continue_turn(t)
    elif job == Job.PLAYERS_PHASE:
        turn.play_phase(t)
    elif job == Job.LEVELING_UP:
        turn.level_up(t, task)
    elif job == Job.ESCAPING:
        ask(t, Prompt.ASK_ESCAPE, t.team[task.who].player)
    elif job == Job.REARRANGING:
        inventory.rearrange(t, task)
    elif job == Job.TRADING:
        ask(t, Prompt.ASK_TRADE, actor(t).player)
    elif job == Job.SEARCHING:
        searching.search(t, task)
    elif job == Job.ATTACKING:
        combat.resolve_attack(t, task)
    elif job == Job.WOUNDING:
        wounds.suffer(t, task)
    elif job == Job.DRIVING:
        cars.drive(t, task)
    elif job == Job.RUNNING_OVER:
        cars.run_over(t, task)
    elif job == Job.FILLING_ROOMS:
        doors.fill_next_room(t)
    elif job == Job.REVEALING:
        ask(t, Prompt.ASK_OBJECTIVE, CHANCE)
    elif job == Job.REWARDING:
        objectives.reward(t, task)
    elif job == Job.STEPPING:
        horde.take_step(t, task)
    elif job == Job.BITING:
        horde.bite_next(t, task)
    elif job == Job.RUNNING_SHORT:
        spawn.act_for_shortage(t, task)
    elif job == Job.SPAWNING:
        spawn.spawn_next(t, task)
    elif job == Job.DRAWING_ZOMBIES:
        spawn.draw_zombies(t, task)
    elif job == Job.END_PHASE:
        turn.end_round(t)
    elif job == Job.DEALING:
        searching.deal(t, task)
    elif job == Job.EQUIPPING:
        searching.equip(t, task)
    elif job == Job.PROMOTING:
        turn.promote(t, task)
    else:
        end_game(t, Ending.MAX_ROUNDS)


cdef inline void pay(Table* t, Action action) noexcept nogil:
    cdef Price price = price_of(t, action)
    t.position.turn.left[price.free] -= price.free != 0
    t.position.turn.left[ORDINARY] -= price.ordinary
    if t.sink and (price.free or price.ordinary):
        tell_actions(t)


cdef inline void act(Table* t, Action action) noexcept nogil:
    cdef int who = t.position.turn.actor
    cdef int verb = action.verb
    cdef int subject = action.subject
    pay(t, action)
    if verb == Verb.PASS:
        turn.end_turn(t)
    elif verb == Verb.MOVE:
        tell(t.sink, Event.SURVIVOR_MOVED, who, actor(t).zone, subject)
        actor(t).zone = subject
    elif verb == Verb.SEARCH:
        searching.start_search(t, -1)
    elif verb == Verb.SEARCH_CAR:
        searching.start_search(t, subject)
    elif verb == Verb.OPEN:
        doors.force_door(t, subject)
    elif verb == Verb.CLOSE:
        doors.close_door(t, subject)
    elif verb == Verb.REORGANIZE:
        push_for(t, Job.REARRANGING, who)
    elif verb == Verb.TRADE:
        push_for(t, Job.TRADING, subject)
    elif verb == Verb.MELEE:
        combat.attack(t, action.item, False, actor(t).zone)
    elif verb == Verb.SHOOT:
        combat.attack(t, action.item, True, subject)
    elif verb == Verb.RELOAD:
        inventory.reload_guns(t, who, False)
    elif verb == Verb.OBJECTIVE:
        objectives.take_objective(t)
    elif verb == Verb.NOISE:
        make_noise(t, actor(t).zone)
    elif verb == Verb.ENTER:
        cars.take_seat(t, subject, action.item)
    elif verb == Verb.LEAVE:
        cars.take_seat(t, -1, False)
    elif verb == Verb.SEAT:
        cars.take_seat(t, actor(t).car - 1, not actor(t).driving)
    elif verb == Verb.DRIVE:
        cars.start_drive(t, subject)
    elif verb == Verb.COMBINE:
        inventory.combine(t, action.item)
    elif verb == Verb.HEAL:
        t.position.turn.used |= USED_MEDIC
        wounds.heal(t, subject)
    elif verb == Verb.LEAD:
        t.position.turn.used |= USED_LEADER
        t.team[subject].gifted += 1
        tell(t.sink, Event.ACTION_GIFTED, who, subject)
    elif verb == Verb.GO_LOUD:
        t.position.turn.used |= USED_LOUD
        t.position.loud_by, t.position.loud_zone = who + 1, actor(t).zone
        tell(t.sink, Event.LOUDNESS_CHANGED, who, actor(t).zone)
    elif verb == Verb.NEUTRALIZE:
        spawn.neutralize(t)
    elif verb == Verb.LOAD:
        cars.load(t, subject, action.item)
    elif verb == Verb.UNLOAD:
        cars.unload(t, subject, action.item)


cdef inline void decline(Table* t, int prompt) noexcept nogil:
    if prompt == Prompt.ASK_TRADE:
        inventory.end_trade(t)
    elif prompt == Prompt.ASK_REROLL:
        combat.keep_dice(t)
    elif prompt == Prompt.ASK_BLOCK:
        wounds.take_wound(t)
    elif prompt == Prompt.ASK_DESTINY:
        searching.keep_card(t)
    else:
        pop(t)


cdef inline void answer(Table* t, int id, int answered, const int* faces) noexcept nogil:
    cdef Action action = t.tables.actions[id]
    cdef int prompt = t.position.head.prompt
    cdef int verb = action.verb
    cdef int subject = action.subject
    tell(t.sink, Event.ANSWERED, id, t.position.head.to_act, answered)
    t.position.head.prompt = Prompt.NO_PROMPT
    if prompt == Prompt.ASK_ACTION:
        act(t, action)
    elif verb == Verb.ACTIVATE:
        turn.activate(t, subject)
    elif verb == Verb.DRIVE:
        cars.drive_on(t, subject)
    elif verb == Verb.AIM:
        combat.aim(t, subject)
    elif verb == Verb.REROLL:
        combat.reroll(t)
    elif verb == Verb.HIT:
        combat.hit(t, subject)
    elif verb == Verb.WOUND:
        horde.bite(t, subject)
    elif verb == Verb.BLOCK:
        wounds.block(t, subject)
    elif verb == Verb.DISCARD:
        if top(t).job == Job.WOUNDING:
            wounds.lose_to_wound(t, subject)
        else:
            inventory.discard(t, top(t).who, subject)
    elif verb == Verb.SPAWN:
        spawn.spawn_in(t, subject)
    elif verb == Verb.HOLD:
        inventory.hold(t, subject, action.item)
    elif verb == Verb.GIVE or verb == Verb.TAKE:
        inventory.hand_over(t, subject, verb == Verb.GIVE)
    elif verb == Verb.LEARN:
        turn.learn(t, subject)
    elif verb == Verb.STEER:
        horde.march(t, subject)
    elif verb == Verb.REDRAW:
        searching.redraw(t)
    elif verb == Verb.ESCAPE:
        turn.escape(t)
    elif verb == Verb.DONE:
        decline(t, prompt)
    elif verb == Verb.HITS:
        combat.count_hits(t, subject, faces)
    elif verb == Verb.DRAW:
        searching.draw(t, subject)
    elif verb == Verb.CARD:
        spawn.read_zombie_card(t, subject)
    elif verb == Verb.REVEAL:
        objectives.reveal(t, subject)


cdef inline bint work_until_asked(Table* t) noexcept nogil:
    """Goes on to the next prompt, or the end. True if a survivor is asked for an action."""
    while True:
        if t.news and not t.position.head.ending:
            judge(t)
        if t.position.head.prompt | t.position.head.ending:
            return t.position.head.prompt == Prompt.ASK_ACTION
        if top(t).job != Job.TAKING_TURN:  # by far the commonest job, and so spared the jump through a table
            work(t)
        elif turn.continue_turn(t):
            return True


cdef int step(const void* tables, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil:
    """An action of -1 only settles."""
    cdef ActionId scratch[MAX_LEGAL]
    cdef int faces[MAX_DICE]
    cdef ActionId* answers = legal if legal else scratch
    cdef int answered = BY_CALLER
    cdef int count
    cdef Table t
    lay_out(&t, tables, head, sink)
    while True:
        if action >= 0:
            answer(&t, action, answered, faces if answered == BY_GENERATOR else NULL)
        if work_until_asked(&t):
            if legal == NULL and t.position.turn.left[ORDINARY]:
                return 0  # there is no need to count: making noise is always a second choice
            count = list_actions(&t, answers)
        elif head.ending:
            return 0
        elif head.to_act == CHANCE and not head.manual:
            action, answered = sample(&t, faces), BY_GENERATOR
            continue
        else:
            count = list_answers(&t, answers)
        if count != 1:
            return count
        action, answered = answers[0], BY_DEFAULT


cdef int settle(const void* tables, Head* position, Sink* sink, ActionId* legal) noexcept nogil:
    return step(tables, position, -1, sink, legal)
