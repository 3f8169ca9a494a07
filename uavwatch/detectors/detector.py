"""Finds objects in a picture, however many there are."""

from typing import Protocol

import cv2
import numpy as np
from scipy.special import logit

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Image
from uavwatch.core.classes import kind_of
from uavwatch.core.detections import Detections
from uavwatch.detectors.tiling import merge_tiles, quarters, without_repeats

# DETR fills up long before its 100th box: from about 40 objects on, it grows unsure of them all, and
# then of what they are. So boxes a little too weak to keep are counted, as shares of the model's limit.
_HESITANT_STRENGTH = -0.4
_FULL_SHARE = 0.38
_SWAMPED_SHARE = 0.7
_CONFIDENT_STRENGTH = 0.6
_FEW_SHARE = 0.04
_SMALLEST_SPLIT = 128
_LARGEST_ZOOM = 4.0
_SIZE_STEP = 32


class Runtime(Protocol):
    description: str
    input_size: tuple[int, int] | None
    """The only width and height that it takes, if there is one."""
    lanes: int
    """How many threads may call it at once."""

    def __call__(self, pixels: Image) -> tuple[Array, Array]:
        """RGB pixels to scores (boxes, classes) and boxes (centre and size, as shares of the picture)."""


class Detector:
    def __init__(
        self, runtime: Runtime, names: tuple[str, ...], classes: frozenset[str], weak: float, sure: float
    ) -> None:
        self.runtime = runtime
        self.classes = classes
        """What the user wants reported."""
        self.names = np.array(names)
        """By the model's class index."""
        # A wanted class's kin are detected too: a truck must not pass for a car in the looks that call it one.
        kinds = {kind_of(name) for name in classes}
        self._is_kept = np.array([kind_of(name) in kinds for name in names])
        self._weak, self._sure = weak, sure

    def detect(self, image: Image, zoom: float = 1.0) -> tuple[Detections, int]:
        """The objects in a BGR picture that the model sees enlarged by `zoom`, and the calls that it took."""
        return self._search(image, zoom, _SWAMPED_SHARE)

    def _search(self, image: Image, zoom: float, swamped_share: float) -> tuple[Detections, int]:
        found, is_full = self._ask(image, zoom, swamped_share)
        height, width = image.shape[:2]
        if not is_full or zoom >= _LARGEST_ZOOM or max(width, height) < _SMALLEST_SPLIT:
            return found, 1
        tiles = quarters(width, height)
        closer = min(zoom * width / (tiles[0, 2] - tiles[0, 0]), _LARGEST_ZOOM)
        # Within a crowd, less is needed to show that a part is still too full.
        answers = [
            self._search(image[top:bottom, left:right], closer, _FULL_SHARE) for left, top, right, bottom in tiles
        ]
        merged = merge_tiles(found, [answer for answer, _ in answers], tiles)
        return merged, 1 + sum(calls for _, calls in answers)

    def _ask(self, image: Image, zoom: float, swamped_share: float) -> tuple[Detections, bool]:
        height, width = image.shape[:2]
        scores, shapes = self.runtime(self._model_input(image, zoom))
        best, score = scores.argmax(axis=1), scores.max(axis=1).astype(float)
        corners = box.from_centres(shapes[:, :2], shapes[:, 2:]) * np.array([width, height] * 2, float)
        strength = (logit(np.clip(score, 1e-4, 1 - 1e-4)) - logit(self._weak)) / (logit(self._sure) - logit(self._weak))
        found = Detections(box.clip(corners, width, height), self.names[best], score, strength)
        is_wanted = self._is_kept[best] & (box.sizes(found.boxes).min(axis=1) >= 1)
        hesitant = strength >= _HESITANT_STRENGTH
        is_swamped = hesitant.mean() >= swamped_share and (strength >= _CONFIDENT_STRENGTH).mean() <= _FEW_SHARE
        is_full = (hesitant & is_wanted).mean() >= _FULL_SHARE or is_swamped
        return without_repeats(found[is_wanted & (strength >= 0)]), bool(is_full)

    def _model_input(self, image: Image, zoom: float) -> Image:
        height, width = image.shape[:2]
        # Whole strides: the model then wastes no work on padding and has few shapes to prepare for.
        wide, tall = (max(round(side * zoom / _SIZE_STEP), 2) * _SIZE_STEP for side in (width, height))
        size = self.runtime.input_size or (wide, tall)
        # Exact halving is quick, and leaves a last step small enough for linear sampling not to alias.
        while image.shape[1] >= 1.9 * size[0] and image.shape[0] >= 1.9 * size[1]:
            image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.cvtColor(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR), cv2.COLOR_BGR2RGB)
