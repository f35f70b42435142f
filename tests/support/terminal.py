"""Runs the command line as a user would."""

import io
import re

from click.testing import CliRunner

from zombicide._cli import main

_WAITING = "\x04"  # marks where the program asked for more than was typed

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


class _Keys(io.BytesIO):
    """A terminal's keyboard, with its echo."""

    def isatty(self):
        return True

    def read1(self, size=-1):
        line = self.readline()
        print(line.decode() or _WAITING, end="")
        return line


def at_terminal(*arguments, typing=(), rows=24):
    """The lines that a terminal of 80 columns has been sent, without their colors, up to the end of the input."""
    environment = {"COLUMNS": "80", "LINES": str(rows), "FORCE_COLOR": "1", "TERM": "xterm", "TTY_INTERACTIVE": "0"}
    keys = _Keys("".join(f"{line}\n" for line in typing).encode())
    result = CliRunner().invoke(main, list(map(str, arguments)), keys, environment, catch_exceptions=False)
    sent = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", result.stdout.partition(_WAITING)[0])
    return [line.rstrip() for line in sent.split("\n")]


def words(text):
    """The text on one line, so that wrapping makes no difference."""
    return " ".join(text.split())


def answer_to(result, line):
    """What was printed between a typed line and the next prompt."""
    after = result.stdout.split(f"\n> {line}\n", 1)[1]
    return words(re.split(r"\n> (?![A-Z]\w+  )", after)[0])  # The same mark stands before the survivor who acts.
