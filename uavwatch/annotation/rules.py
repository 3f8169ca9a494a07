"""Draws lines and zones on frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from uavwatch.annotation.text import paste, plate, text_size_for
from uavwatch.core import boxes as box
from uavwatch.core.arrays import Image, Points, Transform

_COLOURS = {"line": (60, 200, 255), "zone": (235, 200, 70), "ignore": (150, 150, 150)}


@dataclass(frozen=True, slots=True)
class Shape:
    kind: Literal["line", "zone", "ignore"]
    points: Sequence[tuple[float, float]]
    """In shares of the picture."""
    caption: str


def draw_shapes(image: Image, shapes: Sequence[Shape], to_frame: Transform | None = None) -> None:
    """Draw on the image itself. `to_frame` maps the picture that the shapes were drawn on to this one."""
    height, width = image.shape[:2]
    side = np.sqrt(width * height)
    thickness, text_size = max(round(side / 400), 1), text_size_for(width, height)
    for shape in shapes:
        points, colour = np.array(shape.points) * (width, height), _COLOURS[shape.kind]
        points = points if to_frame is None else box.move_points(points, to_frame)
        cv2.polylines(image, [_whole(points)], shape.kind != "line", colour, thickness, cv2.LINE_AA)
        if shape.kind == "line":
            tail, tip = _whole(_arrow(points, 1.6 * text_size)).tolist()
            cv2.arrowedLine(image, tail, tip, colour, thickness, cv2.LINE_AA, tipLength=0.4)
        in_view = points[((points >= 0) & (points <= (width, height))).all(axis=1)]
        if len(in_view):
            label, (left, top) = plate(shape.caption, text_size, colour), _whole(in_view[0]).tolist()
            paste(image, label, left, top - len(label))


def _arrow(ends: Points, length: float) -> Points:
    """From a line's middle, in its first direction."""
    along_x, along_y = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
    return ends.mean(axis=0) + length * np.array([[0, 0], [-along_y, along_x]])


def _whole(points: Points) -> Points:
    return np.clip(points, -1e6, 1e6).round().astype(np.int32)
