"""Box maths. Boxes are (n, 4) arrays of left, top, right, bottom."""

import numpy as np

from uavwatch.core.arrays import Array, Boxes, Points, Transform

_TINY = 1e-9


def centres(boxes: Boxes) -> Points:
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def sizes(boxes: Boxes) -> Array:
    """Width and height."""
    return boxes[..., 2:] - boxes[..., :2]


def areas(boxes: Boxes) -> Array:
    return (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])


def from_centres(middle: Points, size: Array) -> Boxes:
    return np.concatenate([middle - size / 2, middle + size / 2], axis=-1)


def enclosing(boxes: Boxes) -> Array:
    """The one box around all of them."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def clip(boxes: Boxes, width: float, height: float) -> Boxes:
    return np.minimum(np.maximum(boxes, 0), (width, height, width, height))


def intersections(first: Boxes, second: Boxes) -> Array:
    """The shared area of every pair, as (len(first), len(second))."""
    a, b = first.T[:, :, None], second.T[:, None, :]
    wide = np.minimum(a[2], b[2]) - np.maximum(a[0], b[0])
    tall = np.minimum(a[3], b[3]) - np.maximum(a[1], b[1])
    return np.maximum(wide, 0) * np.maximum(tall, 0)


def iou(first: Boxes, second: Boxes) -> Array:
    """Intersection over union of every pair."""
    shared = intersections(first, second)
    return shared / (areas(first)[:, None] + areas(second)[None] - shared + _TINY)


def coverage(first: Boxes, second: Boxes) -> Array:
    """The share of each of `first` that lies inside each of `second`."""
    return intersections(first, second) / (areas(first)[:, None] + _TINY)


def move_points(points: Points, transform: Transform) -> Points:
    """Apply one transform to all the points, or a stack of transforms to a point each."""
    return (transform[..., :2, :2] @ points[..., None])[..., 0] + transform[..., :2, 2]


def zoom_of(transform: Transform) -> Array:
    """How much a transform, or each of a stack, enlarges lengths."""
    t = transform
    return np.sqrt(np.abs(t[..., 0, 0] * t[..., 1, 1] - t[..., 0, 1] * t[..., 1, 0]))


def move_boxes(boxes: Boxes, transform: Transform) -> Boxes:
    """Move and scale boxes but keep their shape, which moving the corners would swell at every turn."""
    return from_centres(move_points(centres(boxes), transform), sizes(boxes) * zoom_of(transform)[..., None])


def cut_by(boxes: Boxes, crop: Array, picture: Array) -> Array:
    """Which boxes reach or pass an edge of the crop that is not an edge of the picture too."""
    margin = max(0.01 * float(sizes(crop).min()), 2.0)
    room = (boxes - crop) * (1, 1, -1, -1)
    return ((room < margin) & (crop != picture)).any(axis=1)
