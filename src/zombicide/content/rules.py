"""The switches between readings of the rules."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from zombicide._files import Reader, to_brief, to_plain
from zombicide.content.limits import MAX_XP
from zombicide.errors import ZombicideError

Threshold = Annotated[int, Meta(ge=1, le=MAX_XP)]
FriendlyFire = Literal["first", "misses", "none"]
Preset = Literal["default", "rulebook"]

EmptyTargets = Literal["none", "molotov", "any"]
_RULEBOOK: dict[str, Any] = {
    "danger_xp": (7, 19, 43),
    "abomination_devours": False,
    "paired_weapons": "dual",
    "run_over": "priority",
    "sight_from_rooms": "street",
    "police_aaahh": True,
    "shortage": "activation",
}


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The rule switches. A value that is out of range raises ``ZombicideError``."""

    #: The XP at which yellow, orange and red begin.
    danger_xp: tuple[Threshold, Threshold, Threshold] = (7, 19, 44)
    #: Whether a spawning Abomination removes the other zombies in its zone.
    abomination_devours: bool = True
    #: How many hits of damage 3 or more kill the Abomination.
    abomination_hits: Annotated[int, Meta(ge=1, le=255)] = 1
    #: Whether ``"any"`` two held weapons attack together, or only twins with the ``"dual"`` mark.
    paired_weapons: Literal["any", "dual"] = "any"
    #: Whether a car rolls a die for ``"each"`` figure, or one pool that is dealt by ``"priority"``.
    run_over: Literal["each", "priority"] = "each"
    #: Whether sight out of a door ends in the ``"adjacent"`` zone or goes on down the ``"street"``.
    sight_from_rooms: Literal["adjacent", "street"] = "adjacent"
    #: Whether Aaahh!! takes effect when a police car is searched.
    police_aaahh: bool = False
    #: Whether spawn zones draw in the order ``"listed"``, or in one ``"chosen"`` by the players.
    spawn_order: Literal["listed", "chosen"] = "listed"
    #: Whether zombies get one ``"action"`` or a whole ``"activation"`` when their figures run out.
    shortage: Literal["action", "activation"] = "action"
    #: Whether a shot's hits go ``"first"`` to the friends in its way, or its ``"misses"`` do, or ``"none"``.
    friendly_fire: FriendlyFire = "first"
    #: Whether a group of zombies that splits is evened out with figures from the supply.
    split_adds_figures: bool = True
    #: The wound that kills. Each earlier one costs a card and a slot.
    wounds_to_die: Annotated[int, Meta(ge=1, le=5)] = 2
    #: What may be aimed at a zone with no zombie: ``"none"``, a ``"molotov"``, or ``"any"`` ranged weapon.
    empty_targets: EmptyTargets = "none"

    def __post_init__(self) -> None:
        reader = Reader("")
        for name in Rules.__struct_fields__:
            structs.force_setattr(self, name, reader.field(getattr(self, name), Rules, name, name))
        if reader.problems.found:
            raise ZombicideError("; ".join(reader.problems.found))
        yellow, orange, red = self.danger_xp
        if not yellow < orange < red:
            raise ZombicideError(f"danger_xp must rise from yellow to orange to red, not {yellow}, {orange}, {red}")

    @classmethod
    def rulebook(cls, **switches: Any) -> "Rules":
        """The rules as the rulebook prints them, except for any switches given."""
        return cls(**_RULEBOOK).replace(**switches)

    def replace(self, **switches: Any) -> "Rules":
        """A copy with these switches changed."""
        reader = Reader("")
        changes = reader.keys(switches, Rules)
        if changes is None or reader.problems.found:
            raise ZombicideError("; ".join(reader.problems.found))
        return Rules(**structs.asdict(self) | changes)

    def to_dict(self) -> dict[str, Any]:
        """Every switch, as plain JSON data."""
        return dict(to_plain(self))


class RulesTable(Rules, frozen=True, kw_only=True):
    """Rule switches, set on top of a preset."""

    preset: Preset = "default"


def read_rules(reader: Reader, data: object) -> Rules:
    """The rules that a mission asks for, by the name of a preset or with a table."""
    if isinstance(data, str):
        values = {"preset": reader.field(data, RulesTable, "preset", "rules")}
    else:
        given = reader.keys(data, RulesTable, "rules") or {}
        values = {name: reader.field(value, RulesTable, name, f"rules.{name}") for name, value in given.items()}
    preset = _RULEBOOK if values.pop("preset", None) == "rulebook" else {}
    with reader.problems.at("rules"):
        return Rules(**preset | {name: value for name, value in values.items() if value is not None})
    return Rules()


def brief_rules(rules: Rules) -> str | dict[str, Any]:
    """The shortest way for a file to ask for these rules."""
    switches, rulebook = rules.to_dict(), Rules.rulebook().to_dict()
    on_rulebook = {key: value for key, value in switches.items() if value != rulebook[key]}
    return min(dict(to_brief(rules)), {"preset": "rulebook"} | on_rulebook, key=len) if on_rulebook else "rulebook"
