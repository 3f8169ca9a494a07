"""The report of detectors scored on labelled pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Image
from uavwatch.evaluation.detections import RECALLS
from uavwatch.evaluation.trial import HEADLINE_SCORES, Judged, Trial
from uavwatch.reports.chart import SERIES_COLOURS, Chart, line_chart
from uavwatch.reports.page import render_page
from uavwatch.video.images import read_picture

_WORST_PICTURES = 6
_LONGEST_SIDE = 1600


@dataclass(frozen=True)
class _Exhibit:
    judged: Judged
    image: Image
    marks: list[tuple[str, str, list[float]]]
    """Each box's verdict, its caption, and its left, top, width and height."""


def render_evaluation_report(
    title: str, trials: Mapping[str, Trial], notices: Sequence[str], problem: str | None
) -> str:
    first = next(iter(trials.values()))
    curves = {name: list(trial.scores.curves.values()) for name, trial in trials.items()}
    objects = {name: each.objects for name, each in first.scores.per_class.items() if each.objects}
    commonest = sorted(objects, key=lambda name: -objects[name])[: len(SERIES_COLOURS)]
    return render_page(
        "evaluate.html",
        title=title,
        trials=trials,
        headings=HEADLINE_SCORES,
        pictures=len(first.pictures),
        objects=objects,
        notices=notices,
        problem=problem,
        mean_curves=_curve_chart({name: np.mean(own, axis=0) for name, own in curves.items() if own}),
        class_curves={
            model: _curve_chart({name: curve for name, curve in trial.scores.curves.items() if name in commonest})
            for model, trial in trials.items()
        },
        worst={
            name: [_exhibit(each, trial.classes) for each in trial.judged[:_WORST_PICTURES] if any(each.counts[1:])]
            for name, trial in trials.items()
        },
    )


def _curve_chart(curves: Mapping[str, Array]) -> Chart:
    series = {name: list(zip(RECALLS.tolist(), curve.tolist(), strict=True)) for name, curve in curves.items()}
    return line_chart(series, 1, y_end=1)


def _exhibit(judged: Judged, classes: Sequence[str]) -> _Exhibit:
    picture, found, match = judged.picture, judged.reported, judged.match
    image = read_picture(picture.path)
    if (shrink := _LONGEST_SIDE / max(image.shape)) < 1:
        image = cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    labels = [classes[index] for index in picture.classes]
    claims = [f"{name} {score:.2f}" for name, score in zip(found.classes, found.scores, strict=True)]
    kinds = {
        "crowd": (picture.boxes, labels, picture.is_crowd),
        "true": (found.boxes, claims, match.is_true),
        "false": (found.boxes, claims, match.is_false),
        "missed": (picture.boxes, labels, match.is_missed),
    }
    marks = [
        (verdict, captions[index], np.append(boxes[index, :2], box.sizes(boxes[index])).tolist())
        for verdict, (boxes, captions, chosen) in kinds.items()
        for index in np.flatnonzero(chosen)
    ]
    return _Exhibit(judged, image, marks)
