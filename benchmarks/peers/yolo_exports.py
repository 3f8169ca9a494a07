"""Exports from YOLO's makers, with the boxes that their own code finds: yolo_exports.py WEIGHTS PICTURE OUT YOLOX

WEIGHTS is a trained yolo11n. The other models have random weights. YOLOX is a copy of its source.
"""

import json
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from ultralytics import YOLO

weights, picture, out = sys.argv[1], sys.argv[2], Path(sys.argv[3])
sys.path.append(sys.argv[4])
image, answers = cv2.imread(picture), {}
size = image.shape[:2]


def enliven(model: torch.nn.Module, pixels: np.ndarray, part: torch.nn.Module | None = None) -> None:
    """With statistics of a real picture, random weights answer differently in each cell."""
    for layer in model.train().modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    with torch.no_grad():
        (part or model)(torch.from_numpy(pixels).float()[None])
    model.eval()


torch.manual_seed(0)
for name, source, options in [
    ("yolo11n", weights, {}),
    ("yolo11n, any size", weights, {"dynamic": True}),
    ("yolo11n, suppression inside", weights, {"nms": True, "conf": 0.01}),
    ("yolov8n", "yolov8n.yaml", {}),
    ("yolov10n", "yolov10n.yaml", {"nms": False}),
    ("yolo26n", "yolo26n.yaml", {"nms": False}),
]:
    if source == weights:
        model = YOLO(shutil.copy(source, out / "trained.pt"))
    else:
        model = YOLO(source)
        enliven(model.model, image[..., ::-1].transpose(2, 0, 1) / 255)
    file = shutil.move(model.export(format="onnx", imgsz=size, **options), out / f"{len(answers)}.onnx")
    found = YOLO(file, task="detect").predict(image, conf=1e-6, imgsz=size, max_det=5, verbose=False)[0]
    answers[name] = {"file": str(file), "boxes": found.boxes.data.tolist()}

from yolox.data.data_augment import preproc  # noqa: E402
from yolox.exp import get_exp  # noqa: E402
from yolox.utils import postprocess  # noqa: E402

model, (pixels, _) = get_exp(exp_name="yolox-tiny").get_model(), preproc(image, size)
enliven(model, pixels, model.backbone)
given = torch.from_numpy(pixels)[None]
with torch.no_grad():
    rows = postprocess(model(given), 80, 0)[0][:5]
boxes = torch.column_stack([rows[:, :4], rows[:, 4] * rows[:, 5], rows[:, 6]]).tolist()
for name, decodes in (("yolox-tiny", False), ("yolox-tiny, decoded", True)):
    model.head.decode_in_inference, file = decodes, out / f"{len(answers)}.onnx"
    torch.onnx.export(model, given, file, input_names=["images"], output_names=["output"], dynamo=False)
    answers[name] = {"file": str(file), "boxes": boxes}
print(json.dumps(answers))
