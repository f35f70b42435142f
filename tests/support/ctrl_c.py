"""Presses Ctrl-C in another process."""

import signal
import subprocess
import sys

import pytest


def printed_after_ctrl_c(program, *arguments, once):
    """Runs a program until it prints the line ``once``, interrupts it, and gives the rest of its output."""
    if sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == once + "\n"
            child.send_signal(signal.SIGINT)
            return child.communicate(timeout=60)[0]
        finally:
            child.kill()
