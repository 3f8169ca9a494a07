import json
import threading

import cv2
import numpy as np

from uavwatch.configs.schema import Settings
from uavwatch.detectors.detector import Detector
from uavwatch.detectors.loading import load_detector
from uavwatch.detectors.settings import DetectorSettings
from uavwatch.jobs.detect import detect_pictures
from uavwatch.jobs.stills import StillSearch


class Pairing:
    """A runtime that answers only when both of its lanes are in use."""

    lanes, input_size, cuda_index = 2, None, None

    def __init__(self):
        self._both = threading.Barrier(2, timeout=30)

    def __call__(self, image, size):
        self._both.wait()
        return np.array([[image[0, 0, 0] / 10, 0]]), np.full((1, 4), 0.5)


def test_small_pictures_fill_every_lane_and_keep_their_order(lite, tmp_path):
    pictures = [tmp_path / f"{level}.png" for level in range(10)]
    for level in range(2, 10):
        cv2.imwrite(str(pictures[level]), np.full((64, 64), level, np.uint8))
    real = load_detector(DetectorSettings(model=str(lite.folder)))
    detector = Detector(Pairing(), real.card, real.classes).lenient()
    search = StillSearch(tmp_path, pictures, Settings(), detector, threading.Event())
    scores = {each.index: each.found.scores.item() for each in search.results(None)}
    assert list(scores.items()) == [(level, level / 10) for level in range(2, 10)]
    assert "2 pictures that failed" in search.problem


def test_detections_are_on_disk_and_whole_while_detect_runs(lite, shapes, tmp_path):
    so_far = []

    def read_back(*_):
        so_far.append({each["file_name"] for each in json.loads((tmp_path / "val/detections.json").read_bytes())})

    settings = Settings(detector=DetectorSettings(model=str(lite.folder), weak_score=0.02))
    detect_pictures([shapes / "val"], tmp_path, settings, read_back)
    assert list(map(len, so_far)) == [0, 1, 2, 3, 4]
