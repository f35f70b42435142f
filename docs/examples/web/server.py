"""Shared play in a browser. Run ``python server.py``, open the link that it prints, and hand out those in its menu.

The page speaks the protocol of ``zombicide.Session``. All that this server adds is who may say what: each link has a
key, and a seat's key speaks for that seat alone.
"""

import argparse
import contextlib
import secrets
import socket
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

import zombicide as z

PAGE = {file.name: file for file in Path(__file__).with_name("page").iterdir()}
HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'", "Cache-Control": "no-store"}
SEATS = range(6)
READING = ("screen", "details", "explain", "picture", "hint")
PLAYING = ("apply", "undo", "give_up", "replace")
#: The host may send a save. A guest has nothing long to say.
MOST_BYTES_OF_A_GUEST = 10_000


class Call(msgspec.Struct):
    method: str
    params: dict[str, Any] = {}
    id: int | str = 0
    jsonrpc: str = "2.0"


class Table:
    """One game at a time. The host speaks for every seat, and alone may start, save, load or edit a game."""

    def __init__(self, session: z.Session, language: str | None = None) -> None:
        self.session, self.language = session, language
        self.game: int | None = None
        self.bots: list[int] = []
        self.changes = 0
        self.host_key = secrets.token_urlsafe(16)
        self.guests = {secrets.token_urlsafe(16): seat for seat in (*SEATS, None)}

    def seats(self, key: str) -> list[int]:
        """Links outlast a game. The guest whose seat has gone to a bot only watches."""
        return [seat for seat in SEATS if key == self.host_key or (seat == self.guests[key] and seat not in self.bots)]

    def describe(self, key: str) -> dict[str, Any]:
        is_host = key == self.host_key
        links = [{"seat": seat, "key": key} for key, seat in self.guests.items() if is_host]
        public = {"game": self.game, "changes": self.changes, "language": self.language}
        return public | {"host": is_host, "seats": self.seats(key), "links": links}

    def allows(self, key: str, call: Call) -> bool:
        if key == self.host_key:
            return True
        seat = call.params.get("seat")
        if call.method in READING:
            return seat is None or seat in self.seats(key)
        return call.method in PLAYING and seat in self.seats(key) and not call.params.get("force")

    def handle(self, call: Call) -> Any:
        reply: Any = self.session.handle(msgspec.structs.asdict(call))
        if call.method in ("new", "load") and "result" in reply:
            if self.game is not None:
                self.handle(Call("close", {"game": self.game}))
            self.game, self.bots = reply["result"]["game"], call.params.get("bots", [])
        self.changes += call.method not in READING
        return reply


def create_app(table: Table) -> Starlette:
    """The handlers run on one thread and never wait while they use the table, so it needs no lock."""

    def key_of(request: Request) -> str:
        """Another site can make a browser send requests here, but cannot know a key."""
        key = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not any(secrets.compare_digest(key.encode(), known.encode()) for known in (table.host_key, *table.guests)):
            raise HTTPException(401)
        return key

    def error(id: int | str | None, code: int, message: str) -> Response:
        return JSONResponse({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})

    async def rpc(request: Request) -> Response:
        key, body = key_of(request), bytearray()
        async for chunk in request.stream():
            body += chunk
            if key != table.host_key and len(body) > MOST_BYTES_OF_A_GUEST:
                raise HTTPException(413)
        try:
            call = msgspec.json.decode(body, type=Call)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as cause:
            return error(None, -32600, str(cause))
        if not table.allows(key, call):
            return error(call.id, 403, "this link may not ask that")
        return JSONResponse(table.handle(call), headers=HEADERS)

    async def describe(request: Request) -> Response:
        return JSONResponse(table.describe(key_of(request)), headers=HEADERS)

    async def file(request: Request) -> Response:
        if (name := request.path_params["name"] or "index.html") not in PAGE:
            raise HTTPException(404)
        return FileResponse(PAGE[name], headers=HEADERS)

    routes = [Route("/rpc", rpc, methods=["POST"]), Route("/table", describe), Route("/{name:path}", file)]
    return Starlette(routes=routes)


def set_table(options: argparse.Namespace) -> Table:
    """A request can name no file, so those of the command line are read here."""
    mission, language = options.mission, options.language
    missions = {} if mission in (*z.mission_names(), "eaten") else {"own": z.Mission.load(mission)}
    languages = {} if language in (None, "en", "zh") else {"own": language}
    table = Table(z.Session(missions=missions, languages=languages), "own" if languages else language)
    if options.resume:
        method, params = "load", {"save": z.saves.load(options.resume).dumps()}
    else:
        params = {"mission": "own" if missions else mission, "players": options.players, "seed": options.seed}
        method, params = "new", {name: value for name, value in params.items() if value is not None}
    if refusal := table.handle(Call(method, params | {"bots": options.bot})).get("error"):
        raise z.ZombicideError(refusal["message"])
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Play Zombicide or Eaten by Zombies! in several browsers.")
    parser.add_argument("mission", nargs="?", default="downtown", help="a name, a file or eaten (default: downtown)")
    parser.add_argument("--players", type=int)
    parser.add_argument("--bot", type=int, action="append", default=[], metavar="SEAT", help="a seat for the bot")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--resume", metavar="SAVE", help="go on from a saved game instead")
    parser.add_argument("--language", help="en, zh, or a .mo file (default: the browser's)")
    parser.add_argument("--address", default="127.0.0.1", help="this machine's, to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    options = parser.parse_args()
    try:
        table = set_table(options)
    except z.ZombicideError as error:
        parser.error(str(error))
    try:
        listener = socket.create_server((options.address, options.port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {options.address}, port {options.port}: {error}")
    print(f"Play at http://{options.address}:{listener.getsockname()[1]}/#{table.host_key}", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(create_app(table), log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
