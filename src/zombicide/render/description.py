"""Describes either game in plain text: the position, then the question and its answers."""

from collections.abc import Iterator, Mapping

from zombicide import eaten
from zombicide._board.game import Game
from zombicide._eaten.game import KIND
from zombicide._engine.records import Action
from zombicide._engine.state import seat_of
from zombicide._text.english import percent
from zombicide._text.messages import Message, clauses, message
from zombicide.missions import Mission
from zombicide.missions.special_rules import mission_glossary
from zombicide.render.board_choices import board_note
from zombicide.render.board_description import describe_board
from zombicide.render.card_description import describe_table
from zombicide.render.card_table import card_note
from zombicide.render.scene import Scene, onlooker
from zombicide.render.translator import Language, Translator, meaning_of

#: The legal answers, each with what it costs or does.
Notes = Mapping[Action, Message | str]


def describe(game: Game | Mission | eaten.Game, player: int | None = None, *, language: Language = "en") -> str:
    """What a seat knows and may do, as short plain text for a language model or a screen reader.

    The choices come last, one to a line. Each is in the notation, up to a colon if there is one.

    :param game: A game of either kind, or a mission to describe as it is laid out.
    :param player: The seat that looks on. It gets the choices only when it is asked. By default a spectator, who gets
        those of any seat and of chance in Zombicide, and neither hands nor choices in the card game.
    :param language: As for :func:`text`. The notation is the same in every language.
    """
    if isinstance(game, eaten.Game):
        seat, words = seat_of(game._setup, player), Translator(language, KIND.glossary(game))
        view = game.view(seat)
        legal = () if seat is None else game.legal_actions(seat)
        notes: Notes = {action: card_note(game.cards, view, action) for action in legal}
        lines = [*map(words.say, describe_table(game.cards, view)), *_question(game, notes, words)]
        return "\n".join([*lines, words.say(view.outcome)] if view.outcome else lines)
    scene, seat = Scene(game, language), onlooker(game, player)
    lines = list(map(scene.words.say, describe_board(scene, game)))
    if isinstance(game, Game):
        lines += _question(game, _board_notes(game, seat), scene.words)
    return "\n".join(lines)


def _board_notes(game: Game, seat: int | None) -> Notes:
    if (odds := game.chance_outcomes()) and seat is None:
        return {action: Message("{odds}", {"odds": percent(chance)}) for action, chance in odds}
    # A trade would explain two whole inventories at every step.
    glossary = {} if game.prompt and game.prompt.kind == "trade" else mission_glossary(game.mission, game.rules)
    return {action: board_note(game, action, glossary).text for action in game.legal_actions(seat)}


def _question(game: Game | eaten.Game, notes: Notes, words: Translator) -> Iterator[str]:
    if (prompt := game.prompt) is None:
        return
    names_seat = isinstance(game, Game) and game.players > 1 and prompt.player is not None
    yield words.say(message("{player}: {question}", player=prompt.player, question=prompt) if names_seat else prompt)
    if notes:
        yield words.say(message("Choices:"))
    for action, note in notes.items():
        meaning = meaning_of(action, words.say(action))
        yield f"{action}: {words.say(clauses(meaning, note))}" if meaning or note else str(action)
