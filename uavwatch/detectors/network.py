"""A transformers detector as one torch module, from bytes to scores and boxes."""

from pathlib import Path

import torch
from transformers import AutoModelForObjectDetection, logging

from uavwatch.core.errors import ModelError
from uavwatch.detectors.card import ModelCard


class Network(torch.nn.Module):
    """Both runtimes run this module, so they cannot disagree on how pixels go in or scores come out."""

    def __init__(self, folder: Path, card: ModelCard) -> None:
        super().__init__()
        self.model = _load(folder)
        self.uses_softmax = card.uses_softmax
        self.register_buffer("mean", 255 * torch.tensor(card.mean, dtype=torch.float32).view(1, 3, 1, 1))
        self.register_buffer("gain", 1 / (255 * torch.tensor(card.deviation).view(1, 3, 1, 1)))
        self.float().eval().requires_grad_(False)

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """RGB bytes (batch, height, width, 3) to scores (batch, boxes, classes) and boxes (batch, boxes, 4).

        A box is its centre and size, as shares of the picture.
        """
        output = self.model(pixel_values=(pixels.permute(0, 3, 1, 2).float() - self.mean) * self.gain)
        logits = output.logits.float()
        scores = logits.softmax(-1)[..., :-1] if self.uses_softmax else logits.sigmoid()
        return scores, output.pred_boxes.float()


def _load(folder: Path) -> torch.nn.Module:
    verbosity = logging.get_verbosity()
    # Its table of unused weights looks like a failure. Missing ones are one, and are refused below.
    logging.set_verbosity_error()
    try:
        model, report = AutoModelForObjectDetection.from_pretrained(
            folder, use_safetensors=True, local_files_only=True, trust_remote_code=False, output_loading_info=True
        )
    except Exception as error:  # Each architecture and file format fails in its own way.
        cause = str(error).partition("\n")[0].rstrip(".")
        raise ModelError(f"Cannot load the model in {folder}: {cause}.") from error
    finally:
        logging.set_verbosity(verbosity)
    if missing := report["missing_keys"]:
        raise ModelError(f"Cannot load the model in {folder}: its weights lack {min(missing)}.")
    return model
