"""Scores the default model on a COCO file with `uavwatch evaluate`, and the same boxes with pycocotools.

python benchmarks/average_precision.py DATA/detection/coco/val.json
"""

import argparse
import contextlib
import io
from pathlib import Path

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from uavwatch.configs.schema import Settings
from uavwatch.core import boxes as box
from uavwatch.evaluation.trial import HEADLINE_SCORES, Trial
from uavwatch.jobs.evaluate import evaluate_models


def reference_scores(labels: Path, trial: Trial) -> list[float]:
    """From the label file itself, so that our reader is checked too."""
    truth = COCO(str(labels))
    images = {each["file_name"]: number for number, each in truth.imgs.items()}
    categories = {each["name"]: number for number, each in truth.cats.items()}
    results = []
    for picture, found in zip(trial.pictures, trial.found, strict=True):
        shapes = np.hstack([found.boxes[:, :2], box.sizes(found.boxes)]).tolist()
        for shape, name, score in zip(shapes, found.classes.tolist(), found.scores.tolist(), strict=True):
            number = images[picture.path.name]
            results.append({"image_id": number, "category_id": categories[name], "bbox": shape, "score": score})
    evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation.stats[:6].tolist()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("-o", "--output", type=Path, help="Keep the report here.")
    arguments = parser.parse_args()
    (trial,) = evaluate_models(arguments.labels, (), arguments.output, Settings()).models.values()
    with contextlib.redirect_stdout(io.StringIO()):
        reference = reference_scores(arguments.labels, trial)
    print("| Score | uavwatch | pycocotools | Difference |")
    for (key, heading), theirs in zip(HEADLINE_SCORES.items(), reference, strict=False):
        print(f"| {heading} | {trial.facts[key]:.6f} | {theirs:.6f} | {abs(trial.facts[key] - theirs):.0e} |")
    print(f"{sum(map(len, trial.found)):,} boxes, {trial.seconds_per_picture:.2f} s a picture")
