"""A mixture of Gaussians for each pixel (Stauffer and Grimson, 1999).

Weights are left unnormalised: they sum to how much of its memory a pixel has filled. A new pixel, at the
start or where the camera uncovers ground, then learns a plain average with no special case.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import cv2
import numpy as np

from uavwatch.background.method import USUAL_INTERVAL, to_colour, to_grey
from uavwatch.background.scene import SceneModel
from uavwatch.background.settings import GmmSettings
from uavwatch.core.arrays import Array, Image, Mask, Transform
from uavwatch.core.kernels import at, f32, kernel

LANES = 256
"""The model is tiles of this many pixels, with one array a parameter in each. Their fixed offsets let the
compiler prove that the arrays do not overlap, and so vectorise the loop."""
_WEIGHT, _VARIANCE, _MEAN = 0, LANES, 2 * LANES
_SHARED_TILES = 4096
"""From a megapixel on the model outgrows the cache, and a second core doubles the memory bandwidth."""
_MOVING_MEMORY = 2.0
"""Seconds. Parallax soon spoils what a moving camera has learnt."""


class Gmm(SceneModel):
    """Foreground is what matches none of the Gaussians that explain most of a pixel's past."""

    def __init__(self, settings: GmmSettings | None = None) -> None:
        super().__init__()
        self.settings = settings or GmmSettings()
        self._channels = 3 if self.settings.colour else 1
        self._update = _compile_update(self.settings.components, self._channels)
        self._second_core = ThreadPoolExecutor(1)

    def _prepare(self, image: Image) -> Image:
        return to_colour(image) if self.settings.colour else to_grey(image)

    def _start(self, image: Image) -> None:
        tiles = -(-image.shape[0] * image.shape[1] // LANES)
        self._model = np.zeros((tiles, self.settings.components * (2 + self._channels) * LANES), f32)
        self._spare = np.empty_like(self._model)
        self._segment(image, USUAL_INTERVAL, moving=False)

    def _move(self, transform: Transform, image: Image) -> None:
        _resample(self._model, self._spare, np.linalg.inv(transform), *image.shape[:2])
        self._model, self._spare = self._spare, self._model

    def _segment(self, image: Image, seconds: float, moving: bool) -> Mask:
        s = self.settings
        rate = min(seconds / (min(s.memory, _MOVING_MEMORY) if moving else s.memory), 1.0)
        mask = np.empty(image.shape[:2], np.uint8)
        limits = rate, s.deviations**2, s.background_weight, s.min_deviation**2, s.new_deviation**2
        pixels, tiles = image.reshape(mask.size, -1), len(self._model)

        def update(first: int, last: int) -> None:
            part = slice(first * LANES, last * LANES)
            self._update(self._model[first:last], pixels[part].ravel(), mask.ravel()[part], *map(f32, limits))

        if tiles < _SHARED_TILES or cv2.getNumThreads() < 2:
            update(0, tiles)
        else:
            other_half = self._second_core.submit(update, tiles // 2, tiles)
            update(0, tiles // 2)
            other_half.result()
        return mask


@cache
def _compile_update(components: int, channels: int) -> Callable[..., None]:
    """With both counts constant the inner loops unroll, which leaves one branch-free loop over pixels."""
    stride = (2 + channels) * LANES

    @kernel
    def update(
        model: Array, image: Array, mask: Array, rate: f32, reach: f32, share: f32, floor: f32, new: f32
    ) -> None:
        for t in range(len(model)):
            tile, pixels, out = model[t], image[t * LANES * channels :], mask[t * LANES :]
            for i in range(min(LANES, len(out))):
                match, match_rank, match_weight, match_distance = np.int32(-1), f32(-1), f32(0), f32(0)
                weakest, weakest_rank, total = np.int32(0), f32(1e9), f32(0)
                for k in range(components):
                    weight, variance = (
                        tile[at(k * stride + _WEIGHT + i)],
                        tile[at(k * stride + _VARIANCE + i)],
                    )
                    distance = f32(0)
                    for c in range(channels):
                        error = f32(pixels[at(i * channels + c)]) - tile[at(k * stride + _MEAN + c * LANES + i)]
                        distance += error * error * f32(1 / channels)
                    rank = weight * weight / max(variance, floor)
                    better = (distance < reach * variance) & (rank > match_rank)
                    match = np.int32(k) if better else match
                    match_rank = rank if better else match_rank
                    match_weight = weight if better else match_weight
                    match_distance = distance if better else match_distance
                    weakest = np.int32(k) if rank < weakest_rank else weakest
                    weakest_rank = min(rank, weakest_rank)
                    total += weight

                # A replacement is a match with a Gaussian of no weight, which moves all the way.
                missed = match < 0
                chosen = weakest if missed else match
                new_weight = match_weight * (f32(1) - rate) + rate
                step, ahead = rate / new_weight, f32(0)
                for k in range(components):
                    weight, variance = (
                        tile[at(k * stride + _WEIGHT + i)],
                        tile[at(k * stride + _VARIANCE + i)],
                    )
                    rank = weight * weight / max(variance, floor)
                    ahead += weight if (rank > match_rank) & (match != k) else f32(0)
                    # Weights are cut off before they decay into denormal numbers, which are slow.
                    faded = weight * (f32(1) - rate) if weight > f32(1e-12) else f32(0)
                    tile[at(k * stride + _WEIGHT + i)] = new_weight if chosen == k else faded
                    own_step = step if chosen == k else f32(0)
                    variance += own_step * ((new if missed else match_distance) - variance)
                    tile[at(k * stride + _VARIANCE + i)] = max(variance, floor)
                    for c in range(channels):
                        mean = at(k * stride + _MEAN + c * LANES + i)
                        tile[mean] += own_step * (f32(pixels[at(i * channels + c)]) - tile[mean])
                out[i] = 255 if (total > 0) & (missed | (ahead > share * total)) else 0

    return update


@kernel
def _resample(model: Array, moved: Array, inverse: Transform, height: int, width: int) -> None:
    """Give each pixel the Gaussians of the nearest old one, as those of neighbours cannot be blended."""
    old, sources, seen = model.ravel(), np.zeros(LANES, np.uint32), np.zeros(LANES, f32)
    x = y = 0
    for t in range(len(moved)):
        for i in range(LANES):
            u = inverse[0, 0] * x + inverse[0, 1] * y + inverse[0, 2] + 0.5
            v = inverse[1, 0] * x + inverse[1, 1] * y + inverse[1, 2] + 0.5
            seen[i] = 0 <= u < width and 0 <= v < height
            pixel = int(v) * width + int(u) if seen[i] else 0
            sources[i] = pixel // LANES * model.shape[1] + pixel % LANES
            x, y = (x + 1, y) if x + 1 < width else (0, y + 1)
        for start in range(0, model.shape[1], LANES):
            source, target = old[start:], moved[t, start:]
            for i in range(LANES):
                target[i] = source[sources[i]] * seen[i]
