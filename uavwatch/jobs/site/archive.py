"""Snapshots, clips and per-frame rows, within a disk budget."""

import errno
import os
import threading
from contextlib import suppress
from pathlib import Path

from uavwatch.jobs.site.store import Store

_BLOCK = 4096


class Archive:
    """A file is listed in the database before it is made, and nothing is deleted that is not listed."""

    def __init__(self, folder: Path, store: Store, budget: int) -> None:
        self.budget, self.used = budget, store.total_size()
        self._folder, self._store = folder, store
        self._lock = threading.Lock()

    def write(self, name: str, data: bytes, header: bytes = b"") -> None:
        """Add to a file, which starts with `header` if it is new. `name` is relative to the site's folder."""
        path = self._folder / name
        with self._lock:
            # The extra block covers a header, and a size that is rounded up.
            self._make_room(len(data) + _BLOCK)
            listed = self._store.file_size(name)
            if listed is None and os.path.lexists(path):
                raise FileExistsError(errno.EEXIST, f"{name} is not one of our files")
            start = path.stat().st_size if path.exists() else 0
            data = data if start else header + data
            size = -(-(start + len(data)) // _BLOCK) * _BLOCK
            self._store.claim_file(name, size)
            self.used += size - (listed or 0)
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with path.open("ab") as file:
                    file.write(data)
            except OSError:
                os.truncate(path, start)
                raise

    def path_of(self, name: str) -> Path | None:
        """None unless it is one of our files and still there."""
        path = self._folder / name
        is_there = self._store.file_size(name) is not None and self._is_inside(path) and path.is_file()
        return path if is_there else None

    def _make_room(self, needed: int) -> None:
        if needed > self.budget:
            raise OSError(errno.EFBIG, "one file is larger than all of storage.gigabytes")
        while self.used + needed > self.budget and (oldest := self._store.oldest_file()):
            name, size = oldest
            path = self._folder / name
            if self._is_inside(path):
                path.unlink(missing_ok=True)
                with suppress(OSError):
                    path.parent.rmdir()
            self._store.release_file(name)
            self.used -= size

    def _is_inside(self, path: Path) -> bool:
        # `media` and `tracks` themselves may be links to another disk.
        homes = ((self._folder / home).resolve() for home in ("media", "tracks"))
        return any(path.resolve().is_relative_to(home) for home in homes)
