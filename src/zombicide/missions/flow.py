"""What each of a mission's expressions reads, and what each of its effects writes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zombicide.missions import effects as e
from zombicide.missions.expressions import Term, read_expression
from zombicide.missions.scenario import Scenario, effects_to_come
from zombicide.missions.sites import EVERYTHING, sites, steps
from zombicide.missions.vocabulary import SUMS, WORDS, Sort


class Fact(NamedTuple):
    """A part of the position, as an expression would ask for it."""

    #: A word of the vocabulary, or ``variable``.
    word: str
    #: The variable's name, or the word's first argument. It is empty if that could be any.
    name: str = ""

    def overlaps(self, other: "Fact") -> bool:
        return self.word == other.word and (self.name == other.name or not (self.name and other.name))


_CARDS = "holds in_hand in_deck in_discards"
_DOORS = "open_doors steps range"
_FIGURES = "zombies supply"
_MOVES = "zone_of survivors_in riders driving"
_XP = "xp level danger has_skill"
_HEADS = "living on_board survivors escaped team"
_FIGHTS = f"{_FIGURES} {_XP} {_HEADS} kills wounds dead"
#: The words whose value each effect can change by itself. What the zombies or triggers then do is left out.
_WRITES: Mapping[type, str] = {
    e.Set: "variable",
    e.Give: _CARDS,
    e.Take: _CARDS,
    e.Draw: _CARDS,
    e.Reshuffle: "in_deck in_discards zombie_cards",
    e.PlaceItems: "lying",
    e.RemoveItems: "lying",
    e.RemoveObjectives: "objectives",
    e.SetDoor: _DOORS,
    e.OpenDoors: _DOORS,
    e.SetNoise: "noise",
    e.SetSpawn: "spawns",
    e.MoveSpawn: "spawns",
    e.PlaceZombies: _FIGURES,
    e.RemoveZombies: f"{_FIGURES} {_XP} kills",
    e.DrawZombieCard: f"{_FIGURES} zombie_cards",
    e.DiscardZombieCards: "zombie_cards",
    e.ActivateZombies: "zombies wounds",
    e.Blast: _FIGHTS,
    e.Attack: _FIGHTS,
    e.PlaceSurvivor: _MOVES,
    e.TakeSeat: _MOVES,
    e.PlaceCar: f"{_MOVES} car_zone cars_in",
    e.SetCar: "drivable wrecked riders driving",
    e.Heal: "wounds",
    e.Wound: f"{_HEADS} wounds dead",
    e.GainXp: _XP,
    e.SetXp: _XP,
    e.SetSkill: "has_skill",
    e.SetActions: "actions_left",
    e.Recruit: f"{_HEADS} {_MOVES} {_XP} holds in_hand",
    e.LeaveBoard: f"{_HEADS} {_MOVES} players_escaped",
}


class Flow:
    """Both tables go by the key in the file, such as ``actions[0].if`` or ``actions[0].effects[1]``."""

    def __init__(self, mission: Scenario) -> None:
        self.mission = mission
        self._terms: dict[tuple[str, Sort], Term] = {}
        self.sites = [site for site in sites(mission) if isinstance(site.text, str)]
        self.reads = {site.key: read_by(self.term(str(site.text), site.sort)) for site in self.sites}
        self.writes = {step.key: set(written_by(mission, step.effect)) for step in steps(mission)}
        #: The most times that each effect can be applied, with those that are equal to it.
        self.times: Counter[e.Effect] = Counter()
        for effect, times in effects_to_come(mission):
            self.times[effect] += times

    def term(self, text: str, sort: Sort = "number") -> Term:
        if (text, sort) not in self._terms:
            self._terms[text, sort] = read_expression(self.mission, text, sort, EVERYTHING, may_roll=True)
        return self._terms[text, sort]

    def readers(self, fact: Fact) -> list[str]:
        """The keys of the expressions that depend on it."""
        return [key for key, facts in self.reads.items() if any(map(fact.overlaps, facts))]

    def writers(self, fact: Fact) -> list[str]:
        """The keys of the effects that can change it."""
        return [key for key, facts in self.writes.items() if any(map(fact.overlaps, facts))]


def name_in(term: Term) -> str:
    """The name that a term gives in quotes, or else nothing."""
    return str(term.value) if term.op == "name" else ""


def fact_of(term: Term) -> Fact:
    if term.op == "variable":
        return Fact("variable", str(term.value))
    return Fact(term.op, name_in(term.operands[0]) if term.operands else "")


def read_by(term: Term) -> set[Fact]:
    return {fact_of(each) for each in term.walk() if each.op == "variable" or each.op in WORDS or each.op in SUMS}


def written_by(mission: Scenario, effect: e.Effect) -> Iterator[Fact]:
    """Without the effects within it."""
    for word in _WRITES.get(type(effect), "").split():
        parameters = WORDS[word].parameters if word in WORDS else ()
        key = parameters[0].sort if parameters else "variable"
        name = getattr(effect, key, None) or ""
        # A move changes the place that is left too, and a car's riders are not named.
        is_exact = word not in _MOVES.split() and not isinstance(effect, e.PlaceCar | e.MoveSpawn | e.Blast | e.Attack)
        yield Fact(word, name if is_exact and (key != "zone" or name in mission.board.zones) else "")
    if isinstance(effect, e.Draw) and effect.pile:
        yield Fact("in_pile", effect.pile)
