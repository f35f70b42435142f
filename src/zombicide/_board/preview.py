"""What an action would cost and do. The odds come from playing every fall of the dice on copies of the position."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile

import zcore.state as core
from zcore.board.read import queries
from zombicide._board import actions, events
from zombicide._board.codes import PROMPTS
from zombicide._board.setup import BoardSetup
from zombicide._engine.records import Action, Event, Record
from zombicide._engine.state import State
from zombicide._files import FrozenDict
from zombicide._text.english import percent
from zombicide._text.messages import Message, Worded, clauses, message, plural_message
from zombicide.content.skills import SKILL_NAMES
from zombicide.errors import ZombicideError

__all__ = ["AttackResult", "Preview"]

_MID_ATTACK = {"aim", "reroll", "hit", "roll", "ones"}
_UNFINISHED = _MID_ATTACK | {"block", "discard"}
_MOST_PLAYS = 400_000
_MOST_RESULTS = 200_000  # enough for eight friends and all the Walkers and Runners of the box in a car's way

# Casualties are a row of counters packed into one int, so that they add with +. The zombies' come first: the hits that
# Abominations survive, then for each type the kills and those left behind. Then each survivor's wounds and death.
_BITS = 16

#: The probability of each row of casualties, and the expected score by which re-rolls are judged.
_Odds = tuple[Mapping[int, float], float]
_NOTHING_MORE: _Odds = ({0: 1.0}, 0.0)


class AttackResult(Record, Worded, frozen=True):
    """One way in which an attack can end. Counts of 0 are left out."""

    probability: float
    #: The zombies killed, by type.
    kills: Mapping[str, int]
    #: The wounds dealt to survivors, by name, with those that spray deals the attacker.
    wounds: Mapping[str, int]
    #: The survivors who die of them.
    deaths: tuple[str, ...]
    #: Hits that hurt the Abomination without killing it.
    abomination_hits: int
    #: The zombies that the kills leave behind, by type.
    left_behind: Mapping[str, int]

    def _message(self) -> Message:
        parts = [
            plural_message("kills {count} {zombie}", "kills {count} {zombie:plural}", n, zombie=name)
            for name, n in self.kills.items()
        ]
        if hits := self.abomination_hits:
            parts.append(plural_message("{count} hit on the Abomination", "{count} hits on the Abomination", hits))
        for name, count in self.left_behind.items():
            parts.append(
                plural_message("leaves {count} {zombie}", "leaves {count} {zombie:plural}", count, zombie=name)
            )
        for name in self.wounds:
            harm = message("kills {survivor}") if name in self.deaths else message("wounds {survivor}")
            parts.append(harm.filled(survivor=name))
        return message("{odds}: {results}", odds=percent(self.probability), results=parts)


class Preview(Record, Worded, frozen=True):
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
    #: The survivor whose turn it is.
    survivor: str | None

    def _message(self) -> Message:
        parts = [self._price(), *([message("noisy")] if self.noise else [])]
        if any(result.kills for result in self.results):
            odds = percent(sum(result.probability for result in self.results if result.kills))
            parts.append(message("{odds} to kill ({mean} on average)", odds=odds, mean=round(self.expected_kills, 1)))
        elif self.results:
            parts.append(message("cannot kill a zombie"))
        return clauses(*parts, *risks(self))

    def _price(self) -> Message:
        if not self.free_action:
            return plural_message("{count} action", "{count} actions", self.cost) if self.cost else message("free")
        if self.cost:
            return plural_message(
                "{skill} and {count} action", "{skill} and {count} actions", self.cost, skill=self.free_action
            )
        return Message("{skill}", {"skill": self.free_action})


_RISKS = {
    "death": message("{odds} to die"),
    "friend's death": message("{odds} to kill a friend"),
    "friend's wound": message("{odds} to wound a friend"),
    "remains": message("{odds} to leave {zombie:a}"),
    "wound": message("{odds} to be wounded"),
}


def risks(preview: Preview) -> list[Message]:
    """Each bad thing that the action can do, with its odds."""
    odds: defaultdict[tuple[str, str], float] = defaultdict(float)
    for result in preview.results:
        if result.wounds.keys() - {preview.survivor}:
            is_fatal = set(result.deaths) - {preview.survivor}
            odds["friend's death" if is_fatal else "friend's wound", ""] += result.probability
        if preview.survivor in result.wounds:
            odds["death" if preview.survivor in result.deaths else "wound", ""] += result.probability
        for zombie in result.left_behind:
            odds["remains", zombie] += result.probability
    return [_RISKS[risk].filled(odds=percent(each), zombie=zombie) for (risk, zombie), each in sorted(odds.items())]


def preview(setup: BoardSetup, state: State, id: int) -> Preview:
    """The id must be legal."""
    action, prompt = setup.action(id), _prompt(state)
    free, cost = queries.price(state, id) if prompt == "action" else (0, 0)
    # Under manual chance nothing is sampled, so a preview cannot betray the coming dice.
    root = state if core.head(state)["manual"] else state.with_chance("manual")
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
        survivor=setup.view(state, None, 0).active,
    )


def _results(setup: BoardSetup, chances: Mapping[int, float]) -> Iterator[AttackResult]:
    """A crowded drive has many results, which share a few sets of kills and a few of wounds."""
    team, types = setup.catalog.survivors, setup.catalog.zombies
    first_survivor = 1 + 2 * len(types.names)

    def counters(packed: int, count: int) -> list[int]:
        return [packed >> _BITS * place & 2**_BITS - 1 for place in range(count)]

    @cache
    def of_zombies(packed: int) -> tuple[Mapping[str, int], int, Mapping[str, int]]:
        abomination_hits, *counts = counters(packed, first_survivor)
        return FrozenDict(types.counts(counts[::2])), abomination_hits, FrozenDict(types.counts(counts[1::2]))

    @cache
    def of_survivors(packed: int) -> tuple[Mapping[str, int], tuple[str, ...]]:
        counts = counters(packed, 2 * len(team.names))
        return FrozenDict(team.counts(counts[::2])), tuple(team.counts(counts[1::2]))

    for packed in sorted(chances):
        survivors, zombies = divmod(packed, 1 << _BITS * first_survivor)
        kills, abomination_hits, left_behind = of_zombies(zombies)
        yield AttackResult(chances[packed], kills, *of_survivors(survivors), abomination_hits, left_behind)


class _Attack:
    """The tree of one attack, under the policy that :meth:`Game.preview` documents."""

    def __init__(self, setup: BoardSetup, action: Action) -> None:
        self._setup, self._action = setup, action
        self._known: dict[Hashable, _Odds] = {}
        self._plays = 0
        types = setup.catalog.mission.content.zombies

        def worth(name: str) -> tuple[int, ...]:
            return types[name].min_damage, -types[name].spray, types[name].actions, types[name].xp

        self._toughest_first = [
            actions.Hit(name) for name in sorted(setup.catalog.zombies.names, key=worth, reverse=True)
        ]

    def odds_after(self, state: State, id: int) -> _Odds:
        self._plays += 1
        self._check_size(self._plays, _MOST_PLAYS)
        after = state.copy()
        told = list(map(self._setup.read_event, core.play(after, id)))
        # The engine may run on into the zombies' phase, a shortage or a trigger, whose wounds are not the attack's.
        own = list(
            takewhile(
                lambda event: not isinstance(event, events.TurnEnded | events.SupplyRanOut | events.TriggerFired), told
            )
        )
        packed, score = _casualties(self._setup, own, state)
        chances, expected = self._odds_at(after) if len(own) == len(told) else _NOTHING_MORE
        return {packed + rest: odds for rest, odds in chances.items()} if packed else chances, score + expected

    def _check_size(self, count: int, limit: int) -> None:
        if count > limit:
            raise ZombicideError(f"'{self._action}' can end in too many ways to work out the odds")

    def _odds_at(self, state: State) -> _Odds:
        if (prompt := _prompt(state)) not in _UNFINISHED:
            return _NOTHING_MORE
        if (key := queries.attack_key(state)) not in self._known:
            self._known[key] = self._roll(state) if prompt in ("roll", "ones") else self._decide(state, prompt)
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
        wishes: Iterable[Action] = [*self._toughest_first, actions.Done(), *legal]
        if prompt == "aim" and isinstance(self._action, actions.Shoot):
            wishes = [actions.Aim(self._action.zone), *legal]
        return self.odds_after(state, next(legal[wish] for wish in wishes if wish in legal))


def _prompt(state: State) -> str:
    return PROMPTS.names[core.head(state)["prompt"]] or ""


def _casualties(setup: BoardSetup, told: Sequence[Event], before: State) -> tuple[int, int]:
    """Those of these events, and their score: a point for each hit that tells on a zombie, less one for each wound."""
    number, packed, score = setup.catalog.survivors.numbers, 0, 0
    kind, first_survivor = setup.catalog.zombies.numbers, 1 + 2 * len(setup.catalog.zombies.names)
    wounds: dict[int, int] = {}
    for event in told:
        match event:
            case events.ZombiesKilled(zombie=zombie, count=count):
                packed, score = packed + (count << _BITS * (1 + 2 * kind[zombie])), score + count
            case events.ZombiesSpawned(zombie=zombie, count=count):
                packed += count << _BITS * (2 + 2 * kind[zombie])
            case events.AbominationHit():
                packed, score = packed + 1, score + 1
            case events.SurvivorWounded(survivor):
                wounds[number[survivor]] = wounds.get(number[survivor], 0) + 1
            case events.SurvivorDied(survivor, _, fatal):
                # A Molotov kills outright, and tells of no wounds.
                who = number[survivor]
                wounds[who] = fatal - setup.view(before, None, 0).survivors[survivor].wounds
                packed += 1 << _BITS * (first_survivor + 2 * who + 1)
    for who, count in wounds.items():
        packed, score = packed + (count << _BITS * (first_survivor + 2 * who)), score - count
    return packed, score
