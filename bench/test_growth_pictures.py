"""How the cost of a picture grows with the length of its names."""

from itertools import count

import pytest

import zombicide as z
from zombicide import render

ROWS, COLUMNS = 6, 8
SIGNS = {"Latin": "street", "Chinese": "很长的街道", "emoji": "🧟\u200d♀\ufe0f🇫🇷👍🏽"}


def pictures(draw, signs, length):
    """Draws 48 zones with names of this length. They are new each time, so that no cache can hold them."""
    numbers = count()

    def run():
        names = [f"{(signs * length)[: length - 4]}{next(numbers):04}" for _ in range(ROWS * COLUMNS)]
        grid = "\n".join(" ".join(names[row * COLUMNS : (row + 1) * COLUMNS]) for row in range(ROWS))
        draw(z.Mission.from_dict({"start": names[0], "board": {"grid": grid}}))
        return 1

    return run


@pytest.mark.parametrize("script", SIGNS)
@pytest.mark.parametrize("draw", [render.svg, render.text], ids=["svg", "text"])
def test_long_names(score, draw, script):
    name = f"{draw.__name__}: 48 zones with {script} names of 62 characters, loading included"
    score.cost(name, pictures(draw, SIGNS[script], 62), at_most=0.3, rounds=5)


@pytest.mark.parametrize("draw", [render.svg, render.text], ids=["svg", "text"])
def test_cost_grows_no_faster_than_the_names(score, draw):
    long, short = (pictures(draw, SIGNS["Chinese"], length) for length in (62, 15))
    score.race(f"{draw.__name__}: Chinese names of 62 characters / of 15", long, short, at_least=15 / 62)
