"""What an action would cost and do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Literal

import zcore.state as core
from zcore import recording
from zcore.board.read import queries
from zombicide._board import events
from zombicide._board.odds import BITS, NEGLIGIBLE, Changes, Tree, prompt_of
from zombicide._board.script_events import variable_value
from zombicide._board.setup import BoardSetup
from zombicide._board.view import View
from zombicide._engine.records import Event, Record
from zombicide._engine.state import State
from zombicide._files import FrozenDict
from zombicide._text.english import percent
from zombicide._text.messages import Message, Worded, clauses, message, plural_message
from zombicide.content.skills import SKILL_NAMES
from zombicide.errors import ZombicideError

__all__ = ["AttackResult", "Preview", "VariableResult"]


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
    #: The zombies that the kills leave behind, or that the effects place, by type.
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


class VariableResult(Record, Worded, frozen=True):
    """One value at which a variable can end. The fields are those of the event ``variable_set``."""

    probability: float
    variable: str
    owner: str | None
    value: int
    each: Literal["survivor", "car", "zone"] | None

    def _message(self) -> Message:
        value = variable_value(self.variable, self.each, self.owner, self.value)
        return message("{odds}: {results}", odds=percent(self.probability), results=value)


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
    #: For an attack, a drive, or effects that can attack, blast or wound: every result, the fewest kills first.
    results: tuple[AttackResult, ...]
    #: The mean number of zombies killed.
    expected_kills: float
    #: The mean number of wounds dealt to survivors.
    expected_wounds: float
    #: The survivor whose turn it is.
    survivor: str | None
    #: For each variable that it can change, in the mission's order, every value that it can end at, the least first.
    variables: tuple[VariableResult, ...] = ()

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


def preview(setup: BoardSetup, state: State, id: int, in_menu: bool = False) -> Preview:
    """The id must be legal. For a menu, it gives up sooner."""
    action, prompt = setup.action(id), prompt_of(state)
    free, cost = queries.price(state, id) if prompt in ("action", "drive") else (0, 0)
    # Under manual chance nothing is sampled, so a preview cannot betray the coming dice.
    root = state if core.head(state)["manual"] else state.with_chance("manual")
    tree = Tree(setup, root, action, in_menu)
    try:
        odds = tree.odds(id)
    except RecursionError:
        raise ZombicideError(f"'{action}' takes too many decisions to work out the odds") from None
    chances = odds.casualties if tree.strikes else {}
    results = sorted(_results(setup, chances), key=lambda result: sum(result.kills.values()))
    view = setup.view(state, None, 0)
    return Preview(
        action=str(action),
        cost=cost,
        free_action=SKILL_NAMES.names[free] if free else None,
        noise=_noise(map(setup.read_event, recording.play(root.copy(), id)), view),
        results=tuple(results),
        expected_kills=sum((result.probability * sum(result.kills.values()) for result in results), 0.0),
        expected_wounds=sum((result.probability * sum(result.wounds.values()) for result in results), 0.0),
        survivor=view.active,
        variables=tuple(_variable_results(setup, odds.changes, view)),
    )


def _noise(told: Iterable[Event], view: View) -> int:
    added, tokens = 0, {name: zone.noise_tokens for name, zone in view.zones.items() if zone.noise_tokens}
    for event in told:
        if isinstance(event, events.NoiseMade):
            added, tokens[event.zone] = added + 1, event.tokens
        elif isinstance(event, events.NoiseSet) and not event.permanent:
            added, tokens[event.zone] = added + max(event.tokens - tokens.get(event.zone, 0), 0), event.tokens
    return added


def _variable_results(setup: BoardSetup, changes: Changes, view: View) -> Iterator[VariableResult]:
    for name, owner in sorted(changes, key=setup.catalog.variables.numbers.__getitem__):
        values, odds = view.variables[name], dict(changes[name, owner])
        now = values if isinstance(values, int) else values[owner or ""]
        if (untouched := 1 - sum(odds.values())) > NEGLIGIBLE:
            odds[now] = odds.get(now, 0) + untouched
        each = setup.catalog.mission.variables[name].each
        if odds.keys() != {now}:
            yield from (VariableResult(min(odds[value], 1.0), name, owner, value, each) for value in sorted(odds))


def _results(setup: BoardSetup, chances: Mapping[int, float]) -> Iterator[AttackResult]:
    """A crowded drive has many results, which share a few sets of kills and a few of wounds."""
    team, types = setup.catalog.survivors, setup.catalog.zombies
    first_survivor = 1 + 2 * len(types.names)

    def counters(packed: int, count: int) -> list[int]:
        return [packed >> BITS * place & 2**BITS - 1 for place in range(count)]

    @cache
    def of_zombies(packed: int) -> tuple[Mapping[str, int], int, Mapping[str, int]]:
        abomination_hits, *counts = counters(packed, first_survivor)
        return FrozenDict(types.counts(counts[::2])), abomination_hits, FrozenDict(types.counts(counts[1::2]))

    @cache
    def of_survivors(packed: int) -> tuple[Mapping[str, int], tuple[str, ...]]:
        counts = counters(packed, 2 * len(team.names))
        return FrozenDict(team.counts(counts[::2])), tuple(team.counts(counts[1::2]))

    for packed in sorted(chances):
        survivors, zombies = divmod(packed, 1 << BITS * first_survivor)
        kills, abomination_hits, left_behind = of_zombies(zombies)
        yield AttackResult(chances[packed], kills, *of_survivors(survivors), abomination_hits, left_behind)
