"""Where telemetry is, and what to use in place of what it lacks."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from uavwatch.core.settings import StageSettings


class TelemetrySettings(StageSettings):
    file: Path | None = None
    """Subtitles or a CSV log for the video. Unset, they are looked for beside the video and inside it."""
    offset: float = 0.0
    """Seconds into the telemetry at which the video starts."""
    height: float | None = Field(default=None, gt=0, le=20_000)
    """Metres from the camera down to the ground, in place of the recorded height."""
    ground: float = Field(default=0.0, ge=-10_000, le=10_000)
    """Metres by which the surveyed ground lies above the take-off point; negative if it lies below."""
    pitch: float | None = Field(default=None, ge=-90, le=0)
    """The camera's tilt in degrees, in place of the recorded one: -90 is straight down, 0 is level."""
    yaw: float | Literal["course"] | None = None
    """The camera's heading in degrees clockwise from north, in place of the recorded one, or `course` if it
    faced the way that the drone flew."""
    focal_length: float | None = Field(default=None, ge=5, le=5000)
    """The lens as a 35 mm equivalent in millimetres, in place of the recorded one."""
