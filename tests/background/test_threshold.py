import numpy as np
import pytest
from skimage.filters import threshold_otsu

from uavwatch.background.histogram import histogram, mixture_threshold, otsu_threshold
from uavwatch.background.method import to_grey
from uavwatch.background.settings import ThresholdSettings
from uavwatch.background.threshold import GmmThreshold, Gray, Otsu


def test_otsu_equals_scikit_image(sample_frames):
    random = np.random.default_rng(0)
    pictures = [to_grey(frame.image) for frame in sample_frames[::20]]
    pictures += [random.choice(random.integers(0, 256, n), (20, 30)).astype(np.uint8) for n in range(1, 40)]
    for grey in pictures:
        assert otsu_threshold(histogram(grey)) == threshold_otsu(grey)


def test_two_gaussians_are_cut_where_they_cross():
    levels = np.arange(256)
    low, high = 9e4 / 8 * np.exp(-((levels - 50) ** 2) / 128), 1e4 / 25 * np.exp(-((levels - 150) ** 2) / 1250)
    assert mixture_threshold(low + high) == np.flatnonzero((low > high) & (levels < 150))[-1]


@pytest.mark.parametrize("method", [Otsu, GmmThreshold])
@pytest.mark.parametrize("noise", [0, 3, 12])
def test_nothing_is_invented_where_nothing_moves(stage, method, noise):
    subtract = method()
    assert max(np.count_nonzero(subtract(stage.film(noise=noise))) for _ in range(10)) < 8


def test_the_raw_frame_is_cut_at_the_level():
    ramp = np.arange(256, dtype=np.uint8)[None]
    assert np.array_equal(Gray(ThresholdSettings(source="frame", level=99))(ramp) > 0, ramp > 99)


def test_the_previous_frame_forgets_an_object_at_once(stage):
    subtract, square = Gray(ThresholdSettings(source="previous")), (200, 150, 20)
    masks = [subtract(stage.film(square=each, colour=0)) for each in (None, square, square)]
    assert stage.overlap(masks[1], square) > 0.9
    assert not masks[2].any()
