"""Zombicide in a browser. Run ``python server.py`` and open the address that it prints, in as many tabs as you like.

The server holds one game and the page holds none. Neither knows a rule: the page shows the choices that the game
offers, and sends back the one that was clicked.
"""

import argparse
import contextlib
import secrets
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
import uvicorn
from describe import describe
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import zombicide as z


class Click(msgspec.Struct):
    """What the page posts: the table that it was showing, and an action in notation, a walk's list, or none to undo."""

    table: str
    revision: int
    action: str | list[str] | None = None


def refuse(status: int, code: str, message: str) -> Response:
    return JSONResponse({"code": code, "message": message}, status)


async def same_site_only(request: Request, call_next: RequestResponseEndpoint) -> Response:
    """Any site that the player visits can send requests to this machine, so only our own page may post."""
    if request.method == "POST":
        ours = f"http://{request.headers['host']}"
        # A browser names the sender in Origin, and asks our leave before it sends JSON for another site.
        if request.headers.get("origin", ours) != ours:
            return refuse(403, "foreign_origin", "only the game's own page may play")
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return refuse(415, "not_json", "the request must be application/json")
    response = await call_next(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["Cache-Control"] = "no-store"
    return response


def create_app(game: z.Game, words: z.Words | None = None, new_game: Callable[[], z.Game] | None = None) -> Starlette:
    """``new_game`` makes the game for starting again. Without it, this one goes back to its first prompt.

    The handlers run on one thread and never wait while they use the game, so it needs no lock.
    """
    words = words or z.Words(game=game)
    # Revisions repeat from game to game. This tells apart a click that was meant for an earlier game.
    table = secrets.token_hex(8)

    def snapshot() -> Response:
        return JSONResponse(describe(game, words) | {"table": table, "revision": game.revision})

    async def look(request: Request) -> Response:
        unchanged = request.query_params.get("seen") == f"{table}.{game.revision}"
        return Response(status_code=204) if unchanged else snapshot()

    def play(click: Click) -> None:
        if click.action is None:
            game.undo()
        else:
            game.apply_all([click.action] if isinstance(click.action, str) else click.action)

    def start_again(click: Click) -> None:
        nonlocal game, table
        game, table = new_game() if new_game else next(game.replay())[0], secrets.token_hex(8)

    async def post(change: Callable[[Click], None], request: Request) -> Response:
        try:
            click = msgspec.json.decode(await request.body(), type=Click)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return refuse(400, z.Refusal.MALFORMED, str(error))
        if (click.table, click.revision) != (table, game.revision):
            return refuse(409, z.Refusal.STALE_REVISION, "that click was meant for another position")
        try:
            change(click)
        except z.IllegalAction as refusal:
            return JSONResponse(refusal.to_dict() | {"message": words.say(refusal)}, 409)
        return snapshot()

    async def save(request: Request) -> Response:
        return Response(game.dumps(), media_type="application/json")

    return Starlette(
        routes=[
            Route("/game", look),
            Route("/game", partial(post, play), methods=["POST"]),
            Route("/new", partial(post, start_again), methods=["POST"]),
            Route("/save", save),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
        ],
        middleware=[
            # Another site can point its own name at 127.0.0.1; the Host header gives that away.
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=same_site_only),
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Play Zombicide in a browser on this machine.")
    parser.add_argument("mission", nargs="?", default="downtown", help="a mission's name or file (default: downtown)")
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--resume", metavar="SAVE", help="go on from a saved game instead")
    parser.add_argument("--language", default="en", help="en, zh, or a .mo file (default: en)")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    options = parser.parse_args()
    try:
        if options.resume:
            game, new_game = z.Game.load(options.resume), None
        else:
            new_game = partial(z.Game, z.Mission.load(options.mission), players=options.players, seed=options.seed)
            game = new_game()
        words = z.Words(options.language, game=game)
    except z.ZombicideError as error:
        parser.error(str(error))
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {options.port}: {error}")
    print(f"Play at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(create_app(game, words, new_game), log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
