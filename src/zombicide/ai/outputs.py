"""The files that a simulation writes as it goes: a CSV row for each game, and the saves of lost ones."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from zombicide.ai.chunks import Chunk, heading
from zombicide.ai.experiment import Experiment
from zombicide.arguments import shown
from zombicide.errors import ZombicideError


class Outputs:
    def __init__(self, experiment: Experiment, csv: Any, folder: Any, max_saves: int, files: ExitStack) -> None:
        if not (csv is None or isinstance(csv, str | os.PathLike) or hasattr(csv, "write")):
            raise ZombicideError(f"csv must be a path or an open text file, not {shown(csv)}")
        if not (folder is None or isinstance(folder, str | os.PathLike)):
            raise ZombicideError(f"save_losses must be the path of a folder, not {shown(folder)}")
        self._experiment = experiment
        self._folder = Path(folder or "")
        self.saves_left = 0 if folder is None else max_saves
        # The folder comes first, so that a refusal leaves an earlier CSV file as it was.
        if folder is not None:
            self._folder.mkdir(parents=True, exist_ok=True)
        if isinstance(csv, str | os.PathLike):
            csv = files.enter_context(open(csv, "w", encoding="utf-8", newline=""))  # noqa: SIM115
        self.csv = csv
        if csv is not None:
            csv.write(heading(experiment))

    def write(self, chunk: Chunk) -> None:
        if self.csv is not None:
            self.csv.write(chunk.lines)
        for index, answers in list(chunk.losses.items())[: self.saves_left]:
            game = self._experiment.retell(index, answers)
            # With the seed in the name, another simulation's saves can share the folder.
            game.save(self._folder / f"game-{index:04}-{game.seed}.json")
            self.saves_left -= 1
