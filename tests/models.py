"""Models and labelled pictures for tests."""

import json
from pathlib import Path

import cv2
import numpy as np

from uavwatch.detectors.hub import model_folder
from uavwatch.detectors.loading import card_of

SHAPES = ("disc", "bar")
SMALL_BACKBONE = {"train.backbone": "test_resnet", "train.pretrained": False}


def in_torch(model, device="cpu"):
    from uavwatch.detectors.architectures.building import load_network
    from uavwatch.detectors.torch_runtime import TorchRuntime

    network = load_network(model_folder(str(model), with_weights=True))
    return TorchRuntime.tuned(network, card_of(str(model)).input_size, device)


def ground(chance, size):
    return cv2.resize(chance.integers(40, 130, (size[1] // 24, size[0] // 24, 3), np.uint8), size, None, 0, 0, 2)


def draw_shape(image, kind, x, y, side):
    """Returns its box as COCO gives it."""
    if SHAPES[kind] == "disc":
        cv2.circle(image, (x + side // 2, y + side // 2), side // 2, (60, 220, 240), -1, cv2.LINE_AA)
        return [x, y, side + 1, side + 1]
    cv2.rectangle(image, (x, y), (x + side // 2, y + side), (240, 160, 200), -1)
    return [x, y, side // 2 + 1, side + 1]


def write_shapes(folder: Path, pictures=4, size=(192, 128), sides=(24, 48), val_seed=0):
    """A COCO set of discs and bars on mottled ground. With the default seed it is scored on what it trains on."""
    for split, seed in (("train", 0), ("val", val_seed)):
        (folder / split).mkdir(parents=True)
        chance, images, labels = np.random.default_rng(seed), [], []
        cell = sides[1] + 16
        for number in range(pictures):
            image = ground(chance, size)
            for row, column in np.ndindex(size[1] // cell, size[0] // cell):
                if chance.random() < 0.7:
                    kind, side = int(chance.integers(2)), 2 * int(chance.integers(sides[0] // 2, sides[1] // 2 + 1))
                    x, y = (cell * each + int(chance.integers(2, cell - side - 2)) for each in (column, row))
                    label = {
                        "image_id": number,
                        "category_id": 7 * kind + 3,
                        "bbox": draw_shape(image, kind, x, y, side),
                    }
                    labels.append({"id": len(labels) + 1, **label})
            images.append({"id": number, "file_name": f"{split}{number}.png", "width": size[0], "height": size[1]})
            cv2.imwrite(str(folder / split / images[-1]["file_name"]), image)
        categories = [{"id": 7 * kind + 3, "name": name} for kind, name in enumerate(SHAPES)]
        coco = {"images": images, "annotations": labels, "categories": categories}
        (folder / f"{split}.json").write_text(json.dumps(coco))
    return folder


def save_small_transformer(kind, folder):
    """A real architecture, shrunk and untrained, saved as transformers saves it."""
    import torch
    import transformers as hf

    torch.manual_seed(0)
    stages = {"hidden_sizes": [16, 16, 32, 32], "depths": [1] * 4, "embedding_size": 16, "out_indices": [2, 3, 4]}
    config = hf.AutoConfig.for_model(
        kind,
        backbone_config=hf.RTDetrResNetConfig(**stages),
        encoder_in_channels=[16, 32, 32],
        decoder_in_channels=[32] * 3,
        id2label={0: "oryx", 1: "=gnu"},
        num_queries=20,
        decoder_layers=2,
        **dict.fromkeys(["encoder_hidden_dim", "d_model", "encoder_ffn_dim", "decoder_ffn_dim"], 32),
    )
    model = hf.AutoModelForObjectDetection.from_config(config)
    for weights in model.parameters():
        weights.data += 0.1 * torch.randn_like(weights)
    model.save_pretrained(folder)
    processor = {"do_normalize": False, "size": {"height": 128, "width": 160}}
    (folder / "preprocessor_config.json").write_text(json.dumps(processor))
    return folder
