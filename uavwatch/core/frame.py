"""One picture of a source."""

from dataclasses import dataclass

from uavwatch.core.arrays import Image


@dataclass(frozen=True, slots=True)
class Frame:
    number: int
    """Counts from 1."""
    time: float
    """Seconds since the source's first frame, from its timestamps."""
    image: Image
    """Upright BGR with square pixels, contiguous, and the same size throughout a source."""
