"""Keeps a mission's own decks in step with its packs, as the standard decks are."""

from collections.abc import Collection

from msgspec import structs

from zombicide._files import FrozenDict
from zombicide.content.packs import PACKS, pack
from zombicide.missions.format import Decks, MissionFile


def decks_for_packs(file: MissionFile, packs: Collection[str]) -> Decks:
    """The file's decks, with the cards of the packs that it gains and without those of the packs that it loses."""
    gained = [name for name in PACKS if name in packs and name not in file.packs]
    lost = [name for name in file.packs if name not in packs]
    # A card that the mission defines replaces the pack's, so the mission has already said how many it wants.
    numbers = {name: tuple(n for n in pack(name).zombie_cards if n not in file.content.zombie_cards) for name in PACKS}
    items = {name: {n: item for n, item in pack(name).items.items() if n not in file.content.items} for name in PACKS}

    zombie, equipment = file.decks.zombie, file.decks.equipment
    if zombie is not None:
        zombie = tuple(number for number in zombie if not any(number in numbers[name] for name in lost))
        # Whole packs at the end of the deck stay in their order, so that the order of adding them makes no difference.
        last = list(gained)
        for name in reversed(file.packs if gained else ()):
            if numbers[name] and zombie[-len(numbers[name]) :] == numbers[name]:
                zombie = zombie[: -len(numbers[name])]
                last.append(name)
        zombie += tuple(number for name in PACKS if name in last for number in numbers[name])
    if equipment is not None:
        kept = {n: copies for n, copies in equipment.items() if not any(n in items[name] for name in lost)}
        equipment = FrozenDict(kept | {n: item.deck for name in gained for n, item in items[name].items() if item.deck})
    return structs.replace(file.decks, zombie=zombie, equipment=equipment)
