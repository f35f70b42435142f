"""The answers to a seat's questions: what a thing is, why an action is refused, and what is worth doing."""

from typing import Any

from zombicide._board import actions, events
from zombicide._board.game import Game
from zombicide._engine.records import Action
from zombicide._session import replies
from zombicide._session.requests import Answer
from zombicide._session.table import Table, bot
from zombicide._words import Words
from zombicide.ai.agents import MCTSAgent
from zombicide.errors import IllegalAction


def details(game: Game, words: Words) -> replies.Details:
    team, forecast = game.view().survivors, game.forecast()
    return replies.Details(
        walks=[
            replies.Walk(zone, list(map(str, path.actions)), words.say(path), path)
            for zone, path in game.reach().items()
        ],
        attacks={name: [replies.WordedAttack(words.say(each), each) for each in game.attacks(name)] for name in team},
        actions={
            name: words.say(events.ActionsCounted(name, card.actions_left, card.free_actions))
            for name, card in team.items()
        },
        forecast=forecast,
        bites=[] if game.is_over else list(map(words.say, forecast.bites)),
        unused_survivors=tuple(game.unused_survivors),
    )


def explain_name(words: Words, name: str) -> replies.Explanation:
    text = words.explain(name)
    return replies.Explanation(words.title(name), text, [], [], None, [])


def explain_action(table: Table, words: Words, seat: int | None, answer: Answer) -> replies.Explanation:
    game, label = table.game, ""
    try:
        label = words.say(game._setup.action(game._setup.action_id(answer)))
        table.check_turn(seat)  # First, since any other refusal can tell what is in the hand that is asked.
        refusal = game.why_not(answer)
    except IllegalAction as error:
        refusal = error
    if refusal or seat is None or not isinstance(game, Game):
        return replies.Explanation(label, label, [_worded(words, refusal)] if refusal else [], [], None, [])
    preview = game.preview(answer)
    return replies.Explanation(words.say(preview), label, [], [], preview, list(map(words.say, preview.results)))


def explain_zone(game: Game, words: Words, zone: str) -> replies.Explanation:
    """What lies there, and why the survivor who is asked cannot go or shoot there."""
    view = game.view()
    zone = list(view.zones)[game._zone(zone)]
    zombies = [name for name, count in view.zones[zone].zombies.items() if count]
    wishes: list[Action] = []
    if view.prompt and view.prompt.kind == "action" and view.active and view.survivors[view.active].zone != zone:
        guns = [attack.weapon for attack in game.attacks(view.active) if attack.ranged] if zombies else []
        wishes = [actions.Shoot(zone, gun) for gun in guns]
        if zone not in game.reach():
            wishes.insert(0, (actions.Drive if view.survivors[view.active].seat == "driver" else actions.Move)(zone))
    refusals = {str(refusal): _worded(words, refusal) for refusal in map(game.why_not, wishes) if refusal}
    contents = [
        replies.Named(name, words.title(name), words.explain(name)) for name in [*zombies, *view.zones[zone].items]
    ]
    return replies.Explanation(zone, "", list(refusals.values()), contents, None, [])


def _worded(words: Words, refusal: IllegalAction) -> dict[str, Any]:
    return refusal.to_dict() | {"message": words.say(refusal)}


def hints(game: Any, words: Words, simulations: int) -> replies.Hints:
    """For the seat that is asked, from what it knows alone."""
    state, adviser = game._state, bot(simulations, 0)
    state = state.determinize(state.to_act, state.info_key(state.to_act))
    if isinstance(adviser, MCTSAgent):
        ranking = adviser.analyse(state)
        visits = max(1, sum(each.visits for each in ranking))
        rows = [(each.action, each.win_chance, each.visits / visits) for each in ranking]
    else:
        rows = [(state.action(adviser.choose(state)), None, 1.0)]
    return replies.Hints([replies.Hint(str(action), words.say(action), win, share) for action, win, share in rows])
