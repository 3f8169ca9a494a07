"""Scores of found masks against true ones. A score that is undefined or infinite is None."""

import math
from dataclasses import dataclass

import numpy as np

from uavwatch.core.arrays import Mask
from uavwatch.core.truth import BACKGROUND, FOREGROUND

_PEAK = 255**2


def psnr(mse: float) -> float | None:
    return 10 * math.log10(_PEAK / mse) if mse else None


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True, slots=True)
class Confusion:
    """Counts of scored pixels."""

    hits: int = 0
    false_alarms: int = 0
    misses: int = 0
    pixels: int = 0

    @classmethod
    def between(cls, found: Mask, truth: Mask) -> "Confusion":
        moving, still, marked = truth == FOREGROUND, truth == BACKGROUND, found > 0
        hits, positives = int(np.count_nonzero(marked & moving)), int(np.count_nonzero(moving))
        false_alarms = int(np.count_nonzero(marked & still))
        return cls(hits, false_alarms, positives - hits, positives + int(np.count_nonzero(still)))

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(
            self.hits + other.hits,
            self.false_alarms + other.false_alarms,
            self.misses + other.misses,
            self.pixels + other.pixels,
        )

    @property
    def mse(self) -> float:
        """On a scale of 0 to 255."""
        return _PEAK * (self.false_alarms + self.misses) / self.pixels

    def scores(self) -> dict[str, float | None]:
        return {
            "mse": self.mse,
            "psnr": psnr(self.mse),
            "precision": _ratio(self.hits, self.hits + self.false_alarms),
            "recall": _ratio(self.hits, self.hits + self.misses),
            "f_measure": _ratio(2 * self.hits, 2 * self.hits + self.false_alarms + self.misses),
        }


class MaskScores:
    """One method's scores over a sequence."""

    def __init__(self) -> None:
        self.frames = 0
        self._total = Confusion()
        self._perfect_frames = 0
        self._psnr_sum = 0.0

    def add(self, frame: Confusion) -> None:
        self.frames += 1
        self._total += frame
        self._perfect_frames += frame.mse == 0
        self._psnr_sum += psnr(frame.mse) or 0

    def scores(self) -> dict[str, float | None]:
        """Over all scored pixels, so that a perfect frame counts without making the PSNR infinite.

        `mean_frame_psnr` is the average that papers give, over the frames that have a finite one.
        """
        if not self.frames:
            return {}
        mean_psnr = _ratio(self._psnr_sum, self.frames - self._perfect_frames)
        return self._total.scores() | {"mean_frame_psnr": mean_psnr, "perfect_frames": self._perfect_frames}
