"""Trains yolo11n from scratch for a time: ultralytics_train.py COCO_FOLDER OUT CLASSES MINUTES"""

import json
import os
import sys
from pathlib import Path

import torch
from ultralytics import YOLO

source, out, names, minutes = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3].split(","), float(sys.argv[4])

for split in ("train", "val"):
    coco = json.loads((source / f"{split}.json").read_text())
    index = {each["id"]: names.index(each["name"]) for each in coco["categories"] if each["name"] in names}
    for kind in ("images", "labels"):
        (out / kind / split).mkdir(parents=True)
    for picture in coco["images"]:
        name, wide, tall = picture["file_name"], picture["width"], picture["height"]
        (out / "images" / split / name).symlink_to((source / split / name).resolve())
        rows = [
            f"{index[each['category_id']]} {(x + w / 2) / wide} {(y + h / 2) / tall} {w / wide} {h / tall}\n"
            for each in coco["annotations"]
            if each["image_id"] == picture["id"] and each["category_id"] in index
            for x, y, w, h in [each["bbox"]]
        ]
        (out / "labels" / split / name).with_suffix(".txt").write_text("".join(rows))
description = {"path": str(out), "train": "images/train", "val": "images/val", "names": names}
(out / "data.yaml").write_text(json.dumps(description))

model = YOLO("yolo11n.yaml")
# Left alone it keeps one core free.
model.add_callback("on_train_start", lambda _: torch.set_num_threads(os.cpu_count()))
model.train(data=out / "data.yaml", time=minutes / 60, device="cpu", cache="ram", plots=False, project=out, name="fit")

best = YOLO(out / "fit" / "weights" / "best.pt")
found = {
    Path(result.path).name: result.boxes.data.tolist()
    for result in best.predict(out / "images" / "val", conf=0.001, stream=True, verbose=False)
}
(out / "found.json").write_text(json.dumps(found))
exported = best.export(format="onnx", imgsz=(512, 640))
print(json.dumps({"epochs": model.trainer.epoch + 1, "found": str(out / "found.json"), "onnx": str(exported)}))
