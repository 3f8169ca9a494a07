"""Checks a photograph's heading against the way that the ground moved between it and its neighbours.

Viewers turn pictures and leave their tags alone, compasses go wrong near steel, and some drones record no heading.
"""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from uavwatch.analytics.ground import Camera
from uavwatch.core.arrays import Array, Image, Points
from uavwatch.core.flight import Pose, wrapped

_WORKING_SIDE = 800
_FEATURES, _PIXELS_A_FEATURE = 1500, 240
# Grass, sand and snow have little contrast.
_FAINT = 0.01
_DISTINCT = 0.8
_LEAST_MATCHES = 12
_LEAST_BASELINE = 4.0
# Usual errors: of two fixes taken seconds apart against each other, in metres, and of a compass, in degrees.
_GPS_ERROR, _COMPASS_ERROR = 0.7, 3.0
_BEYOND_CHANCE = 4


@dataclass(slots=True)
class Landmarks:
    """What a photograph shows, and what its neighbours have said about its heading."""

    camera: Camera
    is_recorded: bool
    pixels: Points
    codes: Array
    errors: list[tuple[float, float]] = field(default_factory=list)
    """Degrees to add to the heading, and the metres flown over which that was measured."""

    @classmethod
    def of(cls, image: Image, pose: Pose) -> "Landmarks | None":
        """None for a pose that lacks more than its heading."""
        is_recorded = not math.isnan(pose.yaw)
        camera = Camera.of(pose if is_recorded else pose._replace(yaw=0), image.shape[1], image.shape[0])
        return cls(camera, is_recorded, *features(image)) if camera else None

    def compare(self, later: "Landmarks") -> None:
        flown = complex(*self.camera.below.to_metres(np.array(later.camera.pose[:2])))
        if abs(flown) < _LEAST_BASELINE:
            return
        ours, theirs = matches(self.codes, later.codes).T
        here, there = self.camera.offsets(self.pixels[ours]), later.camera.offsets(later.pixels[theirs])
        known = np.isfinite(here + there).all(axis=1)
        if known.sum() < _LEAST_MATCHES:
            return
        slack = 0.02 * self.camera.pose.height
        fit, agreeing = cv2.estimateAffinePartial2D(there[known], here[known], ransacReprojThreshold=slack)
        if fit is None or agreeing.sum() < _LEAST_MATCHES:
            return
        # The fit's shift is the flight as this photograph saw it. Trees make it longer, but do not turn it.
        turn, seen = complex(*fit[:, 0]), complex(*fit[:, 2])
        if 0.5 < abs(seen / flown) < 3:
            self.errors.append((float(np.angle(seen / flown, deg=True)), abs(flown)))
            later.errors.append((float(np.angle(seen / flown / turn, deg=True)), abs(flown)))

    @property
    def yaw(self) -> float:
        """Between the recorded heading and the measured one, by their usual errors; NaN if there is neither."""
        recorded = self.camera.pose.yaw
        if not self.errors:
            return recorded if self.is_recorded else math.nan
        degrees, baselines = np.array(self.errors).T
        error = np.angle(baselines @ np.exp(1j * np.radians(degrees)), deg=True)
        quarter_turns = 90 * round(error / 90)
        doubt = math.hypot(math.degrees(_GPS_ERROR / baselines.sum()), _COMPASS_ERROR)
        if self.is_recorded and abs(error - quarter_turns) < _BEYOND_CHANCE * doubt:
            error = quarter_turns + (error - quarter_turns) * (_COMPASS_ERROR / doubt) ** 2
        return float(wrapped(recorded + error))


def features(image: Image, side: int = _WORKING_SIDE) -> tuple[Points, Array]:
    """SIFT points in the picture's own pixels, and their descriptions."""
    scale = min(side / max(image.shape), 1)
    small = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    most = min(_FEATURES * (side // _WORKING_SIDE) ** 2, small.size // _PIXELS_A_FEATURE + 1)
    points, codes = cv2.SIFT.create(most, contrastThreshold=_FAINT).detectAndCompute(small, None)
    pixels = (np.reshape([point.pt for point in points], (-1, 2)) + 0.5) / scale
    return pixels, np.zeros((0, 128), np.float32) if codes is None else codes


def matches(first: Array, second: Array) -> Array:
    """(n, 2) indices of the descriptions that are clearly each other's."""
    pairs = cv2.BFMatcher().knnMatch(first, second, 2) if len(first) and len(second) > 1 else []
    found = [
        (best.queryIdx, best.trainIdx) for best, next_best in pairs if best.distance < _DISTINCT * next_best.distance
    ]
    return np.array(found, int).reshape(-1, 2)
