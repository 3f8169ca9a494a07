import itertools

import numpy as np
import pytest

from tests.exports import coco, labelled, shots
from uavwatch.datasets.loading import read_dataset
from uavwatch.datasets.splitting import classes_in, in_order, split_pictures


def frame(name, *classes):
    return labelled([(0, 0, 9, 9)] * len(classes), classes, name=name)


def val_names(pictures):
    return {picture.path.name for picture in split_pictures(in_order(pictures))[1]}


@pytest.mark.parametrize(
    "pattern", ["{n}.jpg", "DJI_2024{n:06}_{n:04}_D.jpg", "{salt:08x}-f{n}.jpg", "f{n}_jpg.rf.{salt:x}.jpg"]
)
def test_neighbouring_frames_stay_together_in_any_order_of_listing(pattern):
    random = np.random.default_rng(0)
    names = [pattern.format(n=n, salt=random.integers(2**32)) for n in range(300)]
    val = val_names([frame(name, 0) for name in random.permutation(names)])
    assert val == val_names([frame(name, 0) for name in names])
    assert 50 <= len(val) <= 70
    assert sum((first in val) != (second in val) for first, second in itertools.pairwise(names)) <= 6


def test_whole_flights_are_set_aside_when_there_are_enough():
    flights = [[f"flight{flight}_{n}.jpg" for n in range(20 + flight)] for flight in range(9)]
    val = val_names([frame(name, 0) for name in itertools.chain(*flights)])
    assert val and all(val.issuperset(names) or val.isdisjoint(names) for names in flights)


@pytest.mark.parametrize("seed", range(20))
def test_a_class_is_on_both_sides_if_two_pictures_show_it(seed):
    random = np.random.default_rng(seed)
    count = random.integers(30, 200)
    burst, lone = random.integers(count - 2), random.integers(count)
    pictures = [frame(f"{n}.jpg", 0, *[1] * int(n - burst in (0, 1)), *[2] * int(n == lone)) for n in range(count)]
    train, val = split_pictures(pictures)
    assert (classes_in(train), classes_in(val)) == ({0, 1, 2}, {0, 1})
    assert sorted(each.path for each in train + val) == sorted(each.path for each in pictures)


def test_many_rare_classes_still_leave_pictures_to_score_on():
    assert len(val_names([frame(f"{n}.jpg", 0, n) for n in range(100)])) >= 9


def test_a_handful_of_pictures_score_themselves_with_a_notice(tmp_path):
    dataset = read_dataset(coco(tmp_path, shots(5)))
    assert [each.path for each in dataset.val] == [each.path for each in dataset.train]
    assert "too few" in dataset.notices[0]
