"""From a picture to a model's input."""

import math

import cv2

from uavwatch.core.arrays import Image


def halvings(image_size: tuple[int, int], size: tuple[int, int]) -> int:
    """Exact halving is quick, and leaves a last step small enough for linear sampling not to alias."""
    return max(math.floor(math.log2(min(image_size[0] / size[0], image_size[1] / size[1]) / 1.9)) + 1, 0)


def resized_in_opencv(image: Image, size: tuple[int, int]) -> Image:
    """BGR to RGB of this size."""
    for _ in range(halvings(image.shape[1::-1], size)):
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR), cv2.COLOR_BGR2RGB)
