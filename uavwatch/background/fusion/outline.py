"""From per-pixel scores to blobs with tight outlines."""

import numpy as np

from uavwatch.background import blobs
from uavwatch.background.bits import Bits
from uavwatch.background.blobs import BLOB, END, ROW, START
from uavwatch.background.fusion.pixels import LUMA, UNIT, widen
from uavwatch.background.morphology import drop_small, fill_holes
from uavwatch.core.arrays import Array, Mask
from uavwatch.core.kernels import at, f32, kernel

_STRONG, _STRONG_SHARE, _STRONG_OUTLINE = 3 * UNIT, 0.2, 3
_LARGEST_HOLE, _LARGEST_SPECK = 400, 24
_SIXTEENTHS = 9
_SWAY, _SWAY_TOLERANCE = 2, 10


@kernel
def _vote(score: Array) -> Mask:
    """The pixels whose 3x3 neighbourhood is out of tolerance on average, with no one pixel counting much."""
    width, flat, cap = score.shape[1], score.ravel(), np.uint8(2 * UNIT)
    capped = np.zeros(score.size + 2 * width + 2, np.uint8)
    inside, below, further = capped[width + 1 :], capped[width:], capped[2 * width :]
    for i in range(score.size):
        inside[i] = min(flat[i], cap)
    columns, mask = np.empty(score.size + 2, np.uint8), np.empty(score.size, np.uint8)
    for i in range(len(columns)):
        columns[i] = capped[i] + below[i] + further[i]
    for i in range(score.size):
        mask[i] = np.uint16(columns[i] + columns[at(i + 1)] + columns[at(i + 2)]) > np.uint16(9 * UNIT)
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
def _drop_weak(words: Array, score: Array, luma: Array, mean: Array, moving: bool) -> tuple[Array, Array]:
    runs, count = blobs.label(words)
    areas = blobs.measure(runs, count)[1]
    # A large plain object may be strong only along its outline.
    lacking = np.minimum(areas * _STRONG_SHARE, _STRONG_OUTLINE * np.sqrt(areas))
    for n in range(len(runs)):
        y, blob = runs[n, ROW], runs[n, BLOB]
        for x in range(runs[n, START], runs[n, END]):
            if lacking[blob] <= 0:
                break
            if score[y, x] > _STRONG and not (moving and _is_displaced(luma, mean, y, x)):
                lacking[blob] -= 1
    kept = blobs.flip(words, runs, lacking > 0)
    return kept, blobs.find_runs(kept)


def find_changes(score: Array, features: Array, means: Array, moving: bool) -> tuple[Bits, Array]:
    """The blobs of changed pixels that hold enough strong ones, and their runs."""
    voted = Bits.pack(_vote(score))
    words, runs = _drop_weak(voted.words, score, features[LUMA], means[LUMA], moving)
    return Bits(words, voted.width), runs


def keep_specks(mask: Bits, changed: Bits) -> Bits:
    """Put back the smallest movers, which are all outline and so do not survive being trimmed."""
    specks = changed & ~drop_small(changed, _LARGEST_SPECK + 1)
    return mask | specks & ~mask.despeckle().dilate(7) if specks.words.any() else mask


def tighten(mask: Bits, colour: Array, contrast: Array) -> Bits:
    """Fill the blobs, then move their outlines in to where the contrast is about half of its peak.

    Gradients and blur spread the evidence a pixel or two beyond an object.
    """
    mask = fill_holes(mask.close(3), _LARGEST_HOLE)
    return mask & (mask.erode(5) | Bits.pack(_is_sharp(colour, contrast)))


@kernel
def _is_sharp(colour: Array, contrast: Array) -> Mask:
    peaks, sharp = widen(contrast, 2).ravel(), np.empty(contrast.size, np.uint8)
    score, height = colour.ravel(), contrast.ravel()
    for i in range(len(sharp)):
        sharp[i] = (score[i] > UNIT // 2) & (np.uint16(16 * height[i]) > np.uint16(_SIXTEENTHS * peaks[i]))
    return sharp.reshape(contrast.shape)
