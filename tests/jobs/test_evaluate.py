import json
import re
import shutil
import threading
from pathlib import Path

import cv2
import numpy as np
import pytest

import uavwatch
from tests.exports import write
from uavwatch.configs.loading import load_settings
from uavwatch.core.errors import SettingsError
from uavwatch.datasets.loading import read_dataset
from uavwatch.detectors.blueprint import Blueprint
from uavwatch.detectors.checkpoint import DESCRIPTION_FILE, Description
from uavwatch.detectors.loading import ChosenModel
from uavwatch.detectors.scale import Scale
from uavwatch.jobs.evaluate import evaluate_models

MARKUP = "<img src=x onerror=alert(1)>"
SIDE = 128


class BrightSpots:
    """A runtime that calls the bright block its first class, and faintly imagines another in the corner."""

    description, input_size, lanes, cuda_index = "test", None, 1, None

    def __call__(self, image, size):
        x, y, width, height = cv2.boundingRect((image[..., 0] > 200).astype(np.uint8))
        shapes = np.array([(x + width / 2, y + height / 2, width, height), (120, 120, 9, 9), (0, 0, 0, 0)]) / SIDE
        return np.array([[0.9], [0.1], [0]]), shapes


@pytest.fixture
def herd(tmp_path):
    """Twenty pictures with a bright gnu each. The seventh also has a dark animal, of a class named like markup."""
    for number in range(20):
        image = np.full((SIDE, SIDE, 3), 60, np.uint8)
        image[16:48, number : number + 32] = 255
        rows = f"0 {(number + 16) / SIDE} 0.25 0.25 0.25\n" + "1 0.5 0.7 0.1 0.1\n" * (number == 7)
        cv2.imwrite(str(write(tmp_path / "herd" / f"{number}.txt", rows).with_suffix(".png")), image)
    return write(tmp_path / "herd" / "classes.txt", f"gnu\n{MARKUP}").parent


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setattr(ChosenModel, "runtime", lambda *_: BrightSpots())

    def make(name, classes=("Gnu",), **training):
        shape = {"architecture": "lite", "blueprint": Blueprint(), "scale": Scale(input_size=(SIDE, SIDE))}
        description = Description(classes=classes, training=training, **shape)
        return str(write(tmp_path / name / DESCRIPTION_FILE, description.model_dump_json()).parent)

    return make


def documented():
    return set(re.findall(r"`(.+?)`", (Path(__file__).parents[2] / "docs" / "evaluating.md").read_text("utf-8")))


def test_two_models_in_one_summary_and_report(herd, model, tmp_path, page):
    names = [model("right"), model("wrong", (MARKUP,))]
    outcome = uavwatch.evaluate(herd, models=names, output=tmp_path / "runs")
    summary = json.loads((outcome.folder / "summary.json").read_text())
    # COCO counts an object of exactly 32 by 32 as both small and medium.
    assert (summary["ap"], summary["ap_medium"], summary["ap_small"]) == pytest.approx((0.5, 1, 0.5))
    assert (summary["precision"], summary["recall"], summary["best_score"]) == (1, 20 / 21, 0.9)
    assert summary["ap_large"] is None and summary["complete"] and summary["unknown_classes"] == [MARKUP]
    assert [each["ap50"] for each in summary["models"].values()] == pytest.approx([0.5, 0])
    assert {*summary, *summary["per_class"]["gnu"], *(each.name for each in outcome.folder.iterdir())} <= documented()
    assert load_settings(config=outcome.folder / "config.yaml").detector.model == names[0]

    page.goto((outcome.folder / "report.html").as_uri())
    assert page.locator("#models td:nth-child(3)").all_inner_texts() == ["0.500", "0.000"]
    assert MARKUP in page.locator(".classes").first.inner_text() and not page.locator("img").count()
    worst = page.locator("figure").first
    assert worst.locator("figcaption").inner_text() == "7.png 1 true, 1 missed, 0 false"
    assert worst.locator("rect.true").get_attribute("x") == "7.0"
    width = worst.bounding_box()["width"]
    worst.click()
    assert worst.bounding_box()["width"] > 1.9 * width


def test_picked_classes_alone_are_scored(herd, model):
    outcome = uavwatch.evaluate(herd, model=model("right"), classes="GNU")
    assert (outcome.scores.ap, outcome.notices, outcome.folder) == (pytest.approx(1), (), None)


@pytest.mark.parametrize("fate", ["in place", "copied", "moved"])
def test_no_model_is_scored_on_pictures_that_one_was_trained_on(herd, model, tmp_path, fate):
    split = read_dataset(herd)
    names = [model("foreign"), model("own", dataset=str(herd), val_pictures=len(split.val))]
    if fate != "in place":
        herd = (shutil.copytree if fate == "copied" else shutil.move)(herd, tmp_path / "elsewhere")
    outcome = uavwatch.evaluate(herd, models=names)
    for trial in outcome.models.values():
        assert [each.path.name for each in trial.pictures] == [each.path.name for each in split.val]
    assert f"was trained on {len(split.train)} of the pictures" in outcome.notices[0]


def test_a_set_that_changed_since_training_is_pointed_out(herd, model):
    outcome = uavwatch.evaluate(herd, model=model("own", dataset=str(herd), train_pictures=11), classes="gnu")
    assert "has changed since" in outcome.notices[1]


def test_a_wrong_model_is_refused_before_any_work(herd, model, tmp_path):
    for wrong, cause in (
        (model("cats", ("cat",)), r"knows none of the set's classes \(gnu"),
        ("none", "without a model"),
    ):
        with pytest.raises(SettingsError, match=cause):
            uavwatch.evaluate(herd, models=[model("right"), wrong], output=tmp_path / "runs")
    assert not (tmp_path / "runs").exists()


def test_a_damaged_picture_is_named_and_the_rest_are_scored(herd, model):
    (herd / "3.png").write_bytes((herd / "3.png").read_bytes()[:100])
    outcome = uavwatch.evaluate(herd, model=model("right"), classes="gnu")
    assert "3.png" in outcome.problem and outcome.scores.per_class["gnu"].objects == 19


@pytest.mark.parametrize("done", [0, 5])
def test_stopping_keeps_the_scores_so_far(herd, model, tmp_path, done):
    stop = threading.Event()
    names, progress = [model("first"), model("second")], lambda _, count, total: count == done and stop.set()
    outcome = evaluate_models(herd, names, tmp_path / "runs", load_settings(), progress, stop)
    summary = json.loads((outcome.folder / "summary.json").read_text())
    assert (summary["complete"], summary["pictures"], list(summary["models"])) == (False, done, names[:1])
    assert f"Stopped after {done} pictures" in (outcome.folder / "report.html").read_text("utf-8")


def test_the_command_scores_the_default_model(cli, detector, sample_frames, tmp_path):
    image = sample_frames[0].image
    found, _ = detector.detect(image)
    people = found.boxes[(found.classes == "person") & (found.strengths >= 1)] / (image.shape[1::-1] * 2)
    rows = "".join(f"0 {left} {top} {right} {bottom} {left} {bottom}\n" for left, top, right, bottom in people)
    cv2.imwrite(str(write(tmp_path / "campus" / "a.txt", rows).with_suffix(".png")), image)
    write(tmp_path / "campus" / "classes.txt", "Person")
    done = cli("evaluate", "campus", "--set", "stills.zoom=1")
    assert done.returncode == 0, done.stderr
    ap50 = json.loads((tmp_path / "runs" / "campus" / "summary.json").read_text())["ap50"]
    assert ap50 > 0.7 and f"{ap50:.3f}" in done.stdout


def test_anchors_writes_settings_that_train_takes_and_a_report(cli, herd, tmp_path, page):
    done = cli("anchors", "herd", "--classes", "gnu")
    assert "uavwatch train herd --arch faster-rcnn-atrous --config runs/herd/anchors.yaml --classes gnu" in done.stdout
    folder = tmp_path / "runs" / "herd"
    summary, train = (
        json.loads((folder / "summary.json").read_text()),
        load_settings(config=folder / "anchors.yaml").train,
    )
    best = summary["best"]
    assert (train.zoom, [train.stride], list(train.anchor_scales)) == (best["zoom"], best["strides"], best["scales"])
    assert (summary["objects"], summary["object_sides"]["median"], best["above_iou"]["0.5"]) == (20, 32, 1)
    assert {*summary, *best, *(each.name for each in folder.iterdir())} <= documented()
    page.goto((folder / "report.html").as_uri())
    assert [page.locator(f"#{name} tr").count() for name in ("search", "single", "multi")] == [13] * 3
    assert page.locator("svg path").first.get_attribute("d").count("M") == 20
