"""What is remembered of recent frames: numbers, never pixels."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Transform
from uavwatch.tracking.flow import Flow
from uavwatch.tracking.motion import Correction, Motion


@dataclass(slots=True)
class Moment:
    """One frame."""

    step: int
    """Counts the frames that were processed, from 0 and without gaps."""
    time: float
    camera: Transform | None
    """From the previous frame's pixels to this one's. None at a cut."""
    to_scene: Transform
    """From this frame's pixels to the stabilised scene."""
    shot: int
    """Counts the cuts so far. Scenes of different shots have nothing to do with each other."""
    flow: Flow
    motion: Motion = field(default_factory=Motion.empty)
    corrections: list[Correction] = field(default_factory=list)
    looked_at: list[Array] = field(default_factory=list)
    """The regions for which an answer has come."""

    def seen_from(self, other: "Moment") -> Transform:
        """From the other frame's pixels to this one's."""
        return np.linalg.solve(self.to_scene, other.to_scene)

    def was_searched(self, place: Array) -> bool:
        return bool(self.looked_at) and bool(box.coverage(place[None], np.array(self.looked_at)).max() > 0.5)


class Timeline:
    def __init__(self) -> None:
        self._moments: dict[int, Moment] = {}
        self.first_step = 0
        self.latest: Moment | None = None

    def __getitem__(self, step: int) -> Moment:
        return self._moments[step]

    def __contains__(self, step: int) -> bool:
        return step in self._moments

    def append(self, time: float, camera: Transform | None, flow: Flow) -> Moment:
        last = self.latest
        if last is None:
            moment = Moment(0, time, None, np.eye(3), 0, flow)
        elif camera is None:
            moment = Moment(last.step + 1, time, None, np.eye(3), last.shot + 1, flow)
        else:
            moment = Moment(last.step + 1, time, camera, last.to_scene @ np.linalg.inv(camera), last.shot, flow)
        self._moments[moment.step] = self.latest = moment
        return moment

    def after(self, step: int) -> Iterator[Moment]:
        while (step := step + 1) in self._moments:
            yield self._moments[step]

    def forget_oldest(self) -> None:
        del self._moments[self.first_step]
        self.first_step += 1
