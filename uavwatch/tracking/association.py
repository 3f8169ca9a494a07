"""Which detection belongs to which track."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes

# How far a detection's centre strays from the object's, in its width and height.
_CENTRE_NOISE = np.array([0.16, 0.08])
# And its width and height, as logarithms.
_SIZE_NOISE = np.array([0.3, 0.13])
_APPEARANCE_WEIGHT = 14.0
_USUAL_APPEARANCE = 0.2
# Beyond this a difference says no more, so that a light switching on cannot outweigh the position.
_WORST_APPEARANCE = 0.55
_STRENGTH_WEIGHT = 1.5
_OTHER_KIND = 5.0


def surprise(offsets: Array, deviations: Array) -> Array:
    """Minus the log-likelihood of offsets on the last axis, with heavy tails: a box is sometimes far off."""
    return 3 * np.log1p((offsets / deviations) ** 2 / 5).sum(axis=-1)


def size_cost(first: Boxes, second: Boxes, slack: Array | float = 1.0) -> Array:
    ratios = np.log(box.sizes(first))[:, None] - np.log(box.sizes(second))[None]
    return surprise(ratios, _SIZE_NOISE * slack)


def appearance_cost(distances: Array) -> Array:
    return _APPEARANCE_WEIGHT * (np.minimum(distances, _WORST_APPEARANCE) - _USUAL_APPEARANCE)


def kind_cost(first: list[str], second: list[str]) -> Array:
    return _OTHER_KIND * (np.array(first, str)[:, None] != np.array(second, str)[None])


def detection_costs(expected: Boxes, variances: Array, found: Boxes, strengths: Array) -> Array:
    """The cost of every pair by place, size and score; lower is likelier."""
    noise = _CENTRE_NOISE * np.maximum(box.sizes(expected)[:, None], box.sizes(found)[None])
    deviations = np.sqrt(noise**2 + variances[:, None, None])
    offsets = box.centres(expected)[:, None] - box.centres(found)[None]
    # A track that could be anywhere must not win a detection from one that is known to be there.
    vagueness = np.log(deviations / noise).sum(axis=-1)
    weakness = _STRENGTH_WEIGHT * (1 - np.minimum(strengths, 1.5))
    return surprise(offsets, deviations) + vagueness + size_cost(expected, found) + weakness


def assign(costs: Array, limit: float) -> tuple[Array, Array]:
    """The rows and columns of the cheapest pairing, in which no pair costs `limit` or more."""
    rows, columns = linear_sum_assignment(np.minimum(costs - limit, 0))
    good = costs[rows, columns] < limit
    return rows[good], columns[good]
