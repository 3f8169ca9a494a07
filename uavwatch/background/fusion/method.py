"""The steps of the fusion method, in order."""

import cv2
import numpy as np

from uavwatch.background.camera import halve, rescale
from uavwatch.background.fusion import ghosts, outline, pixels
from uavwatch.background.fusion.pixels import AGE, LUMA, REST
from uavwatch.background.fusion.shadows import ShadowFilter
from uavwatch.background.kernels import f32
from uavwatch.background.method import USUAL_INTERVAL, to_colour
from uavwatch.background.morphology import dilate
from uavwatch.background.scene import SceneModel, warp
from uavwatch.background.settings import FusionSettings
from uavwatch.core.arrays import Array, Image, Mask, Transform

_STILL_SLACK, _MOVING_SLACK = 0.4, 1.3
_GHOST_REST, _GHOST_INTERVAL = 0.25, 0.15
_TRAVEL_AGE, _TRAVEL_SPEEDUP, _TRAVEL_HASTE = 3.0, 20, 0.3
"""Parallax soon spoils what a travelling camera has learnt, so it learns faster, even under objects."""


class Fusion(SceneModel):
    """Finds objects, and leaves out their shadows, water, leaves and the places that objects have left."""

    def __init__(self, settings: FusionSettings | None = None) -> None:
        super().__init__()
        self.settings = settings or FusionSettings()

    def apply(self, image: Image, time: float, motion: Transform | None) -> Mask:
        height, width = image.shape[:2]
        if max(height, width) <= self.settings.halve_above or min(height, width) < 2:
            return super().apply(image, time, motion)
        mask = super().apply(halve(image), time, None if motion is None else rescale(motion, 0.5))
        return cv2.resize(mask, (width, height), interpolation=cv2.INTER_NEAREST)

    def _prepare(self, image: Image) -> Image:
        return to_colour(image)

    def _start(self, image: Image) -> None:
        self._before = pixels.describe(image)
        self._means = self._before.astype(f32)
        self._deviations = np.full_like(self._means, pixels.FIRST_DEVIATION)
        self._history = np.zeros((3, *image.shape[:2]), f32)
        self._history[AGE] = USUAL_INTERVAL
        self._shadows = ShadowFilter()
        self._travel = self._unchecked = 0.0

    def _move(self, transform: Transform, image: Image) -> None:
        features = pixels.describe(image)
        fresh = np.full_like(self._deviations, pixels.FIRST_DEVIATION)
        self._means = _warp_planes(self._means, transform, cv2.INTER_LINEAR, features.astype(f32))
        self._before = _warp_planes(self._before, transform, cv2.INTER_LINEAR, features)
        self._deviations = _warp_planes(self._deviations, transform, cv2.INTER_NEAREST, fresh)
        self._history = _warp_planes(self._history, transform, cv2.INTER_NEAREST, np.zeros_like(self._history))
        np.minimum(self._history[AGE], _TRAVEL_AGE, out=self._history[AGE])
        self._travel = 1.0

    def _segment(self, image: Image, seconds: float, moving: bool) -> Mask:
        features = pixels.describe(image)
        score, colour, contrast = self._compare(features, moving)
        changed = outline.vote(score)
        runs = outline.drop_weak(changed, score, features, self._means, moving)
        mask = held = changed
        if len(runs):
            if self.settings.shadows:
                mask = self._shadows.remove(changed, runs, features, self._means, seconds)
            mask = outline.tighten(mask, colour, contrast)
            held = dilate(changed, 5) | mask
        noise = self._deviations[LUMA]
        pixels.watch(features[LUMA], self._before[LUMA], noise, colour, changed, self._history, f32(seconds))
        self._absorb_ghosts(features, changed, seconds)
        self._learn(features, held, seconds, moving)
        return mask

    def _compare(self, features: Array, moving: bool) -> Array:
        steep = pixels.steepness(self._means)
        steep, slack = (dilate(steep, 3), _MOVING_SLACK) if moving else (steep, _STILL_SLACK)
        model = self._means, self._deviations, self._history[AGE]
        return pixels.compare(features, *model, steep, f32(slack), f32(self.settings.threshold))

    def _absorb_ghosts(self, features: Array, changed: Mask, seconds: float) -> None:
        self._unchecked += seconds
        if self._unchecked < _GHOST_INTERVAL:
            return
        self._unchecked, rest = 0.0, self._history[REST]
        runs, found = ghosts.find_ghosts((rest > _GHOST_REST).view(np.uint8), changed, features, self._means)
        ghosts.absorb(runs, found, features, self._means, rest, self.settings.linger)

    def _learn(self, features: Array, held: Mask, seconds: float, moving: bool) -> None:
        self._travel = self._travel * max(1 - seconds, 0) if moving else 0.0
        memory = self.settings.memory / (1 + _TRAVEL_SPEEDUP * self._travel)
        haste = _TRAVEL_HASTE * self._travel
        rates = pixels.choose_rates(self._history, held, f32(seconds), f32(memory), f32(haste))
        pixels.learn(features, self._before, self._means, self._deviations, held, rates)
        self._before = features


def _warp_planes(planes: Array, transform: Transform, interpolation: int, onto: Array) -> Array:
    for plane, target in zip(planes, onto, strict=True):
        warp(plane, transform, interpolation, target)
    return onto
