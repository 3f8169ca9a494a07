"""The change-detection layout: `input`, `groundtruth` and `temporalROI.txt` side by side."""

from pathlib import Path

from uavwatch.core.errors import SourceError
from uavwatch.datasets.rows import number_rows

INPUT, TRUTH = "input", "groundtruth"
_RANGE_FILE = "temporalROI.txt"


def scored_range(masks: Path) -> range | None:
    """The numbers to score, if a file among or beside the masks limits them."""
    places = [masks, masks.absolute().parent] if masks.absolute().name == TRUTH else [masks]
    path = next((place / _RANGE_FILE for place in places if (place / _RANGE_FILE).is_file()), None)
    if path is None:
        return None
    numbers = [number for _, row in number_rows(path) for number in row]
    if len(numbers) != 2 or numbers[0] > numbers[1] or not all(map(float.is_integer, numbers)):
        raise SourceError(f"Cannot read {path}: it must hold two whole numbers, the first and last frame to score.")
    return range(int(numbers[0]), int(numbers[1]) + 1)
