import numpy as np
import pytest

from uavwatch.annotation.annotator import Annotator, tint
from uavwatch.annotation.palette import colour_of
from uavwatch.annotation.settings import AnnotationSettings
from uavwatch.core.tracks import Tracks


def tracks_at(*boxes):
    count = len(boxes)
    return Tracks(np.arange(1, count + 1), np.array(boxes, float), np.full(count, "zebra"), *np.ones((2, count)))


def where(image, track_id):
    return np.argwhere((image == colour_of(track_id)).all(axis=2))


@pytest.mark.parametrize(("width", "height"), [(320, 240), (3840, 2160)])
def test_labels_are_readable_at_any_size_and_do_not_hide_each_other(width, height):
    image, (x, y) = np.zeros((height, width, 3), np.uint8), (width // 2, height // 2)
    tracks = tracks_at((x, y, x + 20, y + 50), (x + 8, y, x + 28, y + 50))
    Annotator(AnnotationSettings(trail=0), width, height).draw(image, 0, tracks, np.eye(3), {"zebra": 2})
    label_height = y - where(image, 1)[:, 0].min()
    assert max(14, height / 50) <= label_height <= height / 12
    assert where(image, 2)[:, 0].max() >= y + 50 + label_height - 1


def test_a_frame_smaller_than_a_label_is_still_drawn_on():
    image = np.zeros((10, 12, 3), np.uint8)
    Annotator(AnnotationSettings(), 12, 10).draw(image, 0, tracks_at((1, 1, 9, 9)), np.eye(3), {"zebra": 1})
    assert image.any()


def test_a_trail_stays_on_the_ground_when_the_camera_follows_the_object():
    annotator = Annotator(AnnotationSettings(labels=False, counts=False, trail=1), 400, 200)
    for step in range(30):
        image, to_scene = np.zeros((200, 400, 3), np.uint8), np.array([[1, 0, 10.0 * step], [0, 1, 0], [0, 0, 1]])
        annotator.draw(image, step / 10, tracks_at((290, 50, 310, 100)), to_scene, {})
    assert np.flatnonzero(image[100].any(axis=1)).min() == pytest.approx(200, abs=12)


def test_the_tint_covers_the_mask_alone():
    image, mask = np.zeros((40, 40, 3), np.uint8), np.zeros((20, 20), np.uint8)
    mask[5:10, 5:10] = 255
    tint(image, mask)
    assert image[10:20, 10:20].any(axis=2).all()
    assert image.any(axis=2).sum() == 100
