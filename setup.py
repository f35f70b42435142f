"""Builds the Cython core. ZCORE_CHECKED=1 adds bounds checks and runs the invariant checker after every step."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("ZCORE_CHECKED") == "1"
JOBS = os.cpu_count() or 1

# Without contraction, floating-point search gives the same choice on every processor.
FLAGS = [] if sys.platform == "win32" else ["-O1" if CHECKED else "-O3", "-ffp-contract=off"]
if sys.platform != "win32":
    FLAGS.append("-w")  # Cython's temporaries drop const, which would bury a user's build log in warnings
    if not CHECKED and "-g" not in os.environ.get("CFLAGS", "").split():
        FLAGS.append("-g0")

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # plain method descriptors are the cheapest to call
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


def extension(source: Path) -> Extension:
    name = ".".join(source.relative_to("src").with_suffix("").parts)
    macros = [("ZCORE_CHECKED", str(int(CHECKED)))]
    return Extension(name, [source.as_posix()], define_macros=macros, extra_compile_args=FLAGS)


if __name__ == "__main__":
    build = "build/checked" if CHECKED else "build/release"
    setup(
        ext_modules=cythonize(
            [extension(source) for source in sorted(Path("src/zcore").rglob("*.pyx"))],
            build_dir=build,
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            nthreads=JOBS if sys.platform == "linux" else 0,
        ),
        options={"build": {"build_base": build}, "build_ext": {"parallel": JOBS}},
    )
