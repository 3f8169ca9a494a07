"""Find the changes at rest that are no object: the place that one has left, or a patch of new light."""

import numpy as np

from uavwatch.background.blobs import BLOB, END, ROW, START, label
from uavwatch.background.fusion.pixels import AGE, BLUE, REST
from uavwatch.background.fusion.shadows import shows_through, tone
from uavwatch.core.arrays import Array, Mask
from uavwatch.core.kernels import f32, kernel

UNCONFIRMED = 1.0
"""A background that was seen for fewer seconds than this may itself have been an object."""
_REACH = 3
_MARGIN, _LEAST_CONTRAST = 1.5, 300
_SEE_THROUGH, _PRIOR_WEIGHT = 0.6, 10


@kernel
def _outline_contrast(changed: Mask, features: Array, means: Array, y: int, x: int) -> tuple[f32, f32]:
    """How far a pixel differs from the unchanged ones near it: in the frame, and in the background."""
    new = old = f32(0)
    for down, across in ((0, _REACH), (0, -_REACH), (_REACH, 0), (-_REACH, 0)):
        v, u = y + down, x + across
        if 0 <= v < changed.shape[0] and 0 <= u < changed.shape[1] and not changed[v, u]:
            for k in range(BLUE + 1):
                new += abs(f32(features[k, y, x]) - f32(features[k, v, u]))
                old += abs(means[k, y, x] - means[k, v, u])
    return new, old


@kernel
def find_ghosts(resting: Array, changed: Mask, features: Array, means: Array) -> tuple[Array, Array]:
    """The runs of the blobs in a packed mask of resting pixels, and for each blob whether it is a ghost.

    An object's outline is in the frame and a ghost's is in the background. Light leaves the texture alone.
    """
    runs, count = label(resting)
    new, old, agreed, weights = np.zeros((4, count))
    for run in runs:
        y, blob = run[ROW], run[BLOB]
        for x in range(run[START] + y % 2, run[END], 2):
            in_frame, in_background = _outline_contrast(changed, features, means, y, x)
            agreement, weight = shows_through(features, means, y, x, tone(features, means, y, x))
            new[blob] += 2 * in_frame
            old[blob] += 2 * in_background
            agreed[blob] += agreement * weight
            weights[blob] += weight
    return runs, (_MARGIN * new + _LEAST_CONTRAST < old) | (agreed > _SEE_THROUGH * (weights + _PRIOR_WEIGHT))


@kernel
def absorb(runs: Array, ghosts: Array, features: Array, means: Array, history: Array, linger: float) -> None:
    """Make background of the ghosts, of what outlasts an unconfirmed one, and of what rests for `linger`."""
    age, rest = history[AGE], history[REST]
    for run in runs:
        y = run[ROW]
        for x in range(run[START], run[END]):
            if ghosts[run[BLOB]] or rest[y, x] > (age[y, x] if age[y, x] < UNCONFIRMED else linger):
                rest[y, x] = 0
                for k in range(len(means)):
                    means[k, y, x] = features[k, y, x]
