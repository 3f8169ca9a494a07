"""Where models and compiled kernels are kept between runs."""

import logging
import os
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from uavwatch.core.errors import SettingsError

_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """It may be read-only, or impossible to make."""
    if named := os.environ.get("UAVWATCH_CACHE"):
        return Path(named).absolute()
    try:
        return user_cache_path("uavwatch")
    except RuntimeError:  # As in a container that is run as a user whom it does not know.
        return Path("~/.cache/uavwatch")


def writable_cache(part: str) -> Path:
    """That part of the cache, or of a temporary one where it cannot be written."""
    folder = cache_folder()
    return (folder if is_writable(folder / part) else _stand_in(folder, Path(tempfile.gettempdir()))) / part


def is_writable(folder: Path) -> bool:
    """Makes the folder if it can."""
    # For a user without a home, `~` stays as it is.
    if not folder.is_absolute():
        return False
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


@cache
def _stand_in(refused: Path, temporary: Path) -> Path:
    # On Windows the temporary folder is the user's own.
    user = os.getuid() if hasattr(os, "getuid") else None
    folder = temporary / ("uavwatch" if user is None else f"uavwatch-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    # Kernels are code, so nobody else may have a hand in them.
    made = folder.lstat()
    if user is not None and (made.st_uid != user or made.st_mode & 0o022):
        raise SettingsError(f"Cannot write to {refused}, and {folder} is not private; set UAVWATCH_CACHE to a folder.")
    _log.info("Cannot write to %s, so %s is used; UAVWATCH_CACHE names a lasting place.", refused, folder)
    return folder
