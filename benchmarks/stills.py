"""Scores `detect` on labelled pictures, and positions on overlapping photographs.

python benchmarks/stills.py DATA [manipal-uav] [coco] [brighton-stills]
"""

import argparse
import itertools
import json
import tempfile
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from faster_coco_eval import COCO, COCOeval_faster

import uavwatch
from uavwatch.analytics.compass import Landmarks, features, matches
from uavwatch.analytics.ground import Camera, Plane
from uavwatch.core import boxes as box
from uavwatch.detectors.loading import load_detector
from uavwatch.detectors.settings import DetectorSettings
from uavwatch.video.images import pictures_in, read_picture
from uavwatch.video.telemetry.tags import read_tags

Json = dict[str, Any]


def manipal(data: Path) -> None:
    folder = data / "detection" / "manipal-uav"
    images, labels = [], []
    for number, picture in enumerate(pictures_in(folder / "images"), 1):
        images.append({"id": number, "file_name": picture.name})
        rows = np.loadtxt(folder / "labels" / f"{picture.stem}.txt", ndmin=2)
        for x, y, w, h in (rows[:, 1:] * np.tile(read_tags(picture).size, 2)).tolist():
            label = {"image_id": number, "category_id": 1, "bbox": [x - w / 2, y - h / 2, w, h], "area": w * h}
            labels.append({"id": len(labels) + 1, "iscrowd": 0, **label})
    truth = {"images": images, "annotations": labels, "categories": [{"id": 1, "name": "person"}]}
    compare(folder / "images", truth, "")


def coco(data: Path) -> None:
    folder = data / "detection" / "coco"
    compare(folder / "val", json.loads((folder / "val.json").read_bytes()), "all")


def compare(pictures: Path, truth: Json, classes: str) -> None:
    detector = load_detector(DetectorSettings(classes=classes))
    whole = []
    for path in pictures_in(pictures):
        found, _ = detector.detect(read_picture(path))
        shapes = np.hstack([found.boxes[:, :2], box.sizes(found.boxes)]).tolist()
        for shape, name, value in zip(shapes, found.classes.tolist(), found.scores.tolist(), strict=True):
            whole.append({"file_name": path.name, "class": name, "bbox": shape, "score": value})
    print(f"  whole pictures: {score(truth, whole)}")
    with tempfile.TemporaryDirectory() as output:
        outcome = uavwatch.detect(pictures, output=output, classes=classes)
        results = json.loads((outcome.folder / "detections.json").read_bytes())
    print(f"  detect:         {score(truth, results)}, {outcome.seconds / outcome.frames:.2f} s a picture")


def score(truth: Json, results: list[Json]) -> str:
    images = {each["file_name"]: each["id"] for each in truth["images"]}
    categories = {each["name"]: each["id"] for each in truth["categories"]}
    scored = [
        each | {"image_id": images[each["file_name"]], "category_id": categories[each["class"]]}
        for each in results
        if each["class"] in categories
    ]
    labels = COCO(truth)
    evaluation = COCOeval_faster(labels, labels.loadRes(scored), "bbox", print_function=lambda *_: None)
    evaluation.run()
    return f"AP {evaluation.stats[0]:.3f}, AP50 {evaluation.stats[1]:.3f}"


def brighton(data: Path) -> None:
    """Matches features between every two photographs, and measures how far apart their projections fall."""
    pictures = pictures_in(data / "drone" / "brighton-stills")
    images, poses = [read_picture(path) for path in pictures], [read_tags(path).pose for path in pictures]
    landmarks = [Landmarks.of(image, pose) for image, pose in zip(images, poses, strict=True)]
    for earlier, later in itertools.pairwise(landmarks):
        earlier.compare(later)
    checked = [pose._replace(yaw=each.yaw) for pose, each in zip(poses, landmarks, strict=True)]
    print("  turned by:", [round(new.yaw - old.yaw) for new, old in zip(checked, poses, strict=True)])
    pairs = same_features(images)
    for title, used in (("as tagged", poses), ("checked", checked)):
        cameras, plane = [Camera.of(pose, *images[0].shape[1::-1]) for pose in used], Plane(*poses[0][:2])
        gaps, on_ground = [], []
        for (first, second), (here, there) in pairs.items():
            places = plane.to_metres(cameras[first].places(here)), plane.to_metres(cameras[second].places(there))
            gaps.append(np.linalg.norm(places[0] - places[1], axis=1))
            on_ground.append(is_open_ground(images[first], here) & is_open_ground(images[second], there))
        everything = np.concatenate(gaps)
        ground = everything[np.concatenate(on_ground)]
        for name, values in (("road and lawn", ground), ("with treetops", everything)):
            middle, high = np.percentile(values, (50, 95))
            figures = f"median {middle:.1f} m, 95% within {high:.1f} m, {np.mean(values <= 5):.1%} within 5 m"
            print(f"  {title}, {name}: {len(values)} features in {len(pairs)} pairs, {figures}")


def same_features(images: list[np.ndarray]) -> dict[tuple[int, int], tuple[np.ndarray, np.ndarray]]:
    """Matched pixels, checked by epipolar geometry alone, so that the tags have no say in them."""
    described, pairs = [features(image, 1600) for image in images], {}
    for first, second in itertools.combinations(range(len(images)), 2):
        ours, theirs = matches(described[first][1], described[second][1]).T
        here, there = described[first][0][ours], described[second][0][theirs]
        agreeing = cv2.findFundamentalMat(here, there, cv2.USAC_MAGSAC, 1.0)[1] if len(here) >= 30 else None
        if agreeing is not None and agreeing.sum() >= 30:
            pairs[first, second] = here[agreeing.ravel() > 0], there[agreeing.ravel() > 0]
    return pairs


def is_open_ground(image: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """Most of the surroundings are smooth and lit, which tarmac and mown grass are and foliage is not."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)
    roughness = cv2.blur(np.abs(grey - cv2.blur(grey, (7, 7))), (7, 7))
    share = cv2.blur(((roughness < 8) & (grey > 110)).astype(np.float32), (61, 61))
    columns, rows = pixels.astype(int).T
    return share[rows, columns] > 0.5


BENCHMARKS = {"manipal-uav": manipal, "coco": coco, "brighton-stills": brighton}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=list(BENCHMARKS))
    arguments = parser.parse_args()
    for name in arguments.names:
        print(name)
        BENCHMARKS[name](arguments.data)
