"""A game that has a save file is in it after every answer."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.terminal import answer_to, run, words

import zombicide as z
from zombicide import saves
from zombicide._cli.session.keyboard import Keyboard
from zombicide._cli.session.save_file import SaveFile
from zombicide._files import writing


class Disk:
    """Notes the revision of each save, and is full for those in ``refuses``."""

    def __init__(self):
        self.revisions, self.refuses = [], ()


@pytest.fixture
def disk(monkeypatch):
    disk, write = Disk(), writing.write

    def spy(path, text, **keys):
        revision = saves.loads(text).revision
        if revision in disk.refuses and Path(path).name != "other.json":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write(path, text, **keys)
        disk.revisions.append(revision)

    monkeypatch.setattr(writing, "write", spy)
    return disk


def play(*typing, options=()):
    return run("play", "street.toml", "--seed", 1, "--save", "game.json", *options, typing=typing)


def test_every_answer_and_undo_is_saved_and_nothing_else(disk):
    play("noise", "look", "search", "noise", "undo", "quit")
    assert disk.revisions == [0, 1, 2, 3]


@pytest.mark.parametrize("game", [["street.toml"], ["eaten", "--max-rounds", 1]])
def test_every_answer_of_a_bot_is_saved(disk, game):
    run("play", *game, "--seed", 1, "--bot", "all=random", "--save", "game.json")
    ended = saves.load("game.json")
    assert ended.is_over
    assert disk.revisions == list(range(ended.revision + 1))


def test_a_resumed_game_is_saved_to_its_end(disk):
    play()
    result = run("play", "game.json", typing=["move shop", "objective"])
    assert disk.revisions == [0, 1, 2]
    assert "zombicide replay game.json" in result.stdout


def test_a_failure_is_told_once_and_so_is_its_end(disk):
    disk.refuses = (1, 2, 3)
    result = play("noise", "undo", "noise", "noise")
    assert words(result.output).count("not being saved: game.json: No space left") == 1
    assert words(result.output).count("being saved to game.json again") == 1
    assert (result.exit_code, disk.revisions) == (0, [0, 4])


def test_bots_play_on_with_one_warning_on_a_full_disk(disk):
    disk.refuses = range(1, 1000)
    result = play(options=["--bot", "all=random"])
    assert words(result.stdout).count("not being saved") == 1
    assert "The survivors" in result.stdout
    assert result.exit_code == 2


def test_quit_stays_if_the_save_fails(disk):
    disk.refuses = (1,)
    result = play("noise", "quit", "save other.json", "quit", "never read")
    assert "could not be saved: game.json: No space left" in answer_to(result, "quit")
    assert "never read" not in result.stdout
    assert (result.exit_code, z.Game.load("other.json").revision) == (0, 1)


def test_quit_stays_if_a_game_without_a_file_can_be_saved_nowhere(disk):
    disk.refuses = (0,)
    result = run("play", "street.toml", typing=["quit", "noise", "quit"])
    assert "could not be saved" in answer_to(result, "quit")
    assert (result.exit_code, disk.revisions) == (0, [1])


def test_ctrl_c_just_after_a_save_does_not_start_a_second_file(monkeypatch):
    game, save_file, replace = z.Game("street.toml"), SaveFile("Street"), os.replace
    path = save_file.write(game)
    game.apply("noise")

    def replace_and_interrupt(*names):
        replace(*names)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", replace_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        save_file.write(game)
    assert save_file.write_anywhere(game) == path


def test_ctrl_break_saves(monkeypatch):
    if not hasattr(signal, "SIGBREAK"):
        monkeypatch.setattr(signal, "SIGBREAK", signal.SIGUSR1, raising=False)
    monkeypatch.setattr(Keyboard, "read", lambda *_: signal.getsignal(signal.SIGBREAK)(signal.SIGBREAK, None))
    assert run("play", "street.toml").exit_code == 130
    assert z.Game.load("zombicide-street.json").revision == 0


def test_a_killed_process_loses_nothing():
    command = [sys.executable, "-m", "zombicide", "play", "street.toml", "--save", "game.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"noise\n")
        assert any(b"2 actions left" in line for line in process.stdout)
        process.kill()
    assert z.Game.load("game.json").revision == 1
