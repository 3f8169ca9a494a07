import numpy as np
import pytest

from uavwatch.core import boxes as box


def random_boxes(generator, count):
    corners = generator.integers(0, 30, (count, 2))
    return np.hstack([corners, corners + generator.integers(1, 20, (count, 2))])


def painted(place):
    canvas = np.zeros((50, 50), bool)
    canvas[place[1] : place[3], place[0] : place[2]] = True
    return canvas


@pytest.mark.parametrize("seed", range(5))
def test_overlaps_agree_with_counting_pixels(seed):
    generator = np.random.default_rng(seed)
    first, second = random_boxes(generator, 6), random_boxes(generator, 7)
    pairs = [[(painted(a), painted(b)) for b in second] for a in first]
    assert np.allclose(box.iou(first, second), [[(a & b).sum() / (a | b).sum() for a, b in row] for row in pairs])
    assert np.allclose(box.coverage(first, second), [[(a & b).sum() / a.sum() for a, b in row] for row in pairs])


@pytest.mark.parametrize("seed", range(5))
def test_moving_boxes_there_and_back_restores_them(seed):
    generator = np.random.default_rng(seed)
    boxes, transform = random_boxes(generator, 9), np.eye(3)
    transform[:2] += generator.normal(0, 0.2, (2, 3)) * (1, 1, 100)
    assert np.allclose(box.move_boxes(box.move_boxes(boxes, transform), np.linalg.inv(transform)), boxes)


def test_only_a_crops_inner_edges_cut():
    boxes = np.array([[0, 10, 20, 30], [80, 10, 100, 30], [40, 40, 60, 60]])
    assert box.cut_by(boxes, np.array([0, 0, 100, 100]), np.array([0, 0, 200, 100])).tolist() == [False, True, False]
