"""What an object looks like: colour histograms of horizontal bands, and a small picture."""

import cv2
import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes, Image

_WIDE, _TALL, _BANDS = 16, 32, 4
_BINS = (6, 5, 5)
# Colourfulness is small in most footage, so the chroma bins cover only this much around grey.
_CHROMA_SPAN = 48
# The edges of a box are mostly background.
_WEIGHTS = np.exp(-0.5 * (np.linspace(-1, 1, _WIDE) / 0.45) ** 2)[None, :] * np.ones((_TALL, 1))
_BACKGROUND_WEIGHT = 0.15
_THUMBNAIL_SIDE = 128


def crop(image: Image, place: Array) -> Image:
    """The pixels under a box; at least one."""
    height, width = image.shape[:2]
    left, top = np.clip(np.floor(place[:2]), 0, (width - 1, height - 1)).astype(int)
    right, bottom = np.ceil(place[2:]).astype(int)
    return image[top : max(bottom, top + 1), left : max(right, left + 1)]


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
    count, length = len(colour), _BANDS * int(np.prod(_BINS))
    if not count:
        return np.zeros((0, length))
    pixels = cv2.cvtColor(colour.reshape(-1, _WIDE, 3), cv2.COLOR_BGR2YCrCb).reshape(-1, 3).astype(np.float32)
    shares = np.column_stack([np.sqrt(pixels[:, 0] / 255), (pixels[:, 1:] - 128) / _CHROMA_SPAN + 0.5])
    places = np.clip(shares, 0, 0.999) * (np.array(_BINS) - 1)
    low = places.astype(int)
    strides = np.array([_BINS[1] * _BINS[2], _BINS[2], 1])
    first = np.repeat(np.arange(count * _BANDS), _TALL // _BANDS * _WIDE) * (length // _BANDS) + low @ strides
    weights = (_WEIGHTS * np.maximum(foreground / 255, _BACKGROUND_WEIGHT)).ravel()
    # Each pixel is shared between its eight nearest bins, so that a slight change of colour is slight here too.
    parts = np.stack([1 - (places - low), places - low]).T
    histograms = np.zeros(count * length)
    for y, u, v in np.ndindex(2, 2, 2):
        share = weights * parts[0, :, y] * parts[1, :, u] * parts[2, :, v]
        histograms += np.bincount(first + strides @ (y, u, v), share, len(histograms))
    bands = histograms.reshape(count, _BANDS, -1)
    return np.sqrt(bands / bands.sum(axis=2, keepdims=True) / _BANDS).reshape(count, length)


def distances(first: Array, second: Array) -> Array:
    """The Hellinger distance of every pair of descriptions, from 0 to 1."""
    return np.sqrt(np.maximum(1 - first @ second.T, 0))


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
