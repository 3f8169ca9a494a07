"""What every foreground method offers."""

from abc import ABC, abstractmethod

import cv2
import numpy as np

from uavwatch.background.camera import CameraMotion
from uavwatch.core.arrays import Image, Mask, Transform
from uavwatch.core.errors import SourceError

USUAL_INTERVAL = 1 / 25
"""Seconds between frames where the caller gives no times."""


def to_grey(image: Image) -> Image:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def to_colour(image: Image) -> Image:
    return image if image.ndim == 3 else cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)


class ForegroundMethod(ABC):
    """Call it on each frame of one source in turn: `mask = method(frame)`."""

    follows_camera = False
    """Whether `apply` uses the camera's motion."""

    def __init__(self) -> None:
        self._camera = CameraMotion()
        self._clock = 0.0

    def __call__(self, image: Image, time: float | None = None) -> Mask:
        """The mask of an 8-bit BGR or grey frame. Without times, frames are taken to come at 25 a second."""
        if image.dtype != np.uint8 or image.ndim < 2 or image.shape[2:] not in ((), (3,)) or not image.size:
            raise SourceError(f"A frame must be 8-bit BGR or grey, not {image.dtype} of shape {image.shape}.")
        self._clock = self._clock + USUAL_INTERVAL if time is None else time
        motion = self._camera.measure(to_grey(image)) if self.follows_camera else np.eye(3)
        return self.apply(image, self._clock, motion)

    @abstractmethod
    def apply(self, image: Image, time: float, motion: Transform | None) -> Mask:
        """The same for a caller that has measured the camera's motion already; None means a cut."""
