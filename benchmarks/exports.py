"""Our reading of real ONNX exports against their makers': python benchmarks/exports.py YOLO11N.pt PICTURE YOLOX_SOURCE

The picture's sides must be multiples of 32. `training.py` leaves a trained yolo11n.
"""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from harness import print_row, run_peer

from uavwatch.core import boxes as box
from uavwatch.detectors.loading import load_detector
from uavwatch.detectors.settings import DetectorSettings
from uavwatch.detectors.yolo_export import YoloExport
from uavwatch.video.images import read_picture


def main() -> None:
    weights, picture, yolox = (Path(each).resolve() for each in sys.argv[1:])
    image = read_picture(picture)
    size = image.shape[1::-1]
    print_row("Export", "Layout", "Largest shift in pixels", "Largest change of score")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name, peer in run_peer("ultralytics", "yolo_exports.py", weights, picture, scratch, yolox).items():
            scores, shapes = load_detector(DetectorSettings(model=peer["file"])).runtime(image, size)
            theirs, ours = np.array(peer["boxes"]), box.from_centres(shapes[:, :2], shapes[:, 2:]) * (size * 2)
            shifts = np.abs(box.clip(theirs[:, :4], *size)[:, None] - box.clip(ours, *size)).max(axis=2)
            changes = np.abs(scores[:, theirs[:, 5].astype(int)].T / theirs[:, 4:5] - 1)
            twins = np.arange(len(theirs)), (shifts + changes).argmin(axis=1)
            layout = YoloExport(Path(peer["file"])).layout.name
            print_row(name, layout, f"{shifts[twins].max():.4f}", f"{changes[twins].max():.3%}")


if __name__ == "__main__":
    main()
