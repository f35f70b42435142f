"""Checks a mission's expressions, variables, actions and the effects within effects."""

import keyword
from collections import Counter
from collections.abc import Iterable, Iterator
from math import prod

from zombicide._util.names import unknown
from zombicide.content.limits import MAX_CARS, MAX_NESTING, MAX_ROLLS, MAX_SURVIVORS, MAX_TIMES
from zombicide.errors import ZombicideError
from zombicide.missions import effects as e
from zombicide.missions.expressions import Term
from zombicide.missions.scenario import Scenario
from zombicide.missions.sites import Site, needs, sites, sites_in, steps
from zombicide.missions.vocabulary import RESERVED

#: Keys, each with what is wrong there.
Faults = Iterator[tuple[str, str]]

MAX_RUNS = 20_000  # of the effects of one objective, trigger or action, with all their loops
MAX_EXPRESSIONS = 2000
MAX_TERMS = 50_000  # numbers, names, words and operators in all of them, with groups of items written out
MAX_ALL_EFFECTS = 2500  # of a mission, with those within others
_MOST_FAULTS = 50  # No more are reported.


def wrong_expressions(mission: Scenario, some: Iterable[Site], terms: dict[str, list[Term]] | None = None) -> Faults:
    """Fills ``terms`` with those of each sound expression, by key. It stops early if there are too many."""
    count = faults = 0
    for site in some:
        try:
            found = list(site.read(mission).walk())
        except ZombicideError as error:
            yield site.key, str(error)
            if (faults := faults + 1) > _MOST_FAULTS:
                return
            continue
        if (count := count + len(found)) > MAX_TERMS:
            yield site.key, f"the expressions are too long together; the limit is {MAX_TERMS:,} terms"
            return
        if site.key.startswith("spawns") and any(each.op == "spawns" for each in found):
            yield site.key, "whether a spawn zone is active cannot depend on spawns"
        if site.key.startswith(("spawns", "restrictions")) and any(each.op == "heading" for each in found):
            yield site.key, "heading cannot stand here, since the zombies' way may depend on this"
        if terms is not None:
            terms[site.key] = found


def expressions(mission: Scenario) -> Faults:
    terms: dict[str, list[Term]] = {}
    if len(found := list(sites(mission))) > MAX_EXPRESSIONS:
        yield "", f"{len(found):,} expressions are too many; the limit is {MAX_EXPRESSIONS:,}"
    elif faults := list(wrong_expressions(mission, found, terms)):
        yield from faults
    else:
        for key, effect, known, _ in steps(mission):
            own = sites_in(mission, key, effect, known, may_roll=True)
            rolls = {(site.key, term.value) for site in own for term in terms[site.key] if term.op == "roll"}
            if len(rolls) > MAX_ROLLS:
                yield key, f"{len(rolls)} dice are too many for one effect; the limit is {MAX_ROLLS}"


def names(mission: Scenario) -> Faults:
    for name in mission.variables:
        if name in RESERVED or keyword.iskeyword(name) or not name.isidentifier():
            cause = "is a word of expressions" if name.isidentifier() else "cannot be written in an expression"
            yield f"variables.{name}", f"'{name}' {cause}; choose another name"
    for name, count in Counter(action.name for action in mission.actions).items():
        if count > 1:
            yield "actions", f"two actions are named '{name}'"
    for zone in mission.garages:
        if mission.board.zones[zone].kind != "room":
            yield "garages", f"'{zone}' is a street, and a garage is a room"
    for name, cards in mission.piles.items():
        if sum(cards.values()) > 255:
            yield f"piles.{name}", f"{sum(cards.values())} cards are too many; the limit is 255 in a pile"


def blocks(mission: Scenario) -> Faults:
    runs: Counter[str] = Counter()
    for key, effect, known, within in steps(mission):
        owner = key.partition(".")[0]
        runs[owner] += prod(most_passes(mission, each) for each in (*within, effect))
        if len(within) == MAX_NESTING and e.blocks_of(effect):
            yield key, f"effects are nested too deeply; the limit is {MAX_NESTING} levels"
        for given, missing in needs(mission, effect):
            if given not in known:
                cause = "no survivor sets this off" if given == "survivor" else f"this concerns no {missing}"
                yield key, f"{cause.replace('between', 'door')}, so {effect.kind} needs the key {missing}"
    for owner, count in runs.items():
        if count > MAX_RUNS:
            yield owner, f"its loops could apply {count:,} effects; the limit is {MAX_RUNS:,}"


def most_passes(mission: Scenario, effect: e.Effect) -> int:
    if isinstance(effect, e.Do):
        return effect.times if isinstance(effect.times, int) else MAX_TIMES
    sizes = {"survivors": MAX_SURVIVORS, "cars": MAX_CARS, "zones": len(mission.board.zones)}
    sizes |= {"items": len(mission.content.items), "doors": len(mission.doors)}
    return sizes[effect.of] if isinstance(effect, e.Each) else 1


def wrong_names(mission: Scenario, effect: object) -> Iterator[str]:
    """Of variables, piles and the like, in one effect."""
    match effect:
        case e.Set(name) if name not in mission.variables:
            yield unknown("variable", name, mission.variables)
        case e.Set(name):
            for key in "survivor", "car", "zone":
                if getattr(effect, key) and mission.variables[name].each != key:
                    yield f"{name} is not a variable of each {key}; leave {key} out"
        case e.Draw(pile=str(pile)) if pile not in mission.piles:
            yield unknown("pile", pile, mission.piles)
        case e.Attack(str(weapon)):
            item = mission.content.items[weapon]
            if not (attack := item.ranged or item.melee) or attack.kills_all:
                yield f"{weapon} rolls no dice" + "; use blast" * bool(attack)
        case e.DiscardZombieCards(numbers):
            yield from (f"card {n} is not in the zombie deck" for n in numbers if n not in mission.zombie_deck)
        case e.SetSkill(skill) if skill.startswith("starts_with"):
            yield f"{skill} works only at the start; use give"
