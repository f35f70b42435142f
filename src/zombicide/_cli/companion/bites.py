"""Who takes the bites. The game only reports them, so what is still to be dealt is read from its story."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from zombicide._board import events as ev
from zombicide._board.game import Game
from zombicide._board.view import View
from zombicide._cli.companion.vocabulary import Word
from zombicide._text.english import counted, joined, titled
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Wound

#: The count of a wound effect that records that the other bites of a zone wounded nobody. A plain 0 is not allowed.
_NO_WOUND = "0"
_MOST_WOUNDS = 99  # in one effect


@dataclass
class Bites:
    zone: str
    count: int
    #: The survivors who stood there.
    names: list[str]

    def __str__(self) -> str:
        whom = f"{'for' if len(self.names) == 1 else 'among'} {joined(map(titled, self.names), 'and')}"
        return f"{counted(self.count, 'bite')} {whom}"


def last_phase(game: Game) -> tuple[View, list[ev.AnyEvent]]:
    """The view before the last zombies' phase, or else at the start of the game, and all the events since."""
    story = game._now.story
    phases = (n for n in reversed(range(len(story))) if ev.ZombiesPhaseBegan in map(type, story[n].events))
    steps = list(story.steps(next(phases, 0)))
    start = next((step.before for step in steps if step.before), game.state)
    events: list[Any] = [event for step in steps for event in step.events]
    return game._setup.view(start, None, 0), events


def standing_in(view: View, zone: str) -> list[str]:
    return [name for name, survivor in view.survivors.items() if survivor.zone == zone]


def undealt_bites(game: Game) -> list[Bites]:
    """Those since the last phase began, by zone. Any wound that is entered for a survivor who stood there counts."""
    if game.prompt is None or game.prompt.kind != "table":
        return []
    (view, events), due = last_phase(game), dict[str, Bites]()
    zones = {name: survivor.zone for name, survivor in view.survivors.items()}
    for event in events:
        match event:
            case ev.SurvivorMoved(survivor=name, zone=zone) | ev.SurvivorJoined(survivor=name, zone=zone):
                zones[name] = zone
            case ev.ZombiesAttacked(zone, count):
                bites = due.setdefault(zone, Bites(zone, 0, []))
                bites.count += count
                bites.names = [name for name in zones if zones[name] == zone or name in bites.names]
            case ev.Edited(effects):
                for wound in (effect for effect in effects if isinstance(effect, Wound)):
                    if dealt := _due_to(wound.survivor or "", due.values()):
                        dealt.count = max(dealt.count - wound.count, 0) if isinstance(wound.count, int) else 0
    team = game.view().survivors
    left = (Bites(each.zone, each.count, [name for name in each.names if team[name].zone]) for each in due.values())
    return [bites for bites in left if bites.count and bites.names]


def _due_to(survivor: str, due: Iterable[Bites]) -> Bites | None:
    return next((bites for bites in due if bites.count and survivor in bites.names), None)


def obvious_answer(due: Sequence[Bites]) -> str:
    """The answer if everyone who was bitten stood alone, and otherwise nothing."""
    is_obvious = all(len(bites.names) == 1 for bites in due)
    return " ".join(f"{bites.names[0]} {bites.count}" for bites in due) if is_obvious else ""


def question(due: Sequence[Bites]) -> str:
    zones = "; ".join(f"{bites.zone}: {bites}" for bites in due)
    if answer := obvious_answer(due):
        how = f"Enter means '{answer}'"
    else:
        shared = [name for bites in due for name in _shared_evenly(bites)]
        how = f"Type names, as in '{' '.join(shared)}'"
    return f"Who takes the bites? {zones}.\n{how}. Type 'none' if the rest wound nobody."


def _shared_evenly(bites: Bites) -> Iterator[str]:
    counts = Counter(islice(cycle(bites.names), bites.count))
    return (name if count == 1 else f"{name} {count}" for name, count in counts.items())


def wounds(due: Sequence[Bites], words: Sequence[Word]) -> Iterator[dict[str, Any]]:
    """The effects for an answer such as ``amy 2 ned``, ``amy none`` or ``none``."""
    for earlier, word, later in zip([None, *words], words, [*words[1:], None], strict=False):
        if word.sort == "survivor":
            count = int(later.text) if later and later.sort == "number" else 1
            if (bites := _due_to(word.text, due)) is None:
                raise ZombicideError(f"no bite is left for {titled(word.text)}")
            if not 0 < count <= bites.count:
                raise ZombicideError(f"{titled(word.text)} cannot take {count} of {counted(bites.count, 'bite')}")
            bites.count -= count
            yield {"kind": "wound", "survivor": word.text, "count": min(count, _MOST_WOUNDS)}
        elif word.sort == "flag":
            yield from ({"kind": "wound", "survivor": each.names[0], "count": _NO_WOUND} for each in due if each.count)
        elif not earlier or earlier.sort != "survivor":
            raise ZombicideError("put each number after a name, as in 'amy 2'")
