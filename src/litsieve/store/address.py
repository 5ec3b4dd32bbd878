"""Where a home's managed server listens."""

import os
import stat
from hashlib import sha256
from pathlib import Path

from psycopg.conninfo import make_conninfo

from litsieve.errors import ServiceError

SUPERUSER = "litsieve"


class ManagedAddress:
    def __init__(self, home: Path) -> None:
        self.folder = home / "postgres"
        self.folder.mkdir(mode=0o700, exist_ok=True)
        # A random name, made once. Without it, a home that was deleted and
        # made again would find its predecessor's server still listening.
        identity = self.folder / "identity"
        if not identity.exists():
            from filelock import FileLock

            with FileLock(self.folder / "lock"):
                if not identity.exists():
                    identity.with_suffix(".new").write_text(os.urandom(16).hex())
                    identity.with_suffix(".new").rename(identity)
        name = sha256(os.fsencode(self.folder) + identity.read_bytes()).hexdigest()[:20]
        # A socket's path may have about 100 bytes, which a deep home would exceed.
        self._socket_folder = Path("/tmp") / f"litsieve-{name}"

    @property
    def socket_folder(self) -> Path:
        self._socket_folder.mkdir(mode=0o700, exist_ok=True)
        found = self._socket_folder.lstat()
        if found.st_uid != os.geteuid() or not stat.S_ISDIR(found.st_mode):
            raise ServiceError(
                f"{self._socket_folder} belongs to another user, so the database cannot listen "
                "there. Run litsieve as the owner of this home, or remove that folder."
            )
        return self._socket_folder

    @property
    def conninfo(self) -> str:
        # Everything is spelled out, so that no PG* variable of the user's can redirect it.
        return make_conninfo(
            host=str(self.socket_folder),
            port=5432,
            user=SUPERUSER,
            dbname="postgres",
            sslmode="disable",
        )
