"""A session, and the methods of its protocol."""

import os
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec

from zombicide import render, saves
from zombicide._board.game import Game
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.setups import Setup
from zombicide._engine.state import seat_of
from zombicide._game import BaseGame
from zombicide._session import explaining, replies, requests, rpc
from zombicide._session.missions import Missions
from zombicide._session.screens import Phrases, Screens
from zombicide._session.table import Table
from zombicide._text.messages import message
from zombicide._util.names import Names, unknown
from zombicide._words import Words
from zombicide.errors import IllegalAction, Refusal, ZombicideError
from zombicide.missions import Mission

__all__ = ["Session"]

_MAX_PHRASES = 64
F = TypeVar("F", bound=Callable[..., object])


class Method(NamedTuple):
    params: type[requests.Params]
    result: type[msgspec.Struct]
    run: Callable[..., object]


METHODS: dict[str, Method] = {}


def _method(run: F) -> F:
    """Offers ``_name`` as the protocol's ``name``. Its annotations check each request, and make the schemas."""
    types = get_type_hints(run)
    METHODS[run.__name__.removeprefix("_")] = Method(types["params"], types["return"], run)
    return run


class Session:
    """Holds games with their seats, bots and language, and answers :doc:`the protocol </frontends>`.

    It does no input or output, and has no lock: give it one request at a time.

    :param missions: The host's own missions, by the names under which requests can start them.
    :param languages: The host's own ``.mo`` files, by the names under which requests can ask for them.
    :param max_games: How many games can be open at once.
    """

    def __init__(
        self,
        *,
        missions: Mapping[str, Mission] | None = None,
        languages: Mapping[str, str | os.PathLike[str]] | None = None,
        max_games: int = 100,
    ) -> None:
        for mission in (missions or {}).values():
            if not isinstance(mission, Mission):
                raise ZombicideError(f"missions must map names to Mission objects, not to {safe_repr(mission)}")
        self._offered, self._languages = Missions(missions or {}), dict(languages or {})
        for file in self._languages.values():
            Words(file)  # The host should hear of a bad file, and not a player.
        self._max_games = whole_number("max_games", max_games, 1, 10**9)
        self._tables: dict[int, Table] = {}
        self._phrases: dict[tuple[Setup, str, tuple[str, ...]], Phrases] = {}
        self._ids = count(1)

    def handle(self, request: object) -> Any:
        """The reply to a JSON-RPC 2.0 request or batch, both as plain data. None if no request has an ``id``.

        Whatever is wrong with a request comes back as a JSON-RPC error, and the session goes on.
        """
        reply = rpc.answer(self._call, request)
        return reply and msgspec.json.decode(reply)

    def handle_json(self, text: str | bytes) -> str | None:
        """As :meth:`handle`, from JSON text to one line of JSON text."""
        reply = rpc.answer_text(self._call, text)
        return None if reply is None else reply.decode()

    def add(
        self,
        game: BaseGame,
        *,
        bots: Iterable[int] = (),
        names: Iterable[str] = (),
        language: str = "en",
        simulations: int = 0,
    ) -> int:
        """Opens a copy of a game that the host has made, as ``new`` would, and returns its id."""
        if not isinstance(game, BaseGame):
            raise ZombicideError(f"game must be a Game, not {safe_repr(game)}")
        seating = {"bots": list(bots), "names": list(names), "language": language, "simulations": simulations}
        try:
            self._check_room()
            return self._open(game.__copy__(), msgspec.convert(seating, requests.Seating)).game
        except (msgspec.ValidationError, rpc.RpcError) as error:
            raise ZombicideError(str(error)) from None

    def _call(self, name: str, given: object) -> object:
        if (method := METHODS.get(name)) is None:
            raise rpc.RpcError(rpc.UNKNOWN_METHOD, unknown("method", name, METHODS))
        params = msgspec.convert(given, method.params)
        if not isinstance(params, requests.GameParams):
            return method.run(self, params)
        if (table := self._tables.get(params.game)) is None:
            raise rpc.RpcError(rpc.UNKNOWN_GAME, f"there is no game {params.game}")
        screens = self._screens(table, params.language or table.language)
        if isinstance(params, requests.SeatParams):
            seat_of(table.game._setup, params.seat)
        if isinstance(params, requests.ChangeParams) and params.since is None:
            params.since = table.game.revision
        try:
            return method.run(self, params, screens)
        except IllegalAction as refusal:
            data = refusal.to_dict() | ({"applied": refusal.applied} if refusal.applied else {})
            raise rpc.RpcError(rpc.REFUSED, screens.words.say(refusal), data) from None

    def _catalogue(self, language: str | None) -> str | os.PathLike[str]:
        return self._languages.get(language or "en", language or "en")

    def _screens(self, table: Table, language: str) -> Screens:
        game = table.game
        if (phrases := self._phrases.get(key := (game._setup, language, table.names))) is None:
            # The words outlive the game, and should not keep its story alive.
            phrases = Phrases(Words(self._catalogue(language), table.names, game=game.from_state(game.state)))
            if len(self._phrases) == _MAX_PHRASES:
                del self._phrases[next(iter(self._phrases))]
            self._phrases[key] = phrases
        return Screens(table, phrases)

    def _check_room(self) -> None:
        if len(self._tables) >= self._max_games:
            raise rpc.RpcError(rpc.OVER_LIMIT, f"the limit is {self._max_games} open games; close one first")

    def _open(self, game: BaseGame, seating: requests.Seating) -> replies.Opened:
        table = Table(game, seating)
        self._screens(table, table.language)  # This checks the language and the names.
        table.advance()
        self._tables[id := next(self._ids)] = table
        return replies.Opened(id)

    # The methods of the protocol.

    @_method
    def _missions(self, params: requests.MissionsParams) -> replies.Missions:
        return self._offered.listed(Words(self._catalogue(params.language)))

    @_method
    def _roster(self, params: requests.RosterParams) -> replies.Roster:
        return self._offered.roster(params.mission, params.players, Words(self._catalogue(params.language)))

    @_method
    def _new(self, params: requests.NewParams) -> replies.Opened:
        self._check_room()
        return self._open(self._offered.start(params), params)

    @_method
    def _load(self, params: requests.Saved) -> replies.Opened:
        self._check_room()
        return self._open(saves.loads(params.save), params)

    @_method
    def _save(self, params: requests.GameParams, screens: Screens) -> requests.Saved:
        table = screens.table
        return requests.Saved(
            save=table.game.dumps(),
            joined=tuple(sorted(table.joined)),
            bots=tuple(sorted(table.bots)),
            names=table.names,
            simulations=table.simulations,
            language=params.language or table.language,
        )

    @_method
    def _close(self, params: requests.GameParams, screens: Screens) -> replies.Closed:
        del self._tables[params.game]
        return replies.Closed()

    @_method
    def _screen(self, params: requests.ScreenParams, screens: Screens) -> replies.Screen:
        return screens.screen(params.seat, params.since)

    @_method
    def _apply(self, params: requests.ApplyParams, screens: Screens) -> replies.Screen:
        actions = params.action if isinstance(params.action, tuple) else [params.action]
        screens.table.apply(actions, params.seat, params.revision)
        return screens.screen(params.seat, params.since)

    @_method
    def _undo(self, params: requests.UndoParams, screens: Screens) -> replies.Screen:
        screens.table.undo(params.seat, params.revision, params.force)
        return screens.screen(params.seat, params.since)

    @_method
    def _advance(self, params: requests.ChangeParams, screens: Screens) -> replies.Screen:
        screens.table.game.apply_all([], revision=params.revision)
        return _after_bots(params, screens)

    @_method
    def _give_up(self, params: requests.ChangeParams, screens: Screens) -> replies.Screen:
        if params.seat is None:
            raise ZombicideError("give_up needs a seat")
        screens.table.game.give_up(player=params.seat, revision=params.revision)
        return _after_bots(params, screens)

    @_method
    def _replace(self, params: requests.ReplaceParams, screens: Screens) -> replies.Screen:
        game = _board_game(screens, "replacements")
        team = game.view().survivors
        owner = team[Names("survivor", team)(params.dead)].player
        if owner != params.seat and not (owner in screens.table.bots and params.seat is not None):
            raise IllegalAction(Refusal.WRONG_PLAYER, message("that decision is {active}'s", active=owner))
        game.replace_survivor(params.dead, params.survivor, zone=params.zone, revision=params.revision)
        return _after_bots(params, screens)

    @_method
    def _edit(self, params: requests.EditParams, screens: Screens) -> replies.Screen:
        _board_game(screens, "edits").edit(*params.effects, revision=params.revision)
        return _after_bots(params, screens)

    @_method
    def _details(self, params: requests.SeatParams, screens: Screens) -> replies.Details:
        return explaining.details(_board_game(screens, "details"), screens.words)

    @_method
    def _explain(self, params: requests.ExplainParams, screens: Screens) -> replies.Explanation:
        match params.name, params.action, params.zone:
            case str(name), None, None:
                return explaining.explain_name(screens.words, name)
            case None, str() | dict() as action, None:
                return explaining.explain_action(screens.table, screens.words, params.seat, action)
            case None, None, str(zone):
                return explaining.explain_zone(_board_game(screens, "zones"), screens.words, zone)
        raise ZombicideError("explain takes one of name, action and zone")

    @_method
    def _hint(self, params: requests.HintParams, screens: Screens) -> replies.Hints:
        screens.table.check_turn(params.seat)
        if params.seat is None:
            raise ZombicideError(message("there is no decision to give a hint on"))
        return explaining.hints(screens.table.game, screens.words, params.simulations)

    @_method
    def _picture(self, params: requests.PictureParams, screens: Screens) -> replies.Picture:
        game = _board_game(screens, "picture")
        return replies.Picture(render.svg(game, sight=params.sight, routes=params.routes, language=screens.words))


def _after_bots(params: requests.ChangeParams, screens: Screens) -> replies.Screen:
    screens.table.advance()
    return screens.screen(params.seat, params.since)


def _board_game(screens: Screens, what: str) -> Game:
    if not isinstance(game := screens.table.game, Game):
        raise ZombicideError(f"the card game has no {what}")
    return game
