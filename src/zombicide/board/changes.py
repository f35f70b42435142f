"""The parts of a position that only effects change, or that few missions have, by names, as saves hold them."""

from collections import Counter

from msgspec import field

from zombicide._support.codes import Fields, Numbering
from zombicide._support.setups import Saved
from zombicide.board.catalog import Catalog
from zombicide.board.pending import Byte, Ordinal, ordinals, set_of_ordinals


class Trigger(Saved):
    #: Who has set it off since it last fired, once for each time. None stands for nobody.
    due: tuple[str | None, ...] = ()
    spent: bool = False
    holding: bool = False
    fired: bool = False


class Changes(Saved):
    started_spawns: tuple[Ordinal, ...] = ()
    escaped_cars: tuple[str, ...] = ()
    locked_doors: tuple[tuple[str, str], ...] = ()
    #: Where it is not the mission's.
    permanent_noise: dict[str, Byte] = field(default_factory=dict)
    lying: dict[str, dict[str, Byte]] = field(default_factory=dict)
    #: The next three follow the mission's order.
    equipment_decks: tuple[dict[str, Byte], ...] = ()
    zombie_decks: tuple[dict[int, Byte], ...] = ()
    triggers: tuple[Trigger, ...] = ()


def name_changes(catalog: Catalog, fields: Fields) -> Changes | None:
    causes = Numbering([*catalog.survivors.names, None])
    changes = Changes(
        started_spawns=ordinals(fields["started_spawns"]),
        escaped_cars=catalog.cars.in_set(fields["escaped_cars"]),
        locked_doors=tuple(catalog.doors.names[door] for door in fields["locks"]),
        permanent_noise={catalog.zones.names[zone]: tokens for zone, tokens in fields["noise_changes"]},
        lying={
            zone: catalog.portable.counts(row)
            for zone, row in zip(catalog.zones.names, fields["lying"], strict=False)
            if any(row)
        },
        equipment_decks=tuple(map(catalog.items.counts, fields["equipment_decks"])),
        zombie_decks=tuple(map(catalog.zombie_cards.counts, fields["zombie_decks"])),
        triggers=tuple(
            Trigger(tuple(Counter(causes.counts(due)).elements()), *map(bool, flags))
            for due, *flags in fields["triggers"]
        ),
    )
    return None if changes == Changes() else changes


def number_changes(catalog: Catalog, changes: Changes | None) -> Fields:
    changes, zone, causes = changes or Changes(), catalog.zones.numbers, Numbering([*catalog.survivors.names, None])
    lying = {zone[name]: cards for name, cards in changes.lying.items()}
    return {
        "started_spawns": set_of_ordinals(changes.started_spawns),
        "escaped_cars": catalog.cars.set_of(changes.escaped_cars),
        "locks": [catalog.doors.numbers[between] for between in changes.locked_doors],
        "noise_changes": [(zone[name], tokens) for name, tokens in changes.permanent_noise.items()],
        "lying": [catalog.portable.row(lying.get(number, {})) for number in zone.values()],
        "equipment_decks": list(map(catalog.items.row, changes.equipment_decks)),
        "zombie_decks": [catalog.zombie_row(Counter(deck).elements()) for deck in changes.zombie_decks],
        "triggers": [
            (causes.row(Counter(each.due)), each.spent, each.holding, each.fired) for each in changes.triggers
        ],
    }
