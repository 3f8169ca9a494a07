"""The classic R-CNN (Girshick and others, 2014): selective search, a CNN on each warped window, SVMs and ridges."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes, Image
from uavwatch.detectors.architectures.backbones import Backbone
from uavwatch.detectors.architectures.geometry import answer, moved, shapes_of
from uavwatch.detectors.architectures.network import ClassRows, Network, Target
from uavwatch.detectors.blueprint import Blueprint

MOST_PROPOSALS = 2000
_CONTEXT = 16 / 227
# Box correction needs to know where in the window a feature is.
_GRID = 2
_WINDOWS_AT_ONCE = 64


def proposals_in(image: Image) -> Boxes:
    """Selective search on an RGB picture. OpenCV's order differs at each call, so it is replaced by a fixed one."""
    search = cv2.ximgproc.segmentation.createSelectiveSearchSegmentation()
    search.setBaseImage(cv2.cvtColor(image, cv2.COLOR_RGB2BGR))
    search.switchToSelectiveSearchFast()
    found = np.unique(search.process(), axis=0).astype(np.float32)
    found[:, 2:] += found[:, :2]
    return np.random.default_rng(0).permutation(found)[:MOST_PROPOSALS]


def warped(image: Image, boxes: Boxes, side: int) -> Array:
    """Each box and a rim around it, stretched to a square."""
    windows = np.empty((len(boxes), side, side, 3), np.uint8)
    steps = box.sizes(boxes) / (1 - 2 * _CONTEXT) / side
    origins = box.centres(boxes) - 0.5 - steps * (side - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for window, (across, down), (x, y) in zip(windows, steps, origins, strict=True):
        place = np.array([[across, 0, x], [0, down, y]])
        cv2.warpAffine(image, place, (side, side), window, flags, borderValue=(114, 114, 114))
    return windows


class Rcnn(Network):
    is_static = False

    def __init__(self, blueprint: Blueprint, classes: int, pretrained: bool) -> None:
        backbone = Backbone(blueprint.backbone, [32], pretrained)
        super().__init__(backbone.mean, backbone.deviation)
        self.backbone, self.side, width = backbone, blueprint.window_side, backbone.channels[0] * _GRID**2
        self.softmax = nn.Linear(width, 1 + classes)
        self.svms, self.ridges = nn.Linear(width, classes), nn.Linear(width, 4 * classes)

    def class_rows(self) -> dict[str, ClassRows]:
        return {"softmax": ClassRows(before=1), "svms": ClassRows(), "ridges": ClassRows(each=4)}

    def loss(self, images: Tensor, targets: list[Target]) -> Tensor:
        """Fine-tuning. Each image is a window, with one label or none."""
        labels = torch.stack([(each["labels"] + 1).sum() for each in targets])
        return nn.functional.cross_entropy(self.softmax(self._features(images)).float(), labels)

    def predict(self, images: Tensor) -> tuple[Tensor, Tensor]:
        pictures = (images / self.gain + self.mean).round().byte().permute(0, 2, 3, 1).contiguous().cpu().numpy()
        answers = [answer(*self._judge(picture), images, MOST_PROPOSALS) for picture in pictures]
        return torch.cat([scores for scores, _ in answers]), torch.cat([shapes for _, shapes in answers])

    def features_of(self, image: Image, boxes: Boxes) -> Tensor:
        """Of each box in an RGB picture."""
        parts = np.array_split(boxes, -(-len(boxes) // _WINDOWS_AT_ONCE))
        windows = (torch.from_numpy(warped(image, part, self.side)).to(self.mean.device) for part in parts)
        return torch.cat([self._features(self.normalised(each)) for each in windows]).float()

    def _features(self, windows: Tensor) -> Tensor:
        return nn.functional.adaptive_avg_pool2d(self.backbone(windows)[0], _GRID).flatten(1)

    def _judge(self, image: Image) -> tuple[Tensor, Tensor]:
        proposals = proposals_in(image)
        features = self.features_of(image, proposals)
        scores = self.svms(features).float().sigmoid()
        deltas = self.ridges(features).float().unflatten(1, (-1, 4))[torch.arange(len(scores)), scores.argmax(1)]
        return scores[None], moved(shapes_of(torch.from_numpy(proposals).to(features.device)), deltas)[None]
