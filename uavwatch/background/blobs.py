"""Connected regions of a mask. They are found from its runs, so the cost follows the foreground's size."""

import numpy as np

from uavwatch.background.bits import ALL, ONE, WORD, Bits
from uavwatch.core.arrays import Array, Boxes, Mask
from uavwatch.core.kernels import at, kernel

ROW, START, END, BLOB = range(4)
"""The columns of a table of runs. END is one past the last pixel."""


def find_blobs(mask: Mask) -> Boxes:
    """The box around each 8-connected region, from the top of the picture down."""
    return measure(*label(Bits.pack(mask).words))[0].astype(np.float64)


@kernel
def _lowest_bit(word: np.uint64) -> int:
    """The exponent of a power of two is its place."""
    return int(np.float64(word & (~word + ONE)).view(np.int64) >> 52) - 1023


@kernel
def find_runs(words: Array) -> Array:
    """Every horizontal stretch of foreground in reading order, each as a blob of its own."""
    edges, count = np.empty_like(words), 0
    for y in range(len(words)):
        carry = at(0)
        for n in range(words.shape[1]):
            word = words[y, n]
            edges[y, n], carry = word ^ (word << ONE | carry), word >> at(WORD - 1)
            starts = edges[y, n] & word
            while starts:
                starts, count = starts & (starts - ONE), count + 1
    runs, found = np.empty((count, 4), np.int32), 0
    for y in range(len(words)):
        for n in range(words.shape[1]):
            word = edges[y, n]
            while word:
                run = found // 2
                runs[run, ROW], runs[run, START + found % 2], runs[run, BLOB] = y, n * WORD + _lowest_bit(word), run
                word, found = word & (word - ONE), found + 1
    return runs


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
def label(words: Array) -> tuple[Array, int]:
    """The runs of a packed mask with their blobs, and the number of blobs."""
    runs = find_runs(words)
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
def flip(words: Array, runs: Array, chosen: Array) -> Array:
    """A packed mask with the pixels of the chosen blobs inverted."""
    flipped = words.copy()
    for n in range(len(runs)):
        if chosen[runs[n, BLOB]]:
            row, start, end = runs[n, ROW], runs[n, START], runs[n, END]
            flipped[row, start // WORD] ^= ALL << at(start % WORD)
            for word in range(start // WORD + 1, end // WORD + 1):
                flipped[row, word] ^= ALL
            flipped[row, end // WORD] ^= ALL << at(end % WORD)
    return flipped
