"""The tables with which a mission adds to the rules: variables, actions of its own, and restrictions."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field, structs

from zombicide._files import Line, Name, Table, Title
from zombicide._text.messages import Message, Worded, clauses, message, plural_message, sentences, story
from zombicide.content.limits import MAX_TIMES
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Effects
from zombicide.missions.goals import Expression, Test, ZoneName, Zones
from zombicide.missions.phrases import steps
from zombicide.missions.script_effects import Number

#: The actions of a turn, but for ``pass``.
Deed = Literal[
    "move", "search", "open", "close", "reorganize", "trade", "melee", "shoot", "reload", "objective", "noise", "enter",
    "leave", "seat", "drive", "combine", "heal", "lead", "loud", "neutralize", "load", "unload", "shove", "pickup",
    "drop", "charge", "jump", "crate", "eat", "rally", "use",
]  # fmt: skip
#: What else can be made to happen only under a condition: a zombie's step from ``here`` to ``there``; a route with such
#: a step; a group's going round closed doors; a hit or blast that would kill; and a weapon's range ruling a shot out.
OtherDeed = Literal["zombie_move", "zombie_route", "zombie_detour", "kill", "range_limit"]
Cost = Annotated[int, Meta(ge=0, le=MAX_TIMES)] | Expression
Uses = Annotated[int, Meta(ge=1, le=MAX_TIMES)]

_OTHER_DEEDS = {
    "zombie_move": message("a zombie's step"),
    "zombie_route": message("a step on a zombie's route"),
    "zombie_detour": message("zombies going round a closed door"),
    "kill": message("killing a zombie"),
    "range_limit": message("ruling a shot out for its range"),
}


class Variable(Table, frozen=True, kw_only=True):
    """A whole number that the mission keeps. A file can give its ``value`` alone, in place of this table."""

    value: Number | bool = 0
    #: Each survivor, car or zone has one of its own.
    each: Literal["survivor", "car", "zone"] | None = None
    #: Its printed name, if that is more than its name with capitals.
    title: Title = ""
    #: Whether pictures and screens show it. Views always do.
    shown: bool = True

    def __post_init__(self) -> None:
        structs.force_setattr(self, "value", int(self.value))


class OwnAction(Table, Worded, frozen=True, kw_only=True):
    """An action of the mission's own. It is played as ``use NAME``."""

    name: Name
    #: What players are told of it.
    text: Line = ""
    #: Where it can be taken; by default, anywhere.
    zone: ZoneName | None = None
    zones: Zones = ()
    #: In ordinary actions.
    cost: Cost = 1
    #: The key ``if``.
    condition: Test = field(default=None, name="if")
    #: What players are told when that does not hold.
    refusal: Line = ""
    #: How often it can be taken in a turn, and by the whole team in a round and in the game.
    per_turn: Uses | None = None
    per_round: Uses | None = None
    per_game: Uses | None = None
    effects: Effects = ()

    @property
    def places(self) -> tuple[str, ...]:
        """Empty for anywhere."""
        return (self.zone, *self.zones) if self.zone else self.zones

    def _message(self) -> Message:
        limits = [
            self.per_turn and plural_message("once a turn", "{count} times a turn", self.per_turn),
            self.per_round and plural_message("once a round", "{count} times a round", self.per_round),
            self.per_game and plural_message("once a game", "{count} times a game", self.per_game),
        ]
        terms = clauses(
            self.places and message("in {zones:or}", zones=self.places),
            plural_message("{count} action", "{count} actions", self.cost) if self.cost else message("free"),
            *limits,
            self.condition is not None and message("only if {formula}", formula=self.condition),
        )
        meaning = Message("{text:clause}", {"text": self.text}) if self.text else steps(self.effects)
        return message("Special action {name} ({terms}): {steps}.", name=self.name, terms=terms, steps=meaning)


class Restriction(Table, Worded, frozen=True, kw_only=True):
    """A condition or a higher price for some of the usual actions. A move is judged step by step."""

    on: Annotated[tuple[Literal[Deed, OtherDeed], ...], Meta(min_length=1, max_length=32)]
    #: The key ``if``: they are allowed only if this holds.
    condition: Test = field(default=None, name="if")
    #: The ordinary actions that they cost beyond their usual price.
    cost: Cost = 0
    #: The rule in words, which a refusal gives.
    text: Line = ""

    def __post_init__(self) -> None:
        if self.condition is None and not self.cost:
            raise ZombicideError("a restriction needs if or cost")
        if self.cost and set(get_args(OtherDeed)) & set(self.on):
            raise ZombicideError("only a survivor's action can have a cost")

    def _message(self) -> Message:
        if self.text:
            return story(self.text)
        deeds = [_OTHER_DEEDS.get(deed) or message("the action {action}", action=deed) for deed in self.on]
        allowed = message("Only if {formula} is this allowed: {deeds:or}.", formula=self.condition, deeds=deeds)
        price = plural_message(
            "This costs {count} more action: {deeds:or}.", "This costs {count} more actions: {deeds:or}.", self.cost
        )
        return sentences(self.condition is not None and allowed, self.cost and price.filled(deeds=deeds))


class Exit(Table, frozen=True, kw_only=True):
    """An exit that is not always open. A file can give any other as the name of its zone."""

    zone: ZoneName
    #: The key ``if``, which is asked of whoever would leave.
    condition: Test = field(default=None, name="if")
