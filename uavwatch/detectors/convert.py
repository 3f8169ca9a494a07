"""Converts a model to OpenVINO: python -m uavwatch.detectors.convert FOLDER OUT QUANTISED."""

import shutil
import sys
from pathlib import Path

import nncf
import numpy as np
import openvino
import torch

from uavwatch.detectors.architectures.building import load_network
from uavwatch.detectors.architectures.network import Network
from uavwatch.detectors.cache import MODEL_FILE
from uavwatch.detectors.calibration import calibration_pictures
from uavwatch.detectors.card import read_card
from uavwatch.detectors.checkpoint import DESCRIPTION_FILE
from uavwatch.detectors.hub import DESCRIPTION_FILES

_TRACED_SIZE = (800, 608)


def convert(folder: Path, out: Path, quantised: bool) -> None:
    card = read_card(folder)
    network = load_network(folder)
    model = _trace(network, card.input_size or _TRACED_SIZE, any_size=card.input_size is None)
    if card.input_size is None and not card.is_dense and not _takes_other_sizes(model, network):
        model = _trace(network, _TRACED_SIZE, any_size=False)
    openvino.save_model(_quantise(model) if quantised else model, out / MODEL_FILE, compress_to_fp16=False)
    for name in (*DESCRIPTION_FILES, DESCRIPTION_FILE):
        if (folder / name).exists():
            shutil.copyfile(folder / name, out / name)


def _trace(network: Network, size: tuple[int, int], any_size: bool) -> openvino.Model:
    example = torch.zeros(1, size[1], size[0], 3, dtype=torch.uint8)
    shape = [1, -1, -1, 3] if any_size else list(example.shape)
    with torch.no_grad():
        traced = torch.jit.trace(network, example, check_trace=False)
        return openvino.convert_model(traced, example_input=example, input=[(shape, openvino.Type.u8)])


def _takes_other_sizes(model: openvino.Model, network: Network) -> bool:
    """Tracing bakes the example's size into some architectures, without a word."""
    pixels = calibration_pictures()[0][None]
    try:
        boxes = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(pixels)[1]
    except RuntimeError:
        return False
    return np.allclose(boxes, network(torch.from_numpy(pixels))[1].numpy(), atol=0.01)


def _quantise(model: openvino.Model) -> openvino.Model:
    """The backbone and the encoder's feed-forward layers: most of the work, and they bear int8."""
    names = [node.get_friendly_name() for node in model.get_ops()]
    kept = [name for name in names if not ("backbone" in name or _is_encoder_feed_forward(name))]
    pictures = [picture[None] for picture in calibration_pictures()]
    return nncf.quantize(
        model,
        nncf.Dataset(pictures),
        subset_size=len(pictures),
        ignored_scope=nncf.IgnoredScope(names=kept, validate=False),
    )


def _is_encoder_feed_forward(name: str) -> bool:
    return "encoder.layers" in name and ".fc" in name and "MatMul" in name


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), quantised=sys.argv[3] == "1")
