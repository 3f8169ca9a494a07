import cv2
import numpy as np
import pytest

from uavwatch.core import boxes as box
from uavwatch.core.labels import Dataset, LabelledPicture
from uavwatch.training import pictures, plan
from uavwatch.training.crops import CropBatches
from uavwatch.training.settings import TrainSettings


def labelled(path, size, boxes, crowds=()):
    """White objects and blue crowds on black."""
    image = np.zeros((size[1], size[0], 3), np.uint8)
    for colour, group in (((255, 0, 0), crowds), ((255, 255, 255), boxes)):
        for left, top, right, bottom in group:
            image[top:bottom, left:right] = colour
    cv2.imwrite(str(path), image)
    every = np.array([*boxes, *crowds], float).reshape(-1, 4)
    is_crowd = np.arange(len(every)) >= len(boxes)
    return LabelledPicture(path, *size, every, np.zeros(len(every), int), is_crowd, box.areas(every))


def batches_of(*each, **given):
    asked = TrainSettings(**given)
    settings, description = plan.fit_to(Dataset(("thing",), each, each), plan.with_recipe(asked), set(given))
    return CropBatches(each, description.scale, settings), settings


@pytest.mark.parametrize("zoom", [0.5, 1, 2])
def test_boxes_stay_on_their_objects_through_augmentation(zoom, tmp_path):
    batches, _ = batches_of(labelled(tmp_path / "a.png", (500, 400), [(200, 180, 230, 220)]), zoom=zoom, crop=128)
    errors = []
    for batch in map(batches, range(6)):
        for image, boxes in zip(batch.pixels, batch.boxes, strict=True):
            if len(boxes) and boxes.min() > 4 and boxes.max() < 124:
                y, x = np.nonzero(image[..., 1] > 0.8 * image[..., 1].max())
                errors.append(np.array([x.mean(), y.mean()]) + 0.5 - box.centres(boxes[0]))
                assert len(x) == pytest.approx(box.areas(boxes[0]), rel=0.2)
    assert len(errors) > 20
    assert np.abs(errors).max() < 0.6
    assert np.abs(np.mean(errors, axis=0)).max() < 0.15


def test_small_objects_in_a_large_picture_keep_their_pixels(tmp_path):
    batches, settings = batches_of(labelled(tmp_path / "a.png", (3000, 2000), [(900, 900, 912, 912)]), augment=False)
    assert (settings.zoom, settings.crop) == (1, 256)
    sizes = box.sizes(np.concatenate(batches(0).boxes))
    assert len(sizes) >= 8
    assert np.allclose(np.median(sizes, axis=0), 12)


def test_large_objects_are_shrunk_and_their_crops_grow(tmp_path):
    _, settings = batches_of(labelled(tmp_path / "a.png", (2560, 1440), [(100, 100, 1300, 1300)]))
    assert (settings.zoom, settings.crop, settings.batch) == (0.25, 480, 5)


def test_crowds_are_hidden_but_not_the_objects_in_them_and_empty_pictures_are_shown(tmp_path):
    crowded = labelled(tmp_path / "a.png", (64, 64), [(20, 20, 30, 30)], [(10, 10, 50, 50)])
    batches, _ = batches_of(crowded, labelled(tmp_path / "b.png", (64, 64), []), augment=False)
    batch = batches(0)
    assert {len(each) for each in batch.boxes} == {0, 1}
    assert (batch.pixels[..., 0] == batch.pixels[..., 2]).all()
    assert [(image == 255).all(axis=2).sum() for image in batch.pixels] == [100 * len(each) for each in batch.boxes]


def test_a_set_too_large_for_memory_is_all_seen_at_one_decode_a_step(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "_CACHE_BYTES", 1)
    batches, _ = batches_of(
        *(labelled(tmp_path / f"{n}.png", (64, 64), [(n, 9, n + 9, 20)]) for n in range(50)), augment=False
    )
    lefts = {round(boxes[0, 0]) for step in range(50) for boxes in batches(step).boxes}
    assert len(lefts) == 50
    assert batches._pictures.load.cache_info().misses <= 50 + 16
