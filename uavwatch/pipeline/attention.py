"""Decides when and where the detector looks."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes
from uavwatch.core.settings import StageSettings
from uavwatch.tracking.timeline import Moment
from uavwatch.tracking.tracker import Tracker

# Looks save little if they come more often than this many frames apart.
_FRAMES_PER_LOOK = 5
_SLOWEST_INTERVAL = 0.5
# Credit saved in quiet times buys quick looks at something new, which may be gone in under a second.
_SAVED_LOOKS = 3.0
_BURST_SHARE = 0.5
_UNCERTAIN_TRAVEL = 0.15
_SURE_HITS = 3
_DISMISSED_SECONDS = 2.0
_SMALL_OBJECT = 24.0
_CROP_SHARE = 0.4


class AttentionSettings(StageSettings):
    interval: float = Field(default=0.3, ge=0, le=5)
    """Seconds between looks while things move; up to 0.5 on footage under 17 fps. 0 looks at every frame."""
    whole_frame_every: float = Field(default=5.0, gt=0, le=3600)
    """Seconds between looks at the whole frame when nothing moves."""
    look_pixels: int = Field(default=520_000, ge=16_384, le=16_777_216)
    """The most pixels that the model is given in one look."""


@dataclass(frozen=True, slots=True)
class Focus:
    region: Array
    zoom: float


class Attention:
    def __init__(self, settings: AttentionSettings, width: int, height: int) -> None:
        self._settings = settings
        self._frame_box = np.array([0, 0, width, height])
        zoom = min(np.sqrt(settings.look_pixels / (width * height)), max(1.0, 640 / max(width, height)))
        self._whole = Focus(self._frame_box, float(zoom))
        self._credit = 1.0
        self._time = 0.0
        self._last_look = self._last_whole = -np.inf
        self._dismissed = np.zeros((0, 4))
        self._dismissed_at = np.zeros(0)

    def choose(self, tracker: Tracker, moment: Moment, movers: Boxes, may_look: bool) -> list[Focus]:
        """The looks for this frame. `movers` are the blobs that no track explains."""
        elapsed, self._time = moment.time - self._time, moment.time
        interval = self._interval(elapsed)
        if not interval:
            return [self._whole] if may_look else []
        self._credit = min(self._credit + elapsed / interval, _SAVED_LOOKS)
        if not may_look:
            return []
        # Half a frame of slack keeps rounding from making every look one frame late.
        waited = moment.time - self._last_look + elapsed / 2
        is_overdue = moment.time - self._last_whole + elapsed > self._settings.whole_frame_every + 1e-6
        if not is_overdue and (self._credit + elapsed / interval / 2 < 1 or waited < _BURST_SHARE * interval):
            return []
        movers = self._not_dismissed(movers, moment)
        if not is_overdue and waited < interval and not len(movers):
            return []
        wanted = np.concatenate([movers, _uncertain(tracker)])
        if is_overdue or moment.camera is None or not np.array_equal(moment.camera, np.eye(3)):
            focus = self._whole
        elif len(wanted):
            focus = self._focus_on(wanted)
        else:
            return []
        self._credit -= 1
        self._last_look = moment.time
        if focus is self._whole:
            self._last_whole = moment.time
        return [focus]

    def dismiss(self, movers: Boxes, moment: Moment) -> None:
        """Leave motion in which the detector found nothing, such as leaves, alone for a while."""
        fresh = self._dismissed_at > moment.time - _DISMISSED_SECONDS
        padded = box.from_centres(box.centres(movers), box.sizes(movers) * 1.5)
        self._dismissed = np.concatenate([self._dismissed[fresh], box.move_boxes(padded, moment.to_scene)])
        self._dismissed_at = np.concatenate([self._dismissed_at[fresh], np.full(len(movers), moment.time)])

    def _interval(self, elapsed: float) -> float:
        interval = self._settings.interval
        slowest = interval * _SLOWEST_INTERVAL / AttentionSettings.model_fields["interval"].default
        return float(np.clip(_FRAMES_PER_LOOK * elapsed, interval, slowest))

    def _not_dismissed(self, movers: Boxes, moment: Moment) -> Boxes:
        dismissed = self._dismissed[self._dismissed_at > moment.time - _DISMISSED_SECONDS]
        return movers[box.coverage(box.move_boxes(movers, moment.to_scene), dismissed).max(axis=1, initial=0) < 0.8]

    def _focus_on(self, wanted: Boxes) -> Focus:
        return self._whole


def _uncertain(tracker: Tracker) -> Boxes:
    motion = tracker.motion
    is_young = [key in tracker.tracks and tracker.tracks[key].hits < _SURE_HITS for key in motion.ids]
    return motion.boxes[(motion.travel > _UNCERTAIN_TRAVEL) | motion.missed | np.array(is_young, bool)]
