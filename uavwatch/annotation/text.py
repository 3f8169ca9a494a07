"""Text on a coloured plate."""

from functools import lru_cache

import cv2
import numpy as np

from uavwatch.annotation.palette import Colour, ink_on
from uavwatch.core.arrays import Image

_WEIGHT = 500


@lru_cache(maxsize=1)
def _font() -> cv2.FontFace:
    return cv2.FontFace("sans")


def text_size_for(width: int, height: int) -> int:
    return max(round((width * height) ** 0.5 / 62), 11)


# Copying a finished plate is many times quicker than setting its text again in every frame.
@lru_cache(maxsize=2048)
def plate(text: str, size: int, colour: Colour) -> Image:
    """`size` is the text's height in pixels. The result is shared, so do not draw on it."""
    pad = max(size // 4, 2)
    width = cv2.getTextSize((0, 0), text, (0, 0), _font(), size, _WEIGHT)[2]
    image = np.full((size + 2 * pad, width + 2 * pad, 3), colour, np.uint8)
    cv2.putText(image, text, (pad, pad + round(0.82 * size)), ink_on(colour), _font(), size, _WEIGHT)
    return image


def paste(image: Image, picture: Image, left: int, top: int) -> None:
    """Put a picture on the image, moved inward as far as it takes to be whole."""
    picture = picture[: image.shape[0], : image.shape[1]]
    height, width = picture.shape[:2]
    left, top = min(max(left, 0), image.shape[1] - width), min(max(top, 0), image.shape[0] - height)
    image[top : top + height, left : left + width] = picture
