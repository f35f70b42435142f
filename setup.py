"""Builds the Cython core. ZCORE_CHECKED=1 adds bounds checks and runs the invariant checker after every step."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("ZCORE_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/release"
JOBS = os.cpu_count() or 1

# Without contraction, floating-point search gives the same choice on every processor.
FLAGS = [] if sys.platform == "win32" else ["-O1" if CHECKED else "-O2", "-fno-wrapv", "-ffp-contract=off"]
if sys.platform != "win32":
    FLAGS.append("-w")  # Cython's temporaries drop const, which would bury a user's build log in warnings
    if not CHECKED:  # The rules are many small functions, and GCC's own limit leaves calls in the hottest loops.
        FLAGS.append("--param=max-inline-insns-single=300")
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


class BuildCore(build_ext):
    """Translates to C only when compiling, so that an sdist and pip's questions about metadata take no time."""

    def run(self) -> None:
        translated = cythonize(
            self.extensions,
            build_dir=BUILD,
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            nthreads=JOBS if sys.platform == "linux" else 0,
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]
        if self.inplace:  # An editable install would otherwise compile everything anew, in a temporary folder.
            self.build_lib = f"{BUILD}/lib.{self.plat_name}-{sys.implementation.cache_tag}"
        super().run()

    def build_extensions(self) -> None:
        if sys.platform == "linux":  # Some Pythons add their own folder as a search path, which no wheel should carry.
            self.compiler.linker_so = [word for word in self.compiler.linker_so if not word.startswith("-Wl,-rpath")]
        super().build_extensions()


if __name__ == "__main__":
    setup(
        ext_modules=[extension(source) for source in sorted(Path("src/zcore").rglob("*.pyx"))],
        cmdclass={"build_ext": BuildCore},
        options={"build": {"build_base": BUILD}, "build_ext": {"parallel": JOBS}},
    )
