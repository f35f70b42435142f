"""Zombicide in a browser. Run ``python server.py`` and open the address that it prints, in as many tabs as you like.

The server holds one game and the page holds none. Neither knows a rule: the page shows the choices that the game
offers, and sends back the one that was clicked.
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
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import zombicide as z
from zombicide import render

STORY_LINES = 200
TOLD_LINES = 2  # of the mission's own text, which stay in view


class Click(msgspec.Struct):
    """What the page posts: the table that it was showing, and an action in notation, or none to undo."""

    table: str
    revision: int
    action: str | None = None


def describe(game: z.Game) -> dict[str, Any]:
    """All that the page shows."""
    story = [event for event in game.events() if not event.minor]
    return {
        "title": game.mission.name,
        "briefing": game.mission.briefing,
        "question": str(game.outcome or game.prompt),
        "view": game.view().to_dict(),
        "picture": render.svg(game, routes=True),
        "choices": [describe_choice(game, action) for action in game.legal_actions()],
        "bites": [] if game.is_over else [str(bite) for bite in game.forecast().bites],
        "items": {name: describe_item(item) for name, item in game.mission.content.items.items()},
        "skills": {name: skill.text for name, skill in game.mission.content.skills.items()},
        "story": [{"kind": event.kind, "text": str(event)} for event in story[-STORY_LINES:]],
        "told": [event.text for event in story if isinstance(event, z.events.Told)][-TOLD_LINES:],
        "can_undo": game.can_undo,
    }


def describe_choice(game: z.Game, action: z.Action) -> dict[str, Any]:
    try:
        preview = game.preview(action)
        odds = str(preview) if preview.results or preview.cost > 1 else ""
    except z.ZombicideError as error:  # an enormous attack can have too many outcomes to count
        odds = str(error)
    return action.to_dict() | {"notation": str(action), "odds": odds}


def describe_item(item: Any) -> str:
    attacks = [
        f"range {attack.range[0]}-{attack.range[1]}, "
        + ("kills all" if attack.kills_all else f"{attack.dice}d at {attack.accuracy}+, damage {attack.damage}")
        for attack in (item.melee, item.ranged)
        if attack
    ]
    return "; ".join([*attacks, *(f"gives {skill.replace('_', ' ')}" for skill in item.gives)])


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


def create_app(game: z.Game) -> Starlette:
    """The handlers run on one thread and never wait while they use the game, so it needs no lock."""
    # Revisions repeat from game to game. This tells apart a tab that was left open from an earlier run.
    table = secrets.token_hex(8)

    def snapshot() -> Response:
        return JSONResponse(describe(game) | {"table": table, "revision": game.revision})

    async def look(request: Request) -> Response:
        unchanged = request.query_params.get("seen") == f"{table}.{game.revision}"
        return Response(status_code=204) if unchanged else snapshot()

    async def play(request: Request) -> Response:
        try:
            click = msgspec.json.decode(await request.body(), type=Click)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return refuse(400, z.Refusal.MALFORMED, str(error))
        if click.table != table:
            return refuse(409, z.Refusal.STALE_REVISION, "that click was meant for another game")
        try:
            if click.action is None:
                game.undo(revision=click.revision)
            else:
                game.apply(click.action, revision=click.revision)
        except z.IllegalAction as refusal:
            return refuse(409, refusal.code, str(refusal))
        return snapshot()

    async def save(request: Request) -> Response:
        return Response(game.dumps(), media_type="application/json")

    return Starlette(
        routes=[
            Route("/game", look),
            Route("/game", play, methods=["POST"]),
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
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    options = parser.parse_args()
    try:
        if options.resume:
            game = z.Game.load(options.resume)
        else:
            game = z.Game(options.mission, players=options.players, seed=options.seed)
    except z.ZombicideError as error:
        parser.error(str(error))
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {options.port}: {error}")
    print(f"Play at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(create_app(game), log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
