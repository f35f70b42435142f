"""What the zombies would do now. The engine plays their activation on a copy of the position."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

import zcore.game as core
from zcore.board import codes, queries
from zombicide._files import FrozenDict
from zombicide._support.records import Record
from zombicide._support.setups import RawEvent
from zombicide._support.words import added_by_split, counted, titled
from zombicide.board import actions
from zombicide.board.setup import BoardSetup
from zombicide.content import ZOMBIES
from zombicide.state import State

__all__ = ["Bite", "Forecast", "March"]

Kind = codes.Event


class Bite(Record, frozen=True):
    """The attack of the zombies in one zone."""

    #: 1 for the step that all zombies take. The Runners' second step and those of a shortage follow.
    step: int
    zone: str
    count: int
    #: Who takes each bite. There are fewer than ``count`` if all there die.
    survivors: tuple[str, ...]

    def __str__(self) -> str:
        return f"{counted(self.count, 'bite')} in {self.zone}: {', '.join(map(titled, dict.fromkeys(self.survivors)))}"


class March(Record, frozen=True):
    """Zombies of one type that step from one zone to the next."""

    #: As for :class:`Bite`.
    step: int
    origin: str
    zone: str
    zombie: str
    count: int
    #: How many of them a split brings from the supply.
    added: int

    def __str__(self) -> str:
        return f"{counted(self.count, self.zombie)} from {self.origin} to {self.zone}{added_by_split(self.added)}"


class Forecast(Record, frozen=True):
    """What :meth:`Game.forecast <zombicide.Game.forecast>` finds. It prints as a line for each bite and move."""

    bites: tuple[Bite, ...]
    moves: tuple[March, ...]
    #: The wounds that each survivor would suffer, after Tough. Counts of 0 are left out.
    wounds: Mapping[str, int]
    deaths: tuple[str, ...]

    def __str__(self) -> str:
        happenings: list[Bite | March] = [*self.bites, *self.moves]
        lines = [*map(str, sorted(happenings, key=lambda each: each.step)), *(f"{titled(n)} dies" for n in self.deaths)]
        return "\n".join(lines) or "No zombie would bite or move."


def forecast(setup: BoardSetup, state: State) -> Forecast:
    zones, team = setup.plan.zones.names, setup.plan.survivors.names
    bites: list[Bite] = []
    moves, wounded, deaths, step = [], [], [], 0
    for event in _activation(setup, state):
        match event:
            case (Kind.ZOMBIES_ACTIVATED, _):
                step += 1
            case (Kind.ZOMBIES_ATTACKED, zone, count):
                bites.append(Bite(step, zones[zone], count, ()))
            case (Kind.ANSWERED, id, _, _) if isinstance(answer := setup.action(id), actions.Wound):
                bites[-1] = replace(bites[-1], survivors=(*bites[-1].survivors, answer.survivor))
            case (Kind.ZOMBIES_MOVED, origin, zone, zombie, count, added):
                moves.append(March(step, zones[origin], zones[zone], ZOMBIES[zombie], count, added))
            case (Kind.SURVIVOR_WOUNDED, who):
                wounded.append(team[who])
            case (Kind.SURVIVOR_DIED, who, _):
                deaths.append(team[who])
    return Forecast(tuple(bites), tuple(moves), FrozenDict(Counter(wounded)), tuple(deaths))


def _activation(setup: BoardSetup, state: State) -> Iterator[RawEvent]:
    """Its events, under the policy that :meth:`Game.forecast` documents."""
    future, events = queries.provoke(state)
    yield from events
    while not future.is_over:
        legal = {setup.action(id): id for id in future.legal_ids()}
        if victims := {action.survivor: id for action, id in legal.items() if isinstance(action, actions.Wound)}:
            team, number = queries.read(future)["team"], setup.plan.survivors.numbers
            _, choice = min((team[number[name]]["wounds"], id) for name, id in victims.items())
        else:
            choice = legal.get(actions.Done(), min(legal.values()))
        yield from core.play(future, choice)
