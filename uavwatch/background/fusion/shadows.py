"""Tell cast shadows from dark objects.

A shadow darkens the ground without changing its hue, but so does a grey car on a grey road. The difference is
that the ground's texture shows through a shadow. That is too faint to see in one pixel, so it is summed over
time for each degree of darkening, which reveals how dark this scene's shadows are.
"""

import numpy as np

from uavwatch.background.bits import Bits
from uavwatch.background.blobs import END, ROW, START
from uavwatch.background.fusion.pixels import ACROSS, BLUE, DOWN, LUMA, RED, ZERO
from uavwatch.core.arrays import Array, Mask
from uavwatch.core.kernels import at, f32, kernel

_TONES = 16
_SOFT_TONE = 12
"""Anything lighter than this, of `_TONES`, may be a shadow in any scene."""
_SEE_THROUGH = 0.1
_PRIOR_WEIGHT = 250
_MEMORY = 30.0
_SAMPLES = 15_000
_HUE_TOLERANCE = 8
_OWN_EDGE = 6


class ShadowFilter:
    """Learns how dark one scene's shadows are, and removes them from its masks."""

    def __init__(self) -> None:
        self._evidence = np.zeros((_TONES, 2))

    def remove(self, mask: Bits, runs: Array, features: Array, means: Array, seconds: float) -> Bits:
        """The mask less the shadow-coloured parts of its `runs`, but for those that an object surrounds."""
        darkest = _learn_tone(self._evidence, runs, features, means, min(seconds / _MEMORY, 1.0))
        solid = _find_solid(mask.erode(9).unpack(), runs, features, means, f32(darkest))
        return mask & Bits.pack(solid).despeckle().close(15).dilate(3)


@kernel
def tone(features: Array, means: Array, y: int, x: int) -> f32:
    """A pixel's brightness as a share of the background's."""
    return (f32(features[LUMA, y, x]) + f32(4)) / (means[LUMA, y, x] + f32(4))


@kernel
def _keeps_hue(features: Array, means: Array, y: int, x: int, ratio: f32) -> bool:
    red = f32(features[RED, y, x]) - ZERO - ratio * (means[RED, y, x] - ZERO)
    blue = f32(features[BLUE, y, x]) - ZERO - ratio * (means[BLUE, y, x] - ZERO)
    return abs(red) + abs(blue) < f32(_HUE_TOLERANCE)


@kernel
def _gradients(features: Array, means: Array, y: int, x: int, ratio: f32) -> tuple[f32, f32, f32, f32]:
    """The frame's gradient, and the background's as it would be under this much light."""
    return (
        f32(features[ACROSS, y, x]) - ZERO,
        f32(features[DOWN, y, x]) - ZERO,
        ratio * (means[ACROSS, y, x] - ZERO),
        ratio * (means[DOWN, y, x] - ZERO),
    )


@kernel
def shows_through(features: Array, means: Array, y: int, x: int, ratio: f32) -> tuple[f32, f32]:
    """How well a pixel's gradient agrees with the background's, from -1 to 1, and what that is worth."""
    across, down, old_across, old_down = _gradients(features, means, y, x, ratio)
    new, old = across * across + down * down, old_across * old_across + old_down * old_down
    noise = f32(4) * ratio * ratio
    # Flat ground tells nothing, and nor does the strong edge of the shadow itself.
    weight = old / (old + noise) / (f32(1) + new / (f32(4) * (old + noise))) ** 2
    return f32(2) * (across * old_across + down * old_down) / (new + old + f32(1e-3)), weight


@kernel
def _learn_tone(evidence: Array, runs: Array, features: Array, means: Array, fade: float) -> float:
    """Add a sample of this frame to the evidence, and give the darkest tone that can be a shadow."""
    evidence *= 1 - fade
    spacing = at(max(4, features[0].size // _SAMPLES))
    for n in range(len(runs)):
        y = at(runs[n, ROW])
        for x in range(at(runs[n, START]), at(runs[n, END]), spacing):
            ratio = tone(features, means, y, x)
            if ratio < 1 and _keeps_hue(features, means, y, x, ratio):
                agreement, weight = shows_through(features, means, y, x, ratio)
                evidence[int(ratio * _TONES), 0] += agreement * weight
                evidence[int(ratio * _TONES), 1] += weight
    for darkest in range(_SOFT_TONE + 1):
        if evidence[darkest, 0] > _SEE_THROUGH * (evidence[darkest, 1] + _PRIOR_WEIGHT):
            break
    return (darkest - 1) / _TONES


@kernel
def _find_solid(inner: Mask, runs: Array, features: Array, means: Array, darkest: f32) -> Mask:
    """The pixels that lack a shadow's colour, or have an edge of their own deep inside a blob."""
    mask = np.zeros_like(inner)
    for n in range(len(runs)):
        y = at(runs[n, ROW])
        for x in range(at(runs[n, START]), at(runs[n, END])):
            ratio = tone(features, means, y, x)
            across, down, old_across, old_down = _gradients(features, means, y, x, ratio)
            edged = (inner[y, x] > 0) & (abs(across - old_across) + abs(down - old_down) > f32(_OWN_EDGE))
            shaded = (ratio > darkest) & (ratio < f32(1.1)) & _keeps_hue(features, means, y, x, ratio)
            mask[y, x] = 0 if shaded & ~edged else 255
    return mask
