"""Progress on standard error: a bar in a terminal, and an occasional line anywhere else."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BETWEEN_LINES = 5


class _Lines(io.TextIOBase):
    """Turns a bar's redrawings into lines for a log."""

    _last = ""

    def write(self, text: str) -> int:
        if (line := text.strip()) not in ("", self._last):
            say(line)
            self._last = line
        return len(text)


@contextmanager
def progress(title: str, total: int | None, unit: str = "papers") -> Iterator["tqdm[NoReturn]"]:
    """A bar with rate and time left, shown only if the work takes long enough to need one."""
    from tqdm import tqdm

    terminal = sys.stderr.isatty()
    count = "{percentage:3.0f}% {bar} {n:,}/{total:,}{unit}" if total else "{n:,}{unit}"
    clock = "{remaining} left" if total else "{elapsed} so far"
    layout = f"{{desc}}: {count}, {{rate_noinv_fmt}}, {clock}{{postfix}}"
    with tqdm(
        desc=title,
        total=total,
        unit=f" {unit}",
        unit_scale=False,
        bar_format=layout if terminal else layout.replace(" {bar}", ""),
        file=sys.stderr if terminal else _Lines(),
        delay=0.5 if terminal else _SECONDS_BETWEEN_LINES,
        mininterval=0.2 if terminal else _SECONDS_BETWEEN_LINES,
        miniters=0,
        # A bar inside another would move the cursor, which a log cannot.
        position=None if terminal else 0,
        smoothing=0.05,
        dynamic_ncols=terminal,
    ) as bar:
        yield bar


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
