"""One labelled set, written out as each labelling tool exports it."""

import json
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from uavwatch.core.labels import LabelledPicture

CLASSES = ("gnu", "oryx", "zebra")
WIDTH, HEIGHT = 80, 64


@dataclass(frozen=True)
class Shot:
    name: str
    objects: list[tuple[str, int, int, int, int]]
    """Class, left, top, right, bottom."""


def labelled(boxes, classes=None, crowds=None, name="a.jpg", size=(640, 480)):
    """A picture that is in no file."""
    boxes = np.array(boxes, float).reshape(-1, 4)
    classes, crowds = (np.zeros(len(boxes)) if each is None else np.array(each) for each in (classes, crowds))
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    return LabelledPicture(Path(name), *size, boxes, classes.astype(int), crowds.astype(bool), areas)


def shots(count, seed=0, prefix="frame"):
    """The second shows no object, and the others every class."""
    random, made = np.random.default_rng(seed), []
    for number in range(1, count + 1):
        corners = random.integers(2, 30, (len(CLASSES), 2))
        boxes = np.hstack([corners, corners + random.integers(4, 30, corners.shape)]).tolist()
        objects = [(name, *box) for name, box in zip(CLASSES, boxes, strict=True)]
        made.append(Shot(f"{prefix}_{number}", objects if number != 2 else []))
    return made


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def pictures(folder, some, prefix=""):
    folder.mkdir(parents=True, exist_ok=True)
    for shot in some:
        Image.new("RGB", (WIDTH, HEIGHT), "tan").save(folder / f"{prefix}{shot.name}.jpg")


def coco_document(some, file_name="{}.jpg", ids=(3, 17, 90)):
    images = [
        {"id": 7 * number, "file_name": file_name.format(shot.name), "width": WIDTH, "height": HEIGHT}
        for number, shot in enumerate(some)
    ]
    annotations = [
        {"image_id": 7 * number, "category_id": ids[CLASSES.index(name)], "bbox": [x, y, right - x, bottom - y]}
        for number, shot in enumerate(some)
        for name, x, y, right, bottom in shot.objects
    ]
    categories = [{"id": number, "name": name} for number, name in zip(ids, CLASSES, strict=True)]
    return {"images": images, "annotations": annotations, "categories": categories}


def coco(root, some, document=None):
    pictures(root / "images", some)
    return write(root / "labels.json", json.dumps(document or coco_document(some)))


def yolo_labels(folder, some, prefix="", outline=False):
    for shot in some:
        lines = []
        for name, *corners in shot.objects:
            left, top, right, bottom = np.divide(corners, (WIDTH, HEIGHT) * 2)
            middle = (left + right) / 2
            shape = (middle, (top + bottom) / 2, right - left, bottom - top)
            values = (middle, top, right, bottom, left, bottom) if outline else shape
            lines.append(" ".join([str(CLASSES.index(name)), *(f"{value:.7f}" for value in values)]) + "\n")
        write(folder / f"{prefix}{shot.name}.txt", "".join(lines))


def yolo(root, some):
    pictures(root / "images", some)
    yolo_labels(root / "labels", some)
    return write(root / "classes.txt", "\n".join(CLASSES))


def voc_labels(folder, some, added=(1, 1, 0, 0), head="", file_name="{}.jpg"):
    for shot in some:
        text = f"<annotation>{head}<filename>{file_name.format(shot.name)}</filename>"
        text += f"<size><width>{WIDTH}</width><height>{HEIGHT}</height></size>"
        for name, *corners in shot.objects:
            values = zip(("xmin", "ymin", "xmax", "ymax"), np.add(corners, added).tolist(), strict=True)
            text += f"<object><name>{escape(name)}</name><difficult>0</difficult><bndbox>"
            text += "".join(f"<{tag}>{value}</{tag}>" for tag, value in values) + "</bndbox></object>"
        write(folder / f"{shot.name}.xml", text + "</annotation>")


def cvat_coco(root, parts):
    for part, some in zip(("Train", "Validation"), parts, strict=True):
        pictures(root / "images" / part, some)
        write(root / "annotations" / f"instances_{part}.json", json.dumps(coco_document(some)))
        write(root / "annotations" / f"captions_{part}.json", '{"images": [], "annotations": [{"caption": "x"}]}')


def cvat_yolo(root, parts):
    for part, some in zip(("train", "valid"), parts, strict=True):
        pictures(root / f"obj_{part}_data", some)
        yolo_labels(root / f"obj_{part}_data", some)
        write(root / f"{part}.txt", "".join(f"data/obj_{part}_data/{shot.name}.jpg\n" for shot in some))
    write(root / "obj.names", "\n".join(CLASSES) + "\n")
    write(root / "obj.data", "classes = 3\nnames = data/obj.names\ntrain = data/train.txt\n")


def cvat_ultralytics(root, parts):
    for part, some in zip(("Train", "Validation"), parts, strict=True):
        pictures(root / "images" / part, some)
        yolo_labels(root / "labels" / part, [shot for shot in some if shot.objects])
        write(root / f"{part}.txt", "".join(f"data/images/{part}/{shot.name}.jpg\n" for shot in some))
    names = dict(enumerate(CLASSES))
    write(root / "data.yaml", f"Train: Train.txt\nValidation: Validation.txt\npath: .\nnames: {names}\n")


def cvat_voc(root, parts):
    for part, some in zip(("Train", "Validation"), parts, strict=True):
        pictures(root / "JPEGImages", some)
        pictures(root / "SegmentationClass", some)
        voc_labels(root / "Annotations", some, (0.0,) * 4)
        write(root / "ImageSets" / "Main" / f"{part}.txt", "".join(f"{shot.name}\n" for shot in some))
        write(root / "ImageSets" / "Main" / f"gnu_{part}.txt", "".join(f"{shot.name} -1\n" for shot in some))
    write(root / "labelmap.txt", "# label:color_rgb:parts:actions\nbackground:0,0,0::\n")


def roboflow_coco(root, parts):
    for part, some in zip(("train", "valid"), parts, strict=True):
        pictures(root / part, some)
        document = coco_document(some, ids=(1, 2, 3))
        children = [each | {"supercategory": "herds"} for each in document["categories"]]
        document["categories"] = [{"id": 0, "name": "herds", "supercategory": "none"}, *children]
        write(root / part / "_annotations.coco.json", json.dumps(document))


def roboflow_yolo(root, parts):
    for part, some in zip(("train", "valid"), parts, strict=True):
        pictures(root / part / "images", some)
        yolo_labels(root / part / "labels", some, outline=True)
    places = "train: ../train/images\nval: ../valid/images\ntest: ../test/images\n"
    write(root / "data.yaml", f"{places}nc: 3\nnames: {list(CLASSES)}\n")
    write(root / "README.roboflow.txt", "herds - v1\n2024 images were exported\n")


def roboflow_darknet(root, parts):
    for part, some in zip(("train", "valid"), parts, strict=True):
        pictures(root / part, some)
        yolo_labels(root / part, some)
        write(root / part / "_darknet.labels", "\n".join(CLASSES))


def roboflow_voc(root, parts):
    for part, some in zip(("train", "valid"), parts, strict=True):
        pictures(root / part, some)
        voc_labels(root / part, some, (1,) * 4, "<source><database>roboflow.ai</database></source>")


def studio_coco(root, some):
    pictures(root / "images", some)
    document = coco_document(some, "..\\..\\label-studio\\media\\upload\\4/cb0618f6-{}.jpg", (0, 1, 2))
    document["images"][0]["file_name"] = f"/data/local-files/?d=my%20herds%5C{some[0].name}.jpg"
    write(root / "result.json", json.dumps(document))


def studio_yolo(root, some):
    pictures(root / "images", some)
    yolo_labels(root / "labels", some, "90fbb0c7__")
    write(root / "classes.txt", "\n".join(CLASSES) + "\n")
    write(root / "notes.json", json.dumps({"categories": [{"id": 0, "name": "gnu"}], "info": {}}))


def studio_voc(root, some):
    pictures(root / "images", some)
    voc_labels(root / "Annotations", some, (0,) * 4, "<owner><name>Label Studio</name></owner>", "{}")


def pascal_voc(root, some):
    pictures(root / "VOC2007" / "JPEGImages", some)
    voc_labels(root / "VOC2007" / "Annotations", some, file_name="renamed since.png")
