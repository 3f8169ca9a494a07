"""Tells photographs from thumbnails, and from the frames of a video."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from uavwatch.core.errors import SourceError
from uavwatch.video.images import read_picture
from uavwatch.video.telemetry.tags import read_tags

# The smallest thermal cameras on drones write 640x512, and previews are 160 or 320 wide.
_SMALLEST_PHOTOGRAPH = 400
_PAIRS = 5
_ALIKE = 0.5
_FLAT = 6.0
_SLOWEST_VIDEO_SECONDS = 2
# About a metre.
_MOVED_DEGREES = 1e-5


def is_photograph(path: Path) -> bool:
    tags = read_tags(path)
    return tags.is_from_camera and max(tags.size) >= _SMALLEST_PHOTOGRAPH


def are_frames(pictures: Sequence[Path]) -> bool:
    """Whether most of a few neighbouring pairs follow on from each other."""
    starts = np.linspace(0, len(pictures) - 2, min(max(len(pictures) - 1, 0), _PAIRS)).astype(int)
    return 2 * sum(_follows(pictures[start], pictures[start + 1]) for start in starts) > len(starts)


def _follows(first: Path, second: Path) -> bool:
    before, after = read_tags(first), read_tags(second)
    if before.pose.has_fix and after.pose.has_fix:
        is_placed = not np.isnan(before.pose.height)
        if is_placed or np.abs(np.subtract(before.pose[:2], after.pose[:2])).max() > _MOVED_DEGREES:
            return False
    if before.taken and after.taken and abs((after.taken - before.taken).total_seconds()) >= _SLOWEST_VIDEO_SECONDS:
        return False
    try:
        images = read_picture(first), read_picture(second)
    except SourceError:
        return True
    one, other = (cv2.resize(image, (16, 12), interpolation=cv2.INTER_AREA).mean(axis=2).ravel() for image in images)
    is_alike = min(one.std(), other.std()) < _FLAT or np.corrcoef(one, other)[0, 1] > _ALIKE
    return images[0].shape == images[1].shape and bool(is_alike)
