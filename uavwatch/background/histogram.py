"""Thresholds chosen from a grey histogram. Foreground is what lies above them."""

import cv2
import numpy as np

from uavwatch.core.arrays import Array, Image

_LEVELS = np.arange(256.0)
_FIT_ROUNDS = 30
_MIN_VARIANCE = 0.25


def histogram(grey: Image) -> Array:
    return cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel().astype(np.float64)


def otsu_threshold(counts: Array) -> int:
    """The level that maximises the variance between the two classes (Otsu, 1979)."""
    below, sums = np.cumsum(counts), np.cumsum(counts * _LEVELS)
    pairs = below * (below[-1] - below)
    if not pairs.any():
        return int(counts.argmax())
    return int(np.argmax((sums[-1] * below - sums * below[-1]) ** 2 / np.where(pairs > 0, pairs, np.inf)))


def mixture_threshold(counts: Array) -> int:
    """Where two Gaussians cross, once expectation-maximisation has fitted them from Otsu's classes."""
    split = otsu_threshold(counts)
    upper = (split < _LEVELS).astype(np.float64)
    for _ in range(_FIT_ROUNDS):
        shares = np.stack([1 - upper, upper]) * counts
        weights = shares.sum(axis=1, keepdims=True)
        if weights.min() < 1:
            return split
        means = shares @ _LEVELS[:, None] / weights
        squares = (_LEVELS - means) ** 2
        variances = np.maximum((shares * squares).sum(axis=1, keepdims=True) / weights, _MIN_VARIANCE)
        low, high = np.log(weights) - (np.log(variances) + squares / variances) / 2
        upper = (1 + np.tanh((high - low) / 2)) / 2
    crossed = np.flatnonzero((high > low) & (means.min() < _LEVELS))
    return int(crossed[0]) - 1 if len(crossed) else split


def noise_ceiling(counts: Array) -> int:
    """A level that noise does not reach in a picture of absolute differences.

    Most pixels are background, so the median is 0.67 deviations of the noise, and seven of it are 4.7.
    """
    median = int(np.searchsorted(np.cumsum(counts), counts.sum() / 2))
    return max(7 * median + 3, 12)
