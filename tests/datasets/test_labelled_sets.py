import json
import re

import numpy as np
import pytest
from PIL import Image

from tests import exports
from tests.exports import CLASSES, Shot, coco, coco_document, shots, write
from uavwatch.core.errors import SettingsError, SourceError
from uavwatch.datasets.loading import read_dataset
from uavwatch.video.images import read_picture

SPLIT_EXPORTS = [
    *(exports.cvat_coco, exports.cvat_yolo, exports.cvat_ultralytics, exports.cvat_voc),
    *(exports.roboflow_coco, exports.roboflow_yolo, exports.roboflow_darknet, exports.roboflow_voc),
]
WHOLE_EXPORTS = [exports.studio_coco, exports.studio_yolo, exports.studio_voc, exports.pascal_voc, coco, exports.yolo]


def as_shots(pictures, classes=CLASSES):
    def objects(picture):
        boxes = picture.boxes.round(3).tolist()
        return [(classes[index], *box) for index, box in zip(picture.classes, boxes, strict=True)]

    return [Shot(picture.path.stem, objects(picture)) for picture in pictures]


def whole(path, classes=()):
    return read_dataset(path, classes, split=False)


def rewrite(root, pattern, change):
    for path in root.rglob(pattern):
        write(path, change(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("export", SPLIT_EXPORTS)
def test_split_exports_keep_their_boxes_and_parts(tmp_path, export):
    # Where each part has a folder, their pictures may share names.
    parts = shots(11, 1), shots(3, 2, "other" if export is exports.cvat_voc else "frame")
    export(tmp_path, parts)
    dataset = read_dataset(tmp_path)
    assert dataset.classes == CLASSES
    assert (as_shots(dataset.train), as_shots(dataset.val)) == parts
    assert all("without a label file" in notice for notice in dataset.notices)


@pytest.mark.parametrize("export", WHOLE_EXPORTS)
def test_whole_exports_are_read_from_their_folder_or_any_label_file(tmp_path, export):
    export(tmp_path, some := shots(4))
    labels = {path.suffix: path for path in tmp_path.rglob("*.*") if path.suffix != ".jpg" and path.stem != "notes"}
    for path in (tmp_path, *labels.values(), *(each.parent for each in labels.values())):
        dataset = whole(path)
        assert (dataset.classes, as_shots(dataset.train), dataset.val, dataset.notices) == (CLASSES, some, (), ())


def test_a_label_file_stands_for_its_own_part(tmp_path):
    exports.cvat_coco(tmp_path, parts := (shots(3, 1), shots(2, 2)))
    assert as_shots(whole(tmp_path / "annotations" / "instances_Validation.json").train) == parts[1]


def test_a_description_may_lie_elsewhere_or_name_another_machines_folders(tmp_path):
    exports.roboflow_yolo(tmp_path / "set", parts := (shots(3, 1), shots(2, 2)))
    names = f"names: {list(CLASSES)}"
    apart = write(tmp_path / "configs" / "a.yaml", f"path: ../set\ntrain: train/images\nval: [valid/images]\n{names}")
    write(tmp_path / "set" / "data.yaml", f"train: C:\\herds\\train\\images\nval: /content/x/valid/images\n{names}")
    for path in (apart, apart.parent, tmp_path / "set"):
        dataset = read_dataset(path)
        assert (as_shots(dataset.train), as_shots(dataset.val)) == parts


def test_pictures_on_both_sides_are_never_trained_on(tmp_path):
    exports.yolo(tmp_path, some := shots(20))
    write(tmp_path / "data.yaml", f"train: images\nval: images\nnames: {list(CLASSES)}")
    assert len(whole(tmp_path).train) == 20 and len(read_dataset(tmp_path).val) in range(3, 7)
    write(tmp_path / "data.yaml", f"train: images\nval: held.txt\nnames: {list(CLASSES)}")
    write(tmp_path / "held.txt", "./images/frame_20.jpg")
    dataset = read_dataset(tmp_path)
    assert (as_shots(dataset.train), as_shots(dataset.val)) == (some[:19], some[19:])
    assert "both training and scoring" in dataset.notices[0]


def test_the_test_part_scores_only_where_there_is_no_validation_part(tmp_path):
    for part, count in (("train", 5), ("test", 3)):
        coco(tmp_path / part, shots(count))
    assert len(read_dataset(tmp_path).val) == 3
    coco(tmp_path / "valid", shots(4))
    dataset = read_dataset(tmp_path)
    assert len(dataset.val) == 4 and "test part (3 pictures) is not used" in dataset.notices[0]


YOLO_FORMS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "decimal commas": lambda text: text.replace(".", ","),
    "spreadsheet": lambda text: "Herd\n\nclass;x;y;w;h\n" + text.replace(" ", ";").replace(".", ",") + ";;;;\n",
    "commas": lambda text: text.replace(" ", ", "),
    "trailing separators": lambda text: text.replace("\n", ",\n"),
    "scores": lambda text: text.replace("\n", " 0.93\n"),
    "float classes": lambda text: re.sub(r"(?m)^(\d)", r"\1.0", text),
}


@pytest.mark.parametrize("form", YOLO_FORMS)
def test_random_yolo_rows_survive_each_way_of_saving(tmp_path, form):
    exports.yolo(tmp_path, some := shots(6, len(form)))
    rewrite(tmp_path / "labels", "*.txt", YOLO_FORMS[form])
    rewrite(tmp_path, "classes.txt", YOLO_FORMS["windows"])
    assert as_shots(whole(tmp_path).train) == some


def test_key_points_are_not_taken_for_an_outline(tmp_path):
    exports.yolo(tmp_path, some := shots(3))
    rewrite(tmp_path / "labels", "*.txt", lambda text: text.replace("\n", " 0.9 0.9 2 0.1 0.1 2\n"))
    write(tmp_path / "data.yaml", f"kpt_shape: [2, 3]\nnames: {list(CLASSES)}")
    assert as_shots(whole(tmp_path).train) == some


def test_yolo_classes_without_names_go_by_number(tmp_path):
    exports.yolo(tmp_path, shots(3)).unlink()
    dataset = whole(tmp_path)
    assert dataset.classes == ("0", "1", "2") and "go by number" in dataset.notices[0]


def test_coco_as_converters_write_it(tmp_path):
    document = coco_document(some := shots(3), "Images\\{}.PNG")
    for annotation in document["annotations"]:
        annotation |= {"image_id": float(annotation["image_id"]), "category_id": str(annotation["category_id"])}
    x, y, width, height = document["annotations"][0].pop("bbox")
    document["annotations"][0]["segmentation"] = [[x, y, x + width, y], [x, y + height]]
    document["annotations"][1] |= {"iscrowd": 1, "area": 9.5}
    rewrite(coco(tmp_path, some, document).parent, "*.json", YOLO_FORMS["windows"])
    first, *_ = pictures = whole(tmp_path).train
    assert as_shots(pictures) == some
    assert first.is_crowd.tolist() == [False, True, False] and first.areas[:2].tolist() == [width * height, 9.5]


def test_difficult_voc_objects_are_not_scored_and_names_ignore_case(tmp_path):
    exports.pascal_voc(tmp_path, shots(3))
    rewrite(tmp_path, "frame_3.xml", lambda text: text.replace("0</diff", "1</diff", 1).replace("oryx", " oRyx\n"))
    dataset = whole(tmp_path)
    assert [name.lower() for name in dataset.classes] == list(CLASSES)
    assert dataset.train[2].is_crowd.tolist() == [True, False, False]


def test_picked_classes_keep_every_picture_and_the_same_split(tmp_path):
    coco(tmp_path, shots(30))
    every, picked = read_dataset(tmp_path), read_dataset(tmp_path, ("ZEBRA", "gnu"))
    assert picked.classes == ("gnu", "zebra")
    wanted = [Shot(shot.name, [each for each in shot.objects if each[0] != "oryx"]) for shot in as_shots(every.val)]
    assert as_shots(picked.val, picked.classes) == wanted
    with pytest.raises(SettingsError, match="Unknown class 'zebre'; the nearest valid name is 'zebra'"):
        read_dataset(tmp_path, ("zebre",))


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
def test_boxes_turn_with_a_picture_that_is_stored_on_its_side(tmp_path, orientation, suffix):
    shot = Shot("turned", [("gnu", 8, 16, 32, 24)])
    write(tmp_path / "a.json", json.dumps(coco_document([shot], "{}" + suffix)))
    stored, tags = Image.new("RGB", (exports.WIDTH, exports.HEIGHT)), Image.Exif()
    stored.paste("white", shot.objects[0][1:])
    tags[0x0112] = orientation
    stored.save(tmp_path / f"turned{suffix}", exif=tags)
    (picture,) = whole(tmp_path).train
    upright = read_picture(picture.path)[..., 0] > 128
    rows, columns = np.nonzero(upright)
    assert (picture.height, picture.width) == upright.shape
    assert picture.boxes.tolist() == [[columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]]


def test_boxes_follow_a_resized_picture_and_are_cut_to_it(tmp_path):
    coco(tmp_path, [Shot("a", [("gnu", 10, 20, 30, 40), ("gnu", 70, 20, 99, 40), ("gnu", 5, 5, 5, 9)])])
    Image.new("RGB", (40, 32)).save(tmp_path / "images" / "a.jpg")
    dataset = whole(tmp_path)
    assert dataset.train[0].boxes.tolist() == [[5, 10, 15, 20], [35, 10, 40, 20]]
    assert len(dataset.notices) == 3 and all(notice.endswith(": a.jpg.") for notice in dataset.notices)
    Image.new("RGB", (40, 40)).save(tmp_path / "images" / "a.jpg")
    with pytest.raises(SourceError, match=r"a\.jpg is 40x40, but its labels are for 80x64"):
        whole(tmp_path)


@pytest.mark.parametrize("export", SPLIT_EXPORTS)
def test_a_missing_picture_is_named_and_no_namesake_stands_in(tmp_path, export):
    export(tmp_path, (shots(3, 1), shots(3, 2, "other" if export is exports.cvat_voc else "frame")))
    min(tmp_path.rglob("frame_3.jpg")).unlink()
    with pytest.raises(SourceError, match=r"picture \S*frame_3\S* of \S+ is missing"):
        read_dataset(tmp_path)


def test_a_rare_fault_costs_only_its_picture(tmp_path):
    coco(tmp_path, shots(60))
    (tmp_path / "images" / "frame_9.jpg").write_bytes(b"not a picture")
    dataset = whole(tmp_path)
    assert len(dataset.train) == 59 and dataset.notices == ("Left out, since frame_9.jpg cannot be read as a picture.",)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bbox": [9, 9, -4, 5]}, r"frame_1.jpg has a box from \(9, 9\) to \(5, 14\) that has a negative width"),
        ({"bbox": [900, 9, 4, 5]}, "frame_1.jpg has a box .* outside its 80x64 pixels"),
        ({"bbox": [float("nan"), 9, 4, 5]}, "frame_1.jpg has a box .* not made of usable numbers"),
        ({"bbox": [1, 2, 3]}, "frame_1.jpg has an annotation whose bbox is not four numbers"),
        ({"category_id": 4}, "frame_1.jpg has a box of the category 4"),
        ({"image_id": 999}, "boxes for the id 999"),
    ],
)
def test_impossible_coco_boxes_are_named(tmp_path, change, cause):
    document = coco_document(some := shots(3))
    document["annotations"][0] |= change
    with pytest.raises(SourceError, match=cause):
        read_dataset(coco(tmp_path, some, document))


ENTITIES = '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><annotation>&c;</annotation>'


@pytest.mark.parametrize(
    ("export", "name", "text", "cause"),
    [
        (exports.yolo, "labels/frame_1.txt", "0 40 30 10 10", "frame_1.txt has 40 on line 1, where a share"),
        (exports.yolo, "labels/frame_1.txt", "3 .5 .5 .1 .1", "the class 3 on line 1, but only 0 to 2 have names"),
        (exports.yolo, "labels/frame_1.txt", "gnu .5 .5 .1 .1", "'gnu' on line 1"),
        (exports.yolo, "labels/frame_1.txt", "0 .5 .5 .1", "not 'class x y width height'"),
        (exports.yolo, "data.yaml", "names: gnu", "'names' must be a list"),
        (exports.yolo, "data.yaml", "names: [gnu, null]", "class 1 is not text"),
        (exports.yolo, "data.yaml", "names: &a [*a]", "more than 100,000 values"),
        (exports.yolo, "obj.names", "cat", "list different classes"),
        (coco, "labels.json", '{"images": [', "not valid JSON at line 1"),
        (coco, "more.json", "[" * 100_000, "too deeply nested"),
        (coco, "labels.json", '{"images": [{"id": 1}], "annotations": []}', "has no 'file_name'"),
        (coco, "labels.json", '{"images": [], "categories": [{"id": 1, "name": null}]}', "category 1 has no name"),
        (coco, "labels.json", "[]", "holds no COCO, YOLO or Pascal VOC labels"),
        (coco, "v2.json", json.dumps(coco_document(shots(3, 5))), "frame_1.jpg is labelled twice"),
        (exports.studio_voc, "Annotations/frame_1.xml", ENTITIES, "declares XML entities"),
        (exports.studio_voc, "Annotations/frame_1.xml", "<annotation>", "not valid XML"),
        (exports.studio_voc, "Annotations/frame_1.xml", " " * (10**7 + 1), "over the limit of 10 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_bad_files_are_refused_with_the_cause(tmp_path, export, name, text, cause):
    export(tmp_path, shots(3))
    write(tmp_path / name, text)
    with pytest.raises(SourceError, match=cause):
        read_dataset(tmp_path)


@pytest.mark.parametrize("export", [exports.roboflow_coco, exports.cvat_ultralytics, exports.cvat_voc])
def test_randomly_damaged_labels_are_read_soundly_or_refused(tmp_path, export):
    export(tmp_path, (shots(3), shots(1, prefix="other")))
    labels = sorted(path for path in tmp_path.rglob("*.*") if path.suffix != ".jpg")
    random, scraps = np.random.default_rng(0), ["", "null", "[]", "{}", "-1", "1e999", '""', "\x00", "9" * 400, "é"]
    for _ in range(120):
        path = labels[random.integers(len(labels))]
        text = path.read_text(encoding="utf-8")
        words = list(re.finditer(r'"\w+"|[\w.]+', text))
        word = words[random.integers(len(words))]
        write(path, text[: word.start()] + scraps[random.integers(len(scraps))] + text[word.end() :])
        try:
            pictures = read_dataset(tmp_path).train
        except SourceError as error:
            assert str(tmp_path) in str(error)
        else:
            boxes = np.concatenate([picture.boxes for picture in pictures])
            assert (boxes >= 0).all() and (boxes[:, 2:] > boxes[:, :2]).all() and (boxes[:, 2:] <= (80, 64)).all()
        write(path, text)
