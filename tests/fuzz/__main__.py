"""Runs one harness under atheris: ``PYTHONPATH=tests python -m fuzz HARNESS [FOLDER] [libFuzzer's -flag=value ...]``.

The folder keeps the corpus from run to run. A Python fault does not end the run: the first input for each is written
to the folder as ``fault-N``, and ``python -m fuzz HARNESS FILE`` plays such a file again.
"""

import importlib
import random
import sys
import traceback
from pathlib import Path

HARNESSES = ("missions", "expressions", "content", "saves", "notation", "edits", "positions", "catalogues", "requests")


def fuzz(name, folder, flags):
    import atheris

    with atheris.instrument_imports(include=["zombicide"]):
        harness = importlib.import_module(f"fuzz.{name}")
    corpus, seen = folder / "corpus", set()
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in range(64):
        (corpus / f"seed-{seed}").write_bytes(random.Random(seed).randbytes(256))

    def attempt(data):
        try:
            harness.attempt(data)
        except Exception as fault:
            last = traceback.extract_tb(fault.__traceback__)[-1]
            if (place := (type(fault), last.filename, last.lineno)) not in seen:
                seen.add(place)
                (path := folder / f"fault-{len(seen)}").write_bytes(data)
                print(f"FAULT in {path}\n{traceback.format_exc()}", file=sys.stderr, flush=True)

    defaults = ["-max_total_time=600", "-max_len=512", "-len_control=0", "-timeout=120", "-print_final_stats=1"]
    atheris.Setup([name, str(corpus), f"-artifact_prefix={folder}/", *defaults, *flags], attempt)
    atheris.Fuzz()


def main(arguments):
    flags = [word for word in arguments if word.startswith("-")]
    name, *paths = [word for word in arguments if word not in flags] or [""]
    if name not in HARNESSES or len(paths) > 1:
        sys.exit(f"{__doc__}\nThe harnesses: {', '.join(HARNESSES)}")
    path = Path(paths[0] if paths else f"build/fuzz/{name}")
    if path.is_file():
        importlib.import_module(f"fuzz.{name}").attempt(path.read_bytes())
    else:
        fuzz(name, path, flags)


if __name__ == "__main__":
    main(sys.argv[1:])
