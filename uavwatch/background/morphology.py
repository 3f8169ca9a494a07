"""Clean a mask with a list of steps such as `close:5`."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from uavwatch.background import blobs
from uavwatch.background.settings import split_step
from uavwatch.core.arrays import Mask


def erode(mask: Mask, size: int) -> Mask:
    return cv2.erode(mask, np.ones((size, size), np.uint8))


def dilate(mask: Mask, size: int) -> Mask:
    return cv2.dilate(mask, np.ones((size, size), np.uint8))


def open_(mask: Mask, size: int) -> Mask:
    return dilate(erode(mask, size), size)


def close(mask: Mask, size: int) -> Mask:
    return erode(dilate(mask, size), size)


def median(mask: Mask, size: int) -> Mask:
    return cv2.medianBlur(mask, size)


def fill_holes(mask: Mask, largest: int = 0) -> Mask:
    """Fill the background that foreground encloses: all of it, or holes of up to `largest` pixels."""
    runs = blobs.find_runs(cv2.bitwise_not(mask))
    boxes, areas = blobs.measure(runs, blobs.connect(runs, 0))
    enclosed = (boxes[:, :2] > 0).all(axis=1) & (boxes[:, 2:] < mask.shape[::-1]).all(axis=1)
    filled = mask.copy()
    blobs.paint(filled, runs, enclosed & (areas <= (largest or mask.size)), 255)
    return filled


def drop_small(mask: Mask, min_area: int) -> Mask:
    """Remove the blobs of fewer than `min_area` pixels."""
    runs, count = blobs.label(mask)
    kept = mask.copy()
    blobs.paint(kept, runs, blobs.measure(runs, count)[1] < min_area, 0)
    return kept


_OPERATIONS: dict[str, Callable[[Mask, int], Mask]] = {
    "erode": erode,
    "dilate": dilate,
    "open": open_,
    "close": close,
    "median": median,
    "fill_holes": fill_holes,
    "min_area": drop_small,
}


def clean(mask: Mask, steps: Iterable[str]) -> Mask:
    """Apply the steps in order."""
    for step in steps:
        name, size = split_step(step)
        mask = _OPERATIONS[name](mask, size)
    return mask
