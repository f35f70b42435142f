"""Simulations on a real Dask cluster on this machine."""

import io
import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from zombicide._cli import main
from zombicide.ai import simulate
from zombicide.ai.simulation import cluster as connecting

distributed = pytest.importorskip("distributed")

GAMES = {"games": 6000, "agent": "random", "seed": 4}


@pytest.fixture(scope="module")
def client():
    # With threads for workers, or any other host, Dask probes an outside address to learn its own.
    with (
        distributed.LocalCluster(
            processes=True, host="127.0.0.1", dashboard_address=None, n_workers=2, threads_per_worker=1
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_a_cluster_gives_the_local_report(client):
    assert simulate("tutorial", executor=client.get_executor(), **GAMES) == simulate("tutorial", **GAMES)
    assert simulate("eaten", executor=client, games=50, seed=1) == simulate("eaten", games=50, seed=1)


def test_an_agent_that_the_workers_cannot_import_travels_to_them(client):
    class Last:
        def choose(self, state):
            return state.legal_ids()[-1]

    arguments = {"games": 8, "agent": Last(), "seed": 1}
    assert simulate("tutorial", executor=client, **arguments) == simulate("tutorial", **arguments)


def test_the_command_runs_on_a_scheduler(client, tmp_path):
    command = ["simulate", "tutorial", "--json", *(f"--{key}={value}" for key, value in GAMES.items())]
    saving = ["--save-losses", str(tmp_path), "--max-saves", "2"]
    result = CliRunner().invoke(main, [*command, *saving, "--scheduler", client.scheduler.address])
    assert json.loads(result.stdout) == simulate("tutorial", **GAMES).to_dict()
    assert len(list(tmp_path.iterdir())) == 2


def test_a_worker_that_is_killed_midway_changes_nothing(client):
    victims = [min(client.run(os.getpid).values())]

    def kill(finished):
        if victims and 20 < finished < GAMES["games"]:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    there, here = io.StringIO(), io.StringIO()
    report = simulate("downtown", executor=client, progress=kill, csv=there, **GAMES)
    assert not victims
    assert report == simulate("downtown", csv=here, **GAMES)
    assert there.getvalue() == here.getvalue()


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{reserved.getsockname()[1]}"


def test_an_unreachable_scheduler_is_named(closed_port, monkeypatch):
    monkeypatch.setattr(connecting, "_TIMEOUT", 0.3)
    result = CliRunner().invoke(main, ["simulate", "tutorial", "--scheduler", closed_port])
    assert result.exit_code == 2
    assert f"cannot reach the Dask scheduler at {closed_port}" in result.stderr


@pytest.mark.parametrize("form", ["htp://127.0.0.1:{}", "tcp://127.0.0.1:{}x", "tcp://127.0.0.1:{}"])
def test_a_malformed_address_or_a_silent_port_gives_one_line_and_a_clean_exit(form):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = form.format(silent.getsockname()[1])
        command = [sys.executable, "-m", "zombicide", "simulate", "tutorial", "--scheduler", address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert [f"cannot reach the Dask scheduler at {address}" in line for line in result.stderr.splitlines()] == [True]


def test_a_missing_extra_and_an_empty_address_are_named(closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    for address, cause in [(closed_port, "zombicide[dask]"), (" ", "address is empty")]:
        result = CliRunner().invoke(main, ["simulate", "tutorial", "--scheduler", address])
        assert result.exit_code == 2
        assert cause in result.stderr
