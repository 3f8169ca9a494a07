"""The settings of the foreground branch. They sit apart from the methods, which import the compiler."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from uavwatch.background.registry import METHODS
from uavwatch.core.errors import SettingsError, unknown_name
from uavwatch.core.settings import StageSettings

_WINDOW_STEPS = ("erode", "dilate", "open", "close", "median")
_DEFAULT_SIZES = dict.fromkeys(_WINDOW_STEPS, 3) | {"fill_holes": 0, "min_area": 5}
_LARGEST_WINDOW = 99


@cache
def split_step(step: str) -> tuple[str, int]:
    """The operation and size of a morphology step written as `name` or `name:size`."""
    name, _, size = (part.strip() for part in step.partition(":"))
    if name not in _DEFAULT_SIZES:
        raise unknown_name("morphology step", name, _DEFAULT_SIZES)
    if size and not size.isdecimal():
        raise SettingsError(f"The morphology step '{step}' needs a whole number of pixels after its colon.")
    pixels = int(size) if size else _DEFAULT_SIZES[name]
    # An even window has no centre, and would shift the mask.
    if name in _WINDOW_STEPS and (pixels % 2 == 0 or pixels > _LARGEST_WINDOW):
        raise SettingsError(f"The morphology step '{step}' needs an odd size from 1 to {_LARGEST_WINDOW}.")
    return name, pixels


def _read_step(step: Any) -> str:
    """YAML reads `close: 5`, with its space, as a mapping."""
    text = ",".join(f"{name}:{size}" for name, size in step.items()) if isinstance(step, dict) else str(step)
    split_step(text)
    return text


def _check_method(name: str) -> str:
    if name not in METHODS:
        raise unknown_name("foreground method", name, METHODS)
    return name


class GmmSettings(StageSettings):
    colour: bool = False
    """Model blue, green and red instead of grey."""
    components: int = Field(default=2, ge=2, le=5)
    """Gaussians for each pixel."""
    memory: float = Field(default=20.0, gt=0)
    """Seconds over which the model forgets."""
    deviations: float = Field(default=3.0, gt=0)
    """A pixel matches a Gaussian within this many standard deviations."""
    background_weight: float = Field(default=0.7, gt=0, le=1)
    """The best-ranked Gaussians that together hold this weight are background."""
    min_deviation: float = Field(default=5.0, gt=0)
    """Grey levels of noise that every Gaussian allows for."""
    new_deviation: float = Field(default=10.0, gt=0)
    """Standard deviation of a new Gaussian, in grey levels."""


class FusionSettings(StageSettings):
    threshold: float = Field(default=1.0, gt=0)
    """Scales every tolerance: lower finds fainter objects, and more noise."""
    memory: float = Field(default=6.0, gt=0)
    """Seconds over which the background is averaged."""
    linger: float = Field(default=60.0, gt=0)
    """Seconds for which an object that has stopped stays foreground."""
    shadows: bool = True
    """Leave cast shadows out of the mask."""
    halve_above: int = Field(default=480, ge=1)
    """A frame whose longer side has more pixels than this is modelled at half size."""


class ThresholdSettings(StageSettings):
    source: Literal["background", "previous", "frame"] = "background"
    """What is thresholded: the difference from a background estimate or from the last frame, or the frame."""
    level: int | None = Field(default=None, ge=0, le=255)
    """The `gray` method's fixed threshold. Unset, it is 25 for a difference and 127 for the frame."""
    memory: float = Field(default=20.0, gt=0)
    """Seconds that the background estimate takes to cross the whole grey scale."""


class OpenCvSettings(StageSettings):
    memory: float = Field(default=20.0, gt=0)
    """Seconds over which the model forgets. At 25 frames a second this is OpenCV's default."""
    threshold: float | None = Field(default=None, gt=0)
    """The squared distance that makes foreground. Unset, it is OpenCV's default: 16 for MOG2, 400 for KNN."""


class ForegroundSettings(StageSettings):
    method: Annotated[str, AfterValidator(_check_method)] = "fusion"
    """The method that finds moving pixels."""
    morphology: tuple[Annotated[str, BeforeValidator(_read_step)], ...] = (
        "median:3",
        "close:5",
        "min_area:5",
    )
    """Clean-up steps in order: erode, dilate, open, close, median, fill_holes or min_area, with `:size`."""
    fusion: FusionSettings = FusionSettings()
    gmm: GmmSettings = GmmSettings()
    threshold: ThresholdSettings = ThresholdSettings()
    """Shared by `otsu`, `gray` and `gmm-threshold`."""
    opencv: OpenCvSettings = OpenCvSettings()
    """Shared by `mog2` and `knn`."""
