"""Runs a model in torch: at half precision on a CUDA device."""

import torch

from uavwatch.core.arrays import Array, Image
from uavwatch.detectors.card import ModelCard
from uavwatch.detectors.hub import model_folder
from uavwatch.detectors.network import Network


class TorchRuntime:
    def __init__(self, model: str, card: ModelCard, device: str) -> None:
        self._device = torch.device(device)
        self._half = self._device.type == "cuda"
        self._network = Network(model_folder(model, with_weights=True), card).to(self._device)
        self.description = f"{device} (torch, {'float16' if self._half else 'float32'})"
        self.input_size = card.input_size
        self.lanes = 1

    def __call__(self, pixels: Image) -> tuple[Array, Array]:
        # Autocast keeps softmax and normalisation in float32, where half precision would overflow.
        with torch.inference_mode(), torch.autocast(self._device.type, torch.float16, enabled=self._half):
            scores, boxes = self._network(torch.from_numpy(pixels[None]).to(self._device))
        return scores[0].cpu().numpy(), boxes[0].cpu().numpy()
