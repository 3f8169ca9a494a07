import cv2
import numpy as np
import pytest
from scipy import ndimage

from uavwatch.background.blobs import find_blobs
from uavwatch.background.morphology import clean
from uavwatch.background.settings import ForegroundSettings
from uavwatch.core.errors import SettingsError

SQUARE = np.ones((3, 3))


def random_masks():
    """Widths on both sides of a word's 64 pixels, from empty to full."""
    random = np.random.default_rng(0)
    for width in (1, 2, 7, 63, 64, 65, 128, 131):
        for density in (0, 0.02, 0.3, 0.6, 0.97, 1):
            yield (random.random((random.integers(1, 40), width)) < density).astype(np.uint8) * 255


@pytest.mark.parametrize("size", [1, 3, 9])
@pytest.mark.parametrize("name", ["erode", "dilate", "open", "close"])
def test_square_operations_equal_opencv(name, size):
    for mask in random_masks():
        expected = cv2.morphologyEx(mask, getattr(cv2, f"MORPH_{name.upper()}"), np.ones((size, size), np.uint8))
        assert np.array_equal(clean(mask, [f"{name}:{size}"]), expected)


def test_the_other_operations_equal_scipy():
    for mask in random_masks():
        median = ndimage.median_filter(np.pad(mask, ((0, 0), (1, 1))), 3, mode="nearest")[:, 1:-1]
        assert np.array_equal(clean(mask, ["median"]), median)
        assert np.array_equal(clean(mask, ["median:5"]), ndimage.median_filter(mask, 5, mode="nearest"))
        assert np.array_equal(clean(mask, ["fill_holes"]) > 0, ndimage.binary_fill_holes(mask))
        labels = ndimage.label(mask, SQUARE)[0]
        assert np.array_equal(clean(mask, ["min_area:4"]), mask * (np.bincount(labels.ravel()) >= 4)[labels])


def test_blobs_equal_scipy():
    for mask in random_masks():
        places = ndimage.find_objects(ndimage.label(mask, SQUARE)[0])
        boxes = find_blobs(mask)
        assert boxes.tolist() == [[x.start, y.start, x.stop, y.stop] for y, x in places]
        assert boxes.shape == (len(places), 4)


def test_only_holes_up_to_the_size_are_filled():
    mask = np.full((20, 20), 255, np.uint8)
    mask[2:4, 2:4] = mask[8:12, 8:12] = 0
    assert np.count_nonzero(clean(mask, ["fill_holes:4"]) == 0) == 16


def test_steps_are_read_from_yaml_mappings_too():
    assert ForegroundSettings(morphology=[{"close": 5}, "open"]).morphology == ("close:5", "open")


@pytest.mark.parametrize(
    ("step", "cause"), [("clsoe", "'close'"), ("open:4", "odd size"), ("open:x", "whole"), ("erode:1001", "to 99")]
)
def test_a_wrong_step_is_refused(step, cause):
    with pytest.raises(SettingsError, match=cause):
        ForegroundSettings(morphology=[step])
