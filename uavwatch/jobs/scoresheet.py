"""Scores foreground masks frame by frame, into scores.csv and a summary."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import cv2
import numpy as np

from uavwatch.core.arrays import Mask
from uavwatch.evaluation.masks import Confusion, MaskScores
from uavwatch.jobs.truth import Truth

SCORES_FILE = "scores.csv"
SCORE_COLUMNS = ("frame", "method", "mse", "psnr", "precision", "recall", "f_measure", "fps", "foreground_share")
EMPTY = "empty"
"""The mask that finds nothing. It shows how much of a PSNR comes from the background alone."""


class ScoredFrame(NamedTuple):
    truth: Mask | None
    confusions: dict[str, Confusion]
    """By method, with `EMPTY`. There are none for a frame without truth."""
    shares: dict[str, float]
    """Of the frame that each method takes for foreground."""
    rows: list[list[object]]


class Scoresheet:
    def __init__(self, methods: Iterable[str], truth: Truth | None) -> None:
        self.truth = truth
        self.frames = 0
        self._shares = dict.fromkeys(methods, 0.0)
        self._scores = {name: MaskScores() for name in (*self._shares, EMPTY)}

    def add(self, frame: int, masks: Mapping[str, Mask], seconds: Mapping[str, float]) -> ScoredFrame:
        """Masks smaller than the truth, as from `run`, are enlarged to it."""
        truth = self.truth.mask(frame) if self.truth else None
        shares = {name: int(np.count_nonzero(mask)) / mask.size for name, mask in masks.items()}
        self.frames += 1
        for name, share in shares.items():
            self._shares[name] += share
        confusions = {}
        if truth is not None:
            for name, mask in {**masks, EMPTY: np.zeros_like(truth)}.items():
                whole = cv2.resize(mask, truth.shape[::-1], interpolation=cv2.INTER_NEAREST)
                confusions[name] = Confusion.between(whole, truth)
                self._scores[name].add(confusions[name])
        rows = [_row(frame, name, confusions.get(name), seconds.get(name), shares[name]) for name in masks]
        return ScoredFrame(truth, confusions, shares, rows)

    def finish(self, last_frame: int) -> None:
        """Once the whole source is read. Truth that turns out not to fit withdraws the scores, and raises."""
        if self.truth:
            kept, self._scores = self._scores, {name: MaskScores() for name in self._scores}
            self.truth.check_end(last_frame)
            self._scores = kept

    def facts(self, speeds: Mapping[str, Mapping[str, float | None]]) -> dict[str, Any]:
        """The part of summary.json. Without truth it holds no score."""
        methods = {
            name: {**self._scores[name].scores(), **speeds[name], "foreground_share": share / max(self.frames, 1)}
            for name, share in self._shares.items()
        }
        empty = self._scores[EMPTY]
        return {
            "truth": self.truth and str(self.truth.path),
            "scored_frames": empty.frames,
            "methods": methods,
            "empty_mask": empty.scores() or None,
        }


def _row(frame: int, name: str, confusion: Confusion | None, seconds: float | None, share: float) -> list[object]:
    scores = confusion.scores() if confusion else {}
    values = scores | {"fps": 1 / seconds if seconds else None, "foreground_share": share}
    return [frame, name, *("" if (value := values.get(key)) is None else round(value, 6) for key in SCORE_COLUMNS[2:])]
