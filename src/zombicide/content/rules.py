"""The switches between readings of the rules."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from zombicide._files import Reader, to_plain
from zombicide.content.limits import MAX_XP
from zombicide.errors import ZombicideError

Threshold = Annotated[int, Meta(ge=1, le=MAX_XP)]
FriendlyFire = Literal["first", "misses", "none"]
Preset = Literal["default", "rulebook", "second_edition"]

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
_SECOND_EDITION: dict[str, Any] = _RULEBOOK | {
    "run_over": "fast",
    "friendly_fire": "misses",
    "split_adds_figures": False,
    "wounds_to_die": 3,
    "empty_targets": "any",
    "first_player": "fire_axe",
    "starting_deal": "all",
    "building_draws": "dark",
    "blocked_zombies": "stay",
    "odd_figures": "steered",
    "slippery_passes": True,
    "flashlights": "single",
    "dice_skills_add_up": True,
    "wounds_cost_cards": False,
    "medic": "end_phase",
    "tough": "attack",
    "hoard_slots": 2,
}
#: The switches in which each preset differs from the defaults.
PRESETS: dict[str, dict[str, Any]] = {"default": {}, "rulebook": _RULEBOOK, "second_edition": _SECOND_EDITION}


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
    #: Whether a car rolls a die for ``"each"`` figure, or one pool that is dealt by ``"priority"``. With
    #: ``"fast"`` it drives one zone slowly, or two fast, and only then attacks.
    run_over: Literal["each", "priority", "fast"] = "each"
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
    #: The wound that kills a survivor who has no ``health`` of their own.
    wounds_to_die: Annotated[int, Meta(ge=1, le=5)] = 2
    #: What may be aimed at a zone with no zombie: ``"none"``, a ``"molotov"``, or ``"any"`` ranged weapon.
    empty_targets: EmptyTargets = "none"
    #: Whether the ``"first"`` player begins, or the one who is dealt the ``"fire_axe"``.
    first_player: Literal["first", "fire_axe"] = "first"
    #: Whether survivors are dealt ``"one_each"`` of the starting cards, with Pans for the rest, or ``"all"`` of them,
    #: which then never join the deck.
    starting_deal: Literal["one_each", "all"] = "one_each"
    #: Whether an opened building draws a zombie card for all its ``"rooms"``, or only for the ``"dark"`` ones.
    building_draws: Literal["rooms", "dark"] = "rooms"
    #: Whether zombies with no open way to their target ``"approach"`` it as far as they can, or ``"stay"``.
    blocked_zombies: Literal["approach", "stay"] = "approach"
    #: Whether the figures left over by a split go in ``"board_order"``, or are ``"steered"`` by the players.
    odd_figures: Literal["board_order", "steered"] = "board_order"
    #: Whether a Slippery survivor's longer move goes on through zombies.
    slippery_passes: bool = False
    #: Whether several Flashlights ``"add_up"``, or count as a ``"single"`` one, which also works at a police car.
    flashlights: Literal["add_up", "single"] = "add_up"
    #: Whether a second copy of a skill that gives a die gives another.
    dice_skills_add_up: bool = False
    #: Whether a wound that does not kill costs a card and a slot.
    wounds_cost_cards: bool = True
    #: Whether a Medic heals with an ``"action"``, or heals the whole zone in each ``"end_phase"``.
    medic: Literal["action", "end_phase"] = "action"
    #: Whether Tough ignores the first wound of a zombies' ``"phase"``, or of each ``"attack"`` and friendly fire.
    tough: Literal["phase", "attack"] = "phase"
    #: The slots that Hoard adds to the reserve.
    hoard_slots: Annotated[int, Meta(ge=1, le=2)] = 1
    #: Whether a dark room is seen only from range 0 or 1, and shots into it hit only on a 6 without a Flashlight.
    dark_zones: bool = False
    #: How many of a ``deck`` of zombies may be on the board. Above 1 is Abomination Fest.
    abomination_cap: Annotated[int, Meta(ge=1, le=8)] = 1
    #: Whether experience goes round again after red, and gives further skills.
    ultrared: bool = False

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

    @classmethod
    def second_edition(cls, **switches: Any) -> "Rules":
        """The rules of the second edition, except for any switches given."""
        return cls(**_SECOND_EDITION).replace(**switches)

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


def presets(edition: int) -> dict[str, dict[str, Any]]:
    """The second edition has one reading, which is both its default and its rulebook's."""
    return PRESETS if edition == 1 else dict.fromkeys(PRESETS, _SECOND_EDITION)


def read_rules(reader: Reader, data: object, edition: int) -> Rules:
    """The rules that a mission asks for, by the name of a preset or with a table."""
    if isinstance(data, str):
        values = {"preset": reader.field(data, RulesTable, "preset", "rules")}
    else:
        given = reader.keys(data, RulesTable, "rules") or {}
        values = {name: reader.field(value, RulesTable, name, f"rules.{name}") for name, value in given.items()}
    preset = presets(edition)[values.pop("preset", None) or "default"]
    with reader.problems.at("rules"):
        return Rules(**preset | {name: value for name, value in values.items() if value is not None})
    return Rules()


def brief_rules(rules: Rules, edition: int = 1) -> str | dict[str, Any]:
    """The shortest way for a file to ask for these rules."""
    switches, tables = rules.to_dict(), []
    for preset, changes in presets(edition).items():
        base = Rules(**changes).to_dict()
        if base == switches:
            return {} if preset == "default" else preset
        named = {} if preset == "default" else {"preset": preset}
        tables.append(named | {key: value for key, value in switches.items() if value != base[key]})
    return min(tables, key=len)
