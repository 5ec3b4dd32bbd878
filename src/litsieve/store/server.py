"""Starting and stopping the PostgreSQL server that litsieve manages for a home."""

import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock
from psycopg import pq

from litsieve.errors import ServiceError
from litsieve.settings import CONFIGS
from litsieve.store.address import SUPERUSER, ManagedAddress
from litsieve.store.binaries import find_binaries
from litsieve.store.privileges import Account, server_account

# Replaying the log after a crash in mid-import can take minutes on a slow disk.
_START_SECONDS = 600
_STOP_SECONDS = 120


class ManagedServer:
    def __init__(self, address: ManagedAddress) -> None:
        self._address = address
        self._data = address.folder / "data"
        self._log = address.folder / "server.log"
        self._lock = FileLock(address.folder / "lock")

    def start(self) -> None:
        """Returns once the server accepts connections, whoever started it."""
        with self._lock:
            launched = None
            deadline = time.monotonic() + _START_SECONDS
            while (ping := pq.PGconn.ping(self._address.conninfo.encode())) != pq.Ping.OK:
                if launched is None:
                    # A server that rejects us is starting, recovering or stopping: wait for it.
                    if ping != pq.Ping.REJECT:
                        launched = self._launch()
                elif launched.poll() is not None:
                    raise self._failure("did not start")
                if time.monotonic() > deadline:
                    raise self._failure("does not answer")
                time.sleep(0.02)

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        with self._lock:
            stopped = self._end_processes()
            shutil.rmtree(self._address.socket_folder, ignore_errors=True)
        return stopped

    def _launch(self) -> subprocess.Popen[bytes]:
        binaries = find_binaries()
        account = server_account(binaries / "postgres")
        if not self._data.exists():
            self._initialise(binaries, account)
        # Once nothing works in the folder, its lock files are stale. PostgreSQL cannot tell
        # that by itself when the process id is a zombie's, or was given out again.
        self._end_processes()
        (self._data / "postmaster.pid").unlink(missing_ok=True)
        sockets = self._address.socket_folder
        for stale in sockets.iterdir():
            stale.unlink()
        shutil.copyfile(CONFIGS / "postgresql.conf", self._data / "postgresql.conf")
        account.take_over(self._data)
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [*account.prefix, binaries / "postgres", "-D", self._data, "-k", sockets],
                cwd=self._data,
                env={"PATH": "/usr/bin:/bin:/usr/sbin:/sbin", "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _initialise(self, binaries: Path, account: Account) -> None:
        for abandoned in self._data.parent.glob("new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        folder = Path(tempfile.mkdtemp(prefix="new-", dir=self._data.parent))
        account.take_over(folder)
        # Trust is safe here: there is no port, and only the owner can reach the socket.
        options = [f"--username={SUPERUSER}", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        with self._log.open("ab") as log:
            command = [*account.prefix, str(binaries / "initdb"), *options, str(folder)]
            if subprocess.run(command, cwd=folder, stdout=log, stderr=log).returncode:
                raise self._failure("could not be set up")
        folder.rename(self._data)

    def _end_processes(self) -> bool:
        processes = self._processes()
        ids = {process.pid for process in processes}
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if process.ppid() not in ids:
                    # The server shuts down in good order. The orphans of a killed one
                    # must not write another page.
                    is_server = "-D" in process.cmdline()
                    process.send_signal(signal.SIGINT if is_server else signal.SIGQUIT)
        deadline = time.monotonic() + _STOP_SECONDS
        while self._processes():
            if time.monotonic() > deadline:
                raise self._failure("does not stop")
            time.sleep(0.05)
        return bool(processes)

    def _processes(self) -> list[psutil.Process]:
        """Every process of a PostgreSQL server works in its data folder."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name() == "postgres" and process.cwd() == str(self._data):
                    found.append(process)
        return found

    def _failure(self, what: str) -> ServiceError:
        ending = " ".join(self._log.read_text(errors="replace").splitlines()[-3:])
        return ServiceError(f"The managed PostgreSQL {what}. Its log, {self._log}, ends: {ending}")


def stop_server(home: Path) -> bool:
    """Whether the home had a server running."""
    return (home / "postgres").is_dir() and ManagedServer(ManagedAddress(home)).stop()
