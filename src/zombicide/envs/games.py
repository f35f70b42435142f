"""What all the environments share."""

import copy
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self, cast

from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide._text.english import joined
from zombicide._util.names import printable
from zombicide.errors import ZombicideError
from zombicide.missions import Mission

#: A mission, its name or its path; or "eaten" for the card game.
Playable = Mission | str | os.PathLike[str]


class DeepCopied:
    """Makes ``copy.copy`` deep: two environments that shared their games would corrupt each other."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def first_state(mission: Playable, **options: Any) -> State:
    state: State = registry.for_mission(mission).start(mission, **options).state
    return state


def setups_for(missions: Playable | Sequence[Playable], **options: Any) -> tuple[Setup, ...]:
    """The setup of one mission, or of each in a list."""
    if not isinstance(missions, list | tuple):
        return (first_state(cast(Playable, missions), seed=0, **options)._setup,)
    if len({registry.for_mission(mission).name for mission in missions}) != 1:
        raise ZombicideError("a list of missions must have at least one, and all of the same game")
    setups = []
    for index, mission in enumerate(missions):
        try:
            setups.append(first_state(mission, seed=0, **options)._setup)
        except ZombicideError as error:
            error.add_note(f"It is the mission at index {index} of the list.")
            raise
    return tuple(setups)


def misfit(setup: Setup, setups: Sequence[Setup]) -> str:
    """Says how a state's setup differs from the nearest of a batch's."""
    mission, options = setup.arguments()
    candidates = [each.arguments() for each in setups]
    if not (alike := [theirs for other, theirs in candidates if other == mission]):
        own, *names = (safe_repr(getattr(each, "name", each)) for each in (mission, *dict(candidates)))
        if own in names:
            return f"the state's mission differs from the batch's, although both are named {own}"
        played = joined(names, "and") if len(names) < 6 else f"{len(names)} others"
        return f"the state's mission is {own}, and the batch plays {played}"
    differences = min((list(_differences(options, theirs)) for theirs in alike), key=len)
    advice = "A batch cannot play a real table's game" if "chance" in options else "Make the batch with **state.options"
    return f"{'; '.join(differences)}. {advice}"


def _differences(ours: Mapping[str, Any], theirs: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name in {**ours, **theirs}:
        pair: tuple[Any, Any] = ours.get(name), theirs.get(name)
        one, other = (each.to_dict() if hasattr(each, "to_dict") else each for each in pair)
        if isinstance(one, Mapping) and isinstance(other, Mapping):
            yield from _differences(one, other, f"{prefix}{printable(str(name))}.")
        elif one != other:
            yield f"{prefix}{printable(str(name))} is {safe_repr(one)} in the state and {safe_repr(other)} in the batch"


def check_options(mission: object, options: Mapping[str, object]) -> None:
    """Refuses what a Batch would take, but an environment cannot."""
    if "seed" in options:
        raise ZombicideError("an environment takes its seed in reset(seed=...)")
    for name in "masks", "autoreset", "network":
        if name in options:
            raise ZombicideError(f"{name} is an option of a Batch, and not of an environment")
    if isinstance(mission, list | tuple) or options.get("encoding") in ("graph", "compact"):
        raise ZombicideError("an environment plays one mission with the flat encoding; for the others, use a Batch")
