"""From the paths that a user gives to sources."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from uavwatch.core.errors import SourceError
from uavwatch.core.reading import MEGABYTE, read_json
from uavwatch.video.file import VideoFile
from uavwatch.video.images import ImageFolder, entries_of, pictures_in
from uavwatch.video.photographs import are_frames, is_photograph
from uavwatch.video.source import Source, SourceSettings

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg", ".vob", ".wmv", ".asf"}
    | {".flv", ".3gp", ".ogv", ".mxf", ".dav", ".h264", ".264", ".h265", ".265", ".hevc", ".mjpeg", ".mjpg", ".y4m"}
)
# What cameras write beside a video: small copies, previews and telemetry.
_COMPANION_SUFFIXES = frozenset({".lrf", ".lrv", ".thm", ".scr", ".srt", ".csv"})
_LARGEST_SUMMARY = 100 * MEGABYTE
_THUMBNAIL_FOLDERS = frozenset({"thm", "thmbnl", "@eadir"})
# Where Windows and network drives keep deleted files and earlier copies.
_BINS = frozenset({"$recycle.bin", "recycler", "#recycle", "@recycle", "#snapshot", "@recently-snapshot"})
PRODUCER = "uavwatch"
"""The `producer` in every summary.json, by which a folder of results is told from footage."""


def open_source(path: Path, settings: SourceSettings) -> Source:
    try:
        return ImageFolder(path, settings) if path.is_dir() else VideoFile(path, settings)
    except OSError as error:
        raise SourceError(f"Cannot read {path}: {str(error.strerror).lower()}.") from error


def find_sources(path: Path) -> list[Path]:
    """A file itself; or every video below a folder, and every folder of frames or photographs."""
    if not path.exists() and len(scheme := path.parts[0]) > 2 and scheme.endswith(":"):
        raise SourceError(f"Cannot read the {scheme}// address as a file; `uavwatch stream` watches cameras.")
    if not path.exists():
        raise SourceError(f"Cannot read {path}: no such file or folder.")
    if not path.is_dir():
        return [path]
    found, visited, roots = list[Path](), set[Path](), deque([path])
    while roots:
        found += _scan(roots.popleft(), visited, roots)
    if not found:
        cause = "it holds earlier results" if read_summary(path) else "it holds no videos or pictures"
        raise SourceError(f"Cannot read {path}: {cause}.")
    return found


def without_companions(paths: Sequence[Path]) -> list[Path]:
    """The paths less what a pattern such as `100MEDIA/*` sweeps up along with the footage."""
    videos = {path.with_suffix("") for path in paths if _is_video(path)}

    def is_companion(path: Path) -> bool:
        is_sidecar = path.suffix.lower() in _COMPANION_SUFFIXES and path.with_suffix("") in videos
        return is_sidecar or (path.name.startswith("._") and path.with_name(path.name[2:] or "_").exists())

    return [path for path in paths if not is_companion(path)] or list(paths)


def stills_in(folder: Path) -> list[Path]:
    """A folder's pictures. Beside videos, only a camera's own photographs: the rest are thumbnails."""
    videos = {path.stem.casefold() for path in entries_of(folder) if _is_video(path)}
    pictures = pictures_in(folder)
    return (
        [each for each in pictures if each.stem.casefold() not in videos and is_photograph(each)]
        if videos
        else pictures
    )


def holds_frames(folder: Path) -> bool:
    """Whether a folder's pictures are the frames of a video, and not separate photographs."""
    return not holds_videos(folder) and are_frames(pictures_in(folder))


def holds_videos(folder: Path) -> bool:
    return any(map(_is_video, entries_of(folder)))


def _is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES and not path.is_dir()


def _scan(folder: Path, visited: set[Path], links: deque[Path]) -> Iterator[Path]:
    """Linked folders are left in `links`, so that a folder is met under its own name first."""
    if folder.resolve() in visited or read_summary(folder):
        return
    visited.add(folder.resolve())
    try:
        entries = entries_of(folder)
    except OSError:
        yield folder  # Opening it then names the cause, without stopping the rest.
        return
    yield from filter(_is_video, entries)
    if stills_in(folder):
        yield folder
    is_card = any(path.name.casefold() == "dcim" for path in entries)
    skipped = _THUMBNAIL_FOLDERS | _BINS | {"groundtruth"} | ({"misc"} if is_card else set())
    for path in (path for path in entries if path.name.casefold() not in skipped):
        if path.is_dir() and path.is_symlink():
            links.append(path)
        elif path.is_dir():
            yield from _scan(path, visited, links)
        elif path.is_symlink() and not (path.exists() or _is_video(path)):
            yield path  # Perhaps a disk that is not mounted, whose footage must not be left out in silence.


def read_summary(folder: Path) -> dict[str, Any] | None:
    """None unless the folder holds results."""
    try:
        summary = read_json(folder / "summary.json", _LARGEST_SUMMARY)
    except SourceError:
        return None
    return summary if isinstance(summary, dict) and summary.get("producer") == PRODUCER else None
