"""The state of one source. It has no threads and no detector: it asks for looks and takes their answers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from uavwatch.background.blobs import find_blobs
from uavwatch.background.branch import ForegroundBranch
from uavwatch.background.camera import CameraMotion
from uavwatch.core import boxes as box
from uavwatch.core.arrays import Boxes, Image, Mask, Transform
from uavwatch.core.classes import MOTION
from uavwatch.core.detections import Detections
from uavwatch.core.frame import Frame
from uavwatch.pipeline.attention import Attention
from uavwatch.pipeline.look import Look
from uavwatch.pipeline.result import FrameResult, PackedMask
from uavwatch.pipeline.settings import PipelineSettings
from uavwatch.pipeline.stopwatch import Stopwatch
from uavwatch.tracking.flow import Flow, measure_flow
from uavwatch.tracking.paths import LONGEST_LEAD
from uavwatch.tracking.refiner import Refiner
from uavwatch.tracking.timeline import Moment
from uavwatch.tracking.tracker import Tracker, View

_WORKING_PIXELS = 600_000
# Any smaller, and a ten-pixel mover would be lost.
_MOST_SHRINK = 3
_EXPLAINED_SHARE = 0.5
_MOST_MOVERS = 64
_BLOB_INTERVAL = 0.2


@dataclass(frozen=True, slots=True)
class _Notes:
    """What a late answer and the result need to know of a frame."""

    number: int
    mask: PackedMask
    movers: Boxes


class Watcher:
    def __init__(self, settings: PipelineSettings, width: int, height: int, classes: frozenset[str] | None) -> None:
        """`classes` are the detector's classes to report. With None there is no detector, and blobs are tracked."""
        self.stopwatch = Stopwatch()
        self._look_back = settings.tracking.look_back
        self._shrink = min(int(np.ceil(np.sqrt(width * height / _WORKING_PIXELS))), _MOST_SHRINK, width, height)
        self._camera = CameraMotion()
        self._foreground = ForegroundBranch(settings.foreground)
        self._attention = None if classes is None else Attention(settings.attention, width, height)
        self._tracker = Tracker(width, height)
        self._timeline = self._tracker.timeline
        self._refiner = Refiner(self._timeline, self._tracker.frame_box, classes or frozenset([MOTION]))
        self._notes: dict[int, _Notes] = {}
        self._unanswered: Counter[int] = Counter()
        self._previous: tuple[Image, Mask, Boxes] | None = None
        self._blobs_due = 0.0
        self._next_step = 0

    def step(self, frame: Frame, *, may_look: bool = True) -> list[Look]:
        """Advance by one frame. Every look that this returns must go to `absorb` or `abandon`, at any time.

        A driver whose detector is behind says so with `may_look`, and is asked again with a fresher frame.
        """
        with self.stopwatch("foreground"):
            small = self._shrunk(frame.image)
            grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
            camera = self._camera.measure(grey)
            mask = self._foreground.apply(small, frame.time, camera)
            blobs = find_blobs(mask) * self._shrink
        with self.stopwatch("tracking"):
            moment = self._tracker.advance(frame.time, self._enlarged(camera), self._flow_into(grey, camera))
            movers = _unexplained(blobs, moment.motion.boxes[~moment.motion.missed])
            self._notes[moment.step] = _Notes(frame.number, PackedMask.of(mask), movers)
            self._previous = grey, mask, movers
            if self._attention is None:
                self._track_blobs(View(moment.step, self._tracker.frame_box, frame.image, mask), blobs)
                return []
            looks = []
            for focus in self._attention.choose(self._tracker, moment, movers, may_look):
                left, top, right, bottom = focus.region
                pixels = frame.image[top:bottom, left:right]
                looks.append(Look(moment.step, frame.time, focus.region, focus.zoom, pixels))
                self._unanswered[moment.step] += 1
            return looks

    def absorb(self, look: Look, detections: Detections) -> None:
        """Take a look's answer, with boxes in the pixels of `look.image`."""
        with self.stopwatch("tracking"):
            notes, found = self._notes[look.step], detections.shifted(look.region[:2])
            self._take(View(look.step, look.region, look.image, notes.mask.unpack()), found)
            self.abandon(look)
            if self._attention:
                searched = notes.movers[box.coverage(notes.movers, look.region[None])[:, 0] > 0.99]
                self._attention.dismiss(_unexplained(searched, found.boxes), self._timeline[look.step])

    def abandon(self, look: Look) -> None:
        """Stop waiting for a look's answer."""
        self._unanswered -= Counter([look.step])

    def settled(self, *, is_ending: bool = False) -> Iterator[FrameResult]:
        """The frames whose tracks have become final; at the end of the source, all that remain.

        With no look back that is the present frame, whatever looks are still unanswered.
        """
        while self._timeline.latest and self._next_step in self._timeline:
            moment = self._timeline[self._next_step]
            is_recent = moment.time > self._timeline.latest.time - self._look_back
            if not is_ending and self._look_back and (is_recent or moment.step in self._unanswered):
                return
            with self.stopwatch("tracking"):
                tracks, thumbnails = self._refiner.settle(moment, is_ending=is_ending)
            notes = self._notes[moment.step]
            self._next_step += 1
            self._forget_before(moment)
            yield FrameResult(notes.number, moment.time, tracks, moment.to_scene, thumbnails, notes.mask)

    def _forget_before(self, settled: Moment) -> None:
        """A late answer needs its own frame, and a little before it to see how its objects arrived."""
        needed = self._timeline[min([settled.step, *self._unanswered])].time - LONGEST_LEAD
        while (oldest := self._timeline[self._timeline.first_step]).time < needed:
            del self._notes[oldest.step]
            self._timeline.forget_oldest()

    def _take(self, view: View, found: Detections) -> None:
        for track in self._tracker.absorb(view, found):
            self._refiner.add(track)

    def _track_blobs(self, view: View, blobs: Boxes) -> None:
        time = self._timeline[view.step].time
        if time >= self._blobs_due:
            self._blobs_due = time + _BLOB_INTERVAL - 1e-3
            self._take(view, Detections.sure(_largest(blobs, 1000), MOTION))

    def _shrunk(self, image: Image) -> Image:
        if self._shrink == 1:
            return image
        height, width = image.shape[0] // self._shrink, image.shape[1] // self._shrink
        # A whole ratio takes OpenCV's fast path.
        whole = image[: height * self._shrink, : width * self._shrink]
        return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)

    def _enlarged(self, camera: Transform | None) -> Transform | None:
        if camera is None:
            return None
        enlarged = camera.copy()
        enlarged[:2, 2] *= self._shrink
        return enlarged

    def _flow_into(self, grey: Image, camera: Transform | None) -> Flow:
        if self._previous is None or camera is None:
            return Flow.empty()
        before, mask, movers = self._previous
        # Movers are followed too, for the tracks that a late answer will start in these frames.
        boxes = np.concatenate([self._tracker.motion.boxes, movers]) / self._shrink
        if not len(boxes):
            return Flow.empty()
        return measure_flow(before, grey, camera, boxes, mask).scaled(self._shrink)


def _unexplained(blobs: Boxes, known: Boxes) -> Boxes:
    blobs = _largest(blobs, 16 * _MOST_MOVERS)
    return _largest(blobs[box.coverage(blobs, known).sum(axis=1) < _EXPLAINED_SHARE], _MOST_MOVERS)


def _largest(boxes: Boxes, count: int) -> Boxes:
    return boxes if len(boxes) <= count else boxes[np.argsort(-box.areas(boxes), kind="stable")[:count]]
