"""What ``simulate`` does when one of its files fails."""

import errno
import io
import os

import pytest

from zombicide.ai import simulate

GAMES = {"mission": "tutorial", "games": 50, "agent": "random", "seed": 3}


def test_a_table_that_fails_costs_neither_the_report_nor_the_saves(tmp_path):
    class Small(io.StringIO):
        def write(self, text):
            if self.tell() > 100:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(text)

    with pytest.warns(UserWarning, match="No space left"):
        report = simulate(**GAMES, csv=Small(), save_losses=tmp_path, max_saves=3)
    assert report == simulate(**GAMES)
    assert report.output_errors == {"csv": "the CSV file: No space left on device"}
    assert len(os.listdir(tmp_path)) == 3


def test_a_save_that_fails_costs_no_other(tmp_path):
    simulate(**GAMES, save_losses=tmp_path, max_saves=1)
    (blocked,) = tmp_path.iterdir()
    blocked.unlink()
    blocked.mkdir()
    with pytest.warns(UserWarning, match=f"{blocked.name}.*1 lost game could not be saved"):
        report = simulate(**GAMES, csv=tmp_path / "games.csv", save_losses=tmp_path, max_saves=3)
    assert (report.games, list(report.output_errors)) == (50, ["save_losses"])
    assert sorted(file.suffix for file in tmp_path.iterdir() if file.is_file()) == [".csv", ".json", ".json"]


def test_an_agents_error_comes_through_and_spares_the_old_table(tmp_path):
    class Broken:
        def choose(self, state):
            raise FileNotFoundError(errno.ENOENT, "No such file", "weights.bin")

    (table := tmp_path / "games.csv").write_text("old")
    with pytest.raises(FileNotFoundError, match=r"weights\.bin"):
        simulate(**GAMES | {"agent": Broken()}, csv=table)
    assert (table.read_text(), list(tmp_path.iterdir())) == ("old", [table])
