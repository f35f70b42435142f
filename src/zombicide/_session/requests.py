"""The parameters of each method. No type here can hold the name of a file."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from zombicide._engine.codes import MAX_PLAYERS

MAX_SIMULATIONS = 20_000

Count = Annotated[int, Meta(ge=0, le=2**53)]
Seat = Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)]
Simulations = Annotated[int, Meta(ge=0, le=MAX_SIMULATIONS)]
# With no dot, it cannot be taken for a catalogue's file.
Language = Annotated[str, Meta(pattern="^[A-Za-z0-9_-]+$", max_length=64)]
Data = dict[str, Any]
Answer = str | Data


class Params(Struct, kw_only=True, forbid_unknown_fields=True):
    language: Language | None = None


class MissionsParams(Params, kw_only=True):
    """List what can be played."""


class RosterParams(Params, kw_only=True):
    """List the survivors who can play a mission."""

    mission: str | Data
    players: int | None = None


class Seating(Params, kw_only=True):
    bots: Annotated[tuple[Seat, ...], Meta(max_length=MAX_PLAYERS)] = ()
    names: Annotated[tuple[str, ...], Meta(max_length=MAX_PLAYERS)] = ()
    simulations: Simulations = 0


class NewParams(Seating, kw_only=True):
    """Start a game. The mission is a name or a mission's data, and the options are those of that game's Game."""

    mission: str | Data
    players: int | None = None
    seed: int | None = None
    first: Seat | None = None
    chance: Literal["auto", "manual", "table"] | None = None
    max_rounds: int | None = None
    survivors: tuple[str, ...] | None = None
    rules: str | Data | None = None
    track: Literal["all", "zombies"] | None = None
    cards: Data | None = None
    swag_piles: int | tuple[str, ...] | None = None
    random_supply: bool | None = None
    cleanup_before_losses: bool | None = None
    zombie_turn_decay: Literal["horde", "none", "threat"] | None = None
    position: Data | None = None


class Saved(Seating, kw_only=True):
    """A game's save, with its seats: what save gives, and load takes."""

    save: str
    #: The steps of its story that came in one list with the step before, and are undone with it.
    joined: tuple[Count, ...] = ()


class GameParams(Params, kw_only=True):
    """Names a game."""

    game: Count


class SeatParams(GameParams, kw_only=True):
    """Names a game and a seat. With no seat, it is a spectator's request."""

    seat: Seat | None = None


class ScreenParams(SeatParams, kw_only=True):
    """Ask for a screen, with the events after the revision `since`."""

    since: Count | None = None


class ChangeParams(ScreenParams, kw_only=True):
    """A change, which is refused unless the game is at `revision`, if that is given."""

    revision: Count | None = None


class ApplyParams(ChangeParams, kw_only=True):
    """Play an action, or a list of them that is undone as one."""

    action: Answer | Annotated[tuple[Answer, ...], Meta(min_length=1, max_length=1000)]


class UndoParams(ChangeParams, kw_only=True):
    """Take back the last apply, and the bots' replies."""

    force: bool = False


class EditParams(ChangeParams, kw_only=True):
    """Change the position with effects, written as in a mission."""

    effects: tuple[Data, ...]


class ReplaceParams(ChangeParams, kw_only=True):
    """Bring in an unused survivor for one of the seat's dead."""

    dead: str
    survivor: str
    zone: str | None = None


class ExplainParams(SeatParams, kw_only=True):
    """Ask about one of these: the name of a card, a skill or a zombie; an action; a zone."""

    name: str | None = None
    action: Answer | None = None
    zone: str | None = None


class HintParams(SeatParams, kw_only=True):
    """Rank the seat's choices. With no simulations, give only the one that the bot would take."""

    simulations: Simulations = 1000


class PictureParams(SeatParams, kw_only=True):
    """Draw the board."""

    sight: str | None = None
    routes: bool = False
