"""True masks in pictures, read as their makers meant them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from uavwatch.core.arrays import Array, Mask
from uavwatch.core.errors import SourceError
from uavwatch.core.pictures import PictureError, opened_picture
from uavwatch.core.truth import BACKGROUND, FOREGROUND, UNSCORED

_CDNET = {0: BACKGROUND, 50: BACKGROUND, 85: UNSCORED, 170: UNSCORED, 255: FOREGROUND}
"""Still, shadow, outside the region of interest, unknown, moving."""
_CDNET_TABLE = np.array([_CDNET.get(level, BACKGROUND) for level in range(256)], np.uint8)
_BLACK = 40
"""Lossy compression lifts black by less than this."""
_MOST_LABELS = 16


def to_truth(picture: Array, name: object, *, lossy: bool) -> Mask:
    """Background, foreground and unscored pixels, from a grey, colour or transparent picture of a mask."""
    if picture.ndim == 3 and picture.shape[2] == 4:
        picture = picture[..., 3] if picture[..., 3].min() < 255 else picture[..., :3]
    if picture.dtype != np.uint8:
        return _above(picture, 0)
    brightest, is_grey = picture, True
    if picture.ndim == 3:
        first, second, third = cv2.split(picture)
        brightest = cv2.max(cv2.max(first, second), third)
        is_grey = np.array_equal(first, second) and np.array_equal(first, third)
    levels = np.flatnonzero(cv2.calcHist([brightest], [0], None, [256], [0, 256])).tolist()
    if is_grey and _CDNET.keys() >= set(levels):
        return cv2.LUT(brightest, _CDNET_TABLE)
    if levels[0] > _BLACK and (len(levels) > 1 or levels[0] < 128):
        raise SourceError(f"Cannot use {name} as a mask: its background is not black.")
    # Compression and smoothed edges give in-between values, where label numbers give a few exact ones.
    if lossy or (is_grey and levels[-1] == 255 and len(levels) > _MOST_LABELS):
        return _above(brightest, max(levels[-1] // 2, _BLACK))
    return _above(brightest, 0)


def _above(picture: Array, level: int) -> Mask:
    return (picture > level).astype(np.uint8) * np.uint8(FOREGROUND)


@contextmanager
def _opened(path: Path) -> Iterator[Pillow.Image]:
    try:
        with opened_picture(path) as picture:
            yield picture
    except PictureError as error:
        raise SourceError(f"Cannot use the mask {path}: it {error}.") from error


def mask_size(path: Path) -> tuple[int, int]:
    """Width and height, from the header alone."""
    with _opened(path) as picture:
        return picture.size


def read_mask(path: Path) -> Mask:
    with _opened(path) as picture:
        is_plain = len(picture.getbands()) == 1 and picture.mode != "P"
        pixels = np.asarray(picture if is_plain else picture.convert("RGBA"))
        return to_truth(pixels, path, lossy=picture.format in ("JPEG", "MPO", "WEBP"))


def numbers_in_names(paths: Sequence[Path]) -> list[int] | None:
    """The last number in the names that tells the files apart, as in `cam2_0007_v1.png`. None if none does."""
    found = [re.findall(r"[0-9]+", path.stem) for path in paths]
    for place in range(1, min(map(len, found), default=0) + 1):
        numbers = [int(digits[-place]) for digits in found]
        if len(set(numbers)) == len(numbers):
            return numbers
    return None
