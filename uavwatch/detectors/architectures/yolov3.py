"""YOLOv3 (Redmon and Farhadi, 2018)."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torchvision.ops import Conv2dNormActivation

from uavwatch.core.errors import SettingsError
from uavwatch.detectors.architectures import geometry
from uavwatch.detectors.architectures.backbones import Backbone, doubled, strides_from
from uavwatch.detectors.architectures.geometry import Anchors, corners_of, overlap, per_anchor, shapes_of
from uavwatch.detectors.architectures.network import ClassRows, Network, Target
from uavwatch.detectors.blueprint import Blueprint

_IGNORED_IOU = 0.5
_PRIOR = 0.001

_conv = partial(Conv2dNormActivation, activation_layer=partial(nn.LeakyReLU, 0.1))


class YoloV3(Network):
    def __init__(self, blueprint: Blueprint, classes: int, pretrained: bool) -> None:
        strides = strides_from(blueprint.stride)
        if len(blueprint.anchor_scales) < len(strides):
            raise SettingsError(f"yolov3 needs {len(strides)} values in train.anchor_scales, one for each level.")
        backbone = Backbone(blueprint.backbone, strides, pretrained)
        super().__init__(backbone.mean, backbone.deviation)
        self.backbone, self._columns = backbone, 5 + classes
        scales = np.array_split(sorted(blueprint.anchor_scales), len(strides))
        self.anchors = nn.ModuleList(
            Anchors.scaled(stride, own.tolist(), blueprint) for stride, own in zip(strides, scales, strict=True)
        )
        widths = [min(channels // 2, 16 * stride) for channels, stride in zip(backbone.channels, strides, strict=True)]
        self.downward = nn.ModuleList(_conv(coarse, fine, 1) for fine, coarse in pairwise(widths))
        self.blend, self.towers, self.heads = nn.ModuleList(), nn.ModuleList(), nn.ModuleList()
        for given, width, from_above, level in zip(
            backbone.channels, widths, [*widths[:-1], 0], self.anchors, strict=True
        ):
            pairs = (layer for _ in range(2) for layer in (_conv(width, 2 * width), _conv(2 * width, width, 1)))
            self.blend.append(nn.Sequential(_conv(given + from_above, width, 1), *pairs))
            self.towers.append(_conv(width, 2 * width))
            self.heads.append(head := nn.Conv2d(2 * width, level.count * self._columns, 1))
            nn.init.normal_(head.weight, std=0.003)
            nn.init.constant_(head.bias[4 :: self._columns], math.log(_PRIOR))

    def class_rows(self) -> dict[str, ClassRows]:
        return {f"heads.{index}": ClassRows(level.count, before=5) for index, level in enumerate(self.anchors)}

    def predict(self, images: Tensor) -> tuple[Tensor, Tensor]:
        output, anchors, strides = self._outputs(images)
        scores = output[..., 4:5].sigmoid() * output[..., 5:].sigmoid()
        return geometry.answer(scores, _decoded(output, anchors, strides), images)

    def loss(self, images: Tensor, targets: list[Target]) -> Tensor:
        outputs, anchors, strides = self._outputs(images)
        losses = (_loss(output, anchors, strides, each) for output, each in zip(outputs, targets, strict=True))
        return sum(losses) / max(sum(len(each["labels"]) for each in targets), len(targets))

    def _outputs(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.backbone(images)
        maps: list[Tensor] = []
        above: Tensor | None = None
        for level in reversed(range(len(features))):
            from_above = [] if above is None else [doubled(self.downward[level](above))]
            above = self.blend[level](torch.cat([features[level], *from_above], 1))
            maps.insert(0, self.heads[level](self.towers[level](above)))
        anchors = [level(each) for level, each in zip(self.anchors, maps, strict=True)]
        strides = [torch.full_like(own[:, :1], level.stride) for own, level in zip(anchors, self.anchors, strict=True)]
        return torch.cat([per_anchor(each, self._columns) for each in maps], 1), torch.cat(anchors), torch.cat(strides)


def _decoded(output: Tensor, anchors: Tensor, strides: Tensor) -> Tensor:
    centres = anchors[:, :2] + (output[..., :2].sigmoid() - 0.5) * strides
    return torch.cat([centres, anchors[:, 2:] * output[..., 2:4].clamp(max=6).exp()], -1)


def _loss(output: Tensor, anchors: Tensor, strides: Tensor, target: Target) -> Tensor:
    """Each object goes to the anchor of the nearest shape, in the cell that holds its centre."""
    is_object, counts = torch.zeros_like(output[:, 4]), torch.ones_like(output[:, 4])
    if not len(target["labels"]):
        return cross_entropy(output[:, 4], is_object, reduction="sum")
    truth = shapes_of(target["boxes"])
    with torch.no_grad():
        offsets = (truth[:, None, :2] - anchors[:, :2]) / strides + 0.5
        shared = torch.minimum(truth[:, None, 2:], anchors[:, 2:]).prod(2)
        likeness = shared / (truth[:, None, 2:].prod(2) + anchors[:, 2:].prod(1) - shared)
        chosen = (likeness * ((offsets >= 0) & (offsets <= 1)).all(2)).argmax(1)
        guesses = corners_of(_decoded(output, anchors, strides))
        counts = (overlap(guesses[:, None], target["boxes"]).amax(1) < _IGNORED_IOU).float()
        is_object[chosen] = counts[chosen] = 1.0
    own, anchor = output[chosen], anchors[chosen]
    classes = nn.functional.one_hot(target["labels"], output.shape[1] - 5).float()
    return (
        cross_entropy(output[:, 4], is_object, counts, reduction="sum")
        + cross_entropy(own[:, :2], (truth[:, :2] - anchor[:, :2]) / strides[chosen] + 0.5, reduction="sum")
        + (own[:, 2:4] - (truth[:, 2:] / anchor[:, 2:]).log()).square().sum()
        + cross_entropy(own[:, 5:], classes, reduction="sum")
    )
