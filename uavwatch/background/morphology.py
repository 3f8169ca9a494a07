"""Clean a mask with a list of steps such as `close:5`."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from uavwatch.background import blobs
from uavwatch.background.bits import Bits
from uavwatch.background.settings import split_step
from uavwatch.core.arrays import Array, Mask
from uavwatch.core.kernels import kernel


def median(bits: Bits, size: int) -> Bits:
    return bits.despeckle() if size == 3 else Bits.pack(cv2.medianBlur(bits.unpack(), size))


def fill_holes(bits: Bits, largest: int = 0) -> Bits:
    """Fill the background that foreground encloses: all of it, or holes of up to `largest` pixels."""
    return Bits(_fill_holes(bits.words, (~bits).words, bits.width, min(largest, 2**62)), bits.width)


@kernel
def _fill_holes(words: Array, background: Array, width: int, largest: int) -> Array:
    runs = blobs.find_runs(background)
    boxes, areas = blobs.measure(runs, blobs.connect(runs, 0))
    holes = np.empty(len(areas), np.bool_)
    for n, (left, top, right, bottom) in enumerate(boxes):
        enclosed = left > 0 and top > 0 and right < width and bottom < len(words)
        holes[n] = enclosed and (largest == 0 or areas[n] <= largest)
    return blobs.flip(words, runs, holes)


def drop_small(bits: Bits, min_area: int) -> Bits:
    """Remove the blobs of fewer than `min_area` pixels."""
    runs, count = blobs.label(bits.words)
    return Bits(blobs.flip(bits.words, runs, blobs.measure(runs, count)[1] < min_area), bits.width)


_OPERATIONS: dict[str, Callable[[Bits, int], Bits]] = {
    "erode": Bits.erode,
    "dilate": Bits.dilate,
    "open": Bits.open,
    "close": Bits.close,
    "median": median,
    "fill_holes": fill_holes,
    "min_area": drop_small,
}


def clean(mask: Mask, steps: Sequence[str]) -> Mask:
    """Apply the steps in order."""
    if not steps:
        return mask
    bits = Bits.pack(mask)
    for step in steps:
        name, size = split_step(step)
        bits = _OPERATIONS[name](bits, size)
    return bits.unpack()
