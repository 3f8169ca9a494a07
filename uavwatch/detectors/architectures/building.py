"""From a name or a folder to a network."""

from importlib import import_module
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file

from uavwatch.core.errors import ModelError
from uavwatch.detectors.architectures import ARCHITECTURES, HUB
from uavwatch.detectors.architectures.network import Network
from uavwatch.detectors.checkpoint import DESCRIPTION_FILE, WEIGHTS_FILE, is_checkpoint, read_description


def network_class(architecture: str) -> Any:
    module, _, name = ARCHITECTURES[architecture].partition(".")
    return getattr(import_module(f"{__package__}.{module}"), name)


def load_network(folder: Path) -> Network:
    """A checkpoint or a transformers model, ready to detect."""
    description = read_description(folder) if is_checkpoint(folder) else None
    if description is None or description.architecture == HUB:
        network = network_class(HUB)(folder)
    else:
        network = network_class(description.architecture)(description.blueprint, len(description.classes), False)
        try:
            network.load_state_dict(load_file(folder / WEIGHTS_FILE))
        except (OSError, SafetensorError) as error:
            raise ModelError(f"Cannot load the model in {folder}: its {WEIGHTS_FILE} is damaged.") from error
        except RuntimeError as error:
            raise ModelError(
                f"Cannot load the model in {folder}: its weights do not fit {DESCRIPTION_FILE}."
            ) from error
    return network.eval().requires_grad_(False)
