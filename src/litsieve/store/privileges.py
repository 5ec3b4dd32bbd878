"""Running PostgreSQL for root, which it refuses to be, without opening up any folder."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from litsieve.errors import ServiceError

_NOBODY = 65534


@dataclass(frozen=True)
class Account:
    prefix: tuple[str, ...]
    """What to put before a command to run it under this account."""
    file_owner: int | None = None
    """Who must own the data folder. None leaves it as it is."""

    def take_over(self, folder: Path) -> None:
        if self.file_owner is not None and folder.stat().st_uid != self.file_owner:
            # The folder comes last, so that an interrupted change is taken up again.
            for path in (*folder.rglob("*"), folder):
                os.lchown(path, self.file_owner, self.file_owner)


_ACCOUNTS_FOR_ROOT = (
    # In a user namespace root passes for an ordinary user, and keeps its own files.
    Account(("unshare", "--user", f"--map-user={_NOBODY}", f"--map-group={_NOBODY}"), 0),
    # Containers often forbid that. Then become nobody, keeping the one capability that
    # reaches a home below a closed folder such as /root.
    Account(
        (
            "setpriv",
            f"--reuid={_NOBODY}",
            f"--regid={_NOBODY}",
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override",
        ),
        _NOBODY,
    ),
)


def server_account(program: Path) -> Account:
    """The first account under which this PostgreSQL program runs."""
    if os.geteuid() != 0:
        return Account(())
    for account in _ACCOUNTS_FOR_ROOT:
        trial = [*account.prefix, str(program), "--version"]
        if shutil.which(trial[0]) and subprocess.run(trial, capture_output=True).returncode == 0:
            return account
    raise ServiceError(
        "PostgreSQL cannot run as root, and neither unshare nor setpriv works here. "
        "Run litsieve as an ordinary user, or set LITSIEVE_DATABASE_URL."
    )
