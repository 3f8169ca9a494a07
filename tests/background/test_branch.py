import subprocess
import sys

import cv2
import numpy as np
import pytest

from uavwatch.background.blobs import find_blobs
from uavwatch.background.branch import ForegroundBranch, ForegroundSettings
from uavwatch.background.camera import CameraMotion
from uavwatch.background.method import to_grey
from uavwatch.background.registry import METHODS
from uavwatch.core.errors import SourceError

MODELS = pytest.mark.parametrize("method", ["fusion", "gmm"])


def masks_of(method, images):
    branch, camera = ForegroundBranch(ForegroundSettings(method=method)), CameraMotion()
    return [branch.apply(image, n / 25, camera.measure(to_grey(image))) for n, image in enumerate(images)]


@pytest.mark.parametrize("method", METHODS)
def test_the_defaults_keep_a_six_pixel_mover(stage, method):
    squares = [None] * 20 + [(100 + 7 * n, 150, 6) for n in range(5)]
    mask = masks_of(method, (stage.film(square=square, colour=0) for square in squares))[-1]
    assert stage.overlap(mask, squares[-1]) > 0.6


@MODELS
@pytest.mark.parametrize(("size", "side"), [((1920, 1080), 6), ((960, 540), 3)])
def test_a_tiny_mover_survives_in_a_large_frame(stage, method, size, side):
    images = [cv2.resize(stage.picture, size) for _ in range(9)]
    for n, image in enumerate(images[5:]):
        image[480 + n : 480 + n + side, 300 + 9 * n : 300 + 9 * n + side] = 255
    for n, mask in enumerate(masks_of(method, images)[5:]):
        (box,) = find_blobs(mask)
        assert box == pytest.approx(np.array((300 + 9 * n, 480 + n) * 2) + np.array((0, 0, side, side)), abs=3)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3), (1, 700, 3), (501, 3), (33, 487, 3)])
def test_each_class_takes_plain_frames_of_any_size(method, shape):
    subtract, random = METHODS[method].load()(), np.random.default_rng(0)
    ground = random.integers(0, 256, shape, np.uint8)
    for n in range(12):
        image = np.where(random.random(shape) < 0.05 * (n % 3), np.uint8(255), ground)
        mask = subtract(image[:, ::-1])
        assert mask.shape == shape[:2]
        assert mask.dtype == np.uint8
        assert set(np.unique(mask)) <= {0, 255}


def test_a_frame_of_floats_is_refused():
    with pytest.raises(SourceError, match="8-bit"):
        METHODS["fusion"].load()()(np.zeros((4, 4, 3)))


@MODELS
@pytest.mark.parametrize("camera", ["pan", "zoom", "shake"])
def test_only_the_mover_shows_when_the_camera_moves(stage, method, camera):
    poses = {
        "pan": lambda n: stage.pose(3.3 * n, 0.7 * n),
        "zoom": lambda n: stage.pose(zoom=1.3 - 0.008 * n),
        "shake": lambda n: stage.pose(*stage.random.normal(0, 3, 2)),
    }
    squares = [None] * 25 + [(40 + 12 * n, 170, 24) for n in range(12)]
    masks = masks_of(method, (stage.film(poses[camera](n), each, colour=(20, 0, 90)) for n, each in enumerate(squares)))
    assert np.mean([stage.overlap(masks[n], squares[n]) for n in range(25, 37)]) > 0.6


@MODELS
@pytest.mark.parametrize("change", ["dimmer", "lamp", "cut"])
def test_a_sudden_change_gives_no_flood_and_hides_no_mover(stage, method, change):
    after = {
        "dimmer": {"light": 0.6},
        "lamp": {"light": np.linspace(1.2, 3, 320)[:, None]},
        "cut": {"pose": stage.pose(turn=180, zoom=0.5)},
    }[change]
    square = (150, 170, 24)
    images = [stage.film() for _ in range(20)] + [
        stage.film(square=each, colour=0, **after) for each in (None, None, square)
    ]
    masks = masks_of(method, images)
    assert max(np.mean(mask > 0) for mask in masks[20:22]) < 0.02
    assert stage.overlap(masks[22], square) > 0.7


def test_the_settings_load_no_compiler():
    code = "import sys, uavwatch.background.branch; print({'numba', 'torch', 'skimage'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
