"""``zombicide serve``."""

import sys
from pathlib import Path

import click

from zombicide._session.rpc import MAX_REQUEST_BYTES
from zombicide.missions import Mission


@click.command(short_help="Speak JSON-RPC on standard input and output, for a frontend.")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--max-games", type=int, default=100, show_default=True, help="How many games can be open at once.")
def serve(files: tuple[Path, ...], max_games: int) -> None:
    """Answer a frontend's JSON-RPC 2.0 requests on standard input and output, a line of UTF-8 to a message.

    FILES are your own missions and .mo catalogues. Requests ask for each by its name without the suffix.
    """
    from zombicide._session.session import Session  # No other command needs it.

    languages = {file.stem: file for file in files if file.suffix == ".mo"}
    missions = {file.stem: Mission.load(file) for file in files if file.suffix != ".mo"}
    session = Session(missions=missions, languages=languages, max_games=max_games)
    while sys.stdin and (line := sys.stdin.buffer.readline(MAX_REQUEST_BYTES + 1)):
        rest = line
        while len(rest) > MAX_REQUEST_BYTES and not rest.endswith(b"\n"):  # Too long: skip it, a piece at a time.
            rest = sys.stdin.buffer.readline(MAX_REQUEST_BYTES + 1)
        if (rest is not line or line.strip()) and (reply := session.handle_json(line)):
            sys.stdout.buffer.write(reply.encode() + b"\n")
            sys.stdout.buffer.flush()
