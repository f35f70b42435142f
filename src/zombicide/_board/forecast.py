"""What the zombies would do now. The engine plays their activation on a copy of the position."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from zcore import recording
from zcore.board.read import queries
from zombicide._board import actions, events
from zombicide._board.setup import BoardSetup
from zombicide._engine.narration import RawEvent
from zombicide._engine.records import Record
from zombicide._engine.state import State
from zombicide._files import FrozenDict
from zombicide._text.messages import Message, Worded, lines, message, plural_message

__all__ = ["Bite", "Forecast", "March"]


class Bite(Record, Worded, frozen=True):
    """The attack of the zombies in one zone."""

    #: 1 for the step that all zombies take. The steps of those with more actions, and of a shortage, follow.
    step: int
    zone: str
    count: int
    #: Who takes each bite. There are fewer than ``count`` if all there die.
    survivors: tuple[str, ...]

    def _message(self) -> Message:
        survivors = tuple(dict.fromkeys(self.survivors))
        return plural_message(
            "{count} bite in {zone}: {survivors}",
            "{count} bites in {zone}: {survivors}",
            self.count,
            survivors=survivors,
        )


class March(Record, Worded, frozen=True):
    """Zombies of one type that step from one zone to the next."""

    #: As for :class:`Bite`.
    step: int
    origin: str
    zone: str
    zombie: str
    count: int
    #: How many of them a split brings from the supply.
    added: int

    def _message(self) -> Message:
        if self.added:
            return plural_message(
                "{count} {zombie} from {origin} to {zone} (the split adds {added} from the supply)",
                "{count} {zombie:plural} from {origin} to {zone} (the split adds {added} from the supply)",
                self.count,
            )
        return plural_message(
            "{count} {zombie} from {origin} to {zone}", "{count} {zombie:plural} from {origin} to {zone}", self.count
        )


class Forecast(Record, Worded, frozen=True):
    """What :meth:`Game.forecast <zombicide.Game.forecast>` finds. It prints as a line for each bite and move."""

    bites: tuple[Bite, ...]
    moves: tuple[March, ...]
    #: The wounds that each survivor would suffer, after Tough. Counts of 0 are left out.
    wounds: Mapping[str, int]
    deaths: tuple[str, ...]

    def _message(self) -> Message:
        happenings: list[Bite | March] = [*self.bites, *self.moves]
        if not happenings:
            return message("No zombie would bite or move.")
        deaths = [message("{survivor} dies", survivor=name) for name in self.deaths]
        return lines(*sorted(happenings, key=lambda each: each.step), *deaths)


def forecast(setup: BoardSetup, state: State) -> Forecast:
    bites: list[Bite] = []
    moves, wounded, deaths, step = [], [], [], 0
    for event in map(setup.read_event, _activation(setup, state)):
        match event:
            case events.ZombiesActivated():
                step += 1
            case events.ZombiesAttacked(zone, count):
                bites.append(Bite(step, zone, count, ()))
            case events.Answered(action=text) if isinstance(bite := setup.action(setup.action_id(text)), actions.Wound):
                bites[-1] = replace(bites[-1], survivors=(*bites[-1].survivors, bite.survivor))
            case events.ZombiesMoved(origin, zone, zombie, count, added):
                moves.append(March(step, origin, zone, zombie, count, added))
            case events.SurvivorWounded(survivor):
                wounded.append(survivor)
            case events.SurvivorDied(survivor):
                deaths.append(survivor)
    return Forecast(tuple(bites), tuple(moves), FrozenDict(Counter(wounded)), tuple(deaths))


def _activation(setup: BoardSetup, state: State) -> Iterator[RawEvent]:
    """Its events, under the policy that :meth:`Game.forecast` documents."""
    future, first_events = queries.simulate_activation(state)
    yield from first_events
    while not future.is_over:
        legal = {setup.action(id): id for id in future.legal_ids()}
        if victims := {action.survivor: id for action, id in legal.items() if isinstance(action, actions.Wound)}:
            team = setup.view(future, None, 0).survivors
            _, choice = min((team[name].wounds - team[name].health, id) for name, id in victims.items())
        else:
            choice = legal.get(actions.Done(), min(legal.values()))
        yield from recording.play(future, choice)
