"""Dagster's UI and daemon as background processes of a home."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import psutil
from filelock import FileLock

from litsieve.errors import InputError, ServiceError
from litsieve.library.library import Library

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 3000
_START_SECONDS = 120
_STOP_SECONDS = 15
_MODULE = ("--module-name", "litsieve.pipelines.definitions")
# Inherited by every process of the services, runs included. That finds them again even after
# their parent was killed, and never mistakes a stranger that was given the same process id.
_MARK = "LITSIEVE_SERVICE"
_LOCATION_QUERY = "{repositoriesOrError {... on RepositoryConnection {nodes {name}}}}"


def start(library: Library) -> str:
    """Returns the UI's address once it answers and the daemon runs."""
    from litsieve.launch.runs import open_instance

    home = library.settings.home
    folder = home / "dagster"
    with open_instance(library) as instance, FileLock(folder / "lock"):
        if url := _running_url(home):
            return url
        _end(_processes(home))
        port, began = _choose_port(library.settings.port), time.time()
        url = f"http://{_LOOPBACK}:{port}"
        address = ("--host", _LOOPBACK, "--port", str(port))
        services = {
            "webserver": _spawn(home, url, "webserver", "dagster_webserver", *address),
            "daemon": _spawn(home, url, "daemon", "dagster._daemon", "run"),
        }

        def daemon_runs() -> bool:
            return any(beat.timestamp > began for beat in instance.get_daemon_heartbeats().values())

        while not (_answers(url) and daemon_runs()):
            ended = [name for name, process in services.items() if process.poll() is not None]
            if ended or time.time() > began + _START_SECONDS:
                _end(_processes(home))
                name = next(iter(ended), "webserver")
                raise ServiceError(f"Dagster's {name} did not start. See {folder / name}.log.")
            time.sleep(0.25)
        return url


def stop(home: Path) -> bool:
    """Whether anything was running."""
    processes = _processes(home)
    _end(processes)
    return bool(processes)


def _spawn(home: Path, url: str, name: str, *command: str) -> subprocess.Popen[bytes]:
    with (home / "dagster" / f"{name}.log").open("wb") as log:
        return subprocess.Popen(
            [sys.executable, "-m", *command, *_MODULE],
            env=os.environ | {_MARK: json.dumps([str(home), url, name])},
            cwd=home / "dagster",
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def _processes(home: Path) -> dict[psutil.Process, tuple[str, str]]:
    """With the address and the name of the service that each belongs to."""
    found = {}
    for process in psutil.process_iter():
        with suppress(psutil.Error, KeyError, ValueError):
            owner, url, name = json.loads(process.environ()[_MARK])
            if owner == str(home) and process.uids().real == os.getuid():
                found[process] = url, name
    return found


def _running_url(home: Path) -> str | None:
    leaders = {}
    for process, (url, name) in _processes(home).items():
        with suppress(ProcessLookupError):
            if os.getsid(process.pid) == process.pid:
                leaders[name] = url
    whole = len(leaders) == 2 and _answers(leaders["webserver"])
    return leaders["webserver"] if whole else None


def _answers(url: str) -> bool:
    """The page alone would answer before the assets are loaded."""
    with suppress(httpx2.HTTPError, ValueError, KeyError, TypeError):
        reply = httpx2.post(f"{url}/graphql", json={"query": _LOCATION_QUERY}, trust_env=False)
        return bool(reply.json()["data"]["repositoriesOrError"]["nodes"])
    return False


def _choose_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else [_USUAL_PORT, 0]:
        with suppress(OSError), socket.create_server((_LOOPBACK, port)) as probe:
            return int(probe.getsockname()[1])
    raise InputError(f"Port {wanted} is in use. Free it, or set LITSIEVE_PORT to another.")


def _end(processes: "dict[psutil.Process, tuple[str, str]]") -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            # Not `wait`: where nothing reaps orphans, an ended process stays as a zombie.
            while process.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    process.kill()
                time.sleep(0.05)
