"""Connected regions of a mask. They are found from its runs, so the cost follows the foreground's size."""

import numpy as np

from uavwatch.background.kernels import kernel
from uavwatch.core.arrays import Array, Boxes, Mask

ROW, START, END, BLOB = range(4)
"""The columns of a table of runs. END is one past the last pixel."""


def find_blobs(mask: Mask) -> Boxes:
    """The box around each 8-connected region, from the top of the picture down."""
    return measure(*label(np.ascontiguousarray(mask)))[0].astype(np.float64)


@kernel
def find_runs(mask: Mask) -> Array:
    """Every horizontal stretch of foreground in reading order, each as a blob of its own."""
    height, width = mask.shape
    changes = np.zeros((width + 8) // 8 * 8, np.uint8)
    words = changes.view(np.uint64)
    edges = np.empty(len(changes) + 1, np.int32)
    runs, count = np.empty((width + 256, 4), np.int32), 0
    for y in range(height):
        row, inner = mask[y], changes[1:]
        changes[0], changes[width] = row[0] != 0, row[width - 1] != 0
        for x in range(width - 1):
            inner[x] = (row[x] != 0) != (row[x + 1] != 0)
        found = 0
        for word in range(len(words)):
            if words[word]:
                for x in range(8 * word, 8 * word + 8):
                    edges[found] = x
                    found += changes[x]
        if count + found > len(runs):
            runs = np.concatenate((runs, runs))
        for n in range(0, found, 2):
            runs[count, ROW], runs[count, BLOB] = y, count
            runs[count, START], runs[count, END] = edges[n], edges[n + 1]
            count += 1
    return runs[:count]


@kernel
def _root(runs: Array, n: int) -> int:
    while runs[n, BLOB] != n:
        runs[n, BLOB] = runs[runs[n, BLOB], BLOB]
        n = runs[n, BLOB]
    return n


@kernel
def connect(runs: Array, reach: int) -> int:
    """Number the runs' blobs from 0 and count them. A `reach` of 1 joins diagonals and 0 does not."""
    above = 0
    for n in range(len(runs)):
        row, start, end = runs[n, ROW] - 1, runs[n, START] - reach, runs[n, END] + reach
        while runs[above, ROW] < row or (runs[above, ROW] == row and runs[above, END] <= start):
            above += 1
        other = above
        while runs[other, ROW] == row and runs[other, START] < end:
            first, second = _root(runs, other), _root(runs, n)
            runs[max(first, second), BLOB] = min(first, second)
            other += 1
    count = 0
    for n in range(len(runs)):
        # A run's parent comes before it, and so already holds its blob's number.
        if runs[n, BLOB] == n:
            runs[n, BLOB], count = count, count + 1
        else:
            runs[n, BLOB] = runs[runs[n, BLOB], BLOB]
    return count


@kernel
def label(mask: Mask) -> tuple[Array, int]:
    """The runs of a mask with their blobs, and the number of blobs."""
    runs = find_runs(mask)
    return runs, connect(runs, 1)


@kernel
def measure(runs: Array, count: int) -> tuple[Array, Array]:
    """Each blob's box and its area in pixels."""
    boxes, areas = np.zeros((count, 4), np.int32), np.zeros(count, np.int32)
    for n in range(len(runs)):
        row, start, end, blob = runs[n, ROW], runs[n, START], runs[n, END], runs[n, BLOB]
        if areas[blob] == 0:
            boxes[blob, 0], boxes[blob, 1] = start, row
        boxes[blob, 0], boxes[blob, 2] = min(boxes[blob, 0], start), max(boxes[blob, 2], end)
        boxes[blob, 3] = row + 1
        areas[blob] += end - start
    return boxes, areas


@kernel
def paint(mask: Mask, runs: Array, chosen: Array, value: int) -> None:
    """Set the pixels of the chosen blobs."""
    for n in range(len(runs)):
        if chosen[runs[n, BLOB]]:
            mask[runs[n, ROW], runs[n, START] : runs[n, END]] = value
