"""A track's box in the frames between, before and after its sightings."""

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes
from uavwatch.tracking.motion import step_back
from uavwatch.tracking.smoothing import flow_error, smoothed
from uavwatch.tracking.timeline import Moment, Timeline
from uavwatch.tracking.track import Track

LONGEST_LEAD = 1.0
"""Seconds for which flow is trusted to show an object arriving before it was first seen."""

_IN_VIEW = 0.5
_LEAD_OUT_SHARE = 0.5


def is_in_view(boxes: Boxes, frame_box: Array) -> Array:
    return box.areas(box.clip(boxes, *frame_box[2:])) > _IN_VIEW * box.areas(boxes)


class Path:
    """Asked for each frame in turn. It outlives its track, when that is joined to a later one."""

    def __init__(self, track: Track, timeline: Timeline, frame_box: Array) -> None:
        self._timeline = timeline
        self.lead_in = _lead_in(track, timeline, frame_box) if track.hits else []
        """The boxes before the first sighting, latest first."""
        self.start = track.sightings[0].moment.step - len(self.lead_in)
        self._planned: dict[int, Array] = {}

    def at(self, track: Track, moment: Moment) -> Array | None:
        if moment.step in self._planned:
            return self._planned.pop(moment.step)
        sightings, index = track.sightings, track.index_at(moment.step)
        if index < 0:
            back = sightings[0].moment.step - moment.step
            return self.lead_in[back - 1] + smoothed(sightings, 0) - sightings[0].box
        place = smoothed(sightings, index) if sightings[index].moment is moment else _lead_out(track, index, moment)
        if place is not None and index + 1 < len(sightings) and sightings[index + 1].moment.shot == moment.shot:
            steps = range(moment.step, sightings[index + 1].moment.step + 1)
            path = _between(place, track, index + 1, [self._timeline[step] for step in steps])
            self._planned = dict(zip(steps[1:-1], path[1:-1], strict=True))
        return place


def _between(first: Array, track: Track, index: int, moments: list[Moment]) -> Boxes:
    """A box for each of `moments`, which run from that of the box `first` to that of a sighting."""
    last = track.sightings[index]
    times = np.array([moment.time for moment in moments])
    shares = ((times - times[0]) / (times[-1] - times[0]))[:, None]
    from_first = np.linalg.solve(np.array([moment.to_scene for moment in moments]), moments[0].to_scene[None])
    end = box.move_boxes(smoothed(track.sightings, index), np.linalg.inv(from_first[-1]))
    path = box.move_boxes(first + shares * (end - first), from_first)
    rows = [moment.motion.row_of(last.key) for moment in moments[:-1]]
    if last.expected is None or None in rows or flow_error(last) is None:
        return path
    # Flow knows the path's shape; the sightings know its ends.
    carried = [moment.motion.centres[row] for moment, row in zip(moments, rows, strict=False)]
    offsets = np.array([*carried, box.centres(last.expected)]) - box.centres(path)
    return path + np.tile(offsets - (1 - shares) * offsets[0] - shares * offsets[-1], 2)


def _lead_in(track: Track, timeline: Timeline, frame_box: Array) -> list[Array]:
    """Back along the flow, to a look that would have seen the object had it been there."""
    first = track.sightings[0]
    boxes: list[Array] = []
    moment, place = first.moment, first.box
    while moment.step - 1 in timeline and (earlier := timeline[moment.step - 1]).shot == moment.shot:
        before = step_back(place, moment.camera, moment.flow)
        if before is None or first.moment.time - earlier.time > LONGEST_LEAD or not is_in_view(before, frame_box):
            break
        searched = [region for region, zoom in earlier.looked_at if track.is_visible_at(zoom, before)]
        if searched and box.coverage(before[None], np.array(searched)).max() > 0.5:
            break
        boxes.append(before)
        moment, place = earlier, before
    return boxes


def _lead_out(track: Track, index: int, moment: Moment) -> Array | None:
    """Where flow has carried a track since a sighting, until about when it was lost."""
    last, motion = track.sightings[index], moment.motion
    row = motion.row_of(last.key)
    if row is None or motion.missed[row]:
        return None
    if track.missed_at and index == len(track.sightings) - 1:
        lost = last.moment.time + _LEAD_OUT_SHARE * (track.missed_at[0].time - last.moment.time)
        if moment.time > lost and not (last.is_clear and motion.moving[row]):
            return None
    size = box.sizes(smoothed(track.sightings, index))
    if moment.odometer != last.moment.odometer:
        size = size * box.zoom_of(moment.seen_from(last.moment))
    return box.from_centres(motion.centres[row], size)
