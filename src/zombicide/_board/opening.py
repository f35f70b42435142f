"""The warnings about a mission that only setting a game up can show."""

from collections.abc import Iterator

from zcore import recording
from zombicide._board.setup import BoardSetup, prepare
from zombicide._engine.records import Outcome
from zombicide._engine.state import State
from zombicide._text.english import joined
from zombicide.content.limits import MAX_SURVIVORS
from zombicide.errors import ZombicideError
from zombicide.missions import Mission

_MAX_POSITIONS = 2**MAX_SURVIVORS  # every set of the starting cards


def warnings(mission: Mission) -> Iterator[str]:
    """Sets the mission up for each number of players, with the team that they are dealt."""
    endings: dict[int, list[Outcome | None]] = {}
    refusals = []
    for players in [1] if mission.survivors else range(1, mission.max_players + 1):
        try:
            endings[players] = list(_endings(prepare(mission, players, None, None, None)))
        except ZombicideError as error:
            refusals.append(error)
    if not endings:
        yield f"no number of players can play it with the team that they are dealt; for one, {refusals[0]}"
    elif early := [players for players, outcomes in endings.items() if any(outcomes)]:
        who = "" if len(early) == len(endings) else f"with {joined(map(str, early), 'or')} playing, "
        verb = "is" if all(all(endings[players]) for players in early) else "can be"
        yield f"{who}the game {verb} over before its first decision. {next(filter(None, endings[early[0]]))}"


def _endings(setup: BoardSetup) -> Iterator[Outcome | None]:
    """For each deal of the starting cards, how the game has ended by its first decision, or None if it goes on."""
    start, _ = recording.begin(State, setup, 0, True)
    # Goals count the cards of the whole team, so one order of each set of cards is enough.
    waiting: list[tuple[tuple[int, ...], State]] = [((), start)]
    seen: set[tuple[int, ...]] = set()
    while waiting:
        dealt, state = waiting.pop()
        if not (draws := state.chance_outcomes()):
            yield state.outcome
        for id, _ in draws:
            if (cards := tuple(sorted((*dealt, id)))) not in seen and len(seen) < _MAX_POSITIONS:
                seen.add(cards)
                after = state.copy()
                after.step(id)
                waiting.append((cards, after))
