"""The stages by which the classic R-CNN learns: fine-tuning on windows, then SVMs and ridge regressions."""

import itertools
import time
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import LinearSVC

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes, Image
from uavwatch.core.cores import core_count
from uavwatch.core.labels import LabelledPicture
from uavwatch.detectors.architectures.rcnn import proposals_in, warped
from uavwatch.detectors.scale import Scale
from uavwatch.detectors.tiling import grid
from uavwatch.training.pictures import Batch, TrainingPictures
from uavwatch.training.settings import TrainSettings

_POSITIVE_IOU, _NEGATIVE_IOU, _REGRESSED_IOU = 0.5, 0.3, 0.6
_POSITIVE_SHARE = 0.25
_PICTURES_A_BATCH = 4
# Selective search misses most tiny objects, so shaken true boxes stand in for near misses.
_SHAKES, _SHAKE = 4, 0.12
_MOST_SVM_DRAWS = 400
_MINED, _HARDEST = 256, 64
_SVM_COST, _RIDGE_PENALTY = 0.001, 1000.0
_FEATURE_NORM = 20.0
_NEVER = -20.0


@dataclass(frozen=True, slots=True)
class _Windows:
    """Those of one tile of a picture. The true boxes come first."""

    boxes: Boxes
    overlaps: Array
    nearest: Boxes
    labels: Array
    true_count: int


class WindowBatches:
    def __init__(self, pictures: Sequence[LabelledPicture], scale: Scale, settings: TrainSettings) -> None:
        self._settings, self._window = settings, scale.window
        self._pictures = TrainingPictures(pictures, scale, 1.0, settings.seed)
        self._windows = cache(self._search)

    def __call__(self, step: int) -> Batch:
        chance = np.random.default_rng([self._settings.seed, step])
        pixels, labels = [], []
        shares = np.array_split(np.arange(self._settings.batch), min(_PICTURES_A_BATCH, self._settings.batch))
        for share, place in zip(shares, self._draw(step, len(shares), chance), strict=True):
            windows = self._windows(*place)
            is_object = windows.overlaps >= _POSITIVE_IOU
            objects = int(np.ceil(_POSITIVE_SHARE * len(share))) if is_object.any() else 0
            rest = np.flatnonzero(~is_object) if not is_object.all() else np.arange(len(is_object))
            chosen = [*chance.choice(np.flatnonzero(is_object), objects), *chance.choice(rest, len(share) - objects)]
            squares = warped(self._image(place[0]), windows.boxes[chosen], self._settings.window_side)
            pixels.append(squares[:, :, ::-1] if self._settings.augment and chance.random() < 0.5 else squares)
            labels += [windows.labels[[each]][is_object[[each]]] for each in chosen]
        return Batch(np.concatenate(pixels), [np.zeros((len(each), 4)) for each in labels], labels)

    def tiles(self) -> Iterator[tuple[Image, _Windows]]:
        """A few hundred different ones, as training drew them, so that most have been searched already."""
        seed = self._settings.seed
        draws = (self._draw(n, _PICTURES_A_BATCH, np.random.default_rng([seed, n])) for n in itertools.count())
        places = dict.fromkeys(itertools.islice(itertools.chain.from_iterable(draws), _MOST_SVM_DRAWS))
        pool = ThreadPoolExecutor(core_count())
        try:
            for place, windows in zip(places, pool.map(lambda each: self._windows(*each), places), strict=True):
                yield self._image(place[0]), windows
        finally:
            pool.shutdown(cancel_futures=True)

    def _draw(self, step: int, count: int, chance: np.random.Generator) -> list[tuple[int, tuple[int, ...]]]:
        places = []
        for index in self._pictures.draw(step, count, chance):
            picture = self._pictures.load(index)
            side = round(self._window / picture.zoom)
            tiles = grid(picture.image.shape[1], picture.image.shape[0], side, side, side // 8)
            worth = 0.1 + box.coverage(picture.boxes, tiles).sum(axis=0)
            places.append((index, tuple(chance.choice(tiles, p=worth / worth.sum()).tolist())))
        return places

    def _image(self, index: int) -> Image:
        return self._pictures.load(index).image

    def _search(self, index: int, tile: tuple[int, ...]) -> _Windows:
        picture, (left, top, right, bottom) = self._pictures.load(index), tile
        is_here = box.coverage(picture.boxes, np.array([tile]))[:, 0] > 0
        truth, labels = picture.boxes[is_here], picture.labels[is_here]
        shakes = np.random.default_rng(index).normal(0, _SHAKE, (_SHAKES, len(truth), 4)).clip(-0.3, 0.3)
        shaken = (truth + shakes * np.tile(box.sizes(truth), 2)).reshape(-1, 4)
        proposals = proposals_in(picture.image[top:bottom, left:right]) + np.tile(tile[:2], 2)
        boxes = np.concatenate([truth, shaken, proposals])
        # A last true box that nothing overlaps serves a tile without objects.
        truth, labels = np.vstack([truth, (-2, -2, -1, -1)]), np.append(labels, 0)
        overlaps = box.iou(boxes, truth)
        nearest = overlaps.argmax(axis=1)
        return _Windows(boxes, overlaps.max(axis=1), truth[nearest], labels[nearest], len(truth) - 1)


@torch.no_grad()
def fit_svms_and_ridges(network: Any, batches: WindowBatches, deadline: float) -> None:
    """On the features of true boxes, near misses, and the background that the tuned CNN likes most."""
    parts, chance = [], np.random.default_rng(0)
    for image, windows in batches.tiles():
        parts.append(_examples(network, image, windows, chance))
        if time.monotonic() > deadline:
            break
    features, roles, labels, corrections = (np.concatenate(column) for column in zip(*parts, strict=True))
    gain = _FEATURE_NORM / max(np.linalg.norm(features, axis=1).mean(), 1e-6)
    features *= gain
    svms, ridges = (np.zeros((layer.out_features, layer.in_features + 1)) for layer in (network.svms, network.ridges))
    svms[:, -1] = _NEVER
    for label in np.unique(labels[roles == "true"]):
        is_positive = (roles == "true") & (labels == label)
        is_negative = (roles == "background") | ((roles == "true") & (labels != label))
        if is_negative.any():
            svms[label] = _calibrated_svm(features[is_positive | is_negative], is_positive[is_positive | is_negative])
        is_near = (roles != "background") & (labels == label)
        ridge = Ridge(_RIDGE_PENALTY).fit(features[is_near] / gain, corrections[is_near])
        ridges[4 * label : 4 * label + 4] = np.column_stack([ridge.coef_, ridge.intercept_])
    svms[:, :-1] *= gain
    for layer, rows in ((network.svms, svms), (network.ridges, ridges)):
        layer.load_state_dict({"weight": torch.from_numpy(rows[:, :-1]), "bias": torch.from_numpy(rows[:, -1])})


def _examples(network: Any, image: Image, windows: _Windows, chance: np.random.Generator) -> tuple[Array, ...]:
    near = np.flatnonzero(windows.overlaps > _REGRESSED_IOU)
    background = chance.permutation(np.flatnonzero(windows.overlaps < _NEGATIVE_IOU))[:_MINED]
    chosen = np.concatenate([near, background])
    features = network.features_of(image, windows.boxes[chosen])
    hardest = network.softmax(features[len(near) :]).log_softmax(1)[:, 0].argsort()[:_HARDEST].cpu().numpy()
    kept = np.concatenate([np.arange(len(near)), len(near) + hardest])
    chosen = chosen[kept]
    roles = np.where(kept >= len(near), "background", np.where(chosen < windows.true_count, "true", "near"))
    boxes, truth = windows.boxes[chosen], windows.nearest[chosen]
    shifts = (box.centres(truth) - box.centres(boxes)) / box.sizes(boxes)
    corrections = np.hstack([shifts, np.log(box.sizes(truth) / box.sizes(boxes))])
    return features.cpu().numpy()[kept], roles, windows.labels[chosen], corrections


def _calibrated_svm(features: Array, is_positive: Array) -> Array:
    """Weights and bias, scaled so that the margin is a logit (Platt, 1999)."""
    with warnings.catch_warnings(action="ignore"):
        svm = LinearSVC(C=_SVM_COST, class_weight={True: 2}, intercept_scaling=10, random_state=0)
        margins = svm.fit(features, is_positive).decision_function(features)
        platt = LogisticRegression().fit(margins[:, None], is_positive)
    slope = platt.coef_[0, 0]
    return np.append(slope * svm.coef_[0], slope * svm.intercept_[0] + platt.intercept_[0])
