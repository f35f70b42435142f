"""A mission, its rules and its team, compiled once and shared by all their games."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec

import zcore.board.setup as core
import zcore.game
from zcore.board import codes, queries
from zcore.board.codes import Marker, Verb
from zombicide._support import setups
from zombicide._support.arguments import safe_repr, whole_number
from zombicide._support.caching import cached_property
from zombicide._support.records import Action, Event, Outcome
from zombicide.board import actions
from zombicide.board.checkpoint import Position, name_position, number_position
from zombicide.board.narration import Narrator
from zombicide.board.plan import SKILL_NAMES, Plan
from zombicide.board.reading import read_outcome, read_prompt, read_view
from zombicide.board.refusals import word_misspelling, word_refusal
from zombicide.board.team import choose_team, muster
from zombicide.board.view import Prompt, View
from zombicide.content import ZOMBIES, Rules
from zombicide.content.cards import find_skill
from zombicide.errors import IllegalAction, ZombicideError
from zombicide.missions import Mission
from zombicide.state import State

_ODD_CLASSES = {Verb.SEARCH_CAR: "Search", Verb.GO_LOUD: "Loud"}


@cache
def _action_type(verb: int) -> type[Action]:
    kind: type[Action] = getattr(actions, _ODD_CLASSES.get(Verb(verb), Verb(verb).name.title()))
    return kind


class Options(NamedTuple):
    mission: Mission
    players: int
    survivors: tuple[str, ...]
    rules: Rules
    max_rounds: int | None


class SavedOptions(setups.Saved):
    mission: dict[str, Any]
    players: int
    survivors: tuple[str, ...]
    rules: dict[str, Any]
    max_rounds: int | None
    #: The order of the mission's own survivor cards. Format 1 relies on the order of their keys.
    roster: tuple[str, ...] = ()


class BoardSetup(setups.Setup, core.BoardSetup):
    game = "zombicide"
    observation_version = 1
    options: Options

    def __init__(self, options: Options) -> None:
        mission, players, survivors, rules, max_rounds = self.options = options
        self.plan = Plan(mission, players, muster(mission, players, survivors))
        super().__init__(self.plan.fields(rules, max_rounds))

    def name_action(self, id: int) -> Action | None:
        plan = self.plan
        verb, subject, second = self.decode(id)
        match verb:
            case Verb.NO_VERB:
                return None
            case Verb.SEARCH:
                return actions.Search()
            case Verb.MELEE:
                return actions.Melee(self._weapon(second))
            case Verb.SHOOT:
                return actions.Shoot(plan.zones.names[subject], self._weapon(second))
            case Verb.ENTER:
                return actions.Enter(plan.cars.names[subject], "driver" if second else "passenger")
            case Verb.COMBINE:
                return actions.Combine(plan.items.names[second])
        kind = _action_type(verb)
        fields = zip(kind.__struct_fields__, (subject, second), strict=False)
        return kind(*[self._vocabulary[field][number] for field, number in fields])

    def _weapon(self, item: int) -> str:
        return "both" if item == Marker.BOTH else self.plan.items.names[item]

    @cached_property
    def _vocabulary(self) -> dict[str, Sequence[Any]]:
        """The values of each field of an action, by the core's numbers."""
        plan = self.plan
        return {
            "zone": plan.zones.names,
            "survivor": plan.survivors.names,
            "car": plan.cars.names,
            **dict.fromkeys(["item", "first", "second"], plan.items.names),
            "target": ZOMBIES + plan.survivors.names,
            "skill": SKILL_NAMES.names,
            "count": range(self.num_ids),
            "number": list(plan.zombie_deck),
            "objective": range(1, len(plan.mission.objectives) + 1),
        }

    def other_spellings(self) -> Iterator[tuple[str, int]]:
        cards = {action.number: id for id, action in enumerate(self.actions) if isinstance(action, actions.Card)}
        yield from ((f"card {n}", cards[lowest]) for n, lowest in self.plan.alike_cards.items() if lowest in cards)
        for id, action in enumerate(self.actions):
            if isinstance(action, actions.Hold):
                yield f"hold {action.second} {action.first}", id

    def action_id(self, action: object) -> int:
        id = super().action_id(action)
        if isinstance(found := self.actions[id], actions.Reveal):
            return id - (found.objective - 1) + self.plan.alike_tokens[found.objective - 1]
        return id

    def _notation(self, action: object) -> str:
        text = super()._notation(action)
        # A skill may be written as the cards print it, in several words.
        if text.lstrip()[:6].lower() == "learn ":
            skill = "_".join(text.split()[1:])
            return f"learn {find_skill(skill) or skill}"
        return text

    def _misspelling(self, text: str) -> IllegalAction:
        words = setups.folded_words(text)
        return (words and word_misspelling(self.plan, words, self._folded_spellings)) or super()._misspelling(text)

    def refusal(self, state: State, id: int) -> IllegalAction:
        return word_refusal(self.plan, state, id)

    def prompt(self, state: State) -> Prompt | None:
        return read_prompt(self.plan, state)

    def view(self, state: State, player: int | None, revision: int) -> View:
        return read_view(self.plan, state, revision)

    def outcome(self, state: State) -> Outcome | None:
        return read_outcome(self.plan, state)

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.plan)

    def narrate(self, events: Sequence[setups.RawEvent], before: State | None, after: State) -> list[Event]:
        return self._narrator.narrate(events, before, after)

    def options_to_data(self) -> SavedOptions:
        mission, players, survivors, rules, max_rounds = self.options
        data = mission.to_dict()
        return SavedOptions(data, players, survivors, rules.to_dict(), max_rounds, tuple(data["content"]["survivors"]))

    @classmethod
    def from_data(cls, data: dict[str, Any], format: int) -> "BoardSetup":
        saved = msgspec.convert(data, SavedOptions)
        if saved.roster:
            content = saved.mission["content"]
            if sorted(saved.roster) != sorted(content["survivors"]):
                raise ValueError("its roster is not that of the mission")
            content["survivors"] = {name: content["survivors"][name] for name in saved.roster}
        mission, rules = Mission.from_dict(saved.mission), msgspec.convert(saved.rules, Rules)
        if format == 1:
            mission = _with_open_doors_explored(mission)
        return prepare(mission, saved.players, saved.survivors, rules, saved.max_rounds)

    def is_checkpoint(self, state: State) -> bool:
        return bool(zcore.game.head(state)["prompt"] == codes.Prompt.ASK_ACTION)

    def position_to_data(self, state: State) -> Position:
        return name_position(self.plan, state)

    def position_from_data(self, data: dict[str, Any], rng: int, manual: bool) -> bytes:
        position = msgspec.convert(data, Position, str_keys=True)
        return queries.write(self, number_position(self.plan, position, rng, manual))

    def __reduce__(self) -> tuple[Any, ...]:
        return prepare, tuple(self.options)

    def report_fields(self) -> dict[str, Any]:
        mission, _, survivors, rules, _ = self.options
        return {"mission": mission, "rules": rules, "survivors": survivors, "options": {}}

    def death_census(self) -> tuple[int, int, int]:
        zone_place = 2  # after the event's kind and the survivor
        return codes.Event.SURVIVOR_DIED, zone_place, len(self.options.mission.board.zones)

    def loss_condition(self, state: State) -> str:
        losses = self.options.mission.losses
        if losses and (position := queries.pending(state))["head"]["ending"] == codes.Ending.LOSS_CONDITION:
            return str(losses[position["loss"]])
        return ""


def _with_open_doors_explored(mission: Mission) -> Mission:
    """Games saved in format 1 never drew for two rooms with an open door between them, and go on as they began."""
    kinds = {name: zone.kind for name, zone in mission.board.zones.items()}
    pairs = [door.between for door in mission.doors if door.open and all(kinds[z] == "room" for z in door.between)]
    rooms = dict.fromkeys([*mission.explored, *(room for room, _ in pairs)])
    return mission.replace(explored=list(rooms)) if pairs else mission


_compile = lru_cache(maxsize=32)(BoardSetup)


def prepare(
    mission: Any, players: int, survivors: Iterable[str] | None, rules: Rules | None, max_rounds: int | None
) -> BoardSetup:
    """The setup for the arguments of a game, which it checks."""
    if not isinstance(mission, Mission):
        mission = Mission.load(mission)
    if rules is not None and not isinstance(rules, Rules):
        raise ZombicideError(f"rules must be a Rules, such as Rules.rulebook(), not {safe_repr(rules)}")
    if max_rounds is not None:
        max_rounds = whole_number("max_rounds", max_rounds, 1, 2**31 - 1)
    return _compile(Options(mission, *choose_team(mission, players, survivors), rules or mission.rules, max_rounds))
