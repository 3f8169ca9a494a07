"""Follows an object by its picture. Optical flow on a few pixels tends to stick to the ground behind them."""

import cv2
import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Image

_PIXELS = 16
_SEARCH_PIXELS = 38
_ALIKE = 0.75
_ADAPTATION = 0.25
# Colour tells a small object from its surroundings better than brightness does, but varies much less.
_GAINS = np.array([1, 3, 3], np.float32)


class Template:
    def __init__(self, patch: Image) -> None:
        small = cv2.resize(patch, (_PIXELS, _PIXELS), interpolation=cv2.INTER_AREA)
        self._pixels = _vivid(cv2.GaussianBlur(small, (0, 0), 0.8))

    def find(self, image: Image, guess: Array, scale: float = 1.0) -> Array | None:
        """The box near `guess` that shows the object, in an image with `scale` pixels to one of the frame."""
        step = box.sizes(guess) * scale / _PIXELS
        left, top = box.centres(guess) * scale - step * (_SEARCH_PIXELS - 1) / 2 - 0.5
        to_image = np.array([[step[0], 0, left], [0, step[1], top]])
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (_SEARCH_PIXELS, _SEARCH_PIXELS)
        search = _vivid(cv2.warpAffine(image, to_image, size, flags=flags, borderMode=cv2.BORDER_REPLICATE))
        _, match, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(search, self._pixels, cv2.TM_CCOEFF_NORMED))
        if match < _ALIKE:
            return None
        self._pixels += _ADAPTATION * (search[y : y + _PIXELS, x : x + _PIXELS] - self._pixels)
        return guess + np.tile((np.array([x, y]) - (_SEARCH_PIXELS - _PIXELS) / 2) * step / scale, 2)


def _vivid(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb) * _GAINS
