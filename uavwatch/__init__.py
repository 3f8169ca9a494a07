"""Turn drone and CCTV video into tracked, counted and mapped objects."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from uavwatch.core.errors import SettingsError, SourceError, UavwatchError
    from uavwatch.core.tracks import Tracks
    from uavwatch.jobs.api import run, track
    from uavwatch.jobs.run import RunOutcome
    from uavwatch.pipeline.result import FrameResult

__version__ = "0.1.0"
__all__ = [
    "FrameResult",
    "RunOutcome",
    "SettingsError",
    "SourceError",
    "Tracks",
    "UavwatchError",
    "run",
    "track",
]

# Imported on first use, so that `uavwatch --help` loads none of the pipeline.
_HOMES = {
    "FrameResult": "pipeline.result",
    "RunOutcome": "jobs.run",
    "SettingsError": "core.errors",
    "SourceError": "core.errors",
    "Tracks": "core.tracks",
    "UavwatchError": "core.errors",
    "run": "jobs.api",
    "track": "jobs.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'uavwatch' has no attribute '{name}'")
    return getattr(import_module(f"uavwatch.{_HOMES[name]}"), name)
