"""Gives a setup its bot. What the bot has learned is stored by name, so it outlasts a change to the game's words."""

import os
from functools import cache
from typing import NamedTuple

import msgspec

from zcore.board.setup import BoardSetup
from zombicide._board.codes import VERBS
from zombicide._engine.codes import verb_names

WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.json")
NETWORKS = os.path.join(os.path.dirname(__file__), "networks.bin")


class Learned(NamedTuple):
    """What bench/train.py writes."""

    #: The weights of the rules of thumb.
    rules: dict[str, float]
    #: The verb of each row of the networks. The rules of thumb alone rate any other.
    verbs: list[str]
    networks: bytes | bytearray


@cache
def shipped() -> Learned:
    with open(WEIGHTS, "rb") as weights, open(NETWORKS, "rb") as networks:
        return Learned(**msgspec.json.decode(weights.read()), networks=networks.read())


def attach(setup: BoardSetup, learned: Learned | None = None) -> None:
    """Training passes ``learned``, which replaces what the setup's bot knew."""
    from zcore.board.bot import table  # A game with no bot in it never loads the bot's code.

    rules, verbs, networks = learned or shipped()
    rows = [verbs.index(verb) if verb in verbs else -1 for verb in verb_names(VERBS)]
    table.attach(setup, rules, networks, rows, replace=learned is not None)
