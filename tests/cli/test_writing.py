"""A file is written whole or not at all, whoever else is writing or reading it."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from zombicide._files.writing import open_output, write, write_output

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")


def drafts():
    return list(Path().glob(".*"))


def test_a_killed_writer_spares_the_old_file():
    dying = (
        "import os; from zombicide._files.writing import write;os.fsync = lambda _: os._exit(9); write('a.json', 'new')"
    )
    write("a.json", "old")
    assert subprocess.run([sys.executable, "-c", dying], check=False).returncode == 9
    assert Path("a.json").read_text() == "old"


@posix_only
def test_a_new_file_gets_the_usual_permissions_and_an_old_one_keeps_its_own():
    Path("usual").touch()
    Path("old").touch(0o640)
    write("new", "text")
    write("old", "text")
    assert (os.stat("new").st_mode, os.stat("old").st_mode & 0o777) == (os.stat("usual").st_mode, 0o640)


def test_a_writer_in_the_middle_of_its_file_is_left_alone():
    with open_output("a.csv") as slow:
        slow.write("slow ")
        slow.flush()
        write("a.csv", "quick")
        assert Path("a.csv").read_text() == "quick"
        slow.write("and whole")
    assert (Path("a.csv").read_text(), drafts()) == ("slow and whole", [])


@posix_only
def test_writers_of_one_path_never_mix():
    texts = [letter * 50_000 for letter in "abcd"]

    def write_and_read(text):
        write("a.json", text)
        return Path("a.json").read_text()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(write_and_read, texts * 25)) <= set(texts)
    assert drafts() == []


def test_a_new_name_that_is_taken_meanwhile_is_spared(monkeypatch):
    write("a.json", "ours", overwrite=False)
    monkeypatch.setattr(os, "fsync", lambda _: Path("b.json").write_text("theirs"))
    with pytest.raises(FileExistsError):
        write("b.json", "ours", overwrite=False)
    assert (Path("a.json").read_text(), Path("b.json").read_text(), drafts()) == ("ours", "theirs", [])


@posix_only
def test_an_output_may_be_a_link_a_pipe_or_a_descriptor():
    Path("link").symlink_to("real")
    write_output("link", "linked")
    assert (Path("link").is_symlink(), Path("real").read_text()) == (True, "linked")
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        write_output("pipe", "piped")
        assert pipe.read() == "piped"
    with open("held", "w+") as held:
        write_output(f"/dev/fd/{held.fileno()}", "held")
        held.seek(0)
        assert held.read() == "held"
