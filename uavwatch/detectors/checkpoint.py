"""The description of a model that uavwatch trained."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError

from uavwatch.core.errors import ModelError
from uavwatch.core.settings import StageSettings
from uavwatch.detectors.architectures import ARCHITECTURES
from uavwatch.detectors.blueprint import Blueprint
from uavwatch.detectors.scale import Scale

DESCRIPTION_FILE = "model.json"
WEIGHTS_FILE = "model.safetensors"


class Description(StageSettings):
    format: Literal[1] = 1
    architecture: str
    classes: tuple[str, ...] = Field(min_length=1)
    blueprint: Blueprint
    scale: Scale
    weak_score: float = Field(default=0.25, gt=0, lt=1)
    sure_score: float = Field(default=0.55, gt=0, lt=1)
    training: dict[str, Any] = Field(default_factory=dict)
    """Where the weights came from and how they scored. No run depends on it."""


def is_checkpoint(folder: Path) -> bool:
    return (folder / DESCRIPTION_FILE).is_file()


def read_description(folder: Path) -> Description:
    refusal = f"Cannot use the model in {folder}"
    try:
        description = Description.model_validate(json.loads((folder / DESCRIPTION_FILE).read_bytes()))
    except ValidationError as error:
        keys = [".".join(map(str, fault["loc"])) for fault in error.errors()]
        cause = "it needs a newer uavwatch" if "format" in keys else f"'{keys[0]}' in {DESCRIPTION_FILE} is wrong"
        raise ModelError(f"{refusal}: {cause}.") from error
    except (OSError, ValueError) as error:
        raise ModelError(f"{refusal}: its {DESCRIPTION_FILE} cannot be read as JSON.") from error
    if description.architecture not in ARCHITECTURES:
        raise ModelError(f"{refusal}: this uavwatch has no architecture '{description.architecture}'.")
    return description
