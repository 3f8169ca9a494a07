"""Fusion's per-pixel model: a mean and a mean absolute deviation for each of five features.

The kernels take flat planes, and each loop touches few enough of them to be vectorised. Planes are taken
by index, since unpacking an array hides from the compiler that they are contiguous.
"""

import numpy as np

from uavwatch.core.arrays import Array, Image
from uavwatch.core.kernels import at, f32, kernel

LUMA, RED, BLUE, ACROSS, DOWN = range(5)
AGE, REST, FLICKER = range(3)
"""The planes of a model's history."""
ZERO = f32(128)
"""Colour differences and gradients are stored around this value."""
UNIT = 32
"""The score of a pixel that is just outside its tolerance. Scores are squared distances."""
FIRST_DEVIATION = 2.0

_FLOORS = (18.0, 12.0, 12.0, 10.0, 10.0)
"""The least tolerance of each feature, in grey levels."""
_SLACKS = (1.0, 0.3, 0.3, 1.0, 1.0)
_USUAL_CONTRAST = 30
_DEVIATIONS = 5.0
_SOFT_SHADOW = 0.3
_HELD_MEAN, _HELD_DEVIATION, _HELD_AGEING = 0.1, 0.15, 0.15
"""How fast a pixel under an object learns and ages, as a share of the usual rate."""
_RESTLESS = 0.15
_OLDEST = 60.0


@kernel
def describe(image: Image) -> Array:
    """The features of a BGR picture, as (5, height, width) uint8."""
    height, width = image.shape[:2]
    features = np.empty((5, height, width), np.uint8)
    source, flat = image.ravel(), features.reshape(5, -1)
    luma, red, blue, across, down = flat[LUMA], flat[RED], flat[BLUE], flat[ACROSS], flat[DOWN]
    for i in range(height * width):
        b, g, r = np.int32(source[at(3 * i)]), np.int32(source[at(3 * i + 1)]), np.int32(source[at(3 * i + 2)])
        y = np.int32((29 * b + 150 * g + 77 * r + 128) >> 8)
        luma[i], red[i], blue[i] = y, np.int32((r - y) * 181 + 32896) >> 8, np.int32((b - y) * 143 + 32896) >> 8
    above, row, below = luma, luma[width:], luma[2 * width :]
    across, down = across[width + 1 :], down[width + 1 :]
    for i in range(len(below) - 2):
        left, centre, right = at(i), at(i + 1), at(i + 2)
        falling = np.int16(below[right]) - np.int16(above[left])
        rising = np.int16(above[right]) - np.int16(below[left])
        across[i] = np.int16(falling + rising + 2 * (np.int16(row[right]) - np.int16(row[left])) + 1028) >> 3
        down[i] = np.int16(falling - rising + 2 * (np.int16(below[centre]) - np.int16(above[centre])) + 1028) >> 3
    for gradient in features[ACROSS:]:
        gradient[0], gradient[-1], gradient[:, 0], gradient[:, -1] = 128, 128, 128, 128
    return features


@kernel
def widen(plane: Array, radius: int) -> Array:
    """The largest value within a square. Rows wrap around, which costs a few side pixels and saves time."""
    peaks = plane.ravel().copy()
    spare = peaks.copy()
    for step in (1, plane.shape[1]):
        for _ in range(radius):
            middle, after, target = peaks[step:], peaks[2 * step :], spare[step:]
            for i in range(len(after)):
                target[i] = max(peaks[i], middle[i], after[i])
            peaks, spare = spare, peaks
    return peaks.reshape(plane.shape)


@kernel
def steepness(means: Array) -> Array:
    """How much the background's brightness changes over one pixel."""
    across, down = means[ACROSS].ravel(), means[DOWN].ravel()
    steep = np.empty(len(across), np.uint8)
    for i in range(len(steep)):
        steep[i] = np.int32(abs(across[i] - ZERO) + abs(down[i] - ZERO))
    return steep.reshape(means.shape[1:])


@kernel
def _vividness(luma: Array) -> f32:
    """Scales the floors down in a scene of little contrast, as in haze, at dusk or in thermal footage."""
    return f32(min(max(luma[:: len(luma) // 499 | 1].std() / _USUAL_CONTRAST, 0.5), 1))


@kernel
def compare(
    features: Array, means: Array, deviations: Array, age: Array, steep: Array, slack: f32, strictness: f32
) -> Array:
    """Three uint8 planes: the score of all features, the score of colour alone, and the plain contrast.

    `slack` is how many pixels the picture may be out of line with the model.
    """
    shape = features.shape[1:]
    features, means, deviations = features.reshape(5, -1), means.reshape(5, -1), deviations.reshape(5, -1)
    result, vividness = np.empty((3, age.size), np.uint8), _vividness(means[LUMA])
    age, steep, scale = age.ravel(), steep.ravel(), f32(UNIT) / (strictness * strictness)
    for i in range(len(age)):
        total = colour = contrast = f32(0)
        for k in range(5):
            error = f32(features[k, i]) - means[k, i]
            tolerance = max(f32(_DEVIATIONS) * deviations[k, i], f32(_FLOORS[k]) * vividness)
            if k == LUMA:
                tolerance = max(tolerance, f32(_SOFT_SHADOW) * means[k, i] if error < 0 else f32(0))
            distance = error / (tolerance + f32(_SLACKS[k]) * slack * f32(steep[i]))
            total += distance * distance
            if k <= BLUE:
                colour, contrast = total, contrast + abs(error) * f32(0.7 if k == LUMA else 1)
        known = scale if age[i] > 0 else f32(0)
        result[0, i] = np.int32(min(total * known, f32(255)))
        result[1, i] = np.int32(min(colour * known, f32(255)))
        result[2, i] = np.int32(min(contrast, f32(255)))
    return result.reshape((3, *shape))


@kernel
def watch(
    luma: Array, before: Array, deviation: Array, colour: Array, changed: Array, history: Array, seconds: f32
) -> None:
    """Update how long each changed pixel has been at rest, and how often each pixel flickers."""
    luma, before, deviation = luma.ravel(), before.ravel(), deviation.ravel()
    colour, changed = colour.ravel(), changed.ravel()
    age, rest, flicker = history[AGE].ravel(), history[REST].ravel(), history[FLICKER].ravel()
    for i in range(len(luma)):
        calm = abs(f32(luma[i]) - f32(before[i])) < f32(6) + f32(3) * deviation[i]
        rest[i] = rest[i] + seconds if calm & (changed[i] > 0) else f32(0)
    for i in range(len(luma)):
        # The sign holds whether the pixel was outside its tolerance. The offset keeps it from being lost.
        outside, level = colour[i] > UNIT, abs(flicker[i])
        flipped = f32(1) if outside != (flicker[i] < 0) else f32(1e-6)
        level += seconds / min(age[i] + f32(10) * seconds, f32(2) + seconds) * (flipped - level)
        flicker[i] = -level if outside else level


@kernel
def choose_rates(history: Array, held: Array, seconds: f32, memory: f32, haste: f32) -> Array:
    """Age each pixel, and give the learning rates of its means and of its deviations.

    Pixels under an object are `held`, and learn slowly. They are let go where they flicker, as on water,
    and by the share `haste` everywhere.
    """
    age, rest, flicker = history[AGE].ravel(), history[REST].ravel(), history[FLICKER].ravel()
    held, rates = held.ravel(), np.empty((2, len(age)), f32)
    mean_rate, deviation_rate = rates[0], rates[1]
    for i in range(len(age)):
        hold = (held[i] > 0) & (age[i] > 0)
        age[i] = min(age[i] + seconds * (f32(_HELD_AGEING) if hold else f32(1)), f32(_OLDEST))
        average = min(seconds / age[i], f32(1))
        rate = min(max(average, seconds / memory), f32(1))
        freed = rate * min(max(abs(flicker[i]) * f32(1 / _RESTLESS) - f32(1), haste), f32(1))
        creep = average * f32(_HELD_MEAN) if rest[i] < f32(0.3) else f32(0)
        mean_rate[i] = max(creep, freed) if hold else rate
        deviation_rate[i] = max(average * f32(_HELD_DEVIATION), freed) if hold else rate
    return rates


@kernel
def learn(features: Array, before: Array, means: Array, deviations: Array, held: Array, rates: Array) -> None:
    """Move the model toward a frame."""
    held, mean_rate, deviation_rate = held.ravel(), rates[0], rates[1]
    for k in range(5):
        value, last, mean, deviation = features[k].ravel(), before[k].ravel(), means[k].ravel(), deviations[k].ravel()
        for i in range(len(value)):
            error = f32(value[i]) - mean[i]
            # A smooth object is far from the mean but near its last value, so it does not pass for noise.
            noise = min(abs(error), abs(f32(value[i]) - f32(last[i])) if held[i] else f32(255))
            noise = min(max(noise, f32(0.01)), f32(2.5) * deviation[i] + f32(1))
            deviation[i] += deviation_rate[i] * (noise - deviation[i])
            mean[i] += mean_rate[i] * error
