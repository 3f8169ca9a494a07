"""The tracked objects of one frame."""

from dataclasses import dataclass

from uavwatch.core.arrays import Array, Boxes


@dataclass(frozen=True, slots=True)
class Tracks:
    """Parallel arrays, in order of id."""

    ids: Array
    """Count from 1 within a source."""
    boxes: Boxes
    classes: Array
    """Class names. An id keeps one class."""
    scores: Array
    """The detector's score at the latest sighting."""
    seen: Array
    """True where the detector saw the object in this frame, False where the box was carried."""

    def __len__(self) -> int:
        return len(self.ids)
