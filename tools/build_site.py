"""Puts the page, Pyodide and the wheels into a static folder: ``build_site.py FOLDER PYODIDE.tgz WHEEL...``.

It must run on the same minor version of Python as Pyodide has, since it compiles bytecode for it.
"""

import importlib.util
import io
import marshal
import shutil
import sys
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PAGE = Path(__file__).parents[1] / "docs" / "examples" / "web" / "page"
RUNTIME = ("pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
#: What only compilers, type checkers and translators read.
UNUSED = (".pyx", ".pxd", ".pyi", ".h", ".c", ".po", ".pot")


def compiled(archives: Iterable[ZipFile], optimize: int) -> Iterator[tuple[str, bytes]]:
    """Their files, with bytecode in place of source. Compiling in the browser would slow every start."""
    for archive in archives:
        for name in archive.namelist():
            if name.endswith(".py"):
                code = compile(archive.read(name), name, "exec", dont_inherit=True, optimize=optimize)
                yield f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            elif not name.endswith(("/", *UNUSED)):
                yield name, archive.read(name)


def pack(target: Path, archives: Iterable[ZipFile], optimize: int = 0) -> None:
    with ZipFile(target, "w") as packed:
        for name, data in compiled(archives, optimize):
            packed.writestr(ZipInfo(name), data, ZIP_DEFLATED)


def main(site: Path, pyodide: Path, *wheels: Path) -> None:
    if site.exists():
        shutil.rmtree(site)
    shutil.copytree(PAGE, site)
    (site / "backend.js").write_text('export * from "./local.js";\n', encoding="utf-8")
    runtime = site / "pyodide"
    runtime.mkdir()
    with tarfile.open(pyodide) as package:
        for name in RUNTIME:
            package.extract(package.getmember(f"package/{name}").replace(name=name), runtime, filter="data")
    library = runtime / "python_stdlib.zip"
    pack(library, [ZipFile(io.BytesIO(library.read_bytes()))], optimize=2)  # without its docstrings
    pack(site / "packages.zip", map(ZipFile, wheels))
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"{site} has {size / 1e6:.1f} MB. To play: python3 -m http.server --bind 127.0.0.1 --directory {site}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
