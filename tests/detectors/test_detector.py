import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from uavwatch.core import boxes as box
from uavwatch.core.errors import ModelError, SettingsError
from uavwatch.detectors import cache
from uavwatch.detectors.detector import Detector
from uavwatch.detectors.loading import card_of, load_detector
from uavwatch.detectors.settings import DetectorSettings

DEFAULT = DetectorSettings().model


def test_the_default_model_finds_the_samples_people_and_vehicles(detector, sample_frames):
    found, calls = detector.detect(sample_frames[50].image)
    sure = found.classes[found.strengths >= 0.5].tolist()
    assert calls == 1
    assert 6 <= sure.count("person") <= 8
    assert set(sure) == {"person", "car", "truck"}


def test_int8_on_openvino_agrees_with_float_in_torch(detector, sample_frames):
    from uavwatch.detectors.torch_runtime import TorchRuntime

    card = card_of(DEFAULT)
    reference = Detector(TorchRuntime(DEFAULT, card, "cpu"), card.classes, detector.classes, *card.score_thresholds)
    expected, found = (each.detect(sample_frames[20].image)[0] for each in (reference, detector))
    expected = expected[expected.strengths >= 1]
    assert len(expected) >= 5
    assert box.iou(expected.boxes, found.boxes).max(axis=1).min() > 0.8


def test_a_look_that_fills_the_model_is_split(detector, sample_frames):
    scene, ground = sample_frames[50].image, np.median([each.image for each in sample_frames[::4]], 0).astype(np.uint8)
    found, _ = detector.detect(scene)
    people = found.boxes[(found.classes == "person") & (found.strengths >= 1)]
    figures = []
    for place in box.centres(people[np.argsort(-box.areas(people))[:4]]):
        picture, behind = (cv2.getRectSubPix(image, (60, 110), tuple(place)) for image in (scene, ground))
        figures.append((picture, cv2.medianBlur(cv2.absdiff(picture, behind).max(axis=2), 3) > 25))
    square, chance = cv2.resize(ground[240:300, 40:380], (16 * 66 + 20, 8 * 116 + 20)), np.random.default_rng(0)
    for row, column in np.ndindex(8, 16):
        (picture, mask), (x, y) = (
            figures[chance.integers(4)],
            np.add(chance.integers(20, size=2), (66 * column, 116 * row)),
        )
        square[y : y + 110, x : x + 60][mask] = picture[mask]
    crowd, calls = detector.detect(square, 0.7)
    assert calls > 1
    assert (crowd.classes == "person").sum() == pytest.approx(128, abs=8)


def test_a_later_run_needs_neither_torch_nor_the_hub(detector, sample, tmp_path):
    script = f"import sys, uavwatch; next(uavwatch.track({str(sample)!r}, device='cpu')); print(*sys.modules)"
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert "openvino" in done.stdout.split()
    assert not {"torch", "transformers", "huggingface_hub"} & set(done.stdout.split())


def test_loading_a_model_tries_no_connection(detector, tmp_path):
    script = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo", "os.fork") and os._exit(9))
from uavwatch.detectors.loading import DetectorSettings, load_detector
load_detector(DetectorSettings(device="cpu"))
"""
    # CI=true silences OpenVINO by itself, and so would hide a missing opt-out.
    hiding = ("CI", "TF_BUILD", "JENKINS_URL", "OPENVINO_TELEMETRY_OPTOUT")
    environment = {name: value for name, value in os.environ.items() if name not in hiding}
    environment |= {"HOME": str(tmp_path), "UAVWATCH_CACHE": str(cache.cache_folder())}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 0


@pytest.mark.parametrize(
    ("asked", "expected"),
    [("Person", {"person"}), ("people, bus", {"person", "bus"}), ("dining table,motion", {"dining table", "motion"})],
)
def test_classes_are_chosen_by_name_or_group(asked, expected, detector):
    assert card_of(DEFAULT).select_classes(DetectorSettings(classes=asked).classes) == expected


def test_the_default_classes_are_people_vehicles_and_animals(detector):
    assert {"person", "bicycle", "truck", "boat", "zebra", "bird"} <= detector.classes
    assert not {"chair", "traffic light", "N/A"} & detector.classes


def test_wrong_choices_are_refused_with_their_cause(detector, tmp_path):
    with pytest.raises(SettingsError, match=r"'persn'.*'person'"):
        load_detector(DetectorSettings(classes="persn"))
    with pytest.raises(ModelError, match="neither a folder nor a hub name"):
        load_detector(DetectorSettings(model=str(tmp_path / "absent")))
    with pytest.raises(ModelError, match=r"no readable config\.json"):
        load_detector(DetectorSettings(model=str(tmp_path)))


@pytest.fixture(scope="module", params=["rt_detr", "d_fine"])
def small_model(request, tmp_path_factory):
    """A real architecture, shrunk and untrained, saved as transformers saves it."""
    import torch
    import transformers as hf

    torch.manual_seed(0)
    stages = {"hidden_sizes": [16, 16, 32, 32], "depths": [1] * 4, "embedding_size": 16, "out_indices": [2, 3, 4]}
    config = hf.AutoConfig.for_model(
        request.param,
        backbone_config=hf.RTDetrResNetConfig(**stages),
        encoder_in_channels=[16, 32, 32],
        decoder_in_channels=[32] * 3,
        id2label={0: "oryx", 1: "=gnu"},
        num_queries=20,
        decoder_layers=2,
        **dict.fromkeys(["encoder_hidden_dim", "d_model", "encoder_ffn_dim", "decoder_ffn_dim"], 32),
    )
    folder, model = tmp_path_factory.mktemp(request.param), hf.AutoModelForObjectDetection.from_config(config)
    for weights in model.parameters():
        weights.data += 0.1 * torch.randn_like(weights)
    model.save_pretrained(folder)
    processor = {"do_normalize": False, "size": {"height": 128, "width": 160}}
    (folder / "preprocessor_config.json").write_text(json.dumps(processor))
    return folder


def test_a_local_model_is_converted_once_despite_a_rival_and_a_broken_attempt(
    small_model, sample_frames, tmp_path, monkeypatch, caplog
):
    from uavwatch.detectors.torch_runtime import TorchRuntime

    monkeypatch.setenv("UAVWATCH_CACHE", str(tmp_path))
    caplog.set_level("INFO", "uavwatch")
    entry = cache.entry_for(str(small_model), quantised=False)
    entry.with_name(f"{entry.name}.part1").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(load_detector, [DetectorSettings(model=str(small_model), device="cpu")] * 2)
    assert caplog.text.count("Preparing") == 1
    assert [path for path in entry.parent.iterdir() if path.is_dir()] == [entry]
    assert first.classes == second.classes == {"oryx", "=gnu", "motion"}

    pixels = cv2.resize(sample_frames[0].image, first.runtime.input_size)
    expected = TorchRuntime(str(small_model), card_of(str(small_model)), "cpu")(pixels)
    for ours, theirs in zip(first.runtime(pixels), expected, strict=True):
        assert np.allclose(np.sort(ours, axis=0), np.sort(theirs, axis=0), atol=2e-3)


def test_pickled_weights_are_not_opened(detector, tmp_path):
    for name in ("config.json", "preprocessor_config.json"):
        (tmp_path / name).write_bytes((cache.entry_for(DEFAULT, quantised=True) / name).read_bytes())
    (tmp_path / "pytorch_model.bin").write_bytes(b"")
    with pytest.raises(ModelError, match=r"no .safetensors"):
        load_detector(DetectorSettings(model=str(tmp_path), device="cpu"))
