"""Our own detector: one stage, no anchors to choose, and a fine output for tiny objects.

Cells are given to objects by task alignment (Feng and others, TOOD, 2021), and a cell's score is taught to be
the quality of its box (Li and others, Generalized Focal Loss, 2020).
"""

import math
from itertools import pairwise

import torch
from torch import Tensor, nn
from torchvision.ops import Conv2dNormActivation, generalized_box_iou_loss

from uavwatch.detectors.architectures.backbones import Backbone, doubled, strides_from
from uavwatch.detectors.architectures.geometry import (
    Anchors,
    anchors_over,
    answer,
    corners_of,
    moved,
    overlap,
    per_anchor,
    shapes_of,
)
from uavwatch.detectors.architectures.network import ClassRows, Network, Target
from uavwatch.detectors.blueprint import Blueprint

_WIDTHS = {4: 32, 8: 64, 16: 96, 32: 128}
_CELLS_ACROSS = 4
"""A level starts out expecting objects of this many cells."""
_SHIFT = 0.5
_PRIOR = 0.005
_CELLS_PER_OBJECT = 6
_BOX_WEIGHT = 2.0


class Lite(Network):
    def __init__(self, blueprint: Blueprint, classes: int, pretrained: bool) -> None:
        strides = strides_from(blueprint.stride)
        backbone = Backbone(blueprint.backbone, strides, pretrained)
        super().__init__(backbone.mean, backbone.deviation)
        self.backbone, self._columns = backbone, 4 + classes
        widths = [_WIDTHS[stride] for stride in strides]
        self.lateral = nn.ModuleList(
            nn.Identity() if given == width else Conv2dNormActivation(given, width, 1)
            for given, width in zip(backbone.channels, widths, strict=True)
        )
        self.downward = nn.ModuleList(
            Conv2dNormActivation(coarse, fine, 1, activation_layer=None) for fine, coarse in pairwise(widths)
        )
        self.blend = nn.ModuleList(Conv2dNormActivation(width, width) for width in widths)
        self.towers = nn.ModuleList(Conv2dNormActivation(width, width) for width in widths)
        self.heads = nn.ModuleList(nn.Conv2d(width, self._columns, 1) for width in widths)
        self.cells = nn.ModuleList(Anchors(stride, [(float(_CELLS_ACROSS * stride),) * 2]) for stride in strides)
        for head in self.heads:
            nn.init.normal_(head.weight, std=0.01)
            nn.init.zeros_(head.bias)
            nn.init.constant_(head.bias[4:], math.log(_PRIOR))

    def class_rows(self) -> dict[str, ClassRows]:
        return {f"heads.{level}": ClassRows(before=4) for level in range(len(self.heads))}

    def predict(self, images: Tensor) -> tuple[Tensor, Tensor]:
        output, cells, _ = self._outputs(images)
        return answer(output[..., 4:].sigmoid(), moved(cells, output[..., :4], _SHIFT), images)

    def loss(self, images: Tensor, targets: list[Target]) -> Tensor:
        output, cells, maps = self._outputs(images)
        truth, labels = (torch.cat([target[key] for target in targets]) for key in ("boxes", "labels"))
        picture = torch.cat([torch.full_like(target["labels"], index) for index, target in enumerate(targets)])
        nearby, is_inside = self._candidates(shapes_of(truth), maps)
        where = (picture[:, None].expand_as(nearby), nearby, labels[:, None].expand_as(nearby))
        logits = output[..., 4:]
        guesses = corners_of(moved(cells[nearby], output[where[:2]][..., :4], _SHIFT))
        with torch.no_grad():
            overlaps = overlap(guesses, truth[:, None]) * is_inside
            quality = _assign(overlaps, logits[where].sigmoid(), where[0] * len(cells) + nearby, logits[..., 0].numel())
            wanted = torch.zeros_like(logits).index_put_(where, quality, accumulate=True)
        box_loss = generalized_box_iou_loss(guesses, truth[:, None].expand_as(guesses)) * quality
        entropy = nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
        class_loss = entropy * (logits.sigmoid() - wanted).square()
        return (class_loss.sum() + _BOX_WEIGHT * box_loss.sum()) / quality.sum().clamp(min=len(targets))

    def _outputs(self, images: Tensor) -> tuple[Tensor, Tensor, list[Tensor]]:
        features = [layer(each) for layer, each in zip(self.lateral, self.backbone(images), strict=True)]
        maps: list[Tensor] = []
        above: Tensor | None = None
        for level in reversed(range(len(features))):
            merged = features[level] if above is None else features[level] + doubled(self.downward[level](above))
            above = self.blend[level](merged)
            maps.insert(0, self.heads[level](self.towers[level](above)))
        return torch.cat([per_anchor(each, self._columns) for each in maps], 1), anchors_over(self.cells, maps), maps

    def _candidates(self, truth: Tensor, maps: list[Tensor]) -> tuple[Tensor, Tensor]:
        """The 4x4 cells around each object's centre on every level, and which of them lie on the object."""
        steps = torch.arange(-1, 3, device=truth.device)
        around, first = torch.cartesian_prod(steps, steps), 0
        indices, inside = [], []
        for level, each in zip(self.cells, maps, strict=True):
            rows, columns = each.shape[2:]
            centre, size = truth[:, None, :2] / level.stride, truth[:, None, 2:] / level.stride
            cell = (centre - 0.5).floor().long() + around
            x, y = cell[..., 0].clamp(0, columns - 1), cell[..., 1].clamp(0, rows - 1)
            # An object thinner than a cell still has the cells next to it.
            is_near = ((cell + 0.5 - centre).abs() <= (size / 2).clamp(min=0.75)).all(2)
            indices.append(first + y * columns + x)
            inside.append(is_near & (x == cell[..., 0]) & (y == cell[..., 1]))
            first += rows * columns
        return torch.cat(indices, 1), torch.cat(inside, 1)


def _assign(overlaps: Tensor, scores: Tensor, cells: Tensor, cell_count: int) -> Tensor:
    """The score that each of an object's candidate cells should give it: zero for all but the best few."""
    alignment = scores.sqrt() * overlaps**4
    is_chosen = alignment >= alignment.topk(_CELLS_PER_OBJECT, 1).values[:, -1:]
    claim = overlaps * is_chosen
    strongest = claim.new_zeros(cell_count).scatter_reduce_(0, cells.flatten(), claim.flatten(), "amax")
    is_won = is_chosen & (claim >= strongest[cells])
    alignment = alignment * is_won
    return alignment / (alignment.amax(1, keepdim=True) + 1e-12) * (overlaps * is_won).amax(1, keepdim=True)
