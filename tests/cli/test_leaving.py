"""However a game at the terminal stops, it is kept, and at no other file's cost."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from support.terminal import run

import zombicide as z
from zombicide._cli.session.save_file import SaveFile

SAVE = "zombicide-street.json"


def noise(path=SAVE):
    return z.Game.load(path).view().zones["a"].noise_tokens


@pytest.mark.parametrize("typing", [["noise"], ["noise", "quit", "noise"]])
def test_leaving_saves_and_the_printed_command_resumes(folder, typing):
    result = run("play", "street.toml", typing=typing)
    assert (result.exit_code, noise()) == (0, 1)
    Path("street.toml").unlink()
    run(*shlex.split(result.stdout.splitlines()[-1])[1:], typing=["noise"])
    assert noise() == 2
    assert [file.name for file in folder.iterdir()] == [SAVE]


def test_another_game_gets_another_file():
    Path(SAVE).write_text("notes")
    run("play", "street.toml")
    run("play", "street.toml", typing=["noise"])
    assert Path(SAVE).read_text() == "notes"
    assert (noise("zombicide-street-2.json"), noise("zombicide-street-3.json")) == (0, 1)


def test_a_named_save_is_the_one_that_is_kept_up():
    result = run("play", "street.toml", typing=["save 'my game.json'", "noise", "save", "noise"])
    assert noise("my game.json") == 2
    assert shlex.split(result.stdout.splitlines()[-1]) == ["zombicide", "play", "my game.json"]


def test_a_finished_game_is_kept_on_request():
    result = run("play", "street.toml", "--save", "won.json", typing=["move shop", "objective"])
    assert z.Game.load("won.json").outcome.won
    assert "zombicide replay won.json" in result.stdout


def test_a_saved_game_keeps_its_setup():
    run("play", "street.toml")
    result = run("play", SAVE, "--seed", 0)
    assert (result.exit_code, result.stderr) == (2, "Error: a saved game keeps its own setup; leave out --seed\n")


def test_a_file_that_was_changed_meanwhile_is_spared():
    game, save_file = z.Game("street.toml"), SaveFile("Street")
    save_file.write(game).write_text("another game")
    assert save_file.write_anywhere(game) == Path("zombicide-street-2.json")
    assert Path(SAVE).read_text() == "another game"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot remove a working directory")
def test_with_no_working_directory_the_game_goes_home(folder):
    game = z.Game("street.toml")
    Path("street.toml").unlink()
    folder.rmdir()
    assert SaveFile("../Street").write_anywhere(game) == Path.home() / SAVE


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP", "closed pipe"])
def test_a_real_process_that_is_stopped_loses_nothing(stop):
    def heed_signals():  # A test run in the background starts with them ignored.
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    command, pipe = [sys.executable, "-m", "zombicide", "play", "street.toml"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, preexec_fn=heed_signals) as process:
        process.stdin.write(b"noise\n")
        assert any(b"2 actions left" in line for line in process.stdout)
        if stop == "closed pipe":
            process.stdout.close()
            with suppress(BrokenPipeError):  # It may have noticed, and left, already.
                process.stdin.write(b"look\n")
            told = b""
        else:
            process.send_signal(getattr(signal, stop))
            told = process.stdout.read()
        complaints = process.stderr.read()
    assert process.returncode == (1 if stop == "closed pipe" else 130)
    assert f"zombicide play {SAVE}".encode() in told + complaints
    assert b"Traceback" not in complaints
    assert noise() == 1
