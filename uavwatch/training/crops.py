"""Batches of varied crops. A batch depends on its number and the seed alone, so a run resumes exactly."""

from collections.abc import Sequence

import cv2
import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes, Image
from uavwatch.core.labels import LabelledPicture
from uavwatch.detectors.scale import Scale
from uavwatch.training.pictures import GREY, Batch, Loaded, TrainingPictures
from uavwatch.training.settings import TrainSettings

_MOST_ZOOM = 1.5
_MOST_STRETCH = 1.15
_MOST_DEGREES = 5
_SHARE_ON_OBJECTS = 0.75
_LEAST_VISIBLE = 0.3
_LEAST_SIDE = 1.5


class CropBatches:
    def __init__(self, pictures: Sequence[LabelledPicture], scale: Scale, settings: TrainSettings) -> None:
        self._settings = settings
        self._pictures = TrainingPictures(pictures, scale, _MOST_ZOOM, settings.seed)

    def __call__(self, step: int) -> Batch:
        chance = np.random.default_rng([self._settings.seed, step])
        drawn = self._pictures.draw(step, self._settings.batch, chance)
        images, boxes, labels = zip(*(self._crop(self._pictures.load(index), chance) for index in drawn), strict=True)
        return Batch(np.stack(images), list(boxes), list(labels))

    def _crop(self, picture: Loaded, chance: np.random.Generator) -> tuple[Image, Boxes, Array]:
        side, variety = self._settings.crop, float(self._settings.augment)
        zoom, stretch, turn = variety * chance.uniform(-1, 1, 3)
        zooms = picture.zoom * _MOST_ZOOM**zoom * _MOST_STRETCH ** (stretch * np.array([0.5, -0.5]))
        mirror = -1 if chance.random() < variety / 2 else 1
        linear = cv2.getRotationMatrix2D((0, 0), turn * _MOST_DEGREES, 1)[:, :2] * zooms * (mirror, 1)
        shift = side / 2 - linear @ self._centre(picture, side / zooms, chance)
        # OpenCV counts from the centre of the first pixel, and boxes from its corner.
        place = np.column_stack([linear, shift + linear @ (0.5, 0.5) - 0.5])
        image = cv2.warpAffine(picture.image, place, (side, side), borderValue=GREY)
        # So slight a turn leaves a rounded object's box as it was.
        sizes = np.maximum(box.sizes(picture.boxes) * zooms, _LEAST_SIDE + 0.5)
        whole = box.from_centres(box.centres(picture.boxes) @ linear.T + shift, sizes)
        boxes = box.clip(whole, side, side)
        least_area = _LEAST_VISIBLE * np.minimum(box.areas(whole), side**2)
        is_kept = (box.areas(boxes) >= least_area) & (box.sizes(boxes).min(axis=1) >= _LEAST_SIDE)
        return _relit(image, chance) if variety else image, boxes[is_kept], picture.labels[is_kept]

    def _centre(self, picture: Loaded, view: Array, chance: np.random.Generator) -> Array:
        size = np.array(picture.image.shape[1::-1])
        centre = chance.uniform(0, size)
        if len(picture.labels) and chance.random() < _SHARE_ON_OBJECTS:
            weights = self._pictures.rarity[picture.labels]
            chosen = picture.boxes[chance.choice(len(weights), p=weights / weights.sum())]
            centre = box.centres(chosen) + chance.uniform(-0.5, 0.5, 2) * np.maximum(view - box.sizes(chosen), 0)
        # The view stays on the picture or, if it is larger, holds all of it.
        return np.clip(centre, np.minimum(view / 2, size - view / 2), np.maximum(view / 2, size - view / 2))


def _relit(image: Image, chance: np.random.Generator) -> Image:
    gamma, contrast, saturation = np.array([1.5, 1.35, 1.5]) ** chance.uniform(-1, 1, 3)
    levels = (np.linspace(0, 1, 256) ** gamma - 0.5) * contrast + 0.5 + chance.uniform(-0.1, 0.1)
    colours = (saturation * np.eye(3) + (1 - saturation) / 3) * chance.uniform(0.96, 1.04, (3, 1))
    return cv2.transform(cv2.LUT(image, (255 * levels).round().clip(0, 255).astype(np.uint8)), colours)
