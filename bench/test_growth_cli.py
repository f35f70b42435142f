"""What a bot's answer costs in ``zombicide play``, as the story behind it grows."""

import io
from functools import cache
from itertools import cycle, islice

import pytest
from rich.console import Console

import zombicide as z
from zombicide import ai
from zombicide._cli.commands.games import screen_for
from zombicide._cli.session.playing import Session
from zombicide._cli.session.save_file import SaveFile

ANSWERS = 50


@cache
def quiet_game(decisions):
    """A game without zombies or goals, which never ends."""
    game = z.Game(z.Mission.from_dict({"board": {"grid": "a b"}, "start": "a"}), survivors=["amy"], seed=1)
    game.apply_all(islice(cycle(["move b", "move a", "pass"]), decisions))
    return game


class Enough(BaseException):
    pass


class TiringBot:
    """Stops the bots' turn after each ``ANSWERS`` answers."""

    def __init__(self):
        self._agent, self._stops = ai.RandomAgent(seed=1), cycle([*[False] * ANSWERS, True])

    def choose(self, state):
        if next(self._stops):
            raise Enough
        return self._agent.choose(state)


@pytest.mark.parametrize("saving", [False, True], ids=["play", "play --save"])
@pytest.mark.parametrize("decisions", [500, 5_000, 50_000])
def test_play_with_bots(score, benchmark, tmp_path, decisions, saving):
    if benchmark.disabled and decisions > 500:
        pytest.skip("the shortest game shows that it runs")
    screen = screen_for(quiet_game(decisions), Console(file=io.StringIO(), width=100))
    save_file = SaveFile(screen.title, tmp_path / "game.json" if saving else None)
    session = Session(screen, {0: TiringBot()}, save_file, adviser=None)
    with pytest.raises(Enough):
        session.run()  # Opening a game reads its whole story, once.

    def run():
        with pytest.raises(Enough):
            session._let_bots_play()
        return ANSWERS

    score.cost(f"{'play --save' if saving else 'play'}: a bot's answer after {decisions:,} decisions", run, rounds=5)
