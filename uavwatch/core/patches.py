"""Pick small textured patches and find them again in another picture, whatever the light."""

import numpy as np

from uavwatch.core.arrays import Array, Image, Points
from uavwatch.core.kernels import at, f32, kernel

SIDE = 8
_AREA = SIDE * SIDE
_HALF = (SIDE - 1) / 2
_ROOM = 2 * _AREA
"""Holds the pixels under a patch and its rim, and one more that the flat loop reads."""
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
def _sample(grey: Image, x: float, y: float, side: int, pixels: Array, square: Array) -> bool:
    """Fill `square` from around a point, bilinearly, in rows of `side + 1`. False if that would leave the picture.

    The pixels are first copied out, since one flat loop is vectorised and many short ones are not.
    """
    x, y, pitch = x - (side - 1) / 2, y - (side - 1) / 2, side + 1
    if not (0 <= x < grey.shape[1] - side and 0 <= y < grey.shape[0] - side):
        return False
    left, top = at(x), at(y)
    right, down = f32(x - left), f32(y - top)
    for row in range(pitch):
        for column in range(pitch):
            pixels[at(row * pitch + column)] = grey[top + at(row), left + at(column)]
    for i in range(side * pitch):
        upper = pixels[i] + (pixels[at(i + 1)] - pixels[i]) * right
        lower = pixels[at(i + pitch)] + (pixels[at(i + pitch + 1)] - pixels[at(i + pitch)]) * right
        square[i] = upper + (lower - upper) * down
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
    pixels, square = np.zeros(_ROOM, f32), np.empty(_ROOM, f32)
    patch, across, down = np.empty(_AREA, f32), np.empty(_AREA, f32), np.empty(_AREA, f32)
    # With a rim of one pixel, for the gradients.
    side, pitch = SIDE + 2, SIDE + 3
    for n in range(len(points)):
        if not _sample(grey, points[n, 0], points[n, 1], side, pixels, square):
            continue
        for row in range(SIDE):
            for column in range(SIDE):
                i, middle = at(row * SIDE + column), (row + 1) * pitch + column + 1
                patch[i] = square[at(middle)]
                across[i] = square[at(middle + 1)] - square[at(middle - 1)]
                down[i] = square[at(middle + pitch)] - square[at(middle - pitch)]
        _centre(patch)
        scale = f32(1 / np.sqrt(_dot(patch, patch) + 1e-3))
        for i in range(_AREA):
            across[i] *= scale * f32(0.5)
            down[i] *= scale * f32(0.5)
        _centre(across)
        _centre(down)
        xx, xy, yy = _dot(across, across) + 1e-3, _dot(across, down), _dot(down, down) + 1e-3
        determinant = xx * yy - xy * xy
        xx, xy, yy = xx / determinant, xy / determinant, yy / determinant
        for i in range(_AREA):
            templates[n, 0, i] = patch[i] * scale
            templates[n, 1, i] = f32(yy) * across[i] - f32(xy) * down[i]
            templates[n, 2, i] = f32(xx) * down[i] - f32(xy) * across[i]
    return templates


@kernel
def follow(templates: Array, grey: Image, guesses: Points, steps: int, precision: float) -> tuple[Points, Array]:
    """Where each patch is, searching from its guess, and its correlation there (0 if it is lost)."""
    found, likeness = guesses.copy(), np.zeros(len(guesses))
    pixels, square, patch = np.zeros(_ROOM, f32), np.empty(_ROOM, f32), np.empty(_AREA, f32)
    for n in range(len(guesses)):
        wanted, across, down, x, y = templates[n, 0], templates[n, 1], templates[n, 2], guesses[n, 0], guesses[n, 1]
        aim_x, aim_y = _dot(across, wanted), _dot(down, wanted)
        for _ in range(steps):
            if not _sample(grey, x, y, SIDE, pixels, square):
                likeness[n] = 0
                break
            for row in range(SIDE):
                for column in range(SIDE):
                    patch[at(row * SIDE + column)] = square[at(row * (SIDE + 1) + column)]
            _centre(patch)
            scale = 1 / np.sqrt(_dot(patch, patch) + 1e-3)
            likeness[n] = _dot(patch, wanted) * scale
            dx, dy = aim_x - _dot(across, patch) * scale, aim_y - _dot(down, patch) * scale
            x, y = x + dx, y + dy
            if dx * dx + dy * dy < precision * precision:
                break
        if likeness[n] > 0.5:
            found[n, 0], found[n, 1] = x, y
    return found, likeness
