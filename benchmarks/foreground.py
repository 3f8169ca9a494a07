"""Accuracy and speed of the foreground methods, with OpenCV's in the same run.

python benchmarks/foreground.py accuracy DATA [--preset paper]
python benchmarks/foreground.py speed DATA --large VIDEO

DATA is a folder of sequences in the change-detection layout, and VIDEO is 1080p from a fixed camera.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np
from harness import print_row

import uavwatch
from uavwatch.background.fusion import Fusion
from uavwatch.background.gmm import Gmm
from uavwatch.background.morphology import clean
from uavwatch.background.settings import ForegroundSettings, GmmSettings
from uavwatch.core.arrays import Image
from uavwatch.jobs.truth import find_sequences
from uavwatch.video.discovery import open_source
from uavwatch.video.source import SourceSettings

MOVING_CAMERA = ("zoomInZoomOut",)
METHODS = "fusion,gmm,gmm:colour=true,otsu,gray,gmm-threshold,mog2,knn,gmm:morphology=off,mog2:morphology=off"
MOST_PIXELS = 300 * 10**6
"""Frames are timed from memory, so a long sequence is cut to about this many pixels."""
REPEATS = 2

Subtractor = Callable[[Image], object]


def accuracy(data: Path, preset: str | None, methods: str | None) -> None:
    overrides = {"output.video": False, **({"compare.methods": methods} if methods else {})}
    with tempfile.TemporaryDirectory() as scratch:
        results = {
            each.home.name: uavwatch.compare(each.home, output=scratch, preset=preset, overrides=overrides).methods
            for each in find_sequences(data)
        }
    fixed = [scores for name, scores in results.items() if name not in MOVING_CAMERA]
    print_row("Method", *results, "Mean F, fixed cameras", "Mean MSE", "Mean PSNR")
    for method in fixed[0]:
        f_measure, mse, psnr = (fmean(each[method][key] for each in fixed) for key in ("f_measure", "mse", "psnr"))
        each_sequence = (f"{scores[method]['f_measure']:.3f}" for scores in results.values())
        print_row(method, *each_sequence, f"{f_measure:.3f}", f"{mse:,.0f}", psnr)


def whole_fusion() -> Subtractor:
    """With camera motion and the default clean-up."""
    fusion, steps = Fusion(), ForegroundSettings().morphology
    return lambda image: clean(fusion(image), steps)


def bare_gmm(colour: bool) -> Subtractor:
    """The model alone, which is what MOG2 is."""
    gmm, still = Gmm(GmmSettings(colour=colour)), np.eye(3)
    return lambda image: gmm.apply(image, 0, still)


CONTENDERS: dict[str, Callable[[], Subtractor]] = {
    "MOG2": lambda: cv2.createBackgroundSubtractorMOG2().apply,
    "fusion": whole_fusion,
    "gmm, grey": lambda: bare_gmm(colour=False),
    "gmm, colour": lambda: bare_gmm(colour=True),
}


def best_fps(make: Callable[[], Subtractor], images: list[Image]) -> float:
    """The best of a few passes, with one thread and with all. Only the first pass compiles."""
    passes = []
    for threads in (1, os.cpu_count() or 1) * REPEATS:
        cv2.setNumThreads(threads)
        subtract, start = make(), time.perf_counter()
        for image in images:
            subtract(image)
        passes.append(len(images) / (time.perf_counter() - start))
    return max(passes)


def speed(data: Path, large: Path | None) -> None:
    paths = {each.home.name: each.source for each in find_sequences(data) if each.home.name not in MOVING_CAMERA}
    print_row("Footage", "Frames", *CONTENDERS)
    for name, path in (paths | ({"large": large} if large else {})).items():
        source = open_source(path, SourceSettings())
        images = [frame.image for frame in islice(source.frames(), MOST_PIXELS // source.width // source.height)]
        mog2, *ours = (best_fps(make, images) for make in CONTENDERS.values())
        cells = (f"{fps:,.0f} ({fps / mog2:.1f}x)" for fps in ours)
        print_row(f"{name}, {source.width}x{source.height}", len(images), f"{mog2:,.0f}", *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("accuracy", "speed"))
    parser.add_argument("data", type=Path)
    parser.add_argument("--preset")
    parser.add_argument("--methods")
    parser.add_argument("--large", type=Path)
    given = parser.parse_args()
    if given.measure == "speed":
        speed(given.data, given.large)
    else:
        accuracy(given.data, given.preset, given.methods or (None if given.preset else METHODS))
