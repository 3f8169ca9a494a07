"""Draws tracks, trails and counts on frames."""

from collections import Counter, deque
from collections.abc import Mapping

import cv2
import numpy as np

from uavwatch.annotation.palette import colour_of
from uavwatch.annotation.settings import AnnotationSettings
from uavwatch.annotation.text import paste, plate, text_size_for
from uavwatch.core import boxes as box
from uavwatch.core.arrays import Image, Mask, Transform
from uavwatch.core.tracks import Tracks

_PANEL = (34, 28, 24)
_TINT = (70, 0, 110, 0)
_TRAIL_STEP = 0.1
# A full label covers about this many squares of its text's size.
_LABEL_AREA = 9
_MOST_ARRANGED = 40
_CROWDED_SHARE = 0.07
# OpenCV takes corners in fixed point, which keeps a slow trail from stepping.
_SHIFT = 3


class Annotator:
    def __init__(self, settings: AnnotationSettings, width: int, height: int) -> None:
        self._settings = settings
        side = np.sqrt(width * height)
        self._text_size = text_size_for(width, height)
        self._line = max(round(side / 480), 1 if side < 400 else 2)
        self._trails: dict[int, deque[tuple[float, float, float]]] = {}

    def draw(self, image: Image, time: float, tracks: Tracks, to_scene: Transform, counts: Mapping[str, int]) -> None:
        """Draw on the image itself. `counts` are the unique objects so far."""
        if self._settings.trail:
            self._draw_trails(image, time, tracks, to_scene)
        corners = tracks.boxes.round().astype(int).tolist()
        for track_id, place in zip(tracks.ids.tolist(), corners, strict=True):
            self._draw_box(image, place, track_id)
        if self._settings.labels:
            self._draw_labels(image, tracks, corners)
        if self._settings.counts:
            self._draw_counts(image, counts, Counter(tracks.classes.tolist()))

    def _draw_box(self, image: Image, place: list[int], track_id: int) -> None:
        left, top, right, bottom = place
        for grow in range(self._line):
            cv2.rectangle(image, (left - grow, top - grow), (right + grow - 1, bottom + grow - 1), colour_of(track_id))

    def _draw_labels(self, image: Image, tracks: Tracks, corners: list[list[int]]) -> None:
        # In a herd or a tiny frame, full labels would hide the objects and each other.
        is_crowd = len(tracks) * (self._text_size**2 * _LABEL_AREA) > _CROWDED_SHARE * image.shape[0] * image.shape[1]
        taken: list[tuple[int, int, int]] = []
        for track_id, name, place in zip(tracks.ids.tolist(), tracks.classes.tolist(), corners, strict=True):
            text, size = (
                (str(track_id), max(self._text_size * 2 // 3, 10))
                if is_crowd
                else (f"{name} {track_id}", self._text_size)
            )
            label = plate(text, size, colour_of(track_id))
            tall, wide = label.shape[:2]
            left, top = min(place[0] - self._line + 1, image.shape[1] - wide), max(place[1] - tall, 0)
            if len(tracks) <= _MOST_ARRANGED:
                # Older ids come first, so a label gives way to its elders and does not flicker between places.
                rivals = [y for x, y, end in taken if x < left + wide and left < end]
                free = (y for y in (top, place[3], top - tall) if all(abs(y - other) >= tall for other in rivals))
                top = next((y for y in free if 0 <= y <= image.shape[0] - tall), top)
                taken.append((left, top, left + wide))
            paste(image, label, left, top)

    def _draw_trails(self, image: Image, time: float, tracks: Tracks, to_scene: Transform) -> None:
        feet = np.column_stack([box.centres(tracks.boxes)[:, 0], tracks.boxes[:, 3]])
        # Trails are kept in the scene, so that they stay on the ground when the camera moves.
        places, to_frame = box.move_points(feet, to_scene).tolist(), np.linalg.inv(to_scene)
        self._trails = {track_id: self._trails.get(track_id) or deque() for track_id in tracks.ids.tolist()}
        for (track_id, trail), (x, y) in zip(self._trails.items(), places, strict=True):
            if not trail or time - trail[-1][2] >= _TRAIL_STEP - 1e-3:
                trail.append((x, y, time))
            while len(trail) > 1 and trail[0][2] < time - self._settings.trail:
                trail.popleft()
            points = box.move_points(np.array([*trail, (x, y, time)])[:, :2], to_frame)
            fixed = (np.clip(points, -1e5, 1e5) * (1 << _SHIFT)).astype(np.int32)
            cv2.polylines(image, [fixed], False, colour_of(track_id), self._line, cv2.LINE_AA, _SHIFT)

    def _draw_counts(self, image: Image, counts: Mapping[str, int], in_view: Counter[str]) -> None:
        top = margin = self._text_size // 2
        for name, count in sorted(counts.items()):
            line = plate(f"{name}: {count} counted, {in_view[name]} in view", self._text_size + 2, _PANEL)
            paste(image, line, margin, top)
            top += len(line)


def tint(image: Image, mask: Mask) -> None:
    """Colour the image where a mask of any scale is set."""
    full = cv2.resize(mask, image.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    cv2.add(image, _TINT, image, full)
