import cv2
import numpy as np
import pytest

from uavwatch.background.camera import CameraMotion, largest_shift, rescale
from uavwatch.background.method import to_grey
from uavwatch.core.boxes import move_points

POINTS = np.array([(60.0, 60), (260, 60), (60, 180), (260, 180)])


def measure(images):
    camera = CameraMotion()
    return [camera.measure(to_grey(image)) for image in images]


def all_still(motions):
    return all(motion is not None and np.array_equal(motion, np.eye(3)) for motion in motions)


def test_a_fixed_camera_over_real_people_is_exactly_still(sample_frames):
    assert all_still(measure(frame.image for frame in sample_frames))


def test_light_does_not_move_the_camera(stage):
    assert all_still(measure(stage.film(light=light) for light in (0.3, 0.3, 1, 1, 1.3, 0, 0, 1)))


def test_a_textured_mover_over_half_the_view_does_not_move_the_camera(stage):
    images = [stage.film() for _ in range(30)]
    for n, image in enumerate(images):
        image[:, 4 * n : 4 * n + 160] = stage.picture[:240, 500:660]
    assert all_still(measure(images))


def test_a_boat_on_featureless_water_does_not_move_the_camera(stage):
    images = [stage.random.normal(90, 3, (240, 320, 3)).astype(np.uint8) for _ in range(20)]
    for n, image in enumerate(images):
        image[100:160, 5 * n : 5 * n + 90] = stage.picture[40:100, 400:490]
    assert all_still(measure(images))


@pytest.mark.parametrize(
    "step", [{"x": 0.1}, {"x": 4, "y": -2}, {"turn": 1.5}, {"turn": 14}, {"zoom": 0.03}, {"x": 6, "zoom": -0.01}]
)
def test_motion_adds_up_to_the_true_path(stage, step):
    poses = [stage.pose(**{key: n * value + (key == "zoom") for key, value in step.items()}) for n in range(20)]
    total = np.eye(3)
    for motion in measure(map(stage.film, poses)):
        total = motion @ total
    true = poses[-1] @ np.linalg.inv(poses[0])
    assert np.abs(move_points(POINTS, total) - move_points(POINTS, true)).max() < 2


def test_a_jump_of_a_third_of_the_view_is_followed_in_a_large_frame(stage):
    images = [cv2.resize(stage.film(stage.pose(x)), (960, 720)) for x in (0, 0, 100)]
    assert move_points(POINTS * 3, measure(images)[-1]) - POINTS * 3 == pytest.approx(np.tile((-300, 0), (4, 1)), abs=6)


def test_a_cut_is_none_and_the_next_shot_is_still(stage):
    other = cv2.resize(stage.picture[::-1], (320, 240))
    motions = measure([stage.film(), stage.film(), other, other])
    assert [motion is None for motion in motions] == [False, False, True, False]
    assert all_still(motions[3:])


def test_geometry_holds_for_random_transforms():
    random, corners = np.random.default_rng(1), np.array([(0.0, 0), (320, 0), (0, 240), (320, 240)])
    for _ in range(50):
        motion = np.eye(3)
        motion[:2] += random.normal(size=(2, 3)) * (0.05, 0.05, 9)
        shift = np.abs(move_points(corners, motion) - corners).max()
        assert largest_shift(motion, np.empty((240, 320))) == pytest.approx(shift)
        doubled = move_points(2 * corners + 0.5, rescale(motion, 2))
        assert doubled == pytest.approx(2 * move_points(corners, motion) + 0.5)
