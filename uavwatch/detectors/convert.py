"""Converts a model to OpenVINO: python -m uavwatch.detectors.convert FOLDER OUT QUANTISED."""

import shutil
import sys
from pathlib import Path
from typing import Any
from unittest.mock import patch

import nncf
import numpy as np
import openvino
import torch
from openvino.frontend import OpConversionFailure

from uavwatch.detectors.architectures.building import load_network
from uavwatch.detectors.architectures.network import Network
from uavwatch.detectors.cache import MODEL_FILE
from uavwatch.detectors.calibration import calibration_pictures
from uavwatch.detectors.card import read_card
from uavwatch.detectors.checkpoint import DESCRIPTION_FILE
from uavwatch.detectors.detector import SIZE_STEP
from uavwatch.detectors.hub import DESCRIPTION_FILES

_EXAMPLE_SIZE = (800, 608)
_MOST_STEPS = 4096


def convert(folder: Path, out: Path, quantised: bool) -> None:
    card = read_card(folder)
    network = load_network(folder)
    model = None if card.input_size else _for_any_size(network, card.is_dense)
    model = model or _export(network, card.input_size or _EXAMPLE_SIZE)
    model = _quantise(model, network.model.config) if quantised else model
    openvino.save_model(model, out / MODEL_FILE, compress_to_fp16=False)
    for name in (*DESCRIPTION_FILES, DESCRIPTION_FILE):
        if (folder / name).exists():
            shutil.copyfile(folder / name, out / name)


def _for_any_size(network: Network, is_dense: bool) -> openvino.Model | None:
    """None for an architecture that keeps the example's size, which some do without a word."""
    # Told that sides are whole strides, torch need not reason about rounding, which can take it minutes.
    sides = {axis: SIZE_STEP * torch.export.Dim(f"side{axis}", min=2, max=_MOST_STEPS) for axis in (1, 2)}
    pixels = calibration_pictures()[0][None]
    try:
        model = _export(network, _EXAMPLE_SIZE, sides)
        boxes = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(pixels)[1]
    except (RuntimeError, OpConversionFailure):
        return None
    # A dense model's boxes come in the order of their scores, which rounding changes.
    is_same = is_dense or np.allclose(boxes, network(torch.from_numpy(pixels))[1].numpy(), atol=0.01)
    return model if is_same else None


def _export(network: Network, size: tuple[int, int], free_sides: dict[int, Any] | None = None) -> openvino.Model:
    example = torch.zeros(1, size[1], size[0], 3, dtype=torch.uint8)
    with torch.no_grad(), patch("timm.layers.padding.get_same_padding", _same_padding):
        program = torch.export.export(
            network, (example,), dynamic_shapes=(free_sides,), prefer_deferred_runtime_asserts_over_guards=True
        )
    shape = [1, -1, -1, 3] if free_sides else list(example.shape)
    return openvino.convert_model(program, input=[(shape, openvino.Type.u8)])


def _same_padding(length: int, kernel_size: int, stride: int, dilation: int) -> int:
    """In whole numbers. timm's own divides in floats, which OpenVINO cannot follow."""
    return max(int(-length % stride) + (kernel_size - 1) * dilation + 1 - stride, 0)


def _quantise(model: openvino.Model, config: Any) -> openvino.Model:
    """DETR's backbone and its encoder's feed-forward layers: most of the work, and they bear int8."""
    nodes = model.get_ordered_ops()
    # Nodes do not keep the names of their layers. The last convolution is the first step after the backbone.
    projection = [node for node in nodes if node.get_type_name() == "Convolution"][-1]
    backbone = openvino.Model([projection.input_value(0)], model.get_parameters()).get_ops()
    wide = [node for node in nodes if _multiplies_by_width(node, config.encoder_ffn_dim)]
    chosen = {node.get_friendly_name() for node in [*backbone, *wide[: 2 * config.encoder_layers]]}
    kept = [name for node in nodes if (name := node.get_friendly_name()) not in chosen]
    pictures = [picture[None] for picture in calibration_pictures()]
    return nncf.quantize(
        model,
        nncf.Dataset(pictures),
        subset_size=len(pictures),
        ignored_scope=nncf.IgnoredScope(names=kept, validate=False),
    )


def _multiplies_by_width(node: openvino.Node, width: int) -> bool:
    return node.get_type_name() == "MatMul" and width in node.get_input_partial_shape(1).get_min_shape()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), quantised=sys.argv[3] == "1")
