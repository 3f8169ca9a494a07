import itertools

import numpy as np
import pytest

from tests.exports import labelled
from uavwatch.core import boxes as box
from uavwatch.detectors.anchors import PAPER_MULTI_LEVEL, PAPER_SINGLE_LEVEL, RATIOS, AnchorSet, Objects, pyramid


def scattered(sides, size, count=300, seed=0):
    random = np.random.default_rng(seed)
    sizes = np.exp(random.uniform(*np.log(sides), (count, 1))) * random.uniform(0.7, 1.4, (count, 2))
    return labelled(box.clip(box.from_centres(random.uniform(0, size, (count, 2)), sizes), *size), size=size)


def test_anchor_counts_are_those_of_the_papers_tables():
    single = [486000, 583200, 388800, 486000, 291600, 388800, 122400, 146880, 97920, 122400, 73440, 97920]
    assert [each.count(1920, 1080) for each in PAPER_SINGLE_LEVEL] == single
    assert [each.count(1920, 1056) for each in PAPER_MULTI_LEVEL] == [506430, 1012860] * 3 + [126675, 253350] * 3


@pytest.mark.parametrize("anchor_set", [AnchorSet(0.75, (16,), (8, 23, 64)), pyramid(3, 16, True)])
def test_best_ious_equal_those_against_every_anchor(anchor_set):
    picture, anchors = scattered((3, 90), (150, 101)), []
    for (stride, scale), ratio in itertools.product(anchor_set.placed(), RATIOS):
        xs, ys = (np.arange(0, side * anchor_set.zoom, stride) + stride / 2 for side in (150, 101))
        shape = scale * np.array([ratio**-0.5, ratio**0.5])
        anchors.append(box.from_centres(np.array(list(itertools.product(xs, ys))), shape))
    anchors = np.concatenate(anchors)
    assert len(anchors) == anchor_set.count(150, 101)
    expected = box.iou(picture.boxes * anchor_set.zoom, anchors).max(axis=1)
    assert Objects.of([picture]).best_ious(anchor_set) == pytest.approx(expected)


def test_the_search_pays_for_anchors_only_where_objects_need_them():
    tiny, large = (Objects.of([scattered(sides, (1920, 1080))]).search()[0] for sides in ((9, 20), (150, 400)))
    assert (tiny.anchor_set.zoom, tiny.anchor_set.strides) == (2, (8,))
    assert large.anchor_set.zoom <= 0.5
    assert min(tiny.shares[0], large.shares[0]) > 0.9


def test_the_search_is_no_worse_than_any_set_of_the_papers_that_it_could_choose():
    objects = Objects.of([scattered((11, 150), (1920, 1080))])
    best = objects.search()[0]
    assert 3 <= len(best.anchor_set.scales) <= 5
    assert best.merit >= max(objects.fit(each).merit for each in PAPER_SINGLE_LEVEL if len(each.scales) <= 5)


def test_crowds_are_not_objects():
    assert Objects.of([labelled([(0, 0, 4, 9), (0, 0, 99, 99)], crowds=[0, 1])]).sides.tolist() == [6]
