import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from tests.exports import labelled
from uavwatch.core.detections import Detections
from uavwatch.evaluation.detections import score_detections
from uavwatch.evaluation.matching import match_boxes

CLASSES = ("gnu", "oryx", "zebra", "absent")
A, B, FAR = (0, 0, 10, 10), (20, 0, 30, 10), (200, 200, 210, 210)


def found(boxes, scores, names="gnu"):
    boxes, scores = np.array(boxes, float).reshape(-1, 4), np.array(scores, float)
    return Detections(boxes, np.broadcast_to(names, len(boxes)), scores, scores)


def random_scene(random):
    count = random.integers(0, 25)
    corners, sizes = random.uniform(0, 400, (count, 2)), np.exp(random.uniform(2, 5.3, (count, 1))) * (1, 1.3)
    picture = labelled(np.hstack([corners, corners + sizes]), random.integers(0, 3, count), random.random(count) < 0.15)
    picture.areas[:] *= random.uniform(0.4, 1, count)
    # Sometimes more boxes of a class than COCO scores.
    copied = random.integers(0, count, random.choice([0, 30, 400])) if count else np.zeros(0, int)
    boxes = picture.boxes[copied] + random.normal(0, 0.09, (len(copied), 4)) * np.tile(sizes[copied], 2)
    classes = np.where(random.random(len(copied)) < 0.1, random.integers(0, 4, len(copied)), picture.classes[copied])
    return picture, found(boxes, random.random(len(copied)).round(2), np.array(CLASSES)[classes])


def reference(pictures, answers):
    def shape(box):
        return [*box[:2], *(box[2:] - box[:2])]

    labels = [
        {"image_id": number, "category_id": int(index), "bbox": shape(box), "area": area, "iscrowd": int(crowd)}
        for number, each in enumerate(pictures)
        for box, index, area, crowd in zip(each.boxes, each.classes, each.areas, each.is_crowd, strict=True)
    ]
    results = [
        {"image_id": number, "category_id": CLASSES.index(name), "bbox": shape(box), "score": score}
        for number, each in enumerate(answers)
        for box, name, score in zip(each.boxes, each.classes, each.scores, strict=True)
    ]
    truth = COCO()
    truth.dataset = {
        "images": [{"id": number} for number in range(len(pictures))],
        "categories": [{"id": index} for index in range(len(CLASSES))],
        "annotations": [label | {"id": number} for number, label in enumerate(labels, 1)],
    }
    truth.createIndex()
    evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation


@pytest.mark.parametrize("seed", range(3))
def test_scores_equal_pycocotools_and_nothing_is_printed(seed, capfd):
    random = np.random.default_rng(seed)
    pictures, answers = zip(*(random_scene(random) for _ in range(10)), strict=True)
    scores = score_detections(pictures, answers, CLASSES)
    assert capfd.readouterr() == ("", "")
    theirs = reference(pictures, answers)
    ours = [scores.ap, scores.ap50, scores.ap75, scores.ap_small, scores.ap_medium, scores.ap_large]
    assert ours == pytest.approx(theirs.stats[:6], abs=1e-12)
    assert scores.per_class["oryx"].ap == pytest.approx(theirs.eval["precision"][:, :, 1, 0, -1].mean(), abs=1e-12)
    assert scores.curves["zebra"] == pytest.approx(theirs.eval["precision"][0, :, 2, 0, -1], abs=1e-12)
    assert scores.per_class["absent"].ap is None and "absent" not in scores.curves


def test_a_herd_of_over_a_hundred_can_be_found_whole():
    boxes = [(20 * n, 0, 20 * n + 10, 10) for n in range(250)]
    scores = score_detections([labelled(boxes)], [found(boxes, np.linspace(0.1, 1, 250), "GNU")], CLASSES)
    assert (scores.ap, scores.ap_small, scores.voc_map) == pytest.approx((1, 1, 1))
    assert scores.ap_large is None


def test_no_boxes_score_zero_and_no_objects_score_nothing():
    blind = score_detections([labelled([A])], [found([], [])], CLASSES)
    assert (blind.ap, blind.voc_map, blind.best_score(1)) == (0, 0, None)
    for pictures, answers in (([labelled([])], [found([A], [0.9])]), ([], [])):
        empty = score_detections(pictures, answers, CLASSES)
        assert (empty.ap, empty.voc_map, empty.best_score(1)) == (None, None, None)


def test_voc_precision_and_the_best_threshold_on_a_worked_example():
    scores = score_detections([labelled([A, B])], [found([A, FAR, FAR, B], [0.9, 0.8, 0.7, 0.6])], CLASSES)
    assert scores.voc_map == pytest.approx((6 * 1 + 5 * 0.5) / 11)
    assert (scores.best_score(0.5), scores.best_score(2)) == (0.9, 0.6)


def test_a_threshold_keeps_every_box_of_its_score():
    answer = found([A, B, *[FAR] * 9], [0.9, *[0.5] * 10])
    assert score_detections([labelled([A, B])], [answer], CLASSES).best_score(1) == 0.9


def test_repeats_are_false_and_boxes_in_a_crowd_are_neither():
    picture = labelled([A, B, (100, 100, 300, 300)], crowds=[0, 0, 1])
    answer = found([A, (0, 0, 10, 20), FAR, B, B], [0.5, 0.9, 1, 1, 1], ["gnu", "gnu", "gnu", "oryx", "unicorn"])
    match = match_boxes(picture, answer, CLASSES)
    assert match.is_true.tolist() == [False, True, False, False, False]
    assert match.is_false.tolist() == [True, False, False, True, False]
    assert match.is_missed.tolist() == [False, True, False]
