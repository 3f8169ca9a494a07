"""Pictures with their true boxes."""

from dataclasses import dataclass
from pathlib import Path

from uavwatch.core.arrays import Array, Boxes


@dataclass(frozen=True, slots=True)
class LabelledPicture:
    path: Path
    width: int
    """Of the upright picture, as are the boxes."""
    height: int
    boxes: Boxes
    classes: Array
    """Integer indices into the data set's class names."""
    is_crowd: Array
    """Regions of objects that are not labelled one by one: neither objects nor background."""
    areas: Array
    """What sorts objects into small, medium and large: COCO's own figure, or else the box's area."""


@dataclass(frozen=True, slots=True)
class Dataset:
    classes: tuple[str, ...]
    train: tuple[LabelledPicture, ...]
    val: tuple[LabelledPicture, ...]
    notices: tuple[str, ...] = ()
    """What the user should know before relying on it, a sentence each."""
