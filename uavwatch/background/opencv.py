"""OpenCV's two subtractors, as references. What they mark as shadow counts as background."""

from typing import Any

import cv2
import numpy as np

from uavwatch.background.method import USUAL_INTERVAL, ForegroundMethod
from uavwatch.background.settings import OpenCvSettings
from uavwatch.core.arrays import Image, Mask, Transform

_SHADOW = 127


class Mog2(ForegroundMethod):
    """Zivkovic's adaptive mixture of Gaussians."""

    _create: Any = staticmethod(cv2.createBackgroundSubtractorMOG2)
    _usual_threshold = 16.0

    def __init__(self, settings: OpenCvSettings | None = None) -> None:
        super().__init__()
        self.settings = settings or OpenCvSettings()
        self._subtractor: Any = None
        self._time = 0.0

    def apply(self, image: Image, time: float, motion: Transform | None) -> Mask:
        first = self._subtractor is None
        seconds = time - self._time if time > self._time and not first else USUAL_INTERVAL
        self._time = time
        history = int(np.clip(round(self.settings.memory / seconds), 1, 1e6))
        if first:
            self._subtractor = self._create(history, self.settings.threshold or self._usual_threshold)
        self._subtractor.setHistory(history)
        return cv2.threshold(self._subtractor.apply(image), _SHADOW, 255, cv2.THRESH_BINARY)[1]


class Knn(Mog2):
    """Zivkovic and van der Heijden's nearest neighbours among past samples."""

    _create = staticmethod(cv2.createBackgroundSubtractorKNN)
    _usual_threshold = 400.0
