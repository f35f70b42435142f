"""Runs the command line as a user would."""

import re

from click.testing import CliRunner

from zombicide.cli import main

# Two Walkers stand one step east of Amy, and the objective lies one step west.
STREET = """
name = "Street"
start = "a"
goals = [{ kind = "take_objectives" }]
objectives = [{ zone = "shop" }]
doors = [{ between = ["a", "shop"], open = true }]
spawns = [{ zone = "d" }]
zombies = [{ zone = "b", walker = 2 }]
survivors = [{ name = "amy", skills = [], hands = ["fire_axe", "pistol"] }]

[board]
grid = "shop a b c d"
rooms = ["shop"]
"""


def run(*arguments, typing=(), columns=80, **environment):
    """The result of a command, with these lines as its input. An exception that would be a traceback is raised."""
    return CliRunner().invoke(
        main,
        [str(argument) for argument in arguments],
        input="".join(f"{line}\n" for line in typing),
        env={"COLUMNS": str(columns), "FORCE_COLOR": None, "TTY_COMPATIBLE": None} | environment,
        catch_exceptions=False,
    )


def words(text):
    """The text on one line, so that wrapping makes no difference."""
    return " ".join(text.split())


def answer_to(result, line):
    """What was printed between a typed line and the next prompt."""
    after = result.stdout.split(f"\n> {line}\n", 1)[1]
    return words(re.split(r"\n> (?![A-Z]\w+  )", after)[0])  # The same mark stands before the survivor who acts.
