"""The result of each method. Fields that have their defaults are left out."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct


def _refers_to(*names: str) -> Any:
    """A value that is described by one of these definitions of ``schema.py``."""
    choices = [{"type": "null"} if name == "null" else {"$ref": f"#/$defs/{name}"} for name in names]
    return Annotated[Any, Meta(extra_json_schema={"anyOf": choices})]


if TYPE_CHECKING:
    Action = Any
    Attack = Any
    Board = Any
    Cards = Any
    Event = Any
    Forecast = Any
    Outcome = Any
    Path = Any
    Preview = Any
    Refusal = Any
    View = Any
else:
    Action, View = _refers_to("Action", "EatenAction"), _refers_to("View", "EatenView")
    Event, Refusal = _refers_to("WordedEvent"), _refers_to("IllegalAction")
    Attack, Forecast, Path = _refers_to("AttackOption"), _refers_to("Forecast"), _refers_to("Path")
    Board, Cards = _refers_to("Board", "null"), _refers_to("EatenCardFile", "null")
    Outcome, Preview = _refers_to("Outcome", "null"), _refers_to("Preview", "null")


class Reply(Struct, omit_defaults=True):
    pass


class Closed(Reply):
    """The game is gone."""


class Opened(Reply):
    """The id by which requests name the game."""

    game: int


class MissionEntry(Reply):
    """Something that can be played. The card game has no edition and no zones."""

    name: str
    title: str
    briefing: str
    edition: int | None
    source: str
    difficulty: str | None
    zones: int | None
    min_players: int
    max_players: int


class Missions(Reply):
    """All that the session can start by name."""

    missions: list[MissionEntry]


class Named(Reply):
    """A name in the notation, as it is printed, and what it does."""

    name: str
    title: str
    text: str


class Roster(Reply):
    """Who can play. `team` is dealt by default, and cannot be changed if it is `fixed`; `most` can start."""

    players: int
    fixed: bool
    team: tuple[str, ...]
    most: int
    survivors: list[Named]


class GlossaryEntry(Reply):
    """A printed name, and what the thing does. `brief` is short enough for the face of a card in the card game."""

    title: str
    text: str
    brief: str = ""


class SeatEntry(Reply):
    """Who sits in a seat."""

    name: str
    bot: bool


class GameSetup(Reply):
    """What does not change during a game."""

    game: Literal["zombicide", "eaten"]
    title: str
    briefing: str
    #: How the mission differs from the standard game, in sentences.
    special_rules: list[str]
    seats: list[SeatEntry]
    survivors: dict[str, str]
    glossary: dict[str, GlossaryEntry]
    board: Board
    cards: Cards


class Odds(Reply):
    """The chances that an action kills a zombie, and that it wounds a survivor."""

    text: str
    kill: float
    harm: float


class Choice(Reply):
    """A legal answer. `cost` is in ordinary actions, and is given at the action prompt unless it is 1."""

    notation: str
    text: str
    action: Action
    odds: Odds | None
    cost: int | None = None
    note: str = ""
    #: For chance's answers.
    probability: float | None = None


class Screen(Reply):
    """All that a seat may see. Keep the first `kept` events that you have, and add `events` to them."""

    revision: int
    view: View
    question: str | None
    asked: int | None
    outcome: Outcome
    choices: list[Choice]
    kept: int
    events: list[Event]
    goals: list[str]
    losses: list[str]
    can_undo: bool
    why_not_undo: str | None
    setup: GameSetup | None = None


class Walk(Reply):
    """A zone that the active survivor can reach. Apply `notation` to go there."""

    zone: str
    notation: list[str]
    text: str
    path: Path


class WordedAttack(Reply):
    """A way in which a survivor can attack."""

    text: str
    attack: Attack


class Details(Reply):
    """What takes longer to work out than a screen. `attacks` and `actions` are by survivor."""

    walks: list[Walk]
    attacks: dict[str, list[WordedAttack]]
    actions: dict[str, str]
    forecast: Forecast
    bites: list[str]
    unused_survivors: tuple[str, ...]


class Explanation(Reply):
    """What a thing is. An action has its refusal, or its preview with the results in words; a zone its contents."""

    title: str
    text: str
    refusals: list[Refusal]
    contents: list[Named]
    preview: Preview
    results: list[str]


class Hint(Reply):
    """A choice, with the seat's chance of a win after it, and its share of the search."""

    notation: str
    text: str
    win_chance: float | None
    share: float


class Hints(Reply):
    """The best choice comes first."""

    hints: list[Hint]


class Picture(Reply):
    """The board, as an SVG document."""

    svg: str
