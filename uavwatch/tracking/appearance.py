"""What an object looks like: colour histograms of horizontal bands, and a small picture."""

import cv2
import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes, Image
from uavwatch.core.kernels import kernel

_WIDE, _TALL, _BANDS = 16, 32, 4
_LUMA_BINS, _CHROMA_BINS = 6, 5
_LENGTH = _BANDS * _LUMA_BINS * _CHROMA_BINS**2
# Colourfulness is small in most footage, so the chroma bins cover only this much around grey.
_CHROMA_SPAN = 48
# The edges of a box are mostly background.
_WEIGHTS = np.exp(-0.5 * (np.linspace(-1, 1, _WIDE) / 0.45) ** 2)
_BACKGROUND_WEIGHT = 0.15
_LIGHT_NOISE = 0.02
_THUMBNAIL_SIDE = 128


def crop(image: Image, place: Array) -> Image:
    """The pixels under a box; at least one."""
    height, width = image.shape[:2]
    left, top, right, bottom = map(int, place.tolist())
    left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
    return image[top : max(bottom + 1, top + 1), left : max(right + 1, left + 1)]


def patches(image: Image, boxes: Boxes) -> Array:
    """Every box's pixels at one small size."""
    shrunk = np.empty((len(boxes), _TALL, _WIDE, *image.shape[2:]), np.uint8)
    for index, place in enumerate(boxes):
        # Sampling at twice the size and halving averages enough, at a cost that does not grow with the box.
        sampled = cv2.resize(crop(image, place), (2 * _WIDE, 2 * _TALL), interpolation=cv2.INTER_LINEAR)
        shrunk[index] = cv2.resize(sampled, (_WIDE, _TALL), interpolation=cv2.INTER_AREA)
    return shrunk


def describe(colour: Array, foreground: Array) -> Array:
    """Unit vectors from colour and mask patches; the dot product of two is their Bhattacharyya coefficient."""
    if not len(colour):
        return np.zeros((0, _LENGTH))
    pixels = cv2.cvtColor(colour.reshape(-1, _WIDE, 3), cv2.COLOR_BGR2YCrCb).reshape(colour.shape)
    return _histograms(pixels, foreground).reshape(len(colour), _LENGTH)


@kernel
def _histograms(pixels: Array, foreground: Array) -> Array:
    histograms = np.zeros((len(pixels), _BANDS, _LUMA_BINS, _CHROMA_BINS, _CHROMA_BINS))
    for index in range(len(pixels)):
        for row in range(_TALL):
            band = histograms[index, row * _BANDS // _TALL]
            for column in range(_WIDE):
                luma, red, blue = pixels[index, row, column]
                y, up_y = _bin(np.sqrt(luma / 255), _LUMA_BINS)
                u, up_u = _bin((red - 128.0) / _CHROMA_SPAN + 0.5, _CHROMA_BINS)
                v, up_v = _bin((blue - 128.0) / _CHROMA_SPAN + 0.5, _CHROMA_BINS)
                weight = _WEIGHTS[column] * max(foreground[index, row, column] / 255, _BACKGROUND_WEIGHT)
                # A pixel is shared between its eight nearest bins, so a slight change of colour stays slight.
                for i in range(2):
                    for j in range(2):
                        share = weight * abs(1 - i - up_y) * abs(1 - j - up_u)
                        band[y + i, u + j, v] += share * (1 - up_v)
                        band[y + i, u + j, v + 1] += share * up_v
        for band in histograms[index]:
            band /= band.sum() * _BANDS
    return np.sqrt(histograms)


@kernel
def _bin(share: float, bins: int) -> tuple[int, float]:
    """The bin below a value from 0 to 1, and how far the value is toward the next."""
    place = min(max(share, 0.0), 0.999) * (bins - 1)
    return int(place), place - int(place)


def light_step(before: Image, after: Image) -> float:
    """How many times brighter one grey frame is than the last; exactly 1 unless most of it changed."""
    if abs(cv2.mean(after)[0] - cv2.mean(before)[0]) < 1:
        return 1.0
    step = float(np.median((after[::4, ::4] + 1.0) / (before[::4, ::4] + 1.0)))
    return step if abs(step - 1) > _LIGHT_NOISE else 1.0


@kernel
def distances(first: Array, second: Array) -> Array:
    """The Hellinger distance of every pair of descriptions, from 0 to 1.

    A matrix product would wake BLAS's threads, which then spin on every core for a tenth of a second.
    """
    result = np.empty((len(first), len(second)))
    for row in range(len(first)):
        for column in range(len(second)):
            overlap = 0.0
            for index in range(first.shape[1]):
                overlap += first[row, index] * second[column, index]
            result[row, column] = np.sqrt(max(1 - overlap, 0.0))
    return result


def correlation(first: Image, second: Image) -> float:
    """How alike two patches are from -1 to 1, whatever the light."""
    if min(first.std(), second.std()) < 1:
        return 0.0
    return float(cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0])


def thumbnail(image: Image, place: Array) -> Image:
    """The object with some of its surroundings, small enough to keep."""
    size = box.sizes(place)
    picture = crop(image, box.from_centres(box.centres(place), np.maximum(size * 1.25, 0.7 * size.max())))
    shrink = min(_THUMBNAIL_SIDE / max(picture.shape[:2]), 1.0)
    wide, tall = (max(round(side * shrink), 1) for side in picture.shape[1::-1])
    return cv2.resize(picture, (wide, tall), interpolation=cv2.INTER_AREA)
