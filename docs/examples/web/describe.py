"""Turns a game into all that the page shows. Every sentence comes from ``Words``, and every rule from the game."""

from collections.abc import Iterable
from typing import Any

import zombicide as z
from zombicide import render

TOLD_LINES = 2  # of the mission's own text, which stay in view


def describe(game: z.Game, words: z.Words) -> dict[str, Any]:
    view, events, say = game.view(), game.events(), words.say
    return {
        "title": say(game.mission.name),
        "briefing": say(game.mission.briefing),
        "question": say(game.outcome or game.prompt),
        "seats": [words.seat(player) for player in range(game.players)],
        "view": view.to_dict(),
        "picture": render.svg(game, routes=True, language=words),
        "goals": [say(goal) for goal in view.goals],
        "losses": [say(loss) for loss in view.losses],
        "choices": [describe_choice(game, words, action) for action in game.legal_actions()],
        "walks": [describe_walk(words, path) for path in game.reach().values()],
        "zones": {zone: describe_zone(game, words, view, zone) for zone in view.zones},
        "doors": {" ".join(door.between): describe_door(game, words, view, door) for door in view.doors},
        "team": [describe_survivor(game, words, view, name) for name in view.survivors],
        "weapons": {name: words.explain(name) for name in game.mission.content.items},
        "bites": [] if game.is_over else [say(bite) for bite in game.forecast().bites],
        "story": [say(event) for event in events if is_story(event)],
        "result": [say(event) for event in last_result(events)],
        "told": [say(event) for event in events if isinstance(event, z.events.Told)][-TOLD_LINES:],
        "can_undo": game.can_undo,
    }


def is_story(event: z.Event) -> bool:
    return not event.minor or (isinstance(event, z.events.TurnEnded) and event.passed)


def last_result(events: Iterable[z.Event]) -> list[z.Event]:
    """What came of the last decision that has a story. So a roll stays in view after declining to roll again."""
    results: list[list[z.Event]] = [[]]
    for event in events:
        if isinstance(event, z.events.Answered) and not event.automatic:
            results.append([])
        elif is_story(event) and not isinstance(event, z.events.Told):
            results[-1].append(event)
    return next(filter(None, reversed(results)), [])


def describe_choice(game: z.Game, words: z.Words, action: z.Action) -> dict[str, Any]:
    try:
        preview = game.preview(action)
        odds = words.say(preview) if preview.results or preview.cost > 1 else ""
    except z.ZombicideError as error:  # an enormous attack can have too many outcomes to count
        odds = str(error)
    meaning = words.explain(action.skill) if isinstance(action, z.actions.Learn) else ""
    return action.to_dict() | {"notation": str(action), "text": words.say(action), "odds": odds, "meaning": meaning}


def describe_walk(words: z.Words, path: z.Path) -> dict[str, Any]:
    return path.to_dict() | {"notation": [str(move) for move in path.actions], "text": words.say(path)}


def describe_zone(game: z.Game, words: z.Words, view: z.View, zone: str) -> dict[str, Any]:
    """What the zombies and cards there do, and why the active survivor cannot move or shoot there."""
    zombies = [name for name, count in view.zones[zone].zombies.items() if count]
    wishes: list[z.Action] = []
    if (survivor := acting(view)) and view.survivors[survivor].zone != zone:
        guns = [attack.weapon for attack in game.attacks(survivor) if attack.ranged] if zombies else []
        wishes = [z.actions.Move(zone), *(z.actions.Shoot(zone, gun) for gun in guns)]
    return {
        "contents": [describe_name(words, name) for name in [*zombies, *view.zones[zone].items]],
        "refusals": list(dict.fromkeys(words.say(refusal) for refusal in map(game.why_not, wishes) if refusal)),
    }


def describe_door(game: z.Game, words: z.Words, view: z.View, door: z.DoorView) -> dict[str, Any]:
    """The action that opens it, or why it stays as it is. Neither, unless the acting survivor is at the door."""
    here = view.survivors[survivor].zone if (survivor := acting(view)) else None
    if here not in door.between:
        return {}
    action = z.actions.Open(next(zone for zone in door.between if zone != here))
    refusal = game.why_not(action)
    return {"refusal": words.say(refusal)} if refusal else {"notation": str(action)}


def acting(view: z.View) -> str | None:
    """The survivor who is asked for an action."""
    return view.active if view.prompt and view.prompt.kind == "action" else None


def describe_survivor(game: z.Game, words: z.Words, view: z.View, name: str) -> dict[str, Any]:
    card = view.survivors[name]
    actions_left = words.say(z.events.ActionsCounted(name, card.actions_left, card.free_actions))
    free_actions = [words.title(skill) for skill, count in card.free_actions.items() for _ in range(count)]
    return {
        "name": name,
        "title": words.title(name),
        "actions": [actions_left, *free_actions],
        "car": card.car and words.title(card.car),
        "hands": describe_cards(words, card.hands, card.empty_in_hands),
        "reserve": describe_cards(words, card.reserve, card.empty_in_reserve),
        "skills": [describe_name(words, skill) for skill in card.skills],
        "attacks": [words.say(attack) for attack in game.attacks(name)],
    }


def describe_cards(words: z.Words, cards: tuple[str, ...], empty: tuple[str, ...]) -> list[dict[str, Any]]:
    return [
        describe_name(words, name) | {"empty": cards[:place].count(name) < empty.count(name)}
        for place, name in enumerate(cards)
    ]


def describe_name(words: z.Words, name: str) -> dict[str, Any]:
    return {"name": name, "title": words.title(name), "meaning": words.explain(name)}
