"""Refuses the things of one edition that cannot work in a mission of the other."""

from collections.abc import Iterable, Iterator

from zombicide.content.editions import EDITIONS
from zombicide.missions.effects import SetSkill
from zombicide.missions.scenario import Scenario
from zombicide.missions.script_checks import Faults
from zombicide.missions.sites import steps


def mixed_editions(mission: Scenario) -> Faults:
    if mission.edition == 1:
        return
    content = mission.content
    if mission.manholes and not any(card.manhole for card in content.zombie_cards.values()):
        yield "manholes", "no zombie card of the second edition uses manholes"
    for number, car in enumerate(mission.cars):
        if car.kind == "pimpmobile" and not any(item.pimpmobile for item in content.items.values()):
            cause = 'the second edition has no weapons for a pimpmobile; use kind = "muscle" with crate = true'
            yield f"cars[{number}].kind", cause
    for key, skills in _skills(mission):
        for skill in EDITIONS[mission.edition].lacks_skills:
            if skill in skills:
                yield key, f"{skill} reads otherwise in the second edition, and only the first edition's is built"


def _skills(mission: Scenario) -> Iterator[tuple[str, Iterable[str]]]:
    """Each key that gives skills."""
    content = mission.content
    for name, card in content.survivors.items():
        yield f"content.survivors.{name}", (*card.blue, card.yellow, *card.orange, *card.red)
    yield from ((f"content.items.{name}", item.gives) for name, item in content.items.items())
    yield from ((f"content.skills.{name}", skill.like) for name, skill in content.skills.items())
    yield from ((f"survivors[{n}].skills", each.skills or ()) for n, each in enumerate(mission.survivors))
    yield from ((step.key, [step.effect.skill]) for step in steps(mission) if isinstance(step.effect, SetSkill))
