"""Find every paper on a topic. `litsieve.open()` is the way in."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from litsieve.errors import InputError, LitsieveError, PausedError, ServiceError

if TYPE_CHECKING:
    from litsieve.library.library import Library

__all__ = ["InputError", "LitsieveError", "PausedError", "ServiceError", "open"]


def open(home: Path | str | None = None, **settings: Any) -> "Library":
    """Opens a home, starting its database if need be. `settings` override the configured ones."""
    from litsieve.library.library import Library
    from litsieve.settings import load_settings

    return Library(load_settings(home, **settings))
