"""The methods that cut a grey picture at one level: fixed, Otsu's, or that of two Gaussians."""

from abc import abstractmethod

import cv2
import numpy as np

from uavwatch.background.histogram import histogram, mixture_threshold, noise_ceiling, otsu_threshold
from uavwatch.background.method import to_grey
from uavwatch.background.scene import SceneModel, warp
from uavwatch.background.settings import ThresholdSettings
from uavwatch.core.arrays import Array, Image, Mask, Transform
from uavwatch.core.kernels import f32, kernel

_DIFFERENCE_LEVEL, _FRAME_LEVEL = 25, 127


class _Threshold(SceneModel):
    def __init__(self, settings: ThresholdSettings | None = None) -> None:
        super().__init__()
        self.settings = settings or ThresholdSettings()
        self._of_difference = self.follows_camera = self.settings.source != "frame"

    @abstractmethod
    def _level(self, grey: Image) -> int:
        """The highest value that is background."""

    def apply(self, image: Image, time: float, motion: Transform | None) -> Mask:
        return super().apply(image, time, motion) if self._of_difference else self._cut(to_grey(image))

    def _cut(self, grey: Image) -> Mask:
        return cv2.threshold(grey, self._level(grey), 255, cv2.THRESH_BINARY)[1]

    def _prepare(self, image: Image) -> Image:
        return to_grey(image)

    def _start(self, image: Image) -> None:
        self._background, self._frames = image.astype(f32), 1

    def _move(self, transform: Transform, image: Image) -> None:
        self._background = warp(self._background, transform, cv2.INTER_LINEAR, onto=image.astype(f32))

    def _segment(self, image: Image, seconds: float, moving: bool) -> Mask:
        self._frames += 1
        # The first frames take longer strides, to get past the objects that the estimate started with.
        stride = max(255 * seconds / self.settings.memory, 32 / self._frames)
        stride = 255 if self.settings.source == "previous" else stride
        return self._cut(_follow_median(image.ravel(), self._background.ravel(), f32(stride)).reshape(image.shape))


@kernel
def _follow_median(grey: Array, background: Array, stride: f32) -> Array:
    """Each pixel's distance from the background, which then takes one stride toward it.

    Equal strides up and down settle on the median, which passing objects do not smear as they do a mean.
    """
    difference = np.empty_like(grey)
    for i in range(len(grey)):
        error = f32(grey[i]) - background[i]
        difference[i] = np.int32(abs(error) + f32(0.5))
        background[i] += min(max(error, -stride), stride)
    return difference


class Gray(_Threshold):
    """One fixed threshold."""

    def _level(self, grey: Image) -> int:
        usual = _DIFFERENCE_LEVEL if self._of_difference else _FRAME_LEVEL
        return usual if self.settings.level is None else self.settings.level


class Otsu(_Threshold):
    """Otsu's threshold of each frame."""

    _choose = staticmethod(otsu_threshold)

    def _level(self, grey: Image) -> int:
        # Where nothing moves there is one class, and splitting it would only cut the noise in two.
        counts = histogram(grey)
        return max(self._choose(counts), noise_ceiling(counts) if self._of_difference else 0)


class GmmThreshold(Otsu):
    """The crossing of two Gaussians fitted to each frame's histogram."""

    _choose = staticmethod(mixture_threshold)
