"""The rows of tracks.csv, mot.txt and objects.csv."""

from collections.abc import Iterable, Iterator

from uavwatch.analytics.census import CountedObject
from uavwatch.jobs.folder import as_text
from uavwatch.pipeline.result import FrameResult

TRACK_COLUMNS = (
    "frame",
    "time",
    "id",
    "class",
    "score",
    "x",
    "y",
    "w",
    "h",
    "seen",
    "lat",
    "lon",
    "position",
)
OBJECT_COLUMNS = ("id", "class", "first_time", "last_time", "track_ids", "x", "y", "lat", "lon", "position")
_NO_POSITION = ("", "", "")

Row = tuple[object, ...]


def track_rows(result: FrameResult) -> Iterator[Row]:
    tracks = result.tracks
    columns = (tracks.ids, tracks.classes, tracks.scores, tracks.boxes, tracks.seen)
    for track_id, name, score, place, seen in zip(*(column.tolist() for column in columns), strict=True):
        left, top, right, bottom = place
        shape = (f"{value:.1f}" for value in (left, top, right - left, bottom - top))
        time = f"{result.time:.3f}"
        yield result.frame, time, track_id, as_text(name), f"{score:.3f}", *shape, int(seen), *_NO_POSITION


def mot_row(row: Row) -> Row:
    """A row of tracks.csv in MOTChallenge form."""
    frame, _, track_id, _, score, x, y, w, h, *_ = row
    return frame, track_id, x, y, w, h, score, -1, -1, -1


def object_rows(objects: Iterable[CountedObject]) -> Iterator[Row]:
    for each in objects:
        times = f"{each.first_time:.3f}", f"{each.last_time:.3f}"
        tracks = " ".join(map(str, each.track_ids))
        yield (
            each.id,
            as_text(each.class_name),
            *times,
            tracks,
            f"{each.x:.1f}",
            f"{each.y:.1f}",
            *_NO_POSITION,
        )
