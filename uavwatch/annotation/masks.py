"""Pictures of masks, side by side."""

import math
from collections.abc import Mapping

import cv2
import numpy as np

from uavwatch.annotation.text import paste, plate
from uavwatch.core.arrays import Boxes, Image, Mask
from uavwatch.core.truth import BACKGROUND, FOREGROUND, UNSCORED

_NARROWEST, _WIDEST = 240, 480
_BOX_COLOUR, _PLATE_COLOUR = (80, 220, 80), (48, 40, 32)
_MOST_BOXES = 200
_COLOURS = np.zeros((256, 1, 3), np.uint8)
"""Indexed by the true value with its lowest bit set where the method found foreground."""
_COLOURS[[FOREGROUND, FOREGROUND - 1, BACKGROUND + 1], 0] = (255, 255, 255), (255, 140, 40), (60, 60, 240)
_COLOURS[[UNSCORED, UNSCORED + 1], 0] = (70, 70, 70), (150, 150, 150)


class MaskPanels:
    """Draws the frames and masks of one source at one small size."""

    def __init__(self, width: int, height: int) -> None:
        longest = max(width, height)
        self._scale = min(max(longest, _NARROWEST), _WIDEST) / longest
        self._size = max(round(width * self._scale), 1), max(round(height * self._scale), 1)

    def frame(self, image: Image) -> Image:
        return cv2.resize(image, self._size, interpolation=cv2.INTER_AREA)

    def mask(self, found: Mask, truth: Mask | None, boxes: Boxes) -> Image:
        """White where it is right, red for false foreground, blue for missed, and grey where not scored."""
        found = cv2.resize(found, self._size, interpolation=cv2.INTER_NEAREST)
        truth = found if truth is None else cv2.resize(truth, self._size, interpolation=cv2.INTER_NEAREST)
        panel = cv2.applyColorMap(truth & 0xFE | found & 1, _COLOURS)
        largest = np.argsort(-(boxes[:, 2:] - boxes[:, :2]).prod(axis=1))[:_MOST_BOXES]
        for left, top, right, bottom in (boxes[largest] * self._scale).round().astype(int).tolist():
            cv2.rectangle(panel, (left - 1, top - 1), (right, bottom), _BOX_COLOUR)
        return panel


def mosaic(panels: Mapping[str, Image]) -> Image:
    """The panels in a grid, each under its name."""
    columns = math.ceil(math.sqrt(len(panels)))
    labels = [plate(name, 14, _PLATE_COLOUR) for name in panels]
    bar, (height, width) = len(labels[0]), next(iter(panels.values())).shape[:2]
    step_down, step_across = bar + height, width + 2
    sheet = np.empty((math.ceil(len(panels) / columns) * step_down, columns * step_across, 3), np.uint8)
    cv2.rectangle(sheet, (0, 0), sheet.shape[1::-1], _PLATE_COLOUR, cv2.FILLED)
    for index, (label, panel) in enumerate(zip(labels, panels.values(), strict=True)):
        top, left = index // columns * step_down, index % columns * step_across
        paste(sheet, label[:, :width], left, top)
        paste(sheet, panel, left, top + bar)
    return sheet
