"""The files that a simulation writes as it goes: a CSV row for each game, and the saves of lost ones."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from zombicide._engine.arguments import safe_repr
from zombicide._files import Sort
from zombicide._files.overwriting import check_replaceable
from zombicide._files.text import MAX_BYTES, read_regular_file
from zombicide._files.writing import open_output
from zombicide._text.english import counted
from zombicide._util.names import printable
from zombicide.ai.simulation.dispatch import uninterrupted
from zombicide.ai.simulation.experiment import Experiment
from zombicide.errors import ZombicideError


class OutputWarning(UserWarning):
    """A simulation went on without one of its files."""


class Outputs:
    """A path that cannot be opened is refused at once. A later failure is noted, and stops nothing else."""

    def __init__(
        self, experiment: Experiment, heading: str, csv: Any, folder: Any, max_saves: int, files: ExitStack
    ) -> None:
        if not (csv is None or isinstance(csv, str | os.PathLike) or hasattr(csv, "write")):
            raise ZombicideError(f"csv must be a path or an open text file, not {safe_repr(csv)}")
        if getattr(csv, "closed", False) is True:
            raise ZombicideError("csv must be a path or an open text file, and this file is closed")
        if not (folder is None or isinstance(folder, str | os.PathLike)):
            raise ZombicideError(f"save_losses must be the path of a folder, not {safe_repr(folder)}")
        self._experiment = experiment
        self._folder = Path(folder or "")
        self.saves_left = 0 if folder is None else max_saves
        self._failed_saves = 0
        #: What went wrong, by the name of the argument.
        self.errors: dict[str, str] = {}
        if is_path := isinstance(csv, str | os.PathLike):
            check_replaceable(csv, Sort.TABLE)
        if folder is not None:
            self._folder.mkdir(parents=True, exist_ok=True)
        self._csv_name = printable(os.fsdecode(csv) if is_path else str(getattr(csv, "name", "the CSV file")), 300)
        self._opened_csv = files.enter_context(ExitStack())
        #: None if no rows are wanted, or no more can be written.
        self.csv = self._opened_csv.enter_context(open_output(csv)) if is_path else csv
        self.write_rows(heading)

    def save_losses(self, losses: dict[int, list[int]]) -> None:
        for index, answers in list(losses.items())[: self.saves_left]:
            game = self._experiment.replay(index, answers)
            try:
                game.save(self._path_for(f"game-{index:04}-{game.seed}", game.dumps))
            except (ZombicideError, OSError) as error:
                self.errors.setdefault("save_losses", str(error))
                self._failed_saves += 1
            self.saves_left -= 1

    def _path_for(self, stem: str, dumps: Callable[[], str]) -> Path:
        """Another simulation's saves can share the folder, and even the seed."""
        path, number = self._folder / f"{stem}.json", 1
        while True:
            check_replaceable(path, Sort.SAVE)
            if not path.is_file() or read_regular_file(path, MAX_BYTES).strip() == dumps().encode().strip():
                return path
            number += 1
            path = self._folder / f"{stem}-{number}.json"

    def finish(self) -> bool:
        """Completes the CSV file and :attr:`errors`, and warns of those. Returns False if Ctrl-C came meanwhile."""
        undisturbed = True
        try:
            with uninterrupted():
                self._close()
        except KeyboardInterrupt:
            undisturbed = False
        for error in self.errors.values():
            warnings.warn(error, OutputWarning, stacklevel=3)
        return undisturbed

    def _close(self) -> None:
        with self._noting_csv_failure():
            if hasattr(self.csv, "flush"):
                self.csv.flush()
            self._opened_csv.close()
        if self._failed_saves:
            self.errors["save_losses"] += f"; {counted(self._failed_saves, 'lost game')} could not be saved"

    def write_rows(self, lines: str) -> None:
        if self.csv is not None:
            with self._noting_csv_failure():
                self.csv.write(lines)

    @contextmanager
    def _noting_csv_failure(self) -> Iterator[None]:
        try:
            # On an error, close the file as failed: that deletes its temporary copy and frees the space.
            with ExitStack() as on_error:
                on_error.push(self._opened_csv)
                yield
                on_error.pop_all()
        except (OSError, UnicodeError) as error:
            self.errors["csv"] = f"{self._csv_name}: {getattr(error, 'strerror', None) or error}"
            self.csv = None
