import re

import numpy as np
import pytest

from uavwatch.core.errors import SourceError
from uavwatch.core.truth import UNSCORED
from uavwatch.datasets.cdnet import scored_range
from uavwatch.datasets.mot import fill_boxes, read_mot

FORMS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "headed": lambda text: "My clip\n\nframe,id,x,y,w,h,flag\n" + text,
    "spaces": lambda text: text.replace(",", "  "),
    "tabs": lambda text: text.replace(",", "\t"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', text),
    "padded": lambda text: text.replace(",", ", ").replace("\n", ",,\n") + ",,,\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_random_boxes_survive_each_way_of_saving(tmp_path, form):
    shapes = np.random.default_rng(0).uniform((-9, -9, 1, 1), 900, (30, 4)).round(2)
    text = "".join(f"{n + 1},7,{x},{y},{w},{h},{n % 2}\n" for n, (x, y, w, h) in enumerate(shapes))
    (tmp_path / "gt.txt").write_bytes(FORMS[form](text).encode())
    frames = read_mot(tmp_path / "gt.txt")
    assert list(frames) == list(range(1, 31))
    expected = np.column_stack([shapes[:, :2], shapes[:, :2] + shapes[:, 2:], np.arange(30) % 2])
    assert np.concatenate(list(frames.values())) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no boxes"),
        (b"1,1,2,3\n", "line 1 is not"),
        (b"1,1,2,3,4,5\n2,1,nan,3,4,5\n", "'nan' on line 2"),
        (b"1,1,2,3,4,5\n2,1,2,5,3,4,5\n", "line 2 has 7 values"),
        (b'1,1,"1,260",3,4,5\n', "'1,260' on line 1"),
        ("1,1,2,3,4,5".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_bad_boxes_are_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "gt.txt").write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        read_mot(tmp_path / "gt.txt")


def test_scored_boxes_win_over_ignored_ones_and_are_clipped():
    assert fill_boxes(np.array([(-3, 0, 2, 9, 1.0), (1, 0, 3, 1, 0)]), 4, 1).tolist() == [[255, 255, UNSCORED, 0]]


@pytest.mark.parametrize("text", ["470 1700", "\ufeff470\t1700\r\n", "470\n1700\n", "470, 1700"])
def test_the_scored_range(tmp_path, text):
    (tmp_path / "temporalROI.txt").write_bytes(text.encode())
    assert scored_range(tmp_path / "groundtruth") == range(470, 1701)
