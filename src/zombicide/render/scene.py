"""What a picture shows, gathered by zone. It is the same for both ways of drawing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from zombicide._board.game import Game
from zombicide._engine.arguments import safe_repr
from zombicide._engine.state import seat_of
from zombicide._text.messages import Message, Worded, clauses, message, plural_message, story, with_semicolons
from zombicide._text.wording import COPIES
from zombicide.content import Rules
from zombicide.errors import ZombicideError
from zombicide.missions import Mission
from zombicide.missions.board import Board, Edge
from zombicide.missions.format import Survivor
from zombicide.missions.scenario import dealt_team, health_of, known_goals
from zombicide.missions.special_rules import mission_glossary
from zombicide.render import counters, labels
from zombicide.render.labels import FACE_DOWN, Mark
from zombicide.render.lettering import initials
from zombicide.render.translator import Language, Translator
from zombicide.render.zombie_signs import ZombieSign, zombie_signs


class Figure(NamedTuple):
    """A survivor."""

    name: str
    #: The printed name.
    title: str
    initials: str
    #: Their place in the team, which picks their color.
    number: int
    status: str
    wounds: int
    active: bool
    car: str | None
    seat: str | None
    #: The mission's tokens that they carry.
    tokens: tuple[str, ...] = ()
    #: The wounds that kill them, if the picture shows health in place of wounds.
    health: int | None = None
    companion: bool = False
    leader: str | None = None

    def description(self) -> Message:
        wounds = plural_message("{count} wound", "{count} wounds", self.wounds) if self.wounds > 1 else labels.WOUNDED
        details: list[object] = [self.wounds and wounds]
        if self.companion:
            details = [message("companion of {other}", other=self.leader) if self.leader else labels.COMPANION]
        elif self.health:
            details = [message("health {left}/{health}", left=self.health - self.wounds, health=self.health)]
        details.append(self.seat and labels.SEATS[self.seat].filled(car=self.car))
        details.append(self.tokens and message("carrying {items:and}", items=Counter(self.tokens)))
        if self.status == "alive" and not any(details):
            return Message("{survivor}", {"survivor": self.name})
        notes = labels.ABSENCES.get(self.status) or clauses(*details)
        return message("{survivor} ({notes})", survivor=self.name, notes=notes)


class Car(NamedTuple):
    name: str
    #: The printed name.
    title: str
    kind: str
    noise: int = 0
    wrecked: bool = False
    crate: bool = False

    def description(self) -> Message:
        if self.crate:
            return message("{what} with a crate", what=self._replace(crate=False).description())
        if self.wrecked:
            return message("{car} (wreck)", car=self.name)
        if self.noise:
            return message("{car} (noise {noise})", car=self.name, noise=self.noise)
        return Message("{car}", {"car": self.name})


class Door(NamedTuple):
    between: tuple[str, str]
    open: bool
    locked: bool
    #: The color of the objective that it still waits for. None if only an effect can unlock it.
    key: str | None

    def description(self) -> Message:
        if self.key:
            return message("locked: {color}", color=self.key)
        return labels.DOORS["open" if self.open else "locked" if self.locked else "closed"]


class Passage(NamedTuple):
    """One end of stairs or of a tunnel."""

    to: str
    door: Door | None

    def description(self) -> Message:
        if self.door:
            return message("passage to {zone} ({door})", zone=self.to, door=self.door.description())
        return message("passage to {zone}", zone=self.to)


@dataclass
class Contents:
    """All that is in one zone."""

    #: Those of all the mission's types, by name.
    signs: Mapping[str, ZombieSign]
    survivors: list[Figure] = field(default_factory=list)
    cars: list[Car] = field(default_factory=list)
    zombies: Counter[str] = field(default_factory=Counter)
    #: Their colors; None for one that has none, or FACE_DOWN.
    objectives: list[str | None] = field(default_factory=list)
    cards: Counter[str] = field(default_factory=Counter)
    passages: list[Passage] = field(default_factory=list)
    noise: int = 0
    loud: bool = False
    dark: bool = False
    crates: int = 0
    marks: Counter[Mark] = field(default_factory=Counter)
    #: The zone's own variables, each with its value.
    counters: list[Message] = field(default_factory=list)

    def horde(self) -> list[tuple[ZombieSign, int]]:
        return [(sign, self.zombies[name]) for name, sign in self.signs.items() if self.zombies[name]]

    def riders(self, car: Car | None) -> list[Figure]:
        """Those in a car, the driver first; or with None, those on foot."""
        inside = [figure for figure in self.survivors if figure.car == (car.name if car else None)]
        return sorted(inside, key=lambda figure: figure.seat != "driver")

    def counted_zombies(self) -> list[Message]:
        counted = [(count, sign.name) for sign, count in self.horde()]
        return [plural_message("{count} {zombie}", "{count} {zombie:plural}", n, zombie=name) for n, name in counted]

    def sorted_cards(self) -> dict[str, int]:
        return dict(sorted(self.cards.items()))

    def descriptions(self) -> Iterator[Message]:
        yield from (figure.description() for figure in self.survivors)
        yield from self.counted_zombies()
        yield from (car.description() for car in self.cars)
        yield from map(labels.objective, self.objectives)
        if self.crates:
            yield plural_message("{count} crate", "{count} crates", self.crates)
        if self.cards:
            yield Message("{cards}", {"cards": self.sorted_cards()})
        yield from (way.description() for way in self.passages)
        if self.noise:
            yield plural_message("{count} noise token", "{count} noise tokens", self.noise)
        if self.loud:
            yield message("loud")
        if self.dark:
            yield labels.DARK
        yield from self.counters
        for mark, count in self.marks.items():
            name = labels.MARKS[mark].name
            yield name if count == 1 else Message(COPIES, {"name": name, "count": count})


class Scene:
    """A game's position, or a mission's layout before anything is dealt."""

    def __init__(self, subject: Game | Mission, language: Language = "en") -> None:
        if not isinstance(subject, Game | Mission):
            raise ZombicideError(f"expected a Game or a Mission, not {safe_repr(subject)}")
        mission = subject.mission if isinstance(subject, Game) else subject
        self.mission, self.rules = mission, subject.rules
        self.words = Translator(language, mission_glossary(mission))
        self.title = self.words.say(story(mission.name))
        self.board: Board = mission.board
        self._signs = zombie_signs(mission)
        self.zones = {name: Contents(self._signs, dark=name in self.board.dark) for name in self.board.zones}
        self.team: list[Figure] = []
        self.doors: list[Door] = []
        self.escaped_cars: list[Car] = []
        self.goals: Sequence[Worded] = ()
        self.losses: Sequence[Worded] = ()
        self.variables: counters.Values = {name: int(each.value) for name, each in mission.variables.items()}
        self._tokens = counters.token_names(mission)
        # A mission has none of these.
        self.round, self.danger = 0, ""
        self.outcome: Worded | None = None
        if isinstance(subject, Game):
            self._read_game(subject)
        else:
            self._read_mission(mission)
        self._mark("exit", set(mission.exits))
        self._mark("zombie exit", set(mission.zombie_exits))
        self._mark("goal", {zone for goal in mission.goals for zone in getattr(goal, "zones", ())})
        self._mark("guard", {zone for loss in mission.losses for zone in getattr(loss, "zones", ())})
        self._mark("manhole", (manhole.zone for manhole in mission.manholes))
        self._mark("own action", {zone for action in mission.actions for zone in action.places})
        self._mark("garage", set(mission.garages))
        for deck in mission.zone_decks:
            self._mark("own equipment deck", () if deck.equipment is None else set(deck.zones))
            self._mark("own zombie deck", () if deck.zombie is None else set(deck.zones))
        for one, other in self.board.passages:
            door = next((door for door in self.doors if {*door.between} == {one, other}), None)
            self.zones[one].passages.append(Passage(other, door))
            self.zones[other].passages.append(Passage(one, door))

    def _read_game(self, game: Game) -> None:
        view = game.view()
        self.round, self.danger, self.outcome = view.round, view.danger, view.outcome
        self.goals, self.losses, self.variables = view.goals, view.losses, view.variables
        names = self._survivor_names(view.survivors)
        for number, (name, card) in enumerate(view.survivors.items()):
            if card.status != "waiting":
                active = name == view.active and not view.outcome
                figure = Figure(name, *names[number], number, card.status, card.wounds, active, card.car, card.seat)
                health = card.health if counts_health(game.mission, game.rules, name) else None
                figure = figure._replace(health=health, companion=card.companion, leader=card.leader)
                self._add_survivor(figure, card.zone, [*card.hands, *card.reserve])
        for name, zone in view.zones.items():
            self.zones[name].zombies.update(zone.zombies)
            self.zones[name].cards.update(zone.items)
            self.zones[name].noise = zone.noise_tokens + zone.permanent_noise
            self.zones[name].loud = name == view.loud_zone
            self.zones[name].counters += counters.zone_counters(self.mission, view.variables, name)
        crates = [crate for crate in view.crates if not crate.taken]
        self._add_crates(crate.zone for crate in crates)
        for name, parked in view.cars.items():
            cars = self.escaped_cars if parked.escaped else self.zones[parked.zone].cars
            has_crate = any(crate.car == name for crate in crates)
            cars.append(Car(name, self.words.field("car", name), parked.kind, parked.noise, parked.wrecked, has_crate))
        for objective in view.objectives:
            if not objective.taken:
                self.zones[objective.zone].objectives.append(FACE_DOWN if objective.face_down else objective.color)
        for door, listed in zip(view.doors, game.mission.doors, strict=True):
            key = listed.locked_by if door.locked and not listed.locked else None
            self.doors.append(Door(door.between, door.open, door.locked, key))
        for spawn, at_start in zip(view.spawns, game.mission.spawns, strict=True):
            self._mark("spawn" if spawn.active else "idle spawn" if at_start.active else "waiting spawn", [spawn.zone])

    def _read_mission(self, mission: Mission) -> None:
        self.goals, self.losses = known_goals(mission), mission.losses
        companions = [each.name for each in mission.companions]
        names = self._survivor_names([*(entry.name for entry in mission.survivors), *companions])
        for number, entry in enumerate(mission.survivors):
            wounds = (*(entry.hands or ()), *(entry.reserve or ())).count("wounded")
            seat = entry.car and (entry.seat or "passenger")
            figure = Figure(entry.name, *names[number], number, "alive", wounds, False, entry.car, seat)
            if counts_health(mission, mission.rules, entry.name):
                figure = figure._replace(health=health_of(mission, entry) or mission.rules.wounds_to_die)
            self._add_survivor(figure, entry.zone, [*(entry.hands or ()), *(entry.reserve or ())])
        for number, waiting in enumerate(mission.companions, len(mission.survivors)):
            if waiting.zone:
                figure = Figure(waiting.name, *names[number], number, "alive", 0, False, None, None, companion=True)
                self._add_survivor(figure, waiting.zone, ())
        self._add_crates(mission.crates)
        if mission.start and not mission.survivors:
            self._mark("start", [mission.start])
        for group in mission.zombies:
            self.zones[group.zone].zombies.update(group.counts)
        for noise in mission.noise:
            self.zones[noise.zone].noise += noise.tokens
        for parked in mission.cars:
            title = self.words.field("car", parked.name)
            self.zones[parked.zone].cars.append(Car(parked.name, title, parked.kind, parked.noise, crate=parked.crate))
        for cards in mission.lying:
            self.zones[cards.zone].cards.update(cards.items)
        for objective in mission.objectives:
            self.zones[objective.zone].objectives.append(FACE_DOWN if objective.face_down else objective.color)
        for door in mission.doors:
            key = None if door.locked else door.locked_by
            self.doors.append(Door(door.between, door.open, door.locked or key is not None, key))
        for spawn in mission.spawns:
            is_certain = spawn.active and spawn.condition is None
            self._mark("idle spawn" if spawn.started_by else "spawn" if is_certain else "waiting spawn", [spawn.zone])

    def _survivor_names(self, names: Iterable[str]) -> list[tuple[str, str]]:
        """The printed name and the initials of each."""
        titles = [self.words.field("survivor", name) for name in names]
        return list(zip(titles, initials(titles), strict=True))

    def _add_survivor(self, figure: Figure, zone: str | None, cards: Iterable[str]) -> None:
        figure = figure._replace(tokens=tuple(card for card in cards if card in self._tokens))
        self.team.append(figure)
        if zone is not None:
            self.zones[zone].survivors.append(figure)

    def _add_crates(self, zones: Iterable[str | None]) -> None:
        for zone in filter(None, zones):
            self.zones[zone].crates += 1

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
            total.dark |= zone.dark
            total.crates += zone.crates + sum(car.crate for car in zone.cars)
            total.marks += zone.marks
        return total

    def notes(self) -> Iterator[Message | Worded]:
        """What both pictures say below the legend."""
        for name, zone in self.zones.items():
            if zone.cards:
                yield message("Cards in {zone}: {cards}", zone=name, cards=zone.sorted_cards())
        for figure in self.team:
            if figure.tokens and figure.status == "alive":
                yield message("{survivor} carries: {cards}", survivor=figure.name, cards=Counter(figure.tokens))
        yield from counters.variable_notes(self.mission, self.variables)
        yield from counters.action_notes(self.mission)
        if self.escaped_cars:
            yield message("Driven off the board: {car}", car=[car.name for car in self.escaped_cars])
        if self.goals:
            yield plural_message("Goal: {goals}", "Goals: {goals}", len(self.goals), goals=with_semicolons(self.goals))
        if self.losses:
            yield message("Ways to lose: {losses}", losses=with_semicolons(self.losses))
        if self.outcome:
            yield self.outcome

    def crossings(self) -> Mapping[frozenset[str | None], Edge]:
        """For each two neighbors that touch, the longest piece of the edge that they share. A door is drawn there."""
        ways = sorted((edge for edge in self.board.edges if edge.kind != "wall"), key=length)
        return {frozenset(edge.zones): edge for edge in ways}

    def doorways(self) -> Mapping[Edge, list[Door]]:
        """The doors that stand in a wall. Those of passages do not. A garage can have two side by side."""
        crossings = self.crossings()
        doorways: dict[Edge, list[Door]] = {}
        for door in self.doors:
            if edge := crossings.get(frozenset(door.between)):
                doorways.setdefault(edge, []).append(door)
        return doorways


def onlooker(subject: Game | Mission, player: int | None) -> int | None:
    """The seat that looks on, once it is checked."""
    if isinstance(subject, Game):
        return seat_of(subject._setup, player)
    if player is not None:
        raise ZombicideError(f"a mission has no seats, so player must be None, not {safe_repr(player)}")
    return None


def counts_health(mission: Mission, rules: Rules, name: str) -> bool:
    """Whether a survivor's wounds alone would not tell how near they are to death. A companion dies of any."""
    if any(each.name == name for each in mission.companions):
        return False
    entry = next((each for each in mission.survivors if each.name == name), Survivor(name=name))
    return not rules.wounds_cost_cards or health_of(mission, entry) is not None


def length(edge: Edge) -> int:
    x0, y0, x1, y1 = edge.segment
    return x1 - x0 + y1 - y0


def as_game(subject: Game | Mission) -> Game:
    """A game to ask about sight and routes. A mission is set up as for one player."""
    if isinstance(subject, Game):
        return subject
    # Goals and effects might call for another team, change the layout or end the game at once, so they go, with all
    # that waits for them. Companions stay since they draw zombies, and tokens since a restriction can ask about them.
    layout = subject.replace(
        **dict.fromkeys(["goals", "losses", "triggers", "actions", "exits", "recruits"]),
        companions=[{"name": each.name, "zone": each.zone} for each in subject.companions if each.zone],
        objectives=[{"zone": each.zone} | ({"color": each.color} if each.color else {}) for each in subject.objectives],
        spawns=[
            {"zone": each.zone} | ({} if each.condition is None else {"if": each.condition})
            for each in subject.spawns
            if each.active and not each.started_by
        ],
        doors=[{"between": door.between, "open": door.open} for door in subject.doors],
    )
    return Game(layout, survivors=None if subject.survivors else dealt_team(subject, 1), chance="manual", seed=0)
