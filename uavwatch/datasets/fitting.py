"""Holds labels against their pictures' headers, and puts the boxes in upright pixels."""

import struct
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL.ExifTags import Base

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes
from uavwatch.core.labels import LabelledPicture
from uavwatch.core.pictures import MAX_PIXELS, opened_picture
from uavwatch.datasets.listing import Entry, some_of

# Whether x and y run backwards once a picture that is stored on its side has had its axes swapped.
_MIRRORED_BY_ORIENTATION = {5: (False, False), 6: (True, False), 7: (True, True), 8: (False, True)}
_SLACK_PIXELS = 2
_SAME_SHAPE = 0.01

_TURNED = "Labels drawn on the stored picture were turned upright with it"
_SCALED = "Boxes were scaled to pictures that are not the size that their labels give"
_CLIPPED = "Boxes that pass the edge of their picture were cut to it"
_DROPPED = "Boxes without a size, or under a pixel across, are left out"


class Fitter:
    def __init__(self, class_indices: Mapping[str, int]) -> None:
        self._class_indices = class_indices
        self._changed: dict[str, list[str]] = defaultdict(list)

    @property
    def notices(self) -> list[str]:
        return [f"{change}: {some_of(names)}." for change, names in self._changed.items()]

    def fit(self, entry: Entry) -> LabelledPicture:
        """A ValueError's text goes on from the picture's name to say why it cannot be used."""
        size, orientation = _header(entry.picture)
        labels = entry.labels
        boxes: Boxes = np.array([each.box for each in labels], float).reshape(-1, 4)
        _refuse(boxes, ~(np.abs(boxes).max(axis=1) < 1e9), "is not made of usable numbers")
        zoom = 1.0
        if entry.in_shares:
            boxes = boxes * (size * 2)
        elif labels and entry.size and entry.size != size and all(0 < side < 1e9 for side in entry.size):
            boxes, zoom = self._to_picture(boxes, entry, entry.size, size, orientation)
        sides, inside = box.sizes(boxes), box.clip(boxes, *size)
        _refuse(boxes, sides.min(axis=1) < 0, "has a negative width or height")
        has_size = (sides.min(axis=1) > 0) & (sides.max(axis=1) >= 1)
        _refuse(boxes, has_size & (box.areas(inside) <= 0), f"lies outside its {size[0]}x{size[1]} pixels")
        if (np.abs(inside - boxes) > _SLACK_PIXELS).any():
            self._changed[_CLIPPED].append(entry.picture.name)
        if not has_size.all():
            self._changed[_DROPPED].append(entry.picture.name)
        areas = np.array([each.area for each in labels], float) * zoom**2
        return LabelledPicture(
            entry.picture,
            *size,
            inside[has_size],
            np.array([self._class_indices[each.name] for each in labels], np.int64)[has_size],
            np.array([each.is_crowd for each in labels], bool)[has_size],
            np.where((areas > 0) & (areas <= MAX_PIXELS), areas, box.areas(inside))[has_size],
        )

    def _to_picture(
        self, boxes: Boxes, entry: Entry, claimed: tuple[float, float], size: tuple[int, int], orientation: int
    ) -> tuple[Boxes, float]:
        """From the frame that the labels claim to the upright picture, and how much that enlarges them."""
        if orientation in _MIRRORED_BY_ORIENTATION and not _have_one_shape(claimed, size):
            # Some tools show the picture upright and yet record its stored size.
            fits_stored = (boxes[:, 2:] <= np.add(claimed, _SLACK_PIXELS)).all()
            claimed = claimed[::-1]
            if fits_stored:
                boxes = _turned(boxes, claimed, orientation)
                self._changed[_TURNED].append(entry.picture.name)
        if not _have_one_shape(claimed, size):
            raise ValueError(f"is {size[0]}x{size[1]}, but its labels are for {claimed[0]:g}x{claimed[1]:g}")
        if claimed != size:
            self._changed[_SCALED].append(entry.picture.name)
        return boxes * np.tile(np.divide(size, claimed), 2), size[0] / claimed[0]


def _header(path: Path) -> tuple[tuple[int, int], int]:
    """The upright width and height, and the EXIF orientation. No pixel is decoded."""
    with opened_picture(path) as picture:
        (width, height), orientation = picture.size, _orientation(picture.info.get("exif"))
    return ((height, width) if orientation in _MIRRORED_BY_ORIENTATION else (width, height)), orientation


def _orientation(block: bytes | None) -> int:
    """Not by `getexif`, which decodes a whole PNG and heeds XMP, as the decoder of the pixels does not."""
    tags = Pillow.Exif()
    try:
        tags.load(block or b"")
        return tags.get(Base.Orientation, 1)
    except (SyntaxError, ValueError, OSError, struct.error):
        return 1


def _have_one_shape(claimed: tuple[float, float], size: tuple[int, int]) -> bool:
    return abs(claimed[1] * size[0] / claimed[0] - size[1]) <= max(_SAME_SHAPE * size[1], 1)


def _turned(boxes: Boxes, upright: tuple[float, float], orientation: int) -> Boxes:
    turned = boxes[:, [1, 0, 3, 2]]
    for axis, is_mirrored in enumerate(_MIRRORED_BY_ORIENTATION[orientation]):
        if is_mirrored:
            turned[:, [axis, axis + 2]] = upright[axis] - turned[:, [axis + 2, axis]]
    return turned


def _refuse(boxes: Boxes, is_impossible: Array, cause: str) -> None:
    if is_impossible.any():
        left, top, right, bottom = boxes[is_impossible][0]
        raise ValueError(f"has a box from ({left:g}, {top:g}) to ({right:g}, {bottom:g}) that {cause}")
