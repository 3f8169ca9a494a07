"""Every setting, composed from the stages' own models."""

from typing import Literal

from uavwatch.annotation.settings import AnnotationSettings
from uavwatch.core.settings import StageSettings
from uavwatch.pipeline.settings import PipelineSettings


class OutputSettings(StageSettings):
    video: bool = True
    """Write `annotated.mp4`."""


class Settings(PipelineSettings):
    format: Literal[1] = 1
    """The version of the settings format."""
    annotation: AnnotationSettings = AnnotationSettings()
    output: OutputSettings = OutputSettings()
