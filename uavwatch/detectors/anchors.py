"""How well anchors fit a set's boxes, and the search for the best ones (Fang and others, 2021)."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array
from uavwatch.core.labels import LabelledPicture

RATIOS = (0.5, 1.0, 2.0)
THRESHOLDS = (0.5, 0.6, 0.7)
DOUBLING_COST = 0.04
"""The coverage that twice as many anchors must gain to be worth their time and memory."""

_ZOOMS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0)
_STRIDES = (8, 16)
_SCALES = tuple(round(8 * 2 ** (step / 2)) for step in range(13))
_SCALE_COUNTS = (3, 4, 5)


@dataclass(frozen=True)
class AnchorSet:
    zoom: float
    """How much the picture is enlarged. Strides and scales are in its pixels after that."""
    strides: tuple[int, ...]
    """One that has all the scales, or one for each scale."""
    scales: tuple[int, ...]
    intermediate: bool = False
    """Whether each scale has another half an octave above it."""

    def placed(self) -> list[tuple[int, float]]:
        """Each scale with its stride."""
        pairs = zip(itertools.cycle(self.strides), self.scales)
        factors = (1, math.sqrt(2)) if self.intermediate else (1,)
        return [(stride, scale * factor) for stride, scale in pairs for factor in factors]

    def count(self, width: int, height: int) -> int:
        """The anchors on a picture of this size."""
        cells = (_cells(width, self.zoom, stride) * _cells(height, self.zoom, stride) for stride, _ in self.placed())
        return len(RATIOS) * int(sum(cells))


def pyramid(lowest_level: int, smallest_scale: int, intermediate: bool) -> AnchorSet:
    """Five levels, each with twice the stride and scale of the last. Level n has a stride of 2 to the n."""
    strides, scales = (tuple(first << step for step in range(5)) for first in (1 << lowest_level, smallest_scale))
    return AnchorSet(1.0, strides, scales, intermediate)


PAPER_SINGLE_LEVEL = tuple(
    AnchorSet(zoom, (8,), tuple(scale for scale in (8, 16, 32, 64, 128, 256) if smallest <= scale <= largest))
    for zoom, smallest, largest in itertools.product((1.0, 0.5), (8, 16, 32), (128, 256))
)
"""The rows of its Table 1."""
PAPER_MULTI_LEVEL = tuple(itertools.starmap(pyramid, itertools.product((2, 3), (8, 16, 32), (False, True))))
"""The rows of its Table 2."""
PAPER_CHOICE = AnchorSet(1.0, (8,), (16, 32, 64, 128))


@dataclass(frozen=True)
class Fit:
    anchor_set: AnchorSet
    anchors: int
    """On a picture, on average."""
    shares: tuple[float, ...]
    """Of the boxes whose best IoU is above each of `THRESHOLDS`."""

    @property
    def coverage(self) -> float:
        return sum(self.shares) / len(self.shares)

    @property
    def merit(self) -> float:
        return self.coverage - DOUBLING_COST * math.log2(self.anchors)


@dataclass(frozen=True)
class Objects:
    """A set's boxes. Each array is (2, boxes): x and y, or width and height."""

    centres: Array
    sizes: Array
    frames: Array
    """The size of each box's picture."""
    pictures: Mapping[tuple[int, int], int]
    """How many there are of each size."""

    @classmethod
    def of(cls, pictures: Sequence[LabelledPicture]) -> Self:
        own = [picture.boxes[~picture.is_crowd] for picture in pictures]
        frames = [(picture.width, picture.height) for picture in pictures]
        boxes = np.concatenate(own)
        columns = box.centres(boxes), box.sizes(boxes), np.repeat(frames, [len(each) for each in own], axis=0)
        centres, sizes, box_frames = (np.ascontiguousarray(column.T, float) for column in columns)
        return cls(centres, sizes, box_frames, Counter(frames))

    @property
    def sides(self) -> Array:
        """The side of a square of each box's area."""
        return np.sqrt(self.sizes.prod(axis=0))

    def best_ious(self, anchor_set: AnchorSet) -> Array:
        """For each box, its highest IoU with any anchor."""
        by_stride = itertools.groupby(anchor_set.placed(), lambda pair: pair[0])
        ious = [self._ious(anchor_set.zoom, stride, (scale for _, scale in pairs)) for stride, pairs in by_stride]
        return np.concatenate(ious).max(axis=0)

    def fit(self, anchor_set: AnchorSet) -> Fit:
        ious = self.best_ious(anchor_set)
        shares = tuple(float((ious > threshold).mean()) for threshold in THRESHOLDS)
        total = sum(anchor_set.count(*size) * pictures for size, pictures in self.pictures.items())
        return Fit(anchor_set, round(total / sum(self.pictures.values())), shares)

    def search(self) -> list[Fit]:
        """The best scales for each zoom and stride, by merit, highest first."""
        fits = [self.fit(self._best_scales(zoom, stride)) for zoom, stride in itertools.product(_ZOOMS, _STRIDES)]
        return sorted(fits, key=lambda fit: -fit.merit)

    def _best_scales(self, zoom: float, stride: int) -> AnchorSet:
        """Tries every choice. A box matters only by which scales fit it, and few such patterns occur."""
        ious, bits = self._ious(zoom, stride, _SCALES), 1 << np.arange(len(_SCALES))
        patterns, boxes = np.unique([bits @ (ious > threshold) for threshold in THRESHOLDS], return_counts=True)
        choices = [each for count in _SCALE_COUNTS for each in itertools.combinations(range(len(_SCALES)), count)]
        masks = np.array([sum(1 << place for place in choice) for choice in choices])
        coverage = ((masks[:, None] & patterns) > 0) @ boxes / boxes.sum()
        merit = coverage - DOUBLING_COST * np.log2([len(choice) for choice in choices])
        # Of choices that cover alike, the one whose scales are nearest to the boxes.
        nearness = ious.mean(axis=1)
        best = max(np.flatnonzero(merit == merit.max()), key=lambda index: nearness[list(choices[index])].sum())
        return AnchorSet(zoom, (stride,), tuple(_SCALES[place] for place in choices[best]))

    def _ious(self, zoom: float, stride: int, scales: Iterable[float]) -> Array:
        """(scales, boxes). Of all the anchors of one shape, the one in the nearest cell overlaps a box most."""
        centres, sizes = self.centres * zoom, self.sizes * zoom
        cells = np.minimum(centres // stride, _cells(self.frames, zoom, stride) - 1)
        reach, areas = sizes / 2 - np.abs(centres - (cells + 0.5) * stride), sizes.prod(axis=0)

        def shared(scale: float, ratio: float) -> Array:
            shape = scale * np.array([[ratio**-0.5], [ratio**0.5]])
            wide, tall = np.minimum(reach + shape / 2, np.minimum(sizes, shape)).clip(min=0)
            return wide * tall

        most = ((scale, np.maximum.reduce([shared(scale, ratio) for ratio in RATIOS])) for scale in scales)
        return np.array([overlap / (areas + scale**2 - overlap) for scale, overlap in most])


def _cells(length: int | Array, zoom: float, stride: int) -> Array:
    return np.ceil(np.multiply(length, zoom) / stride)
