"""Runs a workload on this build and on an earlier commit's, each in a process of its own."""

import importlib
import io
import os
import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
#: The latest release, unless BASELINE names another commit.
BASELINE = os.environ.get("BASELINE", "5d33956")


def built(commit):
    """The folder in which that commit is installed. It is compiled once."""
    folder = ROOT / "build" / f"baseline-{commit}"
    if not (folder / "installed").exists():
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
        if archive.returncode:
            pytest.skip(f"commit {commit} is not in this checkout's history")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder / "source", filter="data")
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
        subprocess.run([*install, "--target", folder / "installed", folder / "source"], check=True)
    return folder / "installed"


def process_with(folder):
    return ProcessPoolExecutor(1, get_context("spawn"), _import_from, (str(folder),))


def in_process(process, workload, *arguments):
    """``workload`` names a function of workloads.py that returns a workload. It is set up before any timing."""

    def run():
        return process.submit(_run, workload, arguments).result()

    run()
    return run


def _import_from(folder):
    sys.path.insert(0, folder)
    assert importlib.import_module("zombicide").__file__.startswith(folder)


@cache
def _prepared(workload, arguments):
    return getattr(importlib.import_module("workloads"), workload)(*arguments)


def _run(workload, arguments):
    return _prepared(workload, arguments)()
