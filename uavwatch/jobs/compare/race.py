"""Runs and times several foreground methods on the same frames."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numba.core.event import install_timer

from uavwatch.background.branch import ForegroundBranch, ForegroundSettings
from uavwatch.background.camera import CameraMotion
from uavwatch.background.method import to_grey
from uavwatch.core.arrays import Mask
from uavwatch.core.frame import Frame


class Race:
    def __init__(self, contenders: Mapping[str, ForegroundSettings]) -> None:
        self._branches = {name: ForegroundBranch(settings) for name, settings in contenders.items()}
        self._needs_camera = any(branch.method.follows_camera for branch in self._branches.values())
        self._camera = CameraMotion()
        self._frames = 0
        self._seconds = dict.fromkeys(contenders, 0.0)
        self.camera_seconds = 0.0

    def step(self, frame: Frame) -> tuple[dict[str, Mask], dict[str, float]]:
        """Each method's mask, and the seconds that it took with its clean-up."""
        motion = np.eye(3)
        if self._needs_camera:
            motion, spent = _timed(lambda: self._camera.measure(to_grey(frame.image)))
            self.camera_seconds += spent
        masks, seconds = {}, {}
        for name, branch in self._branches.items():
            masks[name], seconds[name] = _timed(branch.apply, frame.image, frame.time, motion)
            self._seconds[name] += seconds[name]
        self._frames += 1
        return masks, seconds

    def speeds(self) -> dict[str, dict[str, float | None]]:
        """Frames a second: alone, and with the camera's motion, which is measured once for all that use it."""
        speeds = {}
        for name, seconds in self._seconds.items():
            shared = self.camera_seconds * self._branches[name].method.follows_camera
            spent = {"fps": seconds, "fps_with_camera": seconds + shared}
            speeds[name] = {key: self._frames / value if value else None for key, value in spent.items()}
        return speeds


def _timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """A result and its seconds, less those of compiling or loading a kernel at its first use."""
    compiling: list[float] = []
    with install_timer("numba:compiler_lock", compiling.append):
        start = time.perf_counter()
        result = function(*arguments)
        seconds = time.perf_counter() - start
    return result, seconds - sum(compiling)
