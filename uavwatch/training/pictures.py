"""The training pictures: decoded once where memory allows, and drawn by how much they have to teach."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from uavwatch.core.arrays import Array, Boxes, Image
from uavwatch.core.labels import LabelledPicture
from uavwatch.detectors.scale import Scale
from uavwatch.video.images import read_picture

GREY = (114, 114, 114)
_CACHE_BYTES = 2e9
# Batches are made a little ahead, and out of order.
_SPARE_PICTURES = 16


@dataclass(frozen=True, slots=True)
class Loaded:
    image: Image
    """RGB, with crowds painted over, since they are neither objects nor background."""
    boxes: Boxes
    labels: Array
    zoom: float
    """From this image to the model's pixels."""


@dataclass(frozen=True, slots=True)
class Batch:
    pixels: Array
    boxes: list[Boxes]
    labels: list[Array]


class TrainingPictures:
    def __init__(self, pictures: Sequence[LabelledPicture], scale: Scale, headroom: float, seed: int) -> None:
        """Pictures keep `headroom` times the pixels across that the model sees, where they have them."""
        self._pictures, self._scale, self._headroom = pictures, scale, headroom
        labels = [each.classes[~each.is_crowd] for each in pictures]
        counts = np.bincount(np.concatenate(labels))
        self.rarity = np.sqrt(counts.mean() / np.maximum(counts, 1))
        """By class."""
        # Pictures without objects still teach what the ground looks like.
        self._worth = np.sqrt([1 + self.rarity[own].sum() for own in labels])
        self._order = np.random.default_rng(seed).permutation(len(pictures))
        size = np.mean([3 * each.width * each.height * self._kept_share(each) ** 2 for each in pictures])
        self._held = max(int(_CACHE_BYTES / size), _SPARE_PICTURES)
        self.load = lru_cache(self._held + _SPARE_PICTURES)(self._load)

    def draw(self, step: int, count: int, chance: np.random.Generator) -> list[int]:
        """From those in memory. Of a set too large for it, one is exchanged at each step."""
        held = self._order.take(step + np.arange(min(self._held, len(self._order))), mode="wrap")
        return chance.choice(held, count, p=self._worth[held] / self._worth[held].sum()).tolist()

    def _zoom_of(self, picture: LabelledPicture) -> float:
        return self._scale.zooms(picture.width, picture.height)[-1]

    def _kept_share(self, picture: LabelledPicture) -> float:
        return min(self._headroom * self._zoom_of(picture), 1.0)

    def _load(self, index: int) -> Loaded:
        picture = self._pictures[index]
        share, image = self._kept_share(picture), read_picture(picture.path)
        size = max(round(picture.width * share), 1), max(round(picture.height * share), 1)
        image = cv2.cvtColor(cv2.resize(image, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2RGB)
        boxes = picture.boxes * np.tile(np.divide(size, (picture.width, picture.height)), 2)
        if picture.is_crowd.any():
            is_hidden = np.zeros(image.shape[:2], bool)
            for row in np.argsort(~picture.is_crowd, kind="stable"):
                left, top, right, bottom = boxes[row].round().clip(min=0).astype(int)
                is_hidden[top:bottom, left:right] = picture.is_crowd[row]
            image[is_hidden] = GREY
        is_object = ~picture.is_crowd
        return Loaded(image, boxes[is_object], picture.classes[is_object], self._zoom_of(picture) / share)
