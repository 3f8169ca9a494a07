"""Pick small textured patches and find them again in another picture, whatever the light."""

import numpy as np

from uavwatch.core.arrays import Array, Image, Points
from uavwatch.core.kernels import at, f32, kernel

SIDE = 8
_AREA = SIDE * SIDE
_HALF = (SIDE - 1) / 2
_MIN_TEXTURE = 2.0 * _AREA
"""The weaker direction of a usable patch has gradients above sensor noise."""


@kernel
def _texture(grey: Image, left: int, top: int) -> float:
    """The smaller eigenvalue of the patch's gradient matrix (Shi and Tomasi)."""
    xx = xy = yy = np.int32(0)
    for y in range(top, top + SIDE):
        above, row, below = grey[y - 1, left:], grey[y, left - 1 :], grey[y + 1, left:]
        for x in range(SIDE):
            across, down = np.int32(row[x + 2]) - np.int32(row[x]), np.int32(below[x]) - np.int32(above[x])
            xx, xy, yy = xx + across * across, xy + across * down, yy + down * down
    return (xx + yy - np.hypot(1.0 * (xx - yy), 2.0 * xy)) / 8


@kernel
def pick(grey: Image, columns: int, rows: int) -> Points:
    """The centre of the best patch in each cell of a grid, so that no one object outvotes the scene."""
    height, width = grey.shape[0] - 2 * SIDE, grey.shape[1] - 2 * SIDE
    found, count = np.empty((columns * rows, 2)), 0
    for cell in range(columns * rows):
        row, column = divmod(cell, columns)
        best, centre = _MIN_TEXTURE, (0.0, 0.0)
        for top in range(SIDE // 2 + height * row // rows, SIDE // 2 + height * (row + 1) // rows, SIDE):
            first, last = width * column // columns, width * (column + 1) // columns
            for left in range(SIDE // 2 + first, SIDE // 2 + last, SIDE):
                texture = _texture(grey, left, top)
                if texture > best:
                    best, centre = texture, (left + _HALF, top + _HALF)
        if best > _MIN_TEXTURE:
            found[count], count = centre, count + 1
    return found[:count]


@kernel
def _sample(grey: Image, x: float, y: float, patch: Array) -> bool:
    """Fill `patch` from around a point, bilinearly. False if that would leave the picture."""
    x, y = x - _HALF, y - _HALF
    if not (0 <= x < grey.shape[1] - SIDE and 0 <= y < grey.shape[0] - SIDE):
        return False
    left, top = at(x), at(y)
    right, down = f32(x - left), f32(y - top)
    one = at(1)
    for row in range(SIDE):
        v = top + at(row)
        for column in range(SIDE):
            u = left + at(column)
            upper = f32(grey[v, u]) * (f32(1) - right) + f32(grey[v, u + one]) * right
            lower = f32(grey[v + one, u]) * (f32(1) - right) + f32(grey[v + one, u + one]) * right
            patch[row * SIDE + column] = upper + (lower - upper) * down
    return True


@kernel
def _dot(first: Array, second: Array) -> f32:
    total = f32(0)
    for i in range(_AREA):
        total += first[i] * second[i]
    return total


@kernel
def _centre(patch: Array) -> None:
    total = f32(0)
    for i in range(_AREA):
        total += patch[i]
    for i in range(_AREA):
        patch[i] -= total / f32(_AREA)


@kernel
def describe(grey: Image, points: Points) -> Array:
    """For each point its patch, of mean 0 and length 1, and the two filters that give its shift.

    The filters are Lucas and Kanade's least-squares solution. All three are 0 too near the border.
    """
    templates = np.zeros((len(points), 3, _AREA), f32)
    near = np.empty((4, _AREA), f32)
    for n in range(len(points)):
        x, y, patch = points[n, 0], points[n, 1], templates[n, 0]
        inside = _sample(grey, x + 1, y, near[0]) and _sample(grey, x - 1, y, near[1])
        if not (inside and _sample(grey, x, y + 1, near[2]) and _sample(grey, x, y - 1, near[3])):
            continue
        _sample(grey, x, y, patch)
        _centre(patch)
        scale = f32(1 / np.sqrt(_dot(patch, patch) + 1e-3))
        across, down = near[0], near[2]
        for i in range(_AREA):
            patch[i] *= scale
            across[i] = (across[i] - near[1, i]) * scale * f32(0.5)
            down[i] = (down[i] - near[3, i]) * scale * f32(0.5)
        _centre(across)
        _centre(down)
        xx, xy, yy = _dot(across, across) + 1e-3, _dot(across, down), _dot(down, down) + 1e-3
        for i in range(_AREA):
            templates[n, 1, i] = (yy * across[i] - xy * down[i]) / (xx * yy - xy * xy)
            templates[n, 2, i] = (xx * down[i] - xy * across[i]) / (xx * yy - xy * xy)
    return templates


@kernel
def follow(templates: Array, grey: Image, guesses: Points, steps: int, precision: float) -> tuple[Points, Array]:
    """Where each patch is, searching from its guess, and its correlation there (0 if it is lost)."""
    found, likeness = guesses.copy(), np.zeros(len(guesses))
    patch = np.empty(_AREA, f32)
    for n in range(len(guesses)):
        template, x, y = templates[n], guesses[n, 0], guesses[n, 1]
        for _ in range(steps):
            if not _sample(grey, x, y, patch):
                likeness[n] = 0
                break
            _centre(patch)
            scale = 1 / np.sqrt(_dot(patch, patch) + 1e-3)
            likeness[n] = _dot(patch, template[0]) * scale
            dx = _dot(template[1], template[0]) - _dot(template[1], patch) * scale
            dy = _dot(template[2], template[0]) - _dot(template[2], patch) * scale
            x, y = x + dx, y + dy
            if dx * dx + dy * dy < precision * precision:
                break
        if likeness[n] > 0.5:
            found[n, 0], found[n, 1] = x, y
    return found, likeness
