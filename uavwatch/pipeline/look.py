"""A request for the detector."""

from dataclasses import dataclass

from uavwatch.core.arrays import Array, Image


@dataclass(frozen=True, slots=True)
class Look:
    """Plain data, so that another thread or process can answer it."""

    step: int
    """Which of the source's processed frames it is of, from 0."""
    time: float
    region: Array
    """The box of the frame to look at, in whole pixels."""
    zoom: float
    """How much the detector enlarges the pixels."""
    image: Image
    """The region's pixels."""
