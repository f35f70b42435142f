"""The words that both pictures of the board use for its signs."""

from typing import Literal, NamedTuple

from zombicide._text.messages import Message, message

Mark = Literal[
    "start", "exit", "zombie exit", "spawn", "idle spawn", "waiting spawn", "manhole", "goal", "guard",
    "own equipment deck", "own zombie deck", "own action", "garage",
]  # fmt: skip
#: Stands for the color of an objective that lies face down.
FACE_DOWN = "?"


class MarkWords(NamedTuple):
    #: What is written on the map. None for a mark that is drawn.
    banner: Message | None
    #: What a tooltip calls it.
    name: Message
    #: What the legend says. None if the banner says enough.
    meaning: Message | None = None


_MANHOLE, _OWN_EQUIPMENT, _OWN_ZOMBIES = message("manhole"), message("own equipment deck"), message("own zombie deck")
_OWN_ACTION = message("special action")
MARKS: dict[Mark, MarkWords] = {
    "start": MarkWords(message("START"), message("start")),
    "exit": MarkWords(message("EXIT"), message("exit")),
    "goal": MarkWords(message("GOAL"), message("goal")),
    "guard": MarkWords(message("GUARD"), message("guard")),
    "zombie exit": MarkWords(message("Z-EXIT"), message("zombie exit"), message("zombies leave here")),
    "spawn": MarkWords(message("SPAWN"), message("spawn")),
    "idle spawn": MarkWords(message("SPAWN"), message("idle spawn"), message("inactive")),
    "waiting spawn": MarkWords(message("SPAWN?"), message("waiting spawn"), message("not started yet")),
    "own equipment deck": MarkWords(message("DECK"), _OWN_EQUIPMENT, _OWN_EQUIPMENT),
    "own zombie deck": MarkWords(message("Z-DECK"), _OWN_ZOMBIES, _OWN_ZOMBIES),
    "own action": MarkWords(message("USE"), _OWN_ACTION, _OWN_ACTION),
    "garage": MarkWords(message("GARAGE"), message("garage")),
    "manhole": MarkWords(None, _MANHOLE, _MANHOLE),
}
DOORS = {"open": message("open door"), "closed": message("closed door"), "locked": message("locked door")}
ABSENCES = {"dead": message("dead"), "escaped": message("escaped")}
SEATS = {"driver": message("driver of {car:the}"), "passenger": message("passenger of {car:the}")}
LOUD, NOISE, WOUNDED = message("LOUD"), message("noise"), message("wounded")
CARDS, PASSAGE = message("cards to pick up"), message("passage to the zone named")
DARK, CRATE = message("dark room"), message("crate")
HEALTH, COMPANION = message("health left"), message("companion")
WRECK, CARRYING = message("wreck"), message("carries a token")


def objective(color: str | None) -> Message:
    if color == FACE_DOWN:
        return message("face-down objective")
    return message("{color} objective", color=color) if color else message("objective")


def round_number(number: int) -> Message:
    return message("Round {round}", round=number)


def danger(level: str) -> Message:
    return message("{danger} danger", danger=level)


def headed(heading: object, what: object) -> Message:
    return message("{heading}: {what}", heading=heading, what=what)
