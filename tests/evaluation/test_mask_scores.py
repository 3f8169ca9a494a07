import json

import numpy as np
import pytest
from skimage.metrics import mean_squared_error, peak_signal_noise_ratio

from uavwatch.core.truth import UNSCORED
from uavwatch.evaluation.masks import Confusion, MaskScores


def test_mse_and_psnr_equal_scikit_image():
    random = np.random.default_rng(0)
    for density in random.random(20):
        found, truth = (random.random((2, 30, 41)) < density).astype(np.uint8) * 255
        scores = Confusion.between(found, truth).scores()
        assert scores["mse"] == pytest.approx(mean_squared_error(truth, found))
        assert scores["psnr"] == pytest.approx(peak_signal_noise_ratio(truth, found))


def test_unscored_pixels_count_for_nothing():
    truth = np.array([[255, 255, 255, 255, 0, 0, UNSCORED, UNSCORED]], np.uint8)
    found = np.array([[255, 0, 0, 0, 255, 0, 255, 0]], np.uint8)
    scores = Confusion.between(found, truth).scores()
    assert [scores[key] for key in ("precision", "recall", "f_measure")] == pytest.approx([1 / 2, 1 / 4, 1 / 3])
    assert scores["mse"] == pytest.approx(255**2 * 4 / 6)


def test_a_perfect_frame_ruins_neither_the_average_nor_the_json():
    scores = MaskScores()
    scores.add(Confusion(hits=5, pixels=100))
    assert json.loads(json.dumps(scores.scores(), allow_nan=False))["psnr"] is None
    scores.add(Confusion(hits=5, misses=2, pixels=100))
    assert scores.scores()["psnr"] == pytest.approx(20)
    assert scores.scores()["mean_frame_psnr"] == pytest.approx(10 * np.log10(50))
    assert scores.scores()["perfect_frames"] == 1
