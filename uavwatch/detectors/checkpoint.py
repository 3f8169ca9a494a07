"""The description of a model that uavwatch trained."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError

from uavwatch.core.errors import ModelError
from uavwatch.core.reading import MEGABYTE, read_json
from uavwatch.core.settings import StageSettings
from uavwatch.detectors.architectures import ARCHITECTURES
from uavwatch.detectors.blueprint import Blueprint
from uavwatch.detectors.scale import Scale

DESCRIPTION_FILE = "model.json"
WEIGHTS_FILE = "model.safetensors"
_MAX_JSON_BYTES = 10 * MEGABYTE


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


def read_model_json(folder: Path, name: str) -> Any:
    if not (folder / name).is_file():
        raise ModelError(f"Cannot use the model in {folder}: it has no readable {name}.")
    return read_json(folder / name, _MAX_JSON_BYTES, ModelError)


def read_description(folder: Path) -> Description:
    refusal = f"Cannot use the model in {folder}"
    try:
        description = Description.model_validate(read_model_json(folder, DESCRIPTION_FILE))
    except ValidationError as error:
        keys = [".".join(map(str, fault["loc"])) for fault in error.errors()]
        wrong = f"'{keys[0]}' in {DESCRIPTION_FILE} is wrong" if keys[0] else f"its {DESCRIPTION_FILE} is no record"
        raise ModelError(f"{refusal}: {'it needs a newer uavwatch' if 'format' in keys else wrong}.") from error
    if description.architecture not in ARCHITECTURES:
        raise ModelError(f"{refusal}: this uavwatch has no architecture '{description.architecture}'.")
    return description
