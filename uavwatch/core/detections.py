"""What a detector found in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from uavwatch.core.arrays import Array, Boxes


@dataclass(frozen=True, slots=True)
class Detections:
    boxes: Boxes
    classes: Array
    """Class names."""
    scores: Array
    """The model's own scores, from 0 to 1."""
    strengths: Array
    """The scores on a scale that all models share: 0 is barely worth keeping, 1 or more is sure."""

    def __post_init__(self) -> None:
        count = len(self.boxes)
        if self.boxes.shape != (count, 4) or {len(self.classes), len(self.scores), len(self.strengths)} != {count}:
            raise ValueError("Detections need (n, 4) boxes and n classes, scores and strengths.")

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, chosen: Array) -> Self:
        return type(self)(self.boxes[chosen], self.classes[chosen], self.scores[chosen], self.strengths[chosen])

    def shifted(self, corner: Sequence[float] | Array) -> Self:
        """From a crop's pixels to those of the picture in which the crop starts at `corner`."""
        return replace(self, boxes=self.boxes + np.tile(corner, 2))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__slots__))
