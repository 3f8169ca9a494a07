"""True boxes in MOTChallenge form: frame, id, left, top, width, height, and a flag that is 0 to ignore."""

from array import array
from collections import defaultdict
from pathlib import Path

import numpy as np

from uavwatch.core.arrays import Array, Mask
from uavwatch.core.errors import SourceError
from uavwatch.core.truth import FOREGROUND, UNSCORED
from uavwatch.datasets.rows import number_rows


def read_mot(path: Path) -> dict[int, Array]:
    """For each frame number, rows of left, top, right, bottom and whether the box is scored."""
    frames: dict[int, array[float]] = defaultdict(lambda: array("d"))
    columns = 0
    for line, row in number_rows(path):
        columns = columns or len(row)
        if len(row) < 6 or row[0] < 0 or not row[0].is_integer() or min(row[4:6]) < 0:
            raise SourceError(f"Cannot read {path}: line {line} is not 'frame,id,left,top,width,height'.")
        if len(row) != columns:
            raise SourceError(f"Cannot read {path}: line {line} has {len(row)} values and the first has {columns}.")
        frame, _, left, top, width, height, *rest = row
        frames[int(frame)].extend((left, top, left + width, top + height, rest[:1] != [0]))
    if not frames:
        raise SourceError(f"Cannot read {path}: it holds no boxes.")
    return {frame: np.array(values).reshape(-1, 5) for frame, values in frames.items()}


def fill_boxes(rows: Array, width: int, height: int) -> Mask:
    """A true mask of filled boxes. A scored box wins where it overlaps an ignored one."""
    mask = np.zeros((height, width), np.uint8)
    for left, top, right, bottom, scored in np.maximum(rows[np.argsort(rows[:, 4])], 0).round().astype(int):
        mask[top:bottom, left:right] = FOREGROUND if scored else UNSCORED
    return mask
