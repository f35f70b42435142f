"""What an action would cost and do. The odds come from playing every fall of the dice on copies of the position."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile

import zcore.game as core
from zcore.board import queries
from zombicide._files import FrozenDict
from zombicide._support.records import Action, Event, Record
from zombicide._support.words import counted, display_name, percent, titled
from zombicide.board import actions, events
from zombicide.board.codes import CAR, PROMPTS, ZOMBIE_NAMES
from zombicide.board.setup import BoardSetup
from zombicide.content import ZOMBIES
from zombicide.content.cards import SKILL_NAMES
from zombicide.errors import ZombicideError
from zombicide.state import State

__all__ = ["AttackResult", "Preview"]

_MID_ATTACK = {"aim", "reroll", "hit", "roll"}
_UNFINISHED = _MID_ATTACK | {"block", "discard"}
_TOUGHEST_FIRST = [actions.Hit(zombie) for zombie in ("abomination", "fatty", "runner", "walker")]
_MOST_PLAYS = 400_000
_MOST_RESULTS = 200_000  # enough for eight friends and all the Walkers and Runners of the box in a car's way

# Casualties are a row of counters packed into one int, so that they add with +: the kills of each type, the hits that
# the Abomination survives, and then each survivor's wounds and death.
_BITS = 16
_ABOMINATION_HITS = len(ZOMBIES)
_FIRST_SURVIVOR = _ABOMINATION_HITS + 1

#: The probability of each row of casualties, and the expected score by which re-rolls are judged.
_Odds = tuple[Mapping[int, float], float]
_NOTHING_MORE: _Odds = ({0: 1.0}, 0.0)


class AttackResult(Record, frozen=True):
    """One way in which an attack can end. Counts of 0 are left out."""

    probability: float
    #: The zombies killed, by type.
    kills: Mapping[str, int]
    #: The wounds dealt to survivors, by name.
    wounds: Mapping[str, int]
    #: The survivors who die of them.
    deaths: tuple[str, ...]
    #: Hits that hurt the Abomination without killing it.
    abomination_hits: int

    def __str__(self) -> str:
        parts = [f"kills {counted(count, zombie)}" for zombie, count in self.kills.items()]
        if self.abomination_hits:
            parts.append(f"{counted(self.abomination_hits, 'hit')} on the abomination")
        parts += [f"{'kills' if name in self.deaths else 'wounds'} {titled(name)}" for name in self.wounds]
        return f"{percent(self.probability)}: {', '.join(parts) or 'nothing'}"


class Preview(Record, frozen=True):
    """What :meth:`Game.preview <zombicide.Game.preview>` finds. It prints as one short line."""

    #: The action, in notation.
    action: str
    #: The ordinary actions that it spends.
    cost: int
    #: The skill whose free action it spends, if any.
    free_action: str | None
    #: The noise tokens that it places.
    noise: int
    #: For an attack or a drive, every result, the fewest kills first. Empty for any other action.
    results: tuple[AttackResult, ...]
    #: The mean number of zombies killed.
    expected_kills: float
    #: The mean number of wounds dealt to survivors.
    expected_wounds: float

    def __str__(self) -> str:
        price = [display_name(self.free_action)] if self.free_action else []
        if self.cost:
            price.append(counted(self.cost, "action"))
        parts = [" and ".join(price) or "free", *(["noisy"] if self.noise else [])]
        if any(result.kills for result in self.results):
            odds = percent(sum(result.probability for result in self.results if result.kills))
            parts.append(f"{odds} to kill ({self.expected_kills:.1f} on average)")
        elif self.results:
            parts.append("cannot kill a zombie")
        parts += [f"{percent(risk)} to {harm} a friend" for harm, risk in risks_to_friends(self).items()]
        return ", ".join(parts)


def risks_to_friends(preview: Preview) -> dict[str, float]:
    """The odds to "kill" a survivor, and to "wound" one and kill none. Odds of 0 are left out."""
    risks = {
        "kill": sum(result.probability for result in preview.results if result.deaths),
        "wound": sum(result.probability for result in preview.results if result.wounds and not result.deaths),
    }
    return {harm: risk for harm, risk in risks.items() if risk}


def preview(setup: BoardSetup, state: State, id: int) -> Preview:
    """The id must be legal."""
    action, prompt = setup.action(id), _prompt(state)
    free, cost = queries.price(state, id) if prompt == "action" else (0, 0)
    # Under manual chance nothing is sampled, so a preview cannot betray the coming dice.
    root = state.with_chance("manual")
    noise = sum(isinstance(setup.read_event(raw), events.NoiseMade) for raw in core.play(root.copy(), id))
    attacks = isinstance(action, actions.Melee | actions.Shoot | actions.Drive) or prompt in _MID_ATTACK
    try:
        chances = _Attack(setup, action).odds_after(root, id)[0] if attacks else {}
    except RecursionError:
        raise ZombicideError(f"'{action}' takes too many decisions to work out the odds") from None
    results = sorted(_results(setup, chances), key=lambda result: sum(result.kills.values()))
    return Preview(
        action=str(action),
        cost=cost,
        free_action=SKILL_NAMES.names[free] if free else None,
        noise=noise,
        results=tuple(results),
        expected_kills=sum((result.probability * sum(result.kills.values()) for result in results), 0.0),
        expected_wounds=sum((result.probability * sum(result.wounds.values()) for result in results), 0.0),
    )


def _results(setup: BoardSetup, chances: Mapping[int, float]) -> Iterator[AttackResult]:
    """A crowded drive has many results, which share a few sets of kills and a few of wounds."""
    team = setup.catalog.survivors

    def counters(packed: int, count: int) -> list[int]:
        return [packed >> _BITS * place & 2**_BITS - 1 for place in range(count)]

    @cache
    def of_zombies(packed: int) -> tuple[Mapping[str, int], int]:
        *kills, abomination_hits = counters(packed, _FIRST_SURVIVOR)
        return FrozenDict(ZOMBIE_NAMES.counts(kills)), abomination_hits

    @cache
    def of_survivors(packed: int) -> tuple[Mapping[str, int], tuple[str, ...]]:
        counts = counters(packed, 2 * len(team.names))
        return FrozenDict(team.counts(counts[::2])), tuple(team.counts(counts[1::2]))

    for packed in sorted(chances):
        survivors, zombies = divmod(packed, 1 << _BITS * _FIRST_SURVIVOR)
        kills, abomination_hits = of_zombies(zombies)
        yield AttackResult(chances[packed], kills, *of_survivors(survivors), abomination_hits)


class _Attack:
    """The tree of one attack, under the policy that :meth:`Game.preview` documents."""

    def __init__(self, setup: BoardSetup, action: Action) -> None:
        self._setup, self._action = setup, action
        self._known: dict[Hashable, _Odds] = {}
        self._plays = 0

    def odds_after(self, state: State, id: int) -> _Odds:
        self._plays += 1
        self._check_size(self._plays, _MOST_PLAYS)
        after = state.copy()
        told = list(map(self._setup.read_event, core.play(after, id)))
        # After a last action the engine runs on into the zombies' phase, whose wounds are not the attack's.
        own = list(takewhile(lambda event: not isinstance(event, events.TurnEnded), told))
        packed, score = _casualties(self._setup, own, state, after)
        chances, expected = self._odds_at(after) if len(own) == len(told) else _NOTHING_MORE
        return {packed + rest: odds for rest, odds in chances.items()} if packed else chances, score + expected

    def _check_size(self, count: int, limit: int) -> None:
        if count > limit:
            raise ZombicideError(f"'{self._action}' can end in too many ways to work out the odds")

    def _odds_at(self, state: State) -> _Odds:
        if (prompt := _prompt(state)) not in _UNFINISHED:
            return _NOTHING_MORE
        if (key := _key(state, prompt)) not in self._known:
            self._known[key] = self._roll(state) if prompt == "roll" else self._decide(state, prompt)
        return self._known[key]

    def _roll(self, state: State) -> _Odds:
        merged: defaultdict[int, float] = defaultdict(float)
        expected = 0.0
        for id, chance in state.chance_outcomes():
            chances, score = self.odds_after(state, id)
            expected += chance * score
            for packed, odds in chances.items():
                merged[packed] += chance * odds
            self._check_size(len(merged), _MOST_RESULTS)
        return merged, expected

    def _decide(self, state: State, prompt: str) -> _Odds:
        legal = {self._setup.action(id): id for id in state.legal_ids()}
        if prompt == "reroll":
            kept, again = (self.odds_after(state, legal[each]) for each in (actions.Done(), actions.Reroll()))
            return again if again[1] > kept[1] + 1e-9 else kept
        wishes: Iterable[Action] = [*_TOUGHEST_FIRST, actions.Done(), *legal]
        if prompt == "aim" and isinstance(self._action, actions.Shoot):
            wishes = [actions.Aim(self._action.zone), *legal]
        return self.odds_after(state, next(legal[wish] for wish in wishes if wish in legal))


def _key(state: State, prompt: str) -> Hashable:
    """Equal for positions from which the rest of the attack has the same odds."""
    roll = queries.pending(state)["rolls"][0] if prompt == "roll" else None
    if roll and roll["weapon"] == CAR:
        # A car rolls for each figure once, so its earlier rolls matter only if they bring the end of the game nearer.
        return roll["zone"], roll["figures"], queries.end_factors(state)
    return state.key()


def _prompt(state: State) -> str:
    return PROMPTS.names[core.head(state)["prompt"]] or ""


def _casualties(setup: BoardSetup, told: Sequence[Event], before: State, after: State) -> tuple[int, int]:
    """Those of these events, and their score: a point for each hit that tells on a zombie, less one for each wound."""
    number, packed, score = setup.catalog.survivors.numbers, 0, 0
    wounds: dict[int, int] = {}
    for event in told:
        match event:
            case events.ZombiesKilled(zombie=zombie, count=count):
                packed, score = packed + (count << _BITS * ZOMBIE_NAMES.numbers[zombie]), score + count
            case events.AbominationHit():
                packed, score = packed + (1 << _BITS * _ABOMINATION_HITS), score + 1
            case events.SurvivorWounded(survivor):
                wounds[number[survivor]] = wounds.get(number[survivor], 0) + 1
            case events.SurvivorDied(survivor):
                # A Molotov kills outright, and tells of no wounds.
                who = number[survivor]
                wounds[who] = queries.read(after)["team"][who]["wounds"] - queries.read(before)["team"][who]["wounds"]
                packed += 1 << _BITS * (_FIRST_SURVIVOR + 2 * who + 1)
    for who, count in wounds.items():
        packed, score = packed + (count << _BITS * (_FIRST_SURVIVOR + 2 * who)), score - count
    return packed, score
