"""From the paths that a user gives to sources."""

import json
from collections.abc import Iterator
from pathlib import Path

from uavwatch.core.errors import SourceError
from uavwatch.video.file import VideoFile
from uavwatch.video.images import ImageFolder, entries_of, pictures_in
from uavwatch.video.source import Source, SourceSettings

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg", ".vob", ".wmv", ".asf"}
    | {".flv", ".3gp", ".ogv", ".mxf", ".dav", ".h264", ".264", ".h265", ".265", ".hevc", ".mjpeg", ".mjpg", ".y4m"}
)
PRODUCER = "uavwatch"
"""The `producer` in every summary.json, by which a folder of results is told from footage."""


def open_source(path: Path, settings: SourceSettings) -> Source:
    try:
        return ImageFolder(path, settings) if path.is_dir() else VideoFile(path, settings)
    except OSError as error:
        raise SourceError(f"Cannot read {path}: {str(error.strerror).lower()}.") from error


def find_sources(path: Path) -> list[Path]:
    """A file itself; or every video below a folder, and every folder of pictures that holds no video."""
    if not path.exists():
        raise SourceError(f"Cannot read {path}: no such file or folder.")
    if not path.is_dir():
        return [path]
    found = list(_scan(path, set()))
    if not found:
        cause = "it holds earlier results" if _holds_results(path) else "it holds no videos or pictures"
        raise SourceError(f"Cannot read {path}: {cause}.")
    return found


def _scan(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if folder.resolve() in visited or _holds_results(folder):
        return
    visited.add(folder.resolve())
    try:
        entries = entries_of(folder)
    except OSError:
        yield folder  # Opening it then names the cause, without stopping the rest.
        return
    videos = [path for path in entries if path.suffix.lower() in VIDEO_SUFFIXES and not path.is_dir()]
    yield from videos
    # Pictures beside a video are its thumbnails.
    if not videos and pictures_in(folder):
        yield folder
    for path in entries:
        if path.is_dir():
            yield from _scan(path, visited)


def _holds_results(folder: Path) -> bool:
    try:
        summary = json.loads((folder / "summary.json").read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(summary, dict) and summary.get("producer") == PRODUCER
