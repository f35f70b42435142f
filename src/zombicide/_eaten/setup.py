"""The cards and options of a game, compiled once and shared by all the games that have them."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

import msgspec

import zcore.eaten.setup as core
from zcore.eaten.views import read_seats
from zcore.state import State, refusal, to_bytes
from zombicide._eaten import actions
from zombicide._eaten.cards import ZOMBIE_CARDS, ZOMBIE_LEVELS, Cards
from zombicide._eaten.codes import (
    DECAYS,
    HORDE_EFFECTS,
    LOSS_SOURCES,
    MODES,
    PLACES,
    PROMPTS,
    RESULTS,
    STAGES,
    VALUES,
    VERBS,
)
from zombicide._eaten.kinds import Kinds
from zombicide._eaten.limits import HAND_LIMIT
from zombicide._eaten.narration import eaten_event_reader, narrate
from zombicide._eaten.options import SWITCHES, Options, check_options, make_plan
from zombicide._eaten.position import VIEWERS, to_fields
from zombicide._eaten.refusals import word_misspelling, word_refusal
from zombicide._eaten.schema import SCHEMA
from zombicide._eaten.view import Prompt, View
from zombicide._eaten.view_reader import MODE_WORDS, read_outcome, read_prompt, read_view
from zombicide._engine import setups
from zombicide._engine.codes import REFUSALS, Numbering, verb_names
from zombicide._engine.narration import RawEvent
from zombicide._engine.records import Action, Event, Outcome
from zombicide._files import to_plain
from zombicide._util.names import fold
from zombicide.errors import IllegalAction, MissionError

# Nothing has been played yet.
_START_OF_TURN = ("revealing", "adding", "choosing_mode", "zombie_deciding", "threatening")
_FEATURE_WORDS = {
    "verb": verb_names(VERBS)[: VERBS.numbers[None]],
    "source": LOSS_SOURCES.names,
    "prompt": PROMPTS.names,
    "stage": STAGES.names,
    "mode": MODES.names,
    "result": RESULTS.names,
    "decay": DECAYS.names,
    "level": list(map(str, ZOMBIE_LEVELS)),
    "value": VALUES.names,
    "bonus_to": VALUES.names,
    "horde_effect": HORDE_EFFECTS.names,
}


class SavedOptions(setups.Saved):
    players: int
    max_rounds: int | None
    cards: dict[str, Any]
    swag_piles: int | tuple[str, ...] | None
    random_supply: bool
    first: int
    cleanup_before_losses: bool
    zombie_turn_decay: str
    position: dict[str, Any] | None = None


class EatenSetup(setups.Setup, core.EatenSetup):
    game = "eaten"
    observation_version = 2
    prompt_kinds = PROMPTS.names
    feature_words = _FEATURE_WORDS
    schema = SCHEMA
    options: Options

    def __init__(self, options: Options) -> None:
        self.options, self.kinds = options, Kinds(options.cards)
        self.read_event = eaten_event_reader(self.kinds, self.action)
        start = partial(self.position_from_data, to_fields(options.position), 0, 0) if options.position else None
        try:
            super().__init__(make_plan(options, self.kinds, start))
        except ValueError as error:
            raise MissionError(f"position: {error}") from None

    def name_action(self, id: int) -> Action | None:
        verb, kind, source = self.decode(id)
        form: type[Action] | None = VERBS.names[verb]
        card = self.kinds.names[kind]
        if form is actions.Lose:
            place = LOSS_SOURCES.names[source]
            return actions.Lose(place, None if place == "deck" else card)
        values = {"card": card, "player": source, "level": ZOMBIE_LEVELS[kind] if kind < len(ZOMBIE_LEVELS) else None}
        return None if form is None else form(*(values[field] for field in form.__struct_fields__))

    def other_spellings(self) -> Iterator[tuple[str, int]]:
        for id, action in enumerate(self.actions):
            if isinstance(action, actions.Add | actions.Threat | actions.Return):
                yield f"{action.kind} zombie_{action.level}", id

    def _misspelling(self, text: str) -> IllegalAction:
        return word_misspelling([fold(word) for word in text.split()]) or super()._misspelling(text)

    def refusal(self, state: State, id: int) -> IllegalAction:
        code = REFUSALS.names[refusal(state, id)]
        return word_refusal(self.options.cards, code, self.action(id), self.view(state, None, 0))

    def prompt(self, state: State) -> Prompt | None:
        return read_prompt(state)

    def view(self, state: State, player: int | None, revision: int) -> View:
        return read_view(self.kinds, state, player, revision)

    def outcome(self, state: State) -> Outcome | None:
        return read_outcome(state)

    def narrate(self, events: list[RawEvent], before: State | None, after: State) -> list[Event]:
        if before is not None:
            had_to_discard = [bool(seat["must_discard"]) for seat in read_seats(before)]
        elif position := self.options.position:
            had_to_discard = [player.must_discard for player in position.players]
        else:
            had_to_discard = [False] * self.players
        return narrate(map(self.read_event, events), had_to_discard, after)

    def arguments(self) -> tuple[str, dict[str, Any]]:
        return self.game, self.options._asdict() | {"position": to_plain(self.options.position)}

    def options_to_data(self) -> SavedOptions:
        options = self.options
        plain = {"cards": options.cards.to_dict(), "position": to_plain(options.position)}
        return SavedOptions(**options._asdict() | plain)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "EatenSetup":
        saved = msgspec.convert(data, SavedOptions)
        return prepare(*(msgspec.structs.asdict(saved) | {"cards": Cards.from_dict(saved.cards)}).values())

    def is_checkpoint(self, state: State) -> bool:
        return not state.is_over and self.codec.read_field(to_bytes(state), "stage") in _START_OF_TURN

    def tests_a_hand(self, state: State, seat: int | None) -> bool:
        """Once nobody adds to the horde, a hand of six zombies ends the game."""
        if state.prompt_kind != "add":
            return False
        view = self.view(state, seat if seat in range(self.players) else None, 0)
        holder = view.players[view.active or 0]
        zombies = sum(holder.owned.get(card, 0) - holder.discards.get(card, 0) for card in ZOMBIE_CARDS)
        return holder.hand is None and zombies >= holder.hand_size == HAND_LIMIT and {*holder.known} <= {*ZOMBIE_CARDS}

    def without_secrets(self, notation: str) -> str:
        verb = notation.partition(" ")[0]
        return f"{verb} ?" if verb in (actions.Deal.kind, actions.Return.kind) else notation

    def axes(self) -> Mapping[str, Numbering]:
        names = {"seats": Numbering(VIEWERS[: self.options.players]), "viewers": Numbering(VIEWERS)}
        return names | {"kinds": self.kinds, "stages": STAGES, "modes": MODES, "results": RESULTS}

    def load_bot(self) -> None:
        from zcore.eaten import heuristic  # A game with no bot in it never loads the bot's code.

        heuristic.attach(self)

    def recipe(self) -> tuple[Callable[..., "EatenSetup"], tuple[Any, ...]]:
        return prepare, tuple(self.options)

    def reader_names(self) -> dict[str, tuple[Any, ...]]:
        return {
            "verb": verb_names(VERBS),
            "prompt": PROMPTS.names,
            "card": self.kinds.names,
            "mode": tuple(MODE_WORDS.values()),
            "source": LOSS_SOURCES.names,
            "place": PLACES.names,
        }

    def report_fields(self) -> dict[str, Any]:
        chosen = self.options._asdict()
        usual = check_options(self.players, None, None, None, False, 0, False, "horde", None)._asdict()
        changed = {name: chosen[name] for name in SWITCHES if chosen[name] != usual[name]}
        return super().report_fields() | {"options": changed}


_compile = lru_cache(maxsize=32)(EatenSetup)


def prepare(*arguments: Any) -> EatenSetup:
    """The setup for the arguments of a game, which it checks. They come in the order of :class:`Options`."""
    return _compile(check_options(*arguments))
