"""The words of expressions. ``make codes`` numbers them for the core, and the manual's reference is made from them."""

from typing import Literal, NamedTuple

#: What a value is. A color, a pile and a skill can only be written out, as a name in quotes.
Sort = Literal["number", "zone", "survivor", "car", "item", "zombie", "color", "pile", "skill"]
#: What an expression may know of the moment in which it is asked.
Given = Literal["survivor", "here", "there", "car", "card", "zombie", "hits"]


class Parameter(NamedTuple):
    sort: Sort
    #: What it is if it is left out. With None, it cannot be.
    default: Given | Literal["any"] | None = None


class Word(NamedTuple):
    meaning: str
    parameters: tuple[Parameter, ...] = ()
    sort: Sort = "number"
    #: Only effects, objectives and the start of a round change it, so the end of the game need not be checked often.
    is_steady: bool = False


_HERE, _ANYWHERE, _ZONE = Parameter("zone", "here"), Parameter("zone", "any"), Parameter("zone")
_WHO, _CAR = Parameter("survivor", "survivor"), Parameter("car", "car")
_ITEM, _ANY_ZOMBIE = Parameter("item"), Parameter("zombie", "any")

MOMENT: dict[Given, Word] = {
    "survivor": Word("Whoever acts, or set the effects off", sort="survivor"),
    "here": Word("The zone where it happens; by default that of the survivor", sort="zone"),
    "there": Word("The other zone: where an action or a step leads, or where a zombie came from", sort="zone"),
    "car": Word("The car concerned; by default the one in which the survivor sits", sort="car"),
    "card": Word("The item concerned, or the last that a ``draw`` has given", sort="item"),
    "zombie": Word("The type of zombie concerned", sort="zombie"),
    "hits": Word("The hits of the attack"),
}
GAME = {
    "round": Word("The round, from 1", is_steady=True),
    "danger": Word("The danger level: 0 for blue to 3 for red. It can be compared with a color, as in ``'red'``"),
    "players": Word("The number of players", is_steady=True),
    "living": Word("The survivors who are on the board or have escaped", is_steady=True),
    "dead": Word("The survivors who have died", is_steady=True),
    "players_escaped": Word("The players of whom a survivor has escaped", is_steady=True),
    "taken": Word("The objectives that have been taken", (Parameter("color", "any"),), is_steady=True),
    "kills": Word("The zombies that have been killed", (_ANY_ZOMBIE,)),
    "supply": Word("The figures that are not on the board", (Parameter("zombie"),)),
    "zombie_cards": Word("The cards left in the zombie deck"),
    "in_deck": Word("The copies in the equipment deck", (_ITEM,)),
    "in_discards": Word("The copies in its discards", (_ITEM,)),
    "in_pile": Word("The cards left in one of the mission's ``piles``", (Parameter("pile"),)),
}
ZONES = {
    "zombies": Word("The zombies in a zone, or on the board", (_ANYWHERE, _ANY_ZOMBIE)),
    "survivors_in": Word("The survivors in a zone", (_HERE,)),
    "cars_in": Word("The cars in a zone", (_HERE,)),
    "objectives": Word("The objectives that still lie in a zone, or on the board", (_ANYWHERE,), is_steady=True),
    "crates": Word("The crates that are still in a zone, or on the board", (_ANYWHERE,)),
    "spawns": Word("The active spawn points in a zone, or on the board", (_ANYWHERE,)),
    "noise": Word("The noise tokens in a zone, or on the board, with those that last and those on cars", (_ANYWHERE,)),
    "lying": Word("The copies that lie in a zone, or on the board", (_ITEM, _ANYWHERE)),
    "is_loud": Word("Whether Loud makes a zone the noisiest", (_HERE,)),
    "is_room": Word("Whether a zone is a room", (_HERE,), is_steady=True),
    "building": Word("The first room of a zone's building. A street has none", (_HERE,), "zone", is_steady=True),
}
#: Given one zone, these begin ``here``.
WAYS = {
    "open_doors": Word("The open doors between two zones", (_ZONE, _ZONE)),
    "steps": Word("The steps from one zone to another as the doors stand, or -1 if there is no way", (_ZONE, _ZONE)),
    "heading": Word("Whether zombies in one zone would step to the other, were any door between open", (_ZONE, _ZONE)),
    "range": Word("The range at which one zone sees another, or -1 if it does not", (_ZONE, _ZONE)),
}
SURVIVORS = {
    "xp": Word("Their experience", (_WHO,)),
    "level": Word("Their level, as for ``danger``", (_WHO,)),
    "wounds": Word("Their wounds", (_WHO,)),
    "player": Word("Their player, from 0", (_WHO,)),
    "on_board": Word("Whether they are on the board", (_WHO,), is_steady=True),
    "has_escaped": Word("Whether they have escaped", (_WHO,), is_steady=True),
    "companions": Word("The companions whom they lead", (_WHO,)),
    "leader": Word("The survivor who leads a companion", (_WHO,), "survivor"),
    "zone_of": Word("The zone where they stand", (_WHO,), "zone"),
    "holds": Word("The copies that they carry, in a hand or not", (_ITEM, _WHO)),
    "in_hand": Word("The copies in their hands. Survivors can then choose to hold such a card", (_ITEM, _WHO)),
    "has_skill": Word("Whether a skill works for them", (Parameter("skill"), _WHO)),
    "driving": Word("Whether they sit in a driver's seat", (_WHO,)),
    "actions_left": Word("Their ordinary actions; 0 unless it is their turn", (_WHO,)),
    "has_searched": Word("Whether they have searched in this turn", (_WHO,)),
    "max_range": Word("How far they can shoot with a gun", (Parameter("item", "card"), _WHO)),
    "driven": Word("The zones that the car has entered in the drive that is under way"),
}
CARS = {
    "car_zone": Word("The zone where it stands", (_CAR,), "zone"),
    "riders": Word("The survivors who sit in it", (_CAR,)),
    "loaded": Word("The copies loaded in it, or in any car", (_ITEM, Parameter("car", "any"))),
    "is_police": Word("Whether it is a police car", (_CAR,), is_steady=True),
    "drivable": Word("Whether it can be driven", (_CAR,), is_steady=True),
    "wrecked": Word("Whether it is a wreck", (_CAR,), is_steady=True),
}
#: Each adds an expression up over some things, and what it knows of each. Without an expression it counts them.
SUMS: dict[str, tuple[str, tuple[Given, ...]]] = {
    "survivors": ("the survivors on the board", ("survivor", "here", "car")),
    "escaped": ("the survivors who have escaped", ("survivor",)),
    "team": ("the survivors who are on the board or have escaped", ("survivor", "here", "car")),
    "zones": ("the zones", ("here",)),
    "cars": ("the cars on the board", ("car", "here")),
}
FUNCTIONS = {
    "roll": "A die with so many sides, from 2 to 100. Only in effects",
    "min": "The least of its numbers",
    "max": "The greatest of its numbers",
    "abs": "A number without its sign",
}
WORDS: dict[str, Word] = {str(name): word for name, word in MOMENT.items()} | GAME | ZONES | WAYS | SURVIVORS | CARS
#: A variable hides any other word of its name, so that a new word cannot break a mission.
RESERVED = ("round", "living", "taken", "zombies", "here", "xp", "holds", "true", "false", *FUNCTIONS)
#: Names for several items at once, unless the mission has an item of that name.
GROUPS = {
    "weapon": "every weapon",
    "gun": "every ranged weapon",
    "food": "Canned Food, Rice, Water and whatever else can be eaten",
    "epic": "every weapon of the epic deck",
    "ammo": "every kind of ammunition",
}
OPERATORS = (
    "constant", "variable", "not", "and", "or", "if_else", "add", "subtract", "multiply", "divide", "remainder",
    "equal", "unequal", "less", "at_most", "more", "at_least", "same",
)  # fmt: skip
