"""Average precision of found boxes, as COCO and Pascal VOC define it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from faster_coco_eval import COCO, COCOeval_faster

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes
from uavwatch.core.detections import Detections
from uavwatch.core.labels import LabelledPicture
from uavwatch.evaluation.matching import class_indices, match_boxes

RECALLS = np.linspace(0, 1, 101)
"""Where the precision-recall curves are sampled."""
COCO_BOX_LIMIT = 100

_AT_50, _AT_75 = 0, 5


@dataclass(frozen=True)
class ClassScores:
    """None for a class without objects."""

    objects: int
    ap: float | None
    ap50: float | None
    ap75: float | None
    voc_ap: float | None


@dataclass(frozen=True)
class DetectionScores:
    """Means over the classes that have objects, or None where there is no such object."""

    ap: float | None
    """At IoU 0.5 to 0.95."""
    ap50: float | None
    ap75: float | None
    ap_small: float | None
    ap_medium: float | None
    ap_large: float | None
    voc_map: float | None
    """At IoU 0.5 and eleven recalls, as in VOC 2007."""
    per_class: dict[str, ClassScores]
    curves: dict[str, Array]
    """For each class with objects, the precision at each of `RECALLS`, at IoU 0.5."""
    ranked_scores: Array
    """Of every true or false box, highest first."""
    ranked_is_true: Array

    def best_score(self, beta: float) -> float | None:
        """The lowest score to keep for the highest F-beta at IoU 0.5 over all classes. None if no box is right."""
        if not self.ranked_is_true.any():
            return None
        objects = sum(each.objects for each in self.per_class.values())
        kept = np.arange(1, len(self.ranked_scores) + 1)
        f_beta = np.cumsum(self.ranked_is_true) / (beta**2 * objects + kept)
        # A threshold cannot part boxes of equal score.
        can_cut = np.append(np.diff(self.ranked_scores) < 0, True)
        return float(self.ranked_scores[np.argmax(f_beta * can_cut)])


def score_detections(
    pictures: Sequence[LabelledPicture], found: Sequence[Detections], classes: tuple[str, ...]
) -> DetectionScores:
    """`found` has an entry for each picture. Its classes are matched by name, and any others are passed over."""
    precision = _coco_precision(pictures, found, classes)
    scores, is_true, indices = _ranked(pictures, found, classes)
    labelled = np.concatenate([np.zeros(0, int), *(picture.classes[~picture.is_crowd] for picture in pictures)])
    per_class = {}
    for index, objects in enumerate(np.bincount(labelled, minlength=len(classes)).tolist()):
        own = precision[:, :, index, 0]
        voc_ap = _eleven_point_ap(is_true[indices == index], objects) if objects else None
        per_class[classes[index]] = ClassScores(objects, _mean(own), _mean(own[_AT_50]), _mean(own[_AT_75]), voc_ap)
    voc_aps = [each.voc_ap for each in per_class.values() if each.voc_ap is not None]
    any_size, small, medium, large = np.moveaxis(precision, 3, 0)
    return DetectionScores(
        ap=_mean(any_size),
        ap50=_mean(any_size[_AT_50]),
        ap75=_mean(any_size[_AT_75]),
        ap_small=_mean(small),
        ap_medium=_mean(medium),
        ap_large=_mean(large),
        voc_map=fmean(voc_aps) if voc_aps else None,
        per_class=per_class,
        curves={name: any_size[_AT_50, :, index] for index, name in enumerate(classes) if per_class[name].objects},
        ranked_scores=scores,
        ranked_is_true=is_true,
    )


def _coco_precision(pictures: Sequence[LabelledPicture], found: Sequence[Detections], classes: Sequence[str]) -> Array:
    """By IoU, recall, class and size (any, small, medium, large); -1 where there is no object."""
    # COCO scores a picture's best 100 boxes of a class, with which a larger herd could never be found whole.
    is_dense = any(len(picture.boxes) > COCO_BOX_LIMIT for picture in pictures)
    limit = max(COCO_BOX_LIMIT, *map(len, found)) if is_dense else COCO_BOX_LIMIT
    truth: list[dict[str, Any]] = []
    results: list[dict[str, Any]] = []
    for number, (picture, each) in enumerate(zip(pictures, found, strict=True)):
        truth += _records(number, picture.boxes, picture.classes, area=picture.areas, iscrowd=picture.is_crowd * 1)
        boxes, indices = each.boxes.astype(float), _best_of_each_class(class_indices(each, classes), each.scores, limit)
        results += _records(number, boxes, indices, area=box.areas(boxes), score=each.scores)
    if not truth:
        return np.full((10, len(RECALLS), len(classes), 4), -1.0)
    images = [{"id": number} for number in range(len(pictures))]
    categories = [{"id": index} for index in range(len(classes))]

    def indexed(records: list[dict[str, Any]]) -> COCO:
        for number, record in enumerate(records, 1):
            record["id"] = number
        return COCO({"images": images, "categories": categories, "annotations": records})

    evaluation = COCOeval_faster(indexed(truth), indexed(results), "bbox", print_function=lambda *_: None)
    evaluation.params.maxDets = [limit]
    evaluation.evaluate()
    evaluation.accumulate()
    return np.asarray(evaluation.eval["precision"])[..., 0]


def _best_of_each_class(indices: Array, scores: Array, limit: int) -> Array:
    """The same classes, with -1 for the faint boxes past the limit. COCO would drop them too, but only as records."""
    order = np.lexsort((-scores, indices))
    ranks = np.arange(len(order)) - np.searchsorted(indices[order], indices[order])
    return np.where(ranks[np.argsort(order)] < limit, indices, -1)


def _records(number: int, boxes: Boxes, indices: Array, **columns: Array) -> list[dict[str, Any]]:
    columns |= {"bbox": np.hstack([boxes[:, :2], box.sizes(boxes)]), "category_id": indices}
    rows = zip(*(column[indices >= 0].tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True), image_id=number) for row in rows]


def _ranked(
    pictures: Sequence[LabelledPicture], found: Sequence[Detections], classes: Sequence[str]
) -> tuple[Array, Array, Array]:
    """The score, truth and class of every true or false box, highest score first."""
    parts = [np.zeros((3, 0))]
    for picture, each in zip(pictures, found, strict=True):
        match = match_boxes(picture, each, classes)
        columns = np.stack([each.scores, match.is_true, class_indices(each, classes)])
        parts.append(columns[:, match.is_true | match.is_false])
    scores, is_true, indices = np.hstack(parts)
    order = np.argsort(-scores, kind="stable")
    return scores[order], is_true[order] > 0, indices[order]


def _eleven_point_ap(is_true: Array, objects: int) -> float:
    hits = np.cumsum(is_true)
    precision = hits / np.arange(1, len(hits) + 1)
    return fmean(precision[10 * hits >= tenths * objects].max(initial=0) for tenths in range(11))


def _mean(precision: Array) -> float | None:
    measured = precision[precision > -1]
    return float(measured.mean()) if measured.size else None
