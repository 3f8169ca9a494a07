"""From per-pixel scores to blobs with tight outlines."""

import cv2
import numpy as np

from uavwatch.background import blobs
from uavwatch.background.blobs import BLOB, END, ROW, START
from uavwatch.background.fusion.pixels import LUMA, UNIT
from uavwatch.background.kernels import at, f32, kernel
from uavwatch.background.morphology import close, dilate, erode, fill_holes
from uavwatch.core.arrays import Array, Mask

_STRONG, _STRONG_SHARE = 3 * UNIT, 0.2
_LARGEST_HOLE = 400
_HALF_HEIGHT = 0.55
_SWAY, _SWAY_TOLERANCE = 2, 10


@kernel
def vote(score: Array) -> Mask:
    """The pixels whose 3x3 neighbourhood is out of tolerance on average, with no one pixel counting much."""
    width, flat = score.shape[1], score.ravel()
    columns, mask = np.zeros(score.size + 2, np.uint8), np.empty(score.size, np.uint8)
    cap, last = np.uint8(2 * UNIT), score.size - width
    for start, stop, up, down in (
        (0, width, 0, min(width, last)),
        (width, last, -width, width),
        (max(last, width), score.size, -width, 0),
    ):
        above, row, below, out = flat[start + up :], flat[start:], flat[start + down :], columns[start + 1 :]
        for i in range(stop - start):
            out[i] = min(above[i], cap) + min(row[i], cap) + min(below[i], cap)
    for i in range(score.size):
        total = np.uint16(np.uint16(columns[i]) + np.uint16(columns[at(i + 1)]) + np.uint16(columns[at(i + 2)]))
        mask[i] = 255 if total > np.uint16(9 * UNIT) else 0
    return mask.reshape(score.shape)


@kernel
def _is_displaced(luma: Array, mean: Array, y: int, x: int) -> bool:
    """Whether the background has this brightness close by, so that it may only have swayed."""
    low = high = mean[y, x]
    for v in range(max(y - _SWAY, 0), min(y + _SWAY + 1, mean.shape[0])):
        low, high = min(low, mean[at(v), x]), max(high, mean[at(v), x])
    for u in range(max(x - _SWAY, 0), min(x + _SWAY + 1, mean.shape[1])):
        low, high = min(low, mean[y, at(u)]), max(high, mean[y, at(u)])
    return low - f32(_SWAY_TOLERANCE) < luma[y, x] < high + f32(_SWAY_TOLERANCE)


@kernel
def drop_weak(mask: Mask, score: Array, features: Array, means: Array, moving: bool) -> Array:
    """Clear the blobs that have few strong pixels, and give the runs of the rest."""
    runs, count = blobs.label(mask)
    balance, luma, mean = np.zeros(count), features[LUMA], means[LUMA]
    for run in runs:
        y, strong = run[ROW], 0
        for x in range(run[START], run[END]):
            strong += score[y, x] > _STRONG and not (moving and _is_displaced(luma, mean, y, x))
        balance[run[BLOB]] += strong - _STRONG_SHARE * (run[END] - run[START])
    blobs.paint(mask, runs, balance < 0, 0)
    return runs[balance[runs[:, BLOB]] >= 0]


def tighten(mask: Mask, colour: Array, contrast: Array) -> Mask:
    """Fill the blobs, then move their outlines in to where the contrast is about half of its peak.

    Gradients and blur spread the evidence a pixel or two beyond an object.
    """
    mask = fill_holes(close(mask, 3), _LARGEST_HOLE)
    peak = cv2.convertScaleAbs(dilate(contrast, 5), alpha=_HALF_HEIGHT)
    sharp = cv2.compare(contrast, peak, cv2.CMP_GT) & cv2.threshold(colour, UNIT // 2, 255, cv2.THRESH_BINARY)[1]
    return mask & (erode(mask, 5) | sharp)
