"""What a picture shows, gathered by zone. It is the same for both ways of drawing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from zombicide._support.arguments import safe_repr
from zombicide._support.english import counted, display_name, titled
from zombicide.board.game import Game
from zombicide.content.zombies import figures_of
from zombicide.errors import ZombicideError
from zombicide.missions import Mission
from zombicide.missions.board import Board, Edge
from zombicide.missions.scenario import known_goals
from zombicide.render.lettering import initials
from zombicide.render.zombie_signs import ZombieSign, zombie_signs

Mark = Literal[
    "start", "exit", "zombie exit", "spawn", "idle spawn", "waiting spawn", "manhole", "goal", "guard",
    "own equipment deck", "own zombie deck",
]  # fmt: skip
#: The legend's words for the marks that both pictures explain.
MARK_MEANINGS: dict[Mark, str] = {
    "waiting spawn": "not started yet",
    "own equipment deck": "own equipment deck",
    "own zombie deck": "own zombie deck",
}


class Figure(NamedTuple):
    """A survivor."""

    name: str
    initials: str
    #: Their place in the team, which picks their color.
    number: int
    status: str
    wounds: int
    active: bool
    car: str | None
    seat: str | None

    def __str__(self) -> str:
        health = counted(self.wounds, "wound") if self.wounds > 1 else "wounded" if self.wounds else ""
        details = [health, f"{self.seat} of {self.car}" if self.car else ""]
        notes = ", ".join(filter(None, details)) if self.status == "alive" else self.status
        return f"{self.name} ({notes})" if notes else self.name


class Car(NamedTuple):
    name: str
    kind: str
    noise: int = 0

    def __str__(self) -> str:
        return f"car {self.name} (noise {self.noise})" if self.noise else f"car {self.name}"


class Door(NamedTuple):
    between: tuple[str, str]
    open: bool
    locked: bool
    #: The color of the objective that it still waits for. None if only an effect can unlock it.
    key: str | None

    @property
    def state(self) -> str:
        return "open" if self.open else "locked" if self.locked else "closed"


class Passage(NamedTuple):
    """One end of stairs or of a tunnel."""

    to: str
    door: Door | None

    def __str__(self) -> str:
        return f"passage to {self.to} ({self.door.state} door)" if self.door else f"passage to {self.to}"


@dataclass
class Contents:
    """All that is in one zone."""

    #: Those of all the mission's types, by name.
    signs: Mapping[str, ZombieSign]
    survivors: list[Figure] = field(default_factory=list)
    cars: list[Car] = field(default_factory=list)
    zombies: Counter[str] = field(default_factory=Counter)
    #: Their colors; None for one that has none or lies face down.
    objectives: list[str | None] = field(default_factory=list)
    cards: Counter[str] = field(default_factory=Counter)
    passages: list[Passage] = field(default_factory=list)
    noise: int = 0
    loud: bool = False
    marks: Counter[Mark] = field(default_factory=Counter)

    def horde(self) -> list[tuple[ZombieSign, int]]:
        return [(sign, self.zombies[name]) for name, sign in self.signs.items() if self.zombies[name]]

    def riders(self, car: Car | None) -> list[Figure]:
        """Those in a car, the driver first; or with None, those on foot."""
        inside = [figure for figure in self.survivors if figure.car == (car.name if car else None)]
        return sorted(inside, key=lambda figure: figure.seat != "driver")

    def card_names(self) -> list[str]:
        cards = sorted(self.cards.items())
        return [display_name(name) + (f" \N{MULTIPLICATION SIGN}{n}" if n > 1 else "") for name, n in cards]

    def words(self) -> Iterator[str]:
        yield from map(str, self.survivors)
        yield from (counted(count, sign.name) for sign, count in self.horde())
        yield from map(str, self.cars)
        yield from (f"{color} objective" if color else "objective" for color in self.objectives)
        yield from self.card_names()
        yield from map(str, self.passages)
        if self.noise:
            yield counted(self.noise, "noise token")
        if self.loud:
            yield "loud"
        yield from (mark if count == 1 else counted(count, mark) for mark, count in self.marks.items())


class Scene:
    """A game's position, or a mission's layout before anything is dealt."""

    def __init__(self, subject: Game | Mission) -> None:
        if not isinstance(subject, Game | Mission):
            raise ZombicideError(f"expected a Game or a Mission of Zombicide, not {safe_repr(subject)}")
        mission = subject.mission if isinstance(subject, Game) else subject
        self.title = " ".join(mission.name.split())
        self.board: Board = mission.board
        self._signs = zombie_signs(mission)
        self.zones = {name: Contents(self._signs) for name in self.board.zones}
        self.team: list[Figure] = []
        self.doors: list[Door] = []
        self.escaped_cars: list[Car] = []
        # These are sentences. For a mission, all but the goals and the losses stay empty.
        self.goals = self.losses = self.round = self.danger = self.outcome = ""
        if isinstance(subject, Game):
            self._read_game(subject)
        else:
            self._read_mission(mission)
        self._mark("exit", set(mission.exits))
        self._mark("zombie exit", set(mission.zombie_exits))
        self._mark("goal", {zone for goal in mission.goals for zone in getattr(goal, "zones", ())})
        self._mark("guard", {zone for loss in mission.losses for zone in getattr(loss, "zones", ())})
        self._mark("manhole", (manhole.zone for manhole in mission.manholes))
        for deck in mission.zone_decks:
            self._mark("own equipment deck", () if deck.equipment is None else set(deck.zones))
            self._mark("own zombie deck", () if deck.zombie is None else set(deck.zones))
        for one, other in self.board.passages:
            door = next((door for door in self.doors if {*door.between} == {one, other}), None)
            self.zones[one].passages.append(Passage(other, door))
            self.zones[other].passages.append(Passage(one, door))

    def _read_game(self, game: Game) -> None:
        view = game.view()
        self.round, self.danger, self.outcome = f"Round {view.round}", view.danger, str(view.outcome or "")
        self.goals, self.losses = _goals(view.goals), _losses(view.losses)
        tags = initials(map(titled, view.survivors))
        for number, (name, card) in enumerate(view.survivors.items()):
            if card.status != "waiting":
                car, active = card.car and display_name(card.car), name == view.active and not view.outcome
                figure = Figure(titled(name), tags[number], number, card.status, card.wounds, active, car, card.seat)
                self._add_survivor(figure, card.zone)
        for name, zone in view.zones.items():
            self.zones[name].zombies.update(zone.zombies)
            self.zones[name].cards.update(zone.items)
            self.zones[name].noise = zone.noise_tokens + zone.permanent_noise
            self.zones[name].loud = name == view.loud_zone
        for name, parked in view.cars.items():
            cars = self.escaped_cars if parked.escaped else self.zones[parked.zone].cars
            cars.append(Car(display_name(name), parked.kind, parked.noise))
        for objective in view.objectives:
            if not objective.taken:
                self.zones[objective.zone].objectives.append(objective.color)
        for door, listed in zip(view.doors, game.mission.doors, strict=True):
            key = listed.locked_by if door.locked and not listed.locked else None
            self.doors.append(Door(door.between, door.open, door.locked, key))
        for spawn, at_start in zip(view.spawns, game.mission.spawns, strict=True):
            self._mark("spawn" if spawn.active else "idle spawn" if at_start.active else "waiting spawn", [spawn.zone])

    def _read_mission(self, mission: Mission) -> None:
        self.goals, self.losses = _goals(known_goals(mission)), _losses(mission.losses)
        tags = initials(titled(entry.name) for entry in mission.survivors)
        for number, entry in enumerate(mission.survivors):
            wounds = (*(entry.hands or ()), *(entry.reserve or ())).count("wounded")
            car, seat = entry.car and display_name(entry.car), entry.car and (entry.seat or "passenger")
            figure = Figure(titled(entry.name), tags[number], number, "alive", wounds, False, car, seat)
            self._add_survivor(figure, entry.zone)
        if mission.start and not mission.survivors:
            self._mark("start", [mission.start])
        for group in mission.zombies:
            self.zones[group.zone].zombies.update(figures_of(group))
        for noise in mission.noise:
            self.zones[noise.zone].noise += noise.tokens
        for parked in mission.cars:
            self.zones[parked.zone].cars.append(Car(display_name(parked.name), parked.kind, parked.noise))
        for cards in mission.lying:
            self.zones[cards.zone].cards.update(cards.items)
        for objective in mission.objectives:
            self.zones[objective.zone].objectives.append(None if objective.face_down else objective.color)
        for door in mission.doors:
            key = None if door.locked else door.locked_by
            self.doors.append(Door(door.between, door.open, door.locked or key is not None, key))
        for spawn in mission.spawns:
            self._mark("idle spawn" if spawn.started_by else "spawn" if spawn.active else "waiting spawn", [spawn.zone])

    def _add_survivor(self, figure: Figure, zone: str | None) -> None:
        self.team.append(figure)
        if zone is not None:
            self.zones[zone].survivors.append(figure)

    def _mark(self, mark: Mark, zones: Iterable[str]) -> None:
        for zone in zones:
            self.zones[zone].marks[mark] += 1

    def everything(self) -> Contents:
        """The contents of all the zones together, for a legend."""
        total = Contents(self._signs)
        for zone in self.zones.values():
            total.survivors += zone.survivors
            total.cars += zone.cars
            total.zombies += zone.zombies
            total.objectives += zone.objectives
            total.cards += zone.cards
            total.passages += zone.passages
            total.noise += zone.noise
            total.loud |= zone.loud
            total.marks += zone.marks
        return total

    def sentences(self) -> list[str]:
        """What both pictures say below the legend."""
        cards = [f"Cards in {name}: {', '.join(zone.card_names())}" for name, zone in self.zones.items() if zone.cards]
        cars = ", ".join(car.name for car in self.escaped_cars)
        return list(
            filter(None, [*cards, cars and f"Driven off the board: {cars}", self.goals, self.losses, self.outcome])
        )

    def crossings(self) -> Mapping[frozenset[str | None], Edge]:
        """For each two neighbors that touch, the longest piece of the edge that they share. A door is drawn there."""
        ways = sorted((edge for edge in self.board.edges if edge.kind != "wall"), key=length)
        return {frozenset(edge.zones): edge for edge in ways}

    def doorways(self) -> Mapping[Edge, Door]:
        """The doors that stand in a wall. Those of passages do not."""
        crossings = self.crossings()
        return {crossings[pair]: door for door in self.doors if (pair := frozenset(door.between)) in crossings}


def _goals(goals: Sequence[object]) -> str:
    return f"{'Goal' if len(goals) == 1 else 'Goals'}: {'; '.join(map(str, goals))}" if goals else ""


def _losses(losses: Sequence[object]) -> str:
    return f"Ways to lose: {'; '.join(map(str, losses))}" if losses else ""


def length(edge: Edge) -> int:
    x0, y0, x1, y1 = edge.segment
    return x1 - x0 + y1 - y0


def as_game(subject: Game | Mission) -> Game:
    """A game to ask about sight and routes. A mission is set up as for one player."""
    if isinstance(subject, Game):
        return subject
    team = None if subject.survivors else list(subject.content.survivors)[: subject.survivors_per_player or 4]
    # Goals and effects might call for another team, change the layout or end the game at once. Locks, spawn zones
    # and recruits refer to them, and bear on neither sight nor routes.
    left_out = dict.fromkeys(["goals", "losses", "triggers", "objectives", "spawns", "recruits"])
    layout = subject.replace(**left_out, doors=[{"between": door.between, "open": door.open} for door in subject.doors])
    return Game(layout, survivors=team, chance="manual", seed=0)
