from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from uavwatch.core.errors import SourceError
from uavwatch.core.truth import UNSCORED
from uavwatch.datasets.masks import numbers_in_names, read_mask
from uavwatch.datasets.numbering import match_to_frames

SHAPE = cv2.circle(np.zeros((60, 80), np.uint8), (30, 30), 17, 1, -1)


def painted(*colour):
    return Image.fromarray(SHAPE[..., None] * np.array(colour, np.uint8))


FORMS = {
    "0-255.png": Image.fromarray(SHAPE * 255),
    "0-1.png": Image.fromarray(SHAPE),
    "label-7.png": Image.fromarray(SHAPE * 7),
    "one-bit.png": Image.fromarray(SHAPE > 0),
    "16-bit.png": Image.fromarray(SHAPE * np.uint16(256)),
    "dark-blue.png": painted(0, 0, 128),
    "0-1-in-colour.png": painted(1, 1, 1),
    "palette.png": painted(128, 0, 0).quantize(),
    "black-on-clear.png": painted(0, 0, 0, 255),
    "smoothed.png": Image.fromarray(cv2.GaussianBlur(SHAPE * 255, (5, 5), 0)),
    "white.jpg": Image.fromarray(SHAPE * 255),
    "red.jpg": painted(255, 0, 0),
    "white.bmp": painted(255, 255, 255),
}


@pytest.mark.parametrize("name", FORMS)
def test_masks_read_as_they_were_meant(tmp_path, name):
    FORMS[name].save(tmp_path / name)
    assert np.count_nonzero(read_mask(tmp_path / name) != SHAPE * 255) <= (
        12 if name.endswith(("jpg", "ed.png")) else 0
    )


def test_cdnet_levels(tmp_path):
    Image.fromarray(np.array([[0, 50, 85, 170, 255]], np.uint8)).save(tmp_path / "gt.png")
    assert read_mask(tmp_path / "gt.png").tolist() == [[0, 0, UNSCORED, UNSCORED, 255]]


def test_a_photograph_or_a_broken_file_is_no_mask(tmp_path):
    Image.fromarray(SHAPE * 100 + 80).save(tmp_path / "grey.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "grey.png").read_bytes()[:90])
    with pytest.raises(SourceError, match="background is not black"):
        read_mask(tmp_path / "grey.png")
    with pytest.raises(SourceError, match=r"cut\.png: it cannot be read as a picture"):
        read_mask(tmp_path / "cut.png")


@pytest.mark.parametrize(
    ("names", "numbers"),
    [(["gt007", "gt010"], [7, 10]), (["cam2_08_v1", "cam2_09_v1"], [8, 9]), (["a1", "b1"], None), (["a", "2"], None)],
)
def test_numbers_in_names(names, numbers):
    assert numbers_in_names([Path(f"{name}.png") for name in names]) == numbers


@pytest.mark.parametrize(
    ("labels", "names", "first", "frames"),
    [
        ([1, 2, 3], None, None, [1, 2, 3]),
        ([0, 1, 2], None, None, [1, 2, 3]),
        ([5, 9], None, None, [5, 9]),
        ([5, 9], None, 0, [6, 10]),
        ([2], [0, 1, 2], None, [3]),
        ([0, 1, 2], [1, 2, 3], None, [1, 2, 3]),
        ([1, 2, 3], [0, 1, 2], None, [1, 2, 3]),
        ([20, 30], [10, 20, 30], None, [2, 3]),
        ([1, 2, 3], [101, 102, 103], None, [1, 2, 3]),
    ],
)
def test_labels_are_matched_to_frames(labels, names, first, frames):
    assert list(match_to_frames(labels, names, first, Path("truth")).values()) == frames


@pytest.mark.parametrize(("labels", "names"), [([7, 8], [1, 2, 3]), ([0, 1, 2, 3], [1, 2, 3]), ([1, 2], [11, 12, 13])])
def test_numbers_that_fit_no_frame_are_refused(labels, names):
    with pytest.raises(SourceError, match="is numbered"):
        match_to_frames(labels, names, None, Path("truth"))
