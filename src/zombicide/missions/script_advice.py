"""Warnings about special rules: an ``if`` that can never hold, and what is defined and never used."""

from collections.abc import Iterator, Set

from zombicide._text.english import joined
from zombicide._util.names import printable
from zombicide.missions.expressions import Term
from zombicide.missions.flow import Fact, Flow, read_by
from zombicide.missions.format import EPIC
from zombicide.missions.reach import Reach
from zombicide.missions.scenario import ENDLESS
from zombicide.missions.spans import in_words
from zombicide.missions.triggers import ActionTaken

_MOST_REASONS = 3
_HELD = ("holds", "in_hand", "loaded")


def unused(flow: Flow) -> Iterator[str]:
    """Each warning, as ``key: cause``."""
    mission = flow.mission
    for name, variable in mission.variables.items():
        readers, writers = flow.readers(fact := Fact("variable", name)), flow.writers(fact)
        own_values = {f"{key}.value" for key in writers}
        is_read = not own_values.issuperset(readers)
        if not (is_read or writers):
            yield f"variables.{name}: nothing reads or sets it"
        elif not (is_read or (variable.shown and variable.title)):
            yield f"variables.{name}: nothing reads it; if it is only for players to see, give it a title"
        elif not (writers or variable.value):  # With another value it is a constant.
            yield f"variables.{name}: nothing sets it, so it is always 0"
    has_crates = bool(mission.crates) or any(car.crate for car in mission.cars)
    for name in mission.piles:
        if not (flow.writers(Fact("in_pile", name)) or (name == EPIC and has_crates)):
            yield f"piles.{name}: no effect draws from it"
    is_watched = any(isinstance(each.when, ActionTaken) and "use" in each.when.actions for each in mission.triggers)
    for number, action in enumerate(mission.actions):
        if not (action.effects or is_watched):
            yield f"actions[{number}]: it has no effects"


def false_tests(reach: Reach) -> dict[str, str]:
    """The cause for each ``if`` that cannot hold, by key. One that reads nothing, such as ``false``, is meant so."""
    flow, places, found = reach.flow, _places(reach), {}
    for site in flow.sites:
        here = places.get(site.key, reach.estimates.anywhere)
        if site.key.endswith((".if", ".where")) and flow.reads[site.key] and here:
            part = flow.term(str(site.text))
            if not reach.estimates.can_hold(part, here):
                found[site.key] = _cause(reach, part, here)
    return found


def _places(reach: Reach) -> dict[str, Set[str]]:
    """The zones where each ``if`` that has a place is asked. There are none if nobody gets there."""
    mission = reach.mission
    places = {f"objectives[{n}].if": [each.zone] for n, each in enumerate(mission.objectives)}
    places |= {f"exits[{n}].if": [zone] for n, zone in enumerate(mission.exits)}
    places |= {f"doors[{n}].if": list(each.between) for n, each in enumerate(mission.doors)}
    places |= {f"actions[{n}].if": list(each.places or reach.zones) for n, each in enumerate(mission.actions)}
    return {key: reach.zones.intersection(zones) for key, zones in places.items()}


def _cause(reach: Reach, test: Term, here: Set[str]) -> str:
    """Names the first of the parts joined by ``and`` that fails."""
    text = test.text
    while test.op == "and" and (parts := [each for each in test.operands if not reach.estimates.can_hold(each, here)]):
        test = parts[0]
        text = test.text or text
    facts = sorted(read_by(test))
    reasons = [reason for fact in facts if (reason := _reason(reach, fact))][:_MOST_REASONS]
    if lacking := dict.fromkeys(name for word, name in facts if word in _HELD and name and not reach.cards[name]):
        reasons.append(f"no {joined(lacking, 'or')} can be had")
    return f'"{printable(text, 200)}" can never hold' + (f", since {joined(reasons, 'and')}" if reasons else "")


def _reason(reach: Reach, fact: Fact) -> str | None:
    match fact:
        case Fact("variable", name):
            return f"{name} can only be {in_words(reach.estimates.variables[name])}"
        case Fact("taken", color):
            count, tokens = reach.most_taken(color or None), f"{color} objectives" if color else "objectives"
            return f"{f'only {count}' if count else 'none'} of the {tokens} can be taken"
        case Fact(word, item) if word in _HELD and 0 < reach.cards[item] < ENDLESS:
            return f"only {reach.cards[item]} {item} can be had"
        case Fact("survivors_in", zone) if zone and zone not in reach.zones:
            return f"'{zone}' cannot be reached"
        case Fact("xp" | "level" | "danger") if not reach.can_kill(None):
            return f"nobody can have more than {reach.most_xp} XP"
    return None
