"""What each choice of Zombicide costs or does, in a few words."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from zcore.board.read import queries
from zombicide._board import actions
from zombicide._board.game import Game
from zombicide._board.preview import Preview, VariableResult, risks
from zombicide._board.preview import preview as preview_of
from zombicide._board.script_events import variable_value
from zombicide._engine.records import Action
from zombicide._text.english import percent
from zombicide._text.messages import Glossary, Message, clauses, message, plural_message
from zombicide._util.names import fold
from zombicide.content import ZOMBIES, SurvivorCard
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Choose
from zombicide.missions.scenario import effects

_MOST_VARIABLES = 3


class Note(NamedTuple):
    #: Empty if there is nothing to add to the notation.
    text: Message | str = ""
    #: Whether the action can harm a survivor.
    risky: bool = False


def menu_preview(game: Game, action: Action) -> Preview | None:
    """For a legal action. None if it has too many results to work out at once."""
    try:
        return preview_of(game._setup, game._state, game._setup.action_id(action), in_menu=True)
    except ZombicideError:
        return None


def board_note(
    game: Game, action: Action, glossary: Glossary, previewer: Callable[[Action], Preview | None] | None = None
) -> Note:
    """For a legal action. A card, a skill or a zombie that is being chosen is explained if the glossary has it.

    A caller that needs the ``menu_preview`` too can pass a ``previewer`` that remembers it.
    """
    previewer = previewer or partial(menu_preview, game)
    prompt = game.prompt and game.prompt.kind
    price = _special_price(game, action)
    match action:
        case actions.Use() | actions.Choose() | actions.Objective():
            return _scripted_note(game, action, price, previewer(action))
        case actions.Drive() if game.rules.run_over == "fast" and prompt == "action":
            return Note(clauses(price, message("then stop, or drive on and attack")))
        case actions.Done() if game.rules.run_over == "fast" and prompt == "drive":
            return Note(message("a slow drive, with no attack"))
        case actions.Eat(item):
            xp = message("{xp} XP", xp=game.mission.content.items[item].food_xp)
            return Note(clauses(price or message("free"), xp))
        case actions.Rally(name) | actions.Entrust(name):
            skills = game.mission.content.survivors.get(name, SurvivorCard()).blue
            return Note(clauses(price, message("lends {skills:and}", skills=skills)) if skills else price)
        case actions.Melee() | actions.Shoot() | actions.Drive():
            if (preview := previewer(action)) is None:
                return Note(message("too many results to work out"))
            return Note(_odds(preview, action, price), bool(risks(preview)))
        case (
            actions.Move()
            | actions.Charge()
            | actions.Jump()
            | actions.Open()
            | actions.Search()
            | actions.Reload()
            | actions.Shove()
        ):
            return Note(price or _unusual_cost(game.preview(action)))
        case actions.Discard(name) | actions.Give(name) | actions.Take(name) | actions.Learn(name) if name in glossary:
            return Note(glossary[name].explanation)
        case actions.Hit(name) | actions.Boss(name) if (
            name in game.mission.content.zombies and name not in ZOMBIES and name in glossary
        ):
            return Note(glossary[name].explanation)
    return Note(price)


def _special_price(game: Game, action: Action) -> Message | str:
    """The cost of an action whose verb the mission makes dearer, at least sometimes."""
    if not any(each.cost and action.kind in each.on for each in game.mission.restrictions):
        return ""
    return _cost(queries.price(game._state, game._setup.action_id(action))[1])


def _scripted_note(
    game: Game, action: actions.Use | actions.Choose | actions.Objective, price: Message | str, preview: Preview | None
) -> Note:
    """The mission's own text, and then the cost, the odds and what becomes of the variables."""
    text = "" if isinstance(action, actions.Objective) else _own_text(game, action)
    said = text and Message("{text:clause}", {"text": text})
    if preview is None:
        return Note(clauses(said, message("too many results to work out")))
    cost = price or (isinstance(action, actions.Use) and _unusual_cost(replace(preview, noise=0)))
    odds = _odds(preview, action, "") if preview.results else preview.noise and message("noisy")
    parts = [said, cost, odds, *_changes(game, preview)]
    return Note(clauses(*parts) if any(parts) else "", bool(risks(preview)))


def _own_text(game: Game, action: actions.Use | actions.Choose) -> str:
    if isinstance(action, actions.Use):
        return next(each.text for each in game.mission.actions if each.name == action.name)
    # The prompt names no effect, so it is known by its question and its options. If several fit, they must agree.
    offered = {fold(each.option) for each in game.legal_actions() if isinstance(each, actions.Choose)}
    question, texts = (game.prompt and game.prompt.text) or "", set()
    for effect in effects(game.mission):
        if isinstance(effect, Choose) and not effect.random and effect.text == question:
            options = {fold(option.name): option.text for option in effect.options}
            texts |= {options[fold(action.option)]} if offered <= options.keys() else set()
    return texts.pop() if len(texts) == 1 else ""


def shown_variables(game: Game, preview: Preview) -> list[VariableResult]:
    return [each for each in preview.variables if game.mission.variables[each.variable].shown]


def _changes(game: Game, preview: Preview) -> Iterator[Message]:
    """The value, or the range of values, of the first few variables that can change."""
    grouped = groupby(shown_variables(game, preview), lambda each: (each.variable, each.each, each.owner))
    for variable, results in islice(grouped, _MOST_VARIABLES):
        least, *others = (each.value for each in results)
        span = message("{least} to {most}", least=least, most=others[-1]) if others else least
        yield variable_value(*variable, span)


def _cost(count: int) -> Message:
    return plural_message("{count} action", "{count} actions", count) if count else message("free")


def _unusual_cost(preview: Preview) -> Message | str:
    if preview.cost != 1:
        return _cost(preview.cost)
    return message("noisy") if preview.noise else ""


def _odds(preview: Preview, action: Action, price: Message | str) -> Message | str:
    """Shorter than the preview's own words, so that a choice takes one line."""
    results = preview.results
    kill = sum(result.probability for result in results if result.kills)
    hurt = sum(result.probability for result in results if result.abomination_hits)
    several = any(sum(result.kills.values()) > 1 for result in results)
    kills = message("{odds} to kill ({mean} on average)") if several else message("{odds} to kill")
    parts = [
        kill and kills.filled(odds=percent(kill), mean=f"{preview.expected_kills:.1f}"),
        hurt and message("{odds} to hurt the Abomination", odds=percent(hurt)),
        isinstance(action, actions.Melee | actions.Shoot) and not (kill or hurt) and message("cannot kill a zombie"),
        *risks(preview),
        price or (preview.free_action and message("free")),
        preview.noise and message("noisy"),
    ]
    return clauses(*parts) if any(parts) else ""
