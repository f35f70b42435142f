"""The values that an expression can have in any game that gets no further than a `Reach`. It errs towards too many."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from typing import Protocol

from zombicide.content.limits import MAX_CARS, MAX_SIDES, MAX_SURVIVORS, MAX_VALUE
from zombicide.missions import effects, spans
from zombicide.missions.expressions import Term
from zombicide.missions.flow import Fact, Flow, fact_of, name_in
from zombicide.missions.format import Door
from zombicide.missions.spans import (
    ANY_COUNT,
    ANY_NUMBER,
    ZERO,
    Spans,
    between,
    can_be_false,
    can_be_true,
    ends,
    merged,
)
from zombicide.missions.vocabulary import SUMS, WAYS, WORDS

#: After so many terms every value counts as possible, so that a huge mission is still checked quickly.
_MOST_TERMS = 100_000
#: A variable that has grown so many times is taken to grow without end.
_MOST_GROWTHS = 32


class Reached(Protocol):
    """What a team has got to so far. `Reach` says what each of these is."""

    flow: Flow
    zones: set[str]
    opened: set[Door]
    objectives: set[int]
    cards: Counter[str]
    last_round: int
    most_xp: int

    def most_taken(self, color: str | None) -> int: ...
    def can_kill(self, zombie: str | None) -> bool: ...
    def level(self, xp: int) -> int: ...
    def zones_of(self, kind: type) -> set[str]: ...
    def doors_between(self, zones: tuple[str, str]) -> list[Door]: ...
    def is_written(self, fact: Fact) -> bool: ...


class Estimates:
    """``here`` is the zones where an expression may be asked; by default, any."""

    def __init__(self, reach: Reached) -> None:
        self._reach, self._mission, self._flow = reach, reach.flow.mission, reach.flow
        self.anywhere = frozenset(self._mission.board.zones)
        self._first = {
            name: between(int(each.value), int(each.value)) for name, each in self._mission.variables.items()
        }
        self.variables = dict(self._first)
        self._growths: Counter[str] = Counter()
        self._terms_left = _MOST_TERMS

    @property
    def gave_up(self) -> bool:
        return self._terms_left < 0

    def values(self, expression: Term | str | int, here: Set[str] | None = None) -> Spans:
        if isinstance(expression, int):
            return between(int(expression), int(expression))
        term = self._flow.term(expression) if isinstance(expression, str) else expression
        return self._values(term, self.anywhere if here is None else here)

    def can_hold(self, test: Term | str | bool | None, here: Set[str] | None = None) -> bool:
        return test is None or can_be_true(self.values(test, here))

    def can_fail(self, test: str | bool | None, here: Set[str]) -> bool:
        return test is not None and can_be_false(self.values(test, here))

    def zones(self, place: str | None, here: Set[str]) -> Set[str]:
        """Those that the ``zone`` of an effect can mean."""
        if place is None:
            return here
        return {place} if place in self.anywhere else self._zones(self._flow.term(place, "zone"), here)

    def set_variables(self, applied: Iterable[effects.Set]) -> None:
        """Adds the values that these effects can give."""
        writers = defaultdict(list)
        for effect in applied:
            writers[effect.variable].append(effect)
        for name, own in writers.items():
            before = self.variables[name]
            if (after := merged(before + self._written(name, own))) != before:
                self._growths[name] += 1
                after = spans.widened(before, after) if self._growths[name] > _MOST_GROWTHS else after
            self.variables[name] = after

    def _written(self, name: str, writers: list[effects.Set]) -> Spans:
        """Each pass gives the values after one more write, so a variable that is raised three times ends at three."""
        self.variables[name] = now = self._first[name]
        for count in range(sum(self._flow.times[effect] for effect in writers)):
            values = {effect.value for effect in writers}
            if (after := merged([*now, *(span for value in values for span in self.values(value))])) == now:
                break
            self.variables[name] = now = after if count < _MOST_GROWTHS else spans.widened(now, after)
        return now

    def _values(self, term: Term, here: Set[str]) -> Spans:
        self._terms_left -= 1
        if self.gave_up:
            return ANY_NUMBER
        op = term.op
        if op == "variable":  # One that is asked of nobody is 0.
            return merged(self.variables[str(term.value)] + (ZERO if term.operands else ()))
        if op == "constant":
            return self.values(int(term.value))
        if op == "same":
            one, other = (self._zones(each, here) if each.sort == "zone" else self.anywhere for each in term.operands)
            return between(0, int(not one.isdisjoint(other)))
        if op in SUMS:
            return self._sum(term)
        if op in WORDS:
            return self._word(term, here)
        first, *others = (self._values(each, here) for each in term.operands)
        holds, fails = can_be_true(first), can_be_false(first)
        match op:
            case "not":
                return (spans.truth(fails, holds),)
            case "and":
                return merged(others[0] * holds + ZERO * fails)
            case "or":
                return merged(tuple(span for span in first if span != (0, 0)) + others[0] * fails)
            case "if_else":
                return merged(others[0] * holds + others[1] * fails)
            case "abs":
                return merged((max(0, least, -most), max(-least, most)) for least, most in first)
            case "roll":
                return between(1, max(1, min(ends(first)[1], MAX_SIDES)))
        return spans.combined(op, first, others[0])

    def _occupied(self) -> Set[str]:
        """A companion may wait where nobody gets to."""
        return self._reach.zones | {each.zone for each in self._mission.companions if each.zone}

    def _sum(self, term: Term) -> Spans:
        count = {"zones": len(self.anywhere), "cars": MAX_CARS}.get(term.op, MAX_SURVIVORS)
        least, most = ends(
            self._values(term.operands[0], self._occupied() if term.op == "survivors" else self.anywhere)
        )
        return between(count * min(least, 0), count * max(most, 0))

    def _zones(self, term: Term, here: Set[str]) -> Set[str]:
        if term.op == "name":
            return {str(term.value)}
        return here if term.op == "here" else self._occupied() if term.op == "zone_of" else self.anywhere

    def _word(self, term: Term, here: Set[str]) -> Spans:
        reach, mission, (word, name) = self._reach, self._mission, fact_of(term)
        match word:
            case "round":  # The next round may have begun when the limit is checked.
                return between(0, reach.last_round + 1)
            case "taken":
                return between(0, reach.most_taken(name or None))
            case "kills":
                return ANY_COUNT if reach.can_kill(name or None) else ZERO
            case "holds" | "in_hand" | "loaded" if name and name != "wounded":
                return between(0, reach.cards[name])
            case "xp":
                return between(0, reach.most_xp)
            case "level" | "danger":
                return between(0, reach.level(reach.most_xp))
            case "living" | "dead":
                return between(0, MAX_SURVIVORS)
            case "survivors_in":
                return (
                    ZERO
                    if self._occupied().isdisjoint(self._zones(term.operands[0], here))
                    else between(0, MAX_SURVIVORS)
                )
            case "objectives" if name:
                lying = [n for n, token in enumerate(mission.objectives) if token.zone == name]
                stay = 0 if name in reach.zones_of(effects.RemoveObjectives) else len(set(lying) - reach.objectives)
                return between(stay, len(lying))
            case "crates":  # One in a car may be anywhere.
                places = self._zones(term.operands[0], here)
                counted = [zone for zone in mission.crates if zone in places]
                stay = sum(zone not in reach.zones for zone in counted) if name or term.operands[0].op == "any" else 0
                return between(stay, len(counted) + sum(car.crate for car in mission.cars))
            case "open_doors" if name and (beyond := name_in(term.operands[1])):
                return between(0, 2 * any(door in reach.opened for door in reach.doors_between((name, beyond))))
            case "in_pile":
                size = sum(mission.piles[name].values())
                return between(0 if reach.is_written(fact_of(term)) else size, size)
            case "drivable":
                is_ready = any(car.drivable for car in mission.cars if name in ("", car.name))
                return between(0, int(is_ready or reach.is_written(fact_of(term))))
            case "wrecked":
                return between(0, int(reach.is_written(fact_of(term))))
        return between(-1, MAX_VALUE) if word in WAYS else ANY_COUNT
