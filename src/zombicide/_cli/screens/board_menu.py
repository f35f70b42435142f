"""The choices of Zombicide under their headings, each with what it costs or does."""

from collections.abc import Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from zombicide._board import actions
from zombicide._board.game import Game
from zombicide._board.preview import Preview, VariableResult, risks
from zombicide._board.script_events import variable_value
from zombicide._cli.screens.menu import Choice, choice_of
from zombicide._engine.records import Action
from zombicide._text.english import percent
from zombicide._text.messages import Message, clauses, message, plural_message
from zombicide._util.names import fold
from zombicide._words import Words
from zombicide.content import ZOMBIES, SurvivorCard
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Choose
from zombicide.missions.scenario import effects

# In the order of the menu.
_GROUPS = (
    (message("Attack"), ("melee", "shoot", "reload")),
    (message("Mission"), ("objective", "crate", "rally", "use", "neutralize", "load", "unload")),
    (message("Move"), ("move", "charge", "jump")),
    (message("Door"), ("open", "close")),
    (message("Cards"), ("search", "eat", "combine", "reorganize", "trade", "pickup", "drop")),
    (message("Car"), ("drive", "enter", "seat", "leave")),
    (message("Skill"), ("heal", "lead", "loud", "shove")),
    (message("Give"), ("give", "entrust")),
    (message("Take"), ("take",)),
    (message("Other"), ()),
)
_MOST_VARIABLES = 3
_GROUP_OF = {kind: place for place, (_, kinds) in enumerate(_GROUPS) for kind in kinds}


def list_choices(game: Game, words: Words) -> list[Choice]:
    grouped = game.prompt is not None and game.prompt.kind in ("action", "trade")

    def place(action: Action) -> int:
        return _GROUP_OF.get(action.kind, len(_GROUPS) - 1) if grouped else 0

    ordered = sorted(game.legal_actions(), key=lambda action: (place(action), action.kind in ("pass", "done")))
    return [
        annotated_choice(game, words, action)._replace(group=words.say(_GROUPS[place(action)][0]) if grouped else "")
        for action in ordered
    ]


def annotated_choice(game: Game, words: Words, action: Action) -> Choice:
    prompt = game.prompt and game.prompt.kind
    match action:
        case actions.Use() | actions.Choose():
            return _scripted_choice(game, words, action)
        case actions.Drive() if game.rules.run_over == "fast" and prompt == "action":
            return choice_of(action, words, words.say(message("then stop, or drive on and attack")))
        case actions.Done() if game.rules.run_over == "fast" and prompt == "drive":
            return choice_of(action, words, words.say(message("a slow drive, with no attack")))
        case actions.Eat(item):
            xp = game.mission.content.items[item].food_xp
            return choice_of(action, words, words.say(clauses(message("free"), message("{xp} XP", xp=xp))))
        case actions.Rally(name) | actions.Entrust(name):
            skills = game.mission.content.survivors.get(name, SurvivorCard()).blue
            return choice_of(action, words, words.say(message("lends {skills:and}", skills=skills)) if skills else "")
        case actions.Melee() | actions.Shoot() | actions.Drive():
            try:
                preview = game.preview(action)
            except ZombicideError:
                return choice_of(action, words, words.say(message("too many results to work out")))
            return choice_of(action, words, words.say(_odds(preview, action)), risky=bool(risks(preview)))
        case (
            actions.Move()
            | actions.Charge()
            | actions.Jump()
            | actions.Open()
            | actions.Search()
            | actions.Reload()
            | actions.Shove()
        ):
            return choice_of(action, words, words.say(_unusual_cost(game.preview(action))))
        case actions.Discard(name) | actions.Give(name) | actions.Take(name) | actions.Learn(name):
            return choice_of(action, words, words.explain(name))
        case actions.Hit(target) | actions.Boss(target) if (
            target in game.mission.content.zombies and target not in ZOMBIES
        ):
            return choice_of(action, words, words.explain(target))
    return choice_of(action, words)


def _scripted_choice(game: Game, words: Words, action: actions.Use | actions.Choose) -> Choice:
    """The mission's own text, and then the cost, the odds and what becomes of the variables."""
    text = _own_text(game, action)
    said = text and Message("{text:clause}", {"text": text})
    try:
        preview = game.preview(action)
    except ZombicideError:
        return choice_of(action, words, words.say(clauses(said, message("too many results to work out"))))
    cost = isinstance(action, actions.Use) and _unusual_cost(replace(preview, noise=0))
    odds = _odds(preview, action) if preview.results else preview.noise and message("noisy")
    parts = [said, cost, odds, *_changes(game, preview)]
    return choice_of(action, words, words.say(clauses(*parts)) if any(parts) else "", risky=bool(risks(preview)))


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


def _unusual_cost(preview: Preview) -> Message | str:
    if preview.cost != 1:
        return plural_message("{count} action", "{count} actions", preview.cost) if preview.cost else message("free")
    return message("noisy") if preview.noise else ""


def _odds(preview: Preview, action: Action) -> Message | str:
    """Shorter than the preview's own words, so that a choice takes one line."""
    results = preview.results
    kill = sum(result.probability for result in results if result.kills)
    hurt = sum(result.probability for result in results if result.abomination_hits)
    several = any(sum(result.kills.values()) > 1 for result in results)
    kills = message("{odds} to kill ({mean} on average)") if several else message("{odds} to kill")
    parts = [
        kill and kills.filled(odds=percent(kill), mean=f"{preview.expected_kills:.1f}"),
        hurt and message("{odds} to hurt the Abomination", odds=percent(hurt)),
        not (kill or hurt or isinstance(action, actions.Drive)) and message("cannot kill a zombie"),
        *risks(preview),
        preview.free_action and message("free"),
        preview.noise and message("noisy"),
    ]
    return clauses(*parts) if any(parts) else ""
