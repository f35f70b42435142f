"""A file is written whole or not at all, whoever else is writing or reading it."""

import errno
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from zombicide._files.writing import open_output, write, write_output

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")


def drafts():
    return list(Path().glob(".*"))


def test_killed_writers_leave_no_growing_litter():
    dying = (
        "import os, sys; from zombicide._files.writing import write;"
        "os.fsync = lambda _: os._exit(9); write(sys.argv[1], 'new')"
    )
    write("a.json", "old")
    for name in ("a.json", "b.json", "a.json"):
        assert subprocess.run([sys.executable, "-c", dying, name], check=False).returncode == 9
        (draft,) = drafts()
        os.utime(draft, (0, 0))  # Windows goes by age.
    assert (Path("a.json").read_text(), Path("b.json").exists()) == ("old", False)
    Path(".notes.tmp").touch()
    write("c.json", "new")
    assert drafts() == [Path(".notes.tmp")]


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


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_reader_on_windows_is_waited_for_briefly(monkeypatch, refusals):
    write("a.json", "old")
    waits, replace = [], os.replace

    def busy(*names):
        if len(waits) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied", names[0])
        replace(*names)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(time, "sleep", waits.append)
    if refusals == 3:
        write("a.json", "new")
    else:
        with pytest.raises(PermissionError, match=r"a\.json"):
            write("a.json", "new")
    assert (Path("a.json").read_text(), drafts()) == ("new" if refusals == 3 else "old", [])
    assert 0 < sum(waits) < 2


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_name_that_is_taken_meanwhile_is_spared(monkeypatch, has_links):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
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
