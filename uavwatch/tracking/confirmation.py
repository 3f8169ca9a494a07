"""Whether a track is a real object."""

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array
from uavwatch.tracking.timeline import Timeline
from uavwatch.tracking.track import Track, boxes_in, travels_steadily

_EVIDENCE = 2.5
_STRENGTH = 0.9
_MOVER_STRENGTH = 0.3
# In the object's own sizes.
_MOVER_TRAVEL = 1.0
_UNNAMED_TRAVEL = 2.0
_PARALLAX_TRAVEL = 4.0


def is_named_object(track: Track, lead_in: list[Array], timeline: Timeline, is_ending: bool) -> bool:
    """Several sure looks confirm it, and so does one look and consistent motion."""
    if not track.hits:
        return False
    if track.evidence >= _EVIDENCE and track.strength >= _STRENGTH:
        return True
    # The footage may end before a second look.
    if is_ending and track.evidence >= track.hits and track.is_live and not track.missed_at:
        return True
    # A part or a pair of other objects moves with them, so motion speaks only for what stands apart.
    is_apart = 2 * sum(each.is_clear for each in track.sightings) > len(track.sightings)
    if track.strength < _MOVER_STRENGTH or not is_apart:
        return False
    return track.is_steady or travels_steadily(_carried_path(track, lead_in, timeline), _MOVER_TRAVEL)


def is_unnamed_mover(track: Track) -> bool:
    """A blob that goes somewhere, unlike leaves, water or a flag."""
    if not track.is_steady or len(track.sightings) < 5:
        return False
    first, last = track.sightings[0].moment, track.sightings[-1].moment
    # Under a moving camera, tall things slide over the ground behind them.
    travel = _UNNAMED_TRAVEL if first.odometer == last.odometer else _PARALLAX_TRAVEL
    return travels_steadily(boxes_in(last, track.sightings), travel)


def _carried_path(track: Track, lead_in: list[Array], timeline: Timeline) -> Array:
    """Its boxes in the frames where foreground carried it, as they lie in its first frame."""
    first = track.sightings[0]
    steps = range(first.moment.step - 1, timeline.first_step - 1, -1)
    path = [(place, timeline[step]) for step, place in zip(steps, lead_in, strict=False)][::-1]
    path.append((first.box, first.moment))
    for moment in timeline.after(max(first.moment.step, timeline.first_step)):
        row = moment.motion.row_of(track.key)
        if row is None or moment.motion.missed[row]:
            break
        if moment.motion.moving[row]:
            path.append((moment.motion.boxes[row], moment))
    to_first = np.linalg.inv(first.moment.to_scene) @ np.array([moment.to_scene for _, moment in path])
    return box.move_boxes(np.array([place for place, _ in path]), to_first)
