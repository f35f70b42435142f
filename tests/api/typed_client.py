"""A small client, which ``make lint`` gives to mypy and pyright. A test also runs it."""

from typing import Literal, assert_never, assert_type

import zombicide as z
from zombicide import eaten
from zombicide.ai import HeuristicAgent
from zombicide.missions import goals


def animate(event: z.AnyEvent) -> str:
    if event.kind == "survivor_moved":
        assert_type(event, z.events.SurvivorMoved)
        return " ".join([event.origin, *event.via, event.zone])
    if event.kind == "danger_changed":
        return assert_type(event.danger, Literal["blue", "yellow", "orange", "red"])
    return event.kind


def target(action: z.AnyAction) -> str | None:
    match action.kind:
        case "move" | "open" | "shoot":
            return action.zone
        case _:
            return None


def marked_zones(view: z.View) -> tuple[str, ...]:
    for progress in view.goals:
        if (goal := progress.goal) is not None and goal.kind == "occupy":
            return assert_type(goal, goals.Occupy).zones
    return ()


def size(view: z.View | eaten.View) -> int:
    match view:
        case z.View():
            return len(view.zones)
        case eaten.View():
            return len(view.horde)
        case _:
            assert_never(view)


def any_state(state: z.State) -> int:
    assert_type(state.prompt, z.Prompt | eaten.Prompt | None)
    return size(assert_type(state.view(), z.View | eaten.View))


def main() -> list[str]:
    game, cards = z.Game("tutorial", seed=1), eaten.Game(seed=1)
    assert_type(game.state.copy().view(), z.View)
    assert_type(game.state.prompt, z.Prompt | None)
    assert_type(cards.state.determinize(0, 1).view(0), eaten.View)
    assert_type(z.saves.loads(game.dumps()), z.Game | eaten.Game)
    assert_type(z.Game.loads(game.dumps()), z.Game)
    lines = [str(any_state(game.state)), str(any_state(cards.state)), *marked_zones(game.view())]
    lines += [action.card for action in cards.legal_actions() if action.kind == "buy"]
    lines += [str(event.player) for event in cards.events() if event.kind == "turn_began"]
    while not game.is_over:
        lines += filter(None, map(target, game.legal_actions()))
        lines += map(animate, game.play(HeuristicAgent(seed=1)))
    return [*lines, z.Words(game=game).say(game.events()[-1]), z.render.text(game)]
