"""The exact odds of an action. They come from playing every fall of the dice on copies of the position."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

import zcore.state as core
from zcore import recording
from zcore.board.read import queries
from zombicide._board import actions, events
from zombicide._board.added_dice import further_sixes, last_hits
from zombicide._board.codes import PROMPTS
from zombicide._board.setup import BoardSetup
from zombicide._board.view import View
from zombicide._engine.records import Action, Event
from zombicide._engine.state import State
from zombicide.errors import ZombicideError
from zombicide.missions import effects
from zombicide.missions.scenario import Scenario

_MID_ATTACK = {"aim", "reroll", "hit", "roll", "ones", "sixes"}
_MID_EFFECTS = {"choice", "die", "pick"}
_CHANCE = {"roll", "ones", "sixes", "die", "pick", "boss", "recruit", "objective", "equipment", "zombie_card"}
_UNFINISHED = _MID_ATTACK | {"block", "discard"}
#: What else a mission's effects can ask, but for the players' own choices: at once, and once they draw cards.
_IN_EFFECTS = {"die", "pick", "boss", "recruit", "objective", "hands", "skill"}
_IN_DRAWS = {"equipment", "zombie_card", "destiny", "wound", "steer"}

#: The engine runs on after an action. From one of these events on, nothing is the action's doing.
_ENDS = (events.TurnEnded, events.TriggerFired)
_ENDS_BETWEEN_TURNS = (
    events.TurnBegan, events.RoundBegan, events.RoundEnded, events.ZombiesPhaseBegan, events.ZombiesActivated,
    events.ZombiesAttacked, events.ZombiesMoved, events.ZombieCardDrawn,
)  # fmt: skip
_STRIKES = (events.Blasted, events.ZombiesKilled, events.SurvivorWounded, events.SurvivorDied)
#: The effects whose results a preview gives.
_TOLD_OF = effects.Set, effects.Attack, effects.Blast, effects.Wound

_MOST_PLAYS = 400_000
_MOST_PLAYS_WITH_DRAWS = 20_000  # Runs of cards seldom meet again, so more would only make the refusal slower.
_MOST_PLAYS_IN_MENUS = 2_000  # of a mission's effects, since nobody has asked for these odds
_MOST_RESULTS = 200_000  # enough for eight friends and all the Walkers and Runners of the box in a car's way
#: Less than this is an error of rounding.
NEGLIGIBLE = 1e-13

# Casualties are a row of counters packed into one int, so that they add with +. The zombies' come first: the hits that
# Abominations survive, then for each type the kills and those left behind. Then each survivor's wounds and death.
BITS = 16

#: For a variable and its owner, the probability of each value being the last that is set. With the rest, none is.
Changes = Mapping[tuple[str, str | None], Mapping[int, float]]


class Odds(NamedTuple):
    #: The probability of each row of casualties.
    casualties: Mapping[int, float]
    #: The expected score, by which re-rolls are judged.
    score: float
    changes: Changes


_NOTHING_MORE = Odds({0: 1.0}, 0.0, {})


class Tree:
    """All that can come of one action, under the policy that :meth:`Game.preview` documents."""

    def __init__(self, setup: BoardSetup, root: State, action: Action, in_menu: bool = False) -> None:
        """The root must have manual chance."""
        self._setup, self._root, self._action = setup, root, action
        self._known: dict[Hashable, Odds] = {}
        self._id = cache(setup.action_id)
        self._plays, self._most_plays = 0, _MOST_PLAYS
        prompt = prompt_of(root)
        #: Whether an attack, a blast or a wound has been met.
        self.strikes = isinstance(action, actions.Melee | actions.Shoot | actions.Drive) or prompt in _MID_ATTACK
        blocks = list(_blocks_in_play(setup.catalog.mission, action, prompt))
        self._has_effects = bool(blocks)
        self._followed = _UNFINISHED | _IN_EFFECTS if blocks else _UNFINISHED
        self._ends: tuple[type[Event], ...] = (*_ENDS, events.SupplyRanOut)
        if blocks and setup.view(root, None, 0).active is None:
            self._ends += _ENDS_BETWEEN_TURNS
        elif any(map(_goes_on_after_draws, blocks)) and prompt not in _MID_ATTACK:
            self._followed, self._ends, self._most_plays = self._followed | _IN_DRAWS, _ENDS, _MOST_PLAYS_WITH_DRAWS
        if blocks and in_menu:
            self._most_plays = _MOST_PLAYS_IN_MENUS
        types = setup.catalog.mission.content.zombies

        def worth(name: str) -> tuple[int, ...]:
            return types[name].min_damage, -types[name].spray, types[name].actions, types[name].xp

        self._toughest_first = [
            actions.Hit(name) for name in sorted(setup.catalog.zombies.names, key=worth, reverse=True)
        ]

    def odds(self, id: int) -> Odds:
        return self._odds_after(self._root, id) if self.strikes or self._has_effects else _NOTHING_MORE

    def _odds_after(self, state: State, id: int) -> Odds:
        self._plays += 1
        self._check_size(self._plays, self._most_plays)
        after = state.copy()
        told = list(map(self._setup.read_event, recording.play(after, id)))
        own = list(takewhile(lambda event: not isinstance(event, self._ends), told))
        self.strikes = self.strikes or any(isinstance(event, _STRIKES) for event in own)
        packed, score = _casualties(self._setup, own, state)
        chances, expected, changes = self._odds_at(after) if len(own) == len(told) else _NOTHING_MORE
        return Odds(
            {packed + rest: odds for rest, odds in chances.items()} if packed else chances,
            score + expected,
            _with_earlier(own, changes) if self._has_effects else changes,
        )

    def _check_size(self, count: int, limit: int) -> None:
        if count > limit:
            raise ZombicideError(f"'{self._action}' can end in too many ways to work out the odds")

    def _odds_at(self, state: State) -> Odds:
        if (prompt := prompt_of(state)) not in self._followed:
            return _NOTHING_MORE
        self.strikes |= prompt in _MID_ATTACK
        # The effects that follow an attack can read anything.
        if (key := state.key() if self._has_effects else queries.attack_key(state)) not in self._known:
            self._known[key] = self._roll(state) if prompt in _CHANCE else self._decide(state, prompt)
        return self._known[key]

    def _roll(self, state: State) -> Odds:
        merged: defaultdict[int, float] = defaultdict(float)
        changed: dict[tuple[str, str | None], dict[int, float]] = {}
        expected = 0.0
        for chance, (chances, score, changes) in self._falls(state):
            expected += chance * score
            for packed, odds in chances.items():
                merged[packed] += chance * odds
            for variable, values in changes.items():
                total = changed.setdefault(variable, {})
                for value, odds in values.items():
                    total[value] = total.get(value, 0) + chance * odds
            self._check_size(len(merged), _MOST_RESULTS)
        return Odds(merged, expected, changed)

    def _falls(self, state: State) -> Iterator[tuple[float, Odds]]:
        if added := queries.added_dice(state):
            return self._falls_of_added_dice(state, *added)
        return ((chance, self._odds_after(state, id)) for id, chance in state.chance_outcomes())

    def _falls_of_added_dice(self, state: State, dice: int, room: int) -> Iterator[tuple[float, Odds]]:
        """One die stands for all the runs: it shows every further 6, and the others end at their first throw."""
        view = self._setup.view(state, None, 0)
        assert view.prompt is not None
        lengths = further_sixes(dice, room if self._has_effects else min(room, self._useful_hits(view)))
        for ending, chance in last_hits(dice, view.prompt.accuracy or 0):
            position, hits = state.copy(), ending
            for sixes, odds in enumerate(lengths):
                if sixes:
                    recording.play(position, self._id(actions.Hits(max(hits, 1))))
                    hits = min(hits, 1)
                    if prompt_of(position) == "sixes":
                        recording.play(position, self._id(actions.Sixes(1)))
                yield chance * odds, self._last_throw(position, hits)

    def _useful_hits(self, view: View) -> int:
        """More hits than these change nothing in the zone under attack."""
        zone = (view.prompt and view.prompt.zone) or ""
        health = sum(each.health for each in view.survivors.values() if each.zone == zone)
        return health + sum(view.zones[zone].zombies.values()) * self._setup.catalog.rules.abomination_hits

    def _last_throw(self, state: State, hits: int) -> Odds:
        """After a throw with so many hits, and no 6."""
        if (key := (state.key(), hits)) not in self._known:
            if hits:
                recording.play(state := state.copy(), self._id(actions.Hits(hits)))
            self._known[key] = self._odds_after(state, self._id(actions.Sixes(0) if hits else actions.Hits(0)))
        return self._known[key]

    def _decide(self, state: State, prompt: str) -> Odds:
        legal = {self._setup.action(id): id for id in state.legal_ids()}
        if prompt == "reroll":
            kept, again = (self._odds_after(state, legal[each]) for each in (actions.Done(), actions.Reroll()))
            return again if again.score > kept.score + 1e-9 else kept
        wishes: Iterable[Action] = [*self._toughest_first, actions.Done(), *legal]
        if prompt == "aim" and isinstance(self._action, actions.Shoot):
            wishes = [actions.Aim(self._action.zone), *legal]
        elif prompt == "hit" and self._setup.catalog.rules.friendly_fire == "misses":
            team = self._setup.view(state, None, 0).survivors
            fittest_first = sorted(team, key=lambda name: team[name].wounds - team[name].health)
            wishes = [*self._toughest_first, *map(actions.Hit, fittest_first), *legal]
        return self._odds_after(state, next(legal[wish] for wish in wishes if wish in legal))


def prompt_of(state: State) -> str:
    return PROMPTS.names[core.head(state)["prompt"]] or ""


def _blocks_in_play(mission: Scenario, action: Action, prompt: str) -> Iterator[effects.Effects]:
    """The lists of effects that this answer can start, or be in the middle of."""
    if isinstance(action, actions.Use):
        yield from (each.effects for each in mission.actions if each.name == action.name)
    elif isinstance(action, actions.Objective):
        yield from (each.effects for each in mission.objectives if _holds(each.effects, *_TOLD_OF))
    elif prompt in _MID_EFFECTS | _MID_ATTACK:
        blocks = [each.effects for table in (mission.actions, mission.triggers, mission.objectives) for each in table]
        asking = {"choice": (effects.Choose, effects.Pick), "pick": (effects.Choose, effects.Pick), "die": (object,)}
        yield from (block for block in blocks if _holds(block, *asking.get(prompt, (effects.Attack,))))


def _flattened(block: effects.Effects) -> Iterator[effects.Effect]:
    for effect in block:
        yield effect
        for inner in effects.blocks_of(effect):
            yield from _flattened(inner)


def _holds(block: effects.Effects, *sorts: type) -> bool:
    return any(isinstance(effect, sorts) for effect in _flattened(block))


def _goes_on_after_draws(block: effects.Effects) -> bool:
    """Whether anything that a preview tells of comes after cards are drawn. Only then are they worth going through."""
    draws = effects.Draw, effects.DrawZombieCard, effects.SetDoor, effects.OpenDoors, effects.ActivateZombies
    starts = *draws, effects.PlaceZombies  # A shortage activates them.
    later = tuple(dropwhile(lambda effect: not isinstance(effect, starts), _flattened(block)))
    return _holds(later, *_TOLD_OF)


def _with_earlier(told: Sequence[Event], later: Changes) -> Changes:
    """What these events set stays, wherever nothing later sets it again."""
    changes = dict(later)
    last = {(each.variable, each.owner): each.value for each in told if isinstance(each, events.VariableSet)}
    for variable, value in last.items():
        odds = changes[variable] = dict(later.get(variable, {}))
        if (rest := 1 - sum(odds.values())) > NEGLIGIBLE:
            odds[value] = odds.get(value, 0.0) + rest
    return changes


def _casualties(setup: BoardSetup, told: Sequence[Event], before: State) -> tuple[int, int]:
    """Those of these events, and their score: a point for each hit that tells on a zombie, less one for each wound."""
    number, packed, score = setup.catalog.survivors.numbers, 0, 0
    kind, first_survivor = setup.catalog.zombies.numbers, 1 + 2 * len(setup.catalog.zombies.names)
    wounds: dict[int, int] = {}
    for event in told:
        match event:
            case events.ZombiesKilled(zombie=zombie, count=count):
                packed, score = packed + (count << BITS * (1 + 2 * kind[zombie])), score + count
            case events.ZombiesSpawned(zombie=zombie, count=count):
                packed += count << BITS * (2 + 2 * kind[zombie])
            case events.AbominationHit():
                packed, score = packed + 1, score + 1
            case events.SurvivorWounded(survivor):
                wounds[number[survivor]] = wounds.get(number[survivor], 0) + 1
            case events.SurvivorDied(survivor, _, fatal):
                # A Molotov kills outright, and tells of no wounds.
                who = number[survivor]
                wounds[who] = fatal - setup.view(before, None, 0).survivors[survivor].wounds
                packed += 1 << BITS * (first_survivor + 2 * who + 1)
    for who, count in wounds.items():
        packed, score = packed + (count << BITS * (first_survivor + 2 * who)), score - count
    return packed, score
