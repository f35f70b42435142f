"""Turns a table into what one seat may see, in one language.

Most of a screen is as it was a move ago, so each part is encoded once and remembered.
"""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from zcore.board.read import queries
from zombicide._board import actions
from zombicide._board.game import Game
from zombicide._board.preview import Preview
from zombicide._board.view import View, ZoneView
from zombicide._engine import registry
from zombicide._engine.records import Action, Event, Record
from zombicide._engine.state import CHANCE
from zombicide._session import replies
from zombicide._session.table import Table
from zombicide._text.messages import message
from zombicide._words import Words
from zombicide.missions.special_rules import special_rules
from zombicide.render.board_choices import board_note, menu_preview
from zombicide.render.card_table import card_note, describe_card

#: The keys of a survivor that are sent even when they are empty.
ALWAYS_SENT = ("skills", "hands", "reserve")

_ROLLED = (actions.Melee, actions.Shoot, actions.Drive, actions.Use, actions.Choose, actions.Aim, actions.Reroll)
#: The terminal's note on these is their cost, which a choice has as a number.
_PRICED = ("move", "charge", "jump", "open", "search", "reload", "shove", "melee", "shoot")


def encoded(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


class Phrases:
    """The words of one setup in one language, which all its games share."""

    def __init__(self, words: Words) -> None:
        self.words, self.say = words, lru_cache(2048)(words.say)
        self.event, self.choice = lru_cache(8192)(self._event), lru_cache(2048)(self._choice)

    def _event(self, event: Event) -> Raw:
        return encoded(event.to_dict() | {"text": self.words.say(event)})

    def _choice(self, action: Action) -> replies.Choice:
        return replies.Choice(str(action), self.words.say(action), action, None)


class Screens:
    """The screens of one table in one language."""

    def __init__(self, table: Table, phrases: Phrases) -> None:
        self.table, self.words = table, phrases.words
        self._say, self._event, self._choice = phrases.say, phrases.event, phrases.choice

    def screen(self, seat: int | None, since: int | None) -> replies.Screen:
        game = self.table.game
        view, refusal = game.view(seat), self.table.why_not_undo(seat)
        kept, events = self.table.events(since, seat)
        prompt, outcome, is_board = view.prompt, view.outcome, isinstance(view, View)
        return replies.Screen(
            revision=view.revision,
            view=_brief_view(view, game) if is_board else view,
            question=prompt and self._say(prompt),
            asked=prompt and prompt.player,
            outcome=outcome and replace(outcome, text=self.words.say(outcome)).to_dict(),
            choices=self._board_choices(game, seat) if is_board else self._card_choices(game, view, seat),
            kept=kept,
            events=list(map(self._event, events)),
            goals=list(map(self._say, view.goals)) if is_board else [],
            losses=list(map(self._say, view.losses)) if is_board else [],
            can_undo=refusal is None,
            why_not_undo=self.words.say(refusal) if refusal else None,
            setup=self._setup(view) if since is None else None,
        )

    def _card_choices(self, game: Any, view: Any, seat: int | None) -> list[replies.Choice]:
        # The cards that chance could deal would give the hands away, so a spectator gets none.
        legal = () if seat is None else game.legal_actions(seat)
        return [replace(self._choice(each), note=self.words.say(card_note(game.cards, view, each))) for each in legal]

    def _board_choices(self, game: Game, seat: int | None) -> list[replies.Choice]:
        state = game._state
        if state.to_act == CHANCE and seat is None:
            return [replace(self._choice(action), probability=odds) for action, odds in game.chance_outcomes()]
        if state.to_act != seat:
            return []
        choices, is_priced, ids = [], state.prompt_kind == "action", state.legal_ids()
        previewer = cache(partial(menu_preview, game))
        for id, action in zip(ids, game._setup.actions_of(ids), strict=True):
            choice = self._choice(action)
            if is_priced and action.kind != "pass" and (cost := queries.price(state, id)[1]) != 1:
                choice = replace(choice, cost=cost)
            if isinstance(action, _ROLLED):
                choice = replace(choice, odds=self._odds(previewer(action)))
            has_note = action.kind not in _PRICED and not (choice.odds and action.kind == "drive")
            if has_note and (note := board_note(game, action, self.words._glossary, previewer).text):
                choice = replace(choice, note=self.words.say(note))
            choices.append(choice)
        return choices

    def _odds(self, preview: Preview | None) -> replies.Odds | None:
        if preview is None or not preview.results:
            return None
        kill = sum((result.probability for result in preview.results if result.kills), 0.0)
        harm = sum((result.probability for result in preview.results if result.wounds), 0.0)
        return replies.Odds(self._say(preview), round(kill, 4), round(harm, 4))

    def _setup(self, view: Any) -> replies.GameSetup:
        game, words = self.table.game, self.words
        glossary = {name: replies.GlossaryEntry(words.title(name), words.explain(name)) for name in words._glossary}
        seats = [replies.SeatEntry(words.seat(seat), seat in self.table.bots) for seat in range(game.players)]
        if not isinstance(game, Game):
            for card in *game.cards.swag, *(f"zombie_{level}" for level in game.cards.zombies):
                glossary[card].brief = words.say(describe_card(game.cards, card))
            title, aim = registry.for_game(game).title, words.say(CARD_GAME_BRIEFING)
            return replies.GameSetup("eaten", title, aim, [], seats, {}, glossary, None, game.cards.to_dict())
        mission = game.mission
        names = {name: survivor_title(words, name) for name in [*view.survivors, *game.unused_survivors]}
        cars = {name: replies.GlossaryEntry(words.title(name), "") for name in view.cars}
        title, briefing = words.say(mission.name), words.say(mission.briefing)
        rules = list(map(words.say, special_rules(mission, game.rules)))
        return replies.GameSetup(
            "zombicide", title, briefing, rules, seats, names, cars | glossary, mission.board.to_dict(), None
        )


CARD_GAME_BRIEFING = message(
    "Each turn, fight the horde or flee from it, and buy cards if you succeed. Whoever runs short of cards is "
    "eaten, and plays on as a zombie. Be the last survivor, or outlast the zombie deck."
)


def survivor_title(words: Words, name: str) -> str:
    return words._wording.field("survivor", name, "")


def _brief_view(view: View, game: Game) -> dict[str, Any]:
    """The view without its empty zones and unshown variables, and without what is null, false or empty in its parts."""
    brief, empty = asdict(view), game._setup.reader.empty_zone
    brief["variables"] = {name: value for name, value in view.variables.items() if game.mission.variables[name].shown}
    brief["zones"] = {name: _brief_zone(zone) for name, zone in view.zones.items() if zone != empty}
    brief["survivors"] = {name: _brief_record(survivor) for name, survivor in view.survivors.items()}
    for key in ("doors", "cars", "objectives", "spawns", "crates"):
        brief[key] = _brief_records(brief[key])
    brief["decks"] = _brief_record(view.decks)
    brief["goals"], brief["losses"] = _whole(view.goals), _whole(view.losses)
    brief["outcome"] = view.outcome and view.outcome.to_dict()
    return brief


@lru_cache(1024)
def _brief_zone(zone: ZoneView) -> Raw:
    zombies = {name: count for name, count in zone.zombies.items() if count}
    return encoded({key: value for key, value in (asdict(zone) | {"zombies": zombies}).items() if value})


@lru_cache(4096)
def _brief_record(record: Record) -> Raw:
    fields = asdict(record).items()
    return encoded({key: value for key, value in fields if value or type(value) is int or key in ALWAYS_SENT})


@lru_cache(1024)
def _brief_records(records: tuple[Record, ...] | Mapping[str, Record]) -> Raw:
    if isinstance(records, Mapping):
        return encoded({name: _brief_record(record) for name, record in records.items()})
    return encoded(list(map(_brief_record, records)))


@lru_cache(1024)
def _whole(records: tuple[Record, ...]) -> Raw:
    return encoded([record.to_dict() for record in records])
