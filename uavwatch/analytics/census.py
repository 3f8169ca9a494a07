"""The objects counted so far."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Image
from uavwatch.core.tracks import Tracks


@dataclass(slots=True)
class CountedObject:
    id: int
    class_name: str
    track_ids: list[int]
    first_time: float
    last_time: float
    x: float
    """With `y`, the centre of its box when it was last in view, in pixels."""
    y: float
    thumbnail: Image | None = None


class Census:
    def __init__(self) -> None:
        self.objects: dict[int, CountedObject] = {}
        self.counts: Counter[str] = Counter()
        """Unique objects by class."""

    def add(self, time: float, tracks: Tracks, thumbnails: Mapping[int, Image]) -> None:
        places = box.centres(tracks.boxes).tolist()
        for track_id, name, (x, y) in zip(tracks.ids.tolist(), tracks.classes.tolist(), places, strict=True):
            if track_id not in self.objects:
                self.objects[track_id] = CountedObject(track_id, name, [track_id], time, time, x, y)
                self.counts[name] += 1
            counted = self.objects[track_id]
            counted.last_time, counted.x, counted.y = time, x, y
            counted.thumbnail = thumbnails.get(track_id)
