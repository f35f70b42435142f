"""A mission, its rules and its team, compiled once and shared by all their games."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

import zcore.board.setup as core
from zcore.board.read import queries
from zcore.board.read.views import same_status
from zcore.recording import tells
from zcore.state import State, head
from zombicide._board import actions, compact
from zombicide._board.catalog import Catalog
from zombicide._board.codes import EVENTS, LEVEL_NAMES, PHASES, PROMPTS, STATUSES, VERBS
from zombicide._board.edits import Editor
from zombicide._board.encoding import FEATURE_WORDS, read_map
from zombicide._board.events import DiceRolled, GameEnded, SpawnNeutralized, SurvivorDied
from zombicide._board.narration import board_event_reader, derived_changes, mark_weak_hits, skill_changes
from zombicide._board.operands import name_action
from zombicide._board.plan import make_plan
from zombicide._board.program import Program
from zombicide._board.refusals import word_misspelling, word_refusal
from zombicide._board.schema import SCHEMA
from zombicide._board.team import choose_team, full_team
from zombicide._board.view import Prompt, View
from zombicide._board.view_reader import Reader
from zombicide._engine import setups
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.codes import CHANCE_MODES, ENDINGS, MAX_ROUND, Numbering, verb_names
from zombicide._engine.narration import RawEvent
from zombicide._engine.notation import folded_words
from zombicide._engine.records import Action, Event, Outcome, Reason
from zombicide._engine.state import BoardMap
from zombicide._files import FrozenDict
from zombicide._text.wording import ENGLISH
from zombicide._util.caching import cached_property
from zombicide._util.names import fold
from zombicide.content import Rules
from zombicide.content.skills import SKILL_NAMES, find_skill
from zombicide.errors import IllegalAction, ZombicideError
from zombicide.missions import Mission
from zombicide.missions.format import Survivor
from zombicide.missions.scenario import health_of

_DICE_ROLLED, _SPAWN_NEUTRALIZED = EVENTS.numbers[DiceRolled], EVENTS.numbers[SpawnNeutralized]


class Options(NamedTuple):
    mission: Mission
    players: int
    survivors: tuple[str, ...]
    rules: Rules
    max_rounds: int | None
    track: str
    #: Whether chance can be a real table's.
    table: bool
    first: int | None
    #: The unused survivors whom edits have brought in.
    replacements: tuple[str, ...]


class SavedOptions(setups.Saved):
    mission: dict[str, Any]
    players: int
    survivors: tuple[str, ...]
    rules: dict[str, Any]
    max_rounds: int | None
    #: The order of the mission's own survivor cards.
    roster: tuple[str, ...] = ()
    track: str = "all"
    table: bool = False
    first: int | None = None
    replacements: tuple[str, ...] = ()


class BoardSetup(setups.Setup, core.BoardSetup):
    game = "zombicide"
    has_secrets = False
    observation_version = 2
    prompt_kinds = PROMPTS.names
    feature_words = FEATURE_WORDS
    schema = SCHEMA
    options: Options

    def __init__(self, options: Options) -> None:
        mission, players, survivors, rules, max_rounds, track, table, first, replacements = self.options = options
        team = full_team(mission, players, survivors, replacements)
        team += tuple(Survivor(name=each.name, zone=each.zone or "", hands=()) for each in mission.companions)
        if track == "zombies":  # Nobody is dealt a card.
            team = tuple(msgspec.structs.replace(each, hands=each.hands or ()) for each in team)
        if table:
            self.chance_modes = CHANCE_MODES.names
        self.catalog = Catalog(mission, players, team, rules, whole_box=table)
        self.program = Program(self.catalog)
        super().__init__(make_plan(self.catalog, self.program, max_rounds, track == "zombies", first, replacements))

    def name_action(self, id: int) -> Action | None:
        verb, *numbers = self.decode(id)
        form: type[Action] | None = VERBS.names[verb]
        return None if form is None else name_action(self.catalog, form, numbers)

    def other_spellings(self) -> Iterator[tuple[str, int]]:
        cards = {action.number: id for id, action in enumerate(self.actions) if isinstance(action, actions.Card)}
        yield from ((f"card {n}", cards[lowest]) for n, lowest in self.catalog.alike_cards.items() if lowest in cards)
        for id, action in enumerate(self.actions):
            if isinstance(action, actions.Hold):
                yield f"hold {action.second} {action.first}", id

    def _find_id(self, action: object) -> int:
        id = super()._find_id(action)
        if isinstance(found := self.actions[id], actions.Reveal):
            return id - (found.objective - 1) + self.catalog.alike_tokens[found.objective - 1]
        return id

    def _notation(self, action: object) -> str:
        text = super()._notation(action)
        # A skill may be written as the cards print it, in several words.
        if text.lstrip().lower().startswith("learn "):
            skill = "_".join(text.split()[1:])
            if fold(skill) not in self.catalog.mission.content.skills:
                skill = find_skill(skill) or skill
            return f"learn {skill}"
        return text

    def _misspelling(self, text: str) -> IllegalAction:
        words = folded_words(text)
        return (words and word_misspelling(self.catalog, words, self._folded_spellings)) or super()._misspelling(text)

    def refusal(self, state: State, id: int) -> IllegalAction:
        return word_refusal(self.catalog, self.program, state, self.view(state, None, 0), id, self.action)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.catalog, self.codec)

    def prompt(self, state: State) -> Prompt | None:
        return self.reader.prompt(state)

    def view(self, state: State, player: int | None, revision: int) -> View:
        return self.reader.view(state, revision)

    def outcome(self, state: State) -> Outcome | None:
        return self.reader.outcome(state)

    def map(self, state: State) -> BoardMap:
        return read_map(self.catalog, state)

    @cached_property
    def read_event(self) -> Callable[[RawEvent], Event]:
        return board_event_reader(self.catalog, self.action)

    def narrate(self, events: list[RawEvent], before: State | None, after: State) -> list[Event]:
        told = list(map(self.read_event, events))
        if before is not None:
            if tells(events, _DICE_ROLLED):
                mark_weak_hits(self.catalog, told, before, self.reader)
            # A trigger can restart a spawn zone that has just been neutralized, which leaves the status as it was.
            if not same_status(before, after) or tells(events, _SPAWN_NEUTRALIZED):
                told += list(derived_changes(self.catalog, told, before, after))
            if self.catalog.changeable_skills.names:
                told += skill_changes(self.view(before, None, 0), self.view(after, None, 0), told)
        if prompted := self.reader.prompted(after):
            told.append(prompted)
        elif outcome := self.reader.outcome(after):
            told.append(GameEnded(outcome))
        return told

    @cached_property
    def editor(self) -> Editor:
        return Editor(self.catalog)

    def play_edit(self, state: State, edit: str) -> list[RawEvent]:
        return self.editor.play(state, edit)

    def narrate_edit(self, edit: str, events: list[Event], before: State) -> list[Event]:
        newcomers = [name for name in self.editor.recruits(edit) if name in self.options.replacements]
        cards = self.view(before, None, 0).survivors if newcomers else {}
        return self.editor.narrate(edit, events, FrozenDict({name: cards[name] for name in newcomers}))

    def arguments(self) -> tuple[Mission, dict[str, Any]]:
        mission, players, survivors, rules, max_rounds, track, table, first, _ = self.options
        options = {"players": players, "survivors": survivors, "rules": rules, "max_rounds": max_rounds}
        options |= {} if first is None else {"first": first}
        return mission, options | ({} if track == "all" else {"track": track}) | ({"chance": "table"} if table else {})

    def options_to_data(self) -> SavedOptions:
        mission, players, survivors, rules, max_rounds = self.options[:5]
        data = mission.to_dict()
        roster = tuple(data["content"]["survivors"])
        return SavedOptions(data, players, survivors, rules.to_dict(), max_rounds, roster, *self.options[5:])

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "BoardSetup":
        saved = msgspec.convert(data, SavedOptions)
        if saved.roster:
            content = saved.mission["content"]
            if sorted(saved.roster) != sorted(content["survivors"]):
                raise ValueError("its roster is not that of the mission")
            content["survivors"] = {name: content["survivors"][name] for name in saved.roster}
        mission, rules = Mission.from_dict(saved.mission), msgspec.convert(saved.rules, Rules)
        others = saved.max_rounds, saved.track, saved.table, saved.first, saved.replacements
        return prepare(mission, saved.players, saved.survivors, rules, *others)

    def is_checkpoint(self, state: State) -> bool:
        return PROMPTS.names[head(state)["prompt"]] in ("action", "table")

    def axes(self) -> Mapping[str, Numbering]:
        return self.catalog.axes

    def working_skills(self, state: State, survivor: str) -> list[str]:
        """The core's skills that work for the survivor, whatever gives them."""
        return [SKILL_NAMES.names[skill] for skill in queries.skills(state, self.catalog.survivors.numbers[survivor])]

    def load_bot(self) -> None:
        # A game with no bot in it never loads the bot's code.
        from zcore.board.bot import policy
        from zombicide._board.network import Network

        policy.attach(self, Network.default()._core)

    def compact_arrays(self) -> tuple[int, list[setups.ArrayRow]]:
        return compact.VERSION, compact.arrays()

    def recipe(self) -> tuple[Callable[..., "BoardSetup"], tuple[Any, ...]]:
        return prepare, tuple(self.options)

    def reader_names(self) -> dict[str, tuple[Any, ...]]:
        return {
            "verb": verb_names(VERBS),
            "prompt": PROMPTS.names,
            "phase": PHASES.names,
            "level": LEVEL_NAMES.names,
            "status": STATUSES.names,
            "zone": self.catalog.zones.names,
            "survivor": self.catalog.survivors.names,
            "car": self.catalog.cars.names,
            "item": (*self.catalog.items.names, "both", "car"),
            "zombie": self.catalog.zombies.names,
            "skill": self.catalog.skills.names,
            "own_action": self.catalog.own_actions.names,
            "option": self.catalog.options.names,
            "text": self.catalog.texts.names,
            "variable": self.catalog.variable_names,
            "zombie_card": self.catalog.boxed_cards.names,
        }

    def report_fields(self) -> dict[str, Any]:
        mission, _, survivors, rules, *_ = self.options
        return {"mission": mission, "rules": rules, "survivors": survivors, "options": {}}

    def deaths_by_zone(self) -> tuple[int, int, int]:
        zone_place = 1 + SurvivorDied.__struct_fields__.index("zone")  # after the event's kind
        return EVENTS.numbers[SurvivorDied], zone_place, len(self.catalog.zones.names)

    def loss_condition(self, state: State) -> str:
        if head(state)["ending"] == ENDINGS.numbers[Reason.LOSS_CONDITION]:
            return ENGLISH.say(self.catalog.loss(queries.loss(state)))
        return ""


_compile = lru_cache(maxsize=32)(BoardSetup)


def prepare(
    mission: Any,
    players: int,
    survivors: Iterable[str] | None,
    rules: Rules | None,
    max_rounds: int | None,
    track: object = "all",
    table: bool = False,
    first: int | None = None,
    replacements: tuple[str, ...] = (),
) -> BoardSetup:
    """The setup for the arguments of a game, which it checks."""
    if not isinstance(mission, Mission):
        mission = Mission.load(mission)
    if rules is not None and not isinstance(rules, Rules):
        raise ZombicideError(f"rules must be a Rules, such as Rules.rulebook(), not {safe_repr(rules)}")
    rules = rules or mission.rules
    for survivor in mission.survivors:
        wounds = (*(survivor.hands or ()), *(survivor.reserve or ())).count("wounded")
        if wounds and not rules.wounds_cost_cards:
            raise ZombicideError(f"{survivor.name} starts with a Wounded card, which needs wounds_cost_cards=True")
        if wounds >= (health_of(mission, survivor) or rules.wounds_to_die):
            cause = f"{survivor.name} starts wounded, and would be dead"
            raise ZombicideError(f"{cause} with wounds_to_die={rules.wounds_to_die}")
    if not isinstance(track, str) or track not in ("all", "zombies"):
        raise ZombicideError(f"track must be 'all' or 'zombies', not {safe_repr(track)}")
    if max_rounds is not None:
        max_rounds = whole_number("max_rounds", max_rounds, 1, MAX_ROUND)
    players, survivors = choose_team(mission, players, survivors)
    if first is not None:
        first = whole_number("first", first, 0, players - 1)
    return _compile(Options(mission, players, survivors, rules, max_rounds, track, table, first, replacements))
