"""A track's box in the frames between, before and after its sightings."""

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Boxes
from uavwatch.tracking.motion import step_back
from uavwatch.tracking.timeline import Moment, Timeline
from uavwatch.tracking.track import STRONGEST, Sighting

_SIZE_SECONDS = 0.7
_NEIGHBOURS = 4
_NEIGHBOUR_WEIGHT = 0.4
# Flow that ends within this many sizes of the next sighting was following the object.
_FLOW_AGREES = 0.4
LONGEST_LEAD = 1.0


def smoothed(sightings: list[Sighting], index: int) -> Array:
    """A sighting's box with the detector's jitter taken out. Fixed once asked for, so that paths meet."""
    sighting = sightings[index]
    if sighting.smoothed is None:
        sighting.smoothed = sighting.box
        if not sighting.is_cut:
            sighting.smoothed = box.from_centres(_steady_centre(sightings, index), _steady_size(sightings, index))
    return sighting.smoothed


def between(first: Array, last: Sighting, last_box: Array, moments: list[Moment], key: int) -> Boxes:
    """A box for each of `moments`, which run from that of the box `first` to that of `last`."""
    times = np.array([moment.time for moment in moments])
    shares = ((times - times[0]) / (times[-1] - times[0]))[:, None]
    to_scene = np.array([moment.to_scene for moment in moments])
    ends = box.move_boxes(np.array([first, last_box]), to_scene[[0, -1]])
    path = box.move_boxes(ends[0] + shares * (ends[1] - ends[0]), np.linalg.inv(to_scene))
    rows = [moment.motion.row_of(key) for moment in moments[:-1]]
    if last.expected is None or None in rows or _flow_error(last) is None:
        return path
    # Flow knows the path's shape; the sightings know its ends.
    carried = [moment.motion.state[row, :2] for moment, row in zip(moments, rows, strict=False)]
    offsets = np.array([*carried, box.centres(last.expected)]) - box.centres(path)
    return path + np.tile(offsets - (1 - shares) * offsets[0] - shares * offsets[-1], 2)


def lead_in(first: Sighting, timeline: Timeline, frame_box: Array) -> list[Array]:
    """The boxes before a first sighting, latest first, for as long as flow shows the object arriving."""
    boxes: list[Array] = []
    moment, place = first.moment, first.box
    while moment.camera is not None and moment.step - 1 in timeline:
        earlier = timeline[moment.step - 1]
        before = step_back(place, moment.camera, moment.flow)
        if before is None or first.moment.time - earlier.time > LONGEST_LEAD or earlier.was_searched(before):
            break
        if not is_in_view(before, frame_box):
            break
        boxes.append(before)
        moment, place = earlier, before
    return boxes


_IN_VIEW = 0.5


def is_in_view(place: Array, frame_box: Array) -> bool:
    return bool(box.areas(box.clip(place, *frame_box[2:])) > _IN_VIEW * box.areas(place))


def _flow_error(sighting: Sighting) -> Array | None:
    """From where flow expected a sighting to where it was, if the two agree."""
    if sighting.expected is None:
        return None
    error = box.centres(sighting.box) - box.centres(sighting.expected)
    return error if np.hypot(*error) < _FLOW_AGREES * np.sqrt(box.areas(sighting.box)) else None


def _steady_centre(sightings: list[Sighting], index: int) -> Array:
    """The centre, drawn toward where flow puts it from the sightings on either side."""
    sighting = sightings[index]
    following = sightings[index + 1] if index + 1 < len(sightings) else None
    pulls = [-error for error in [_flow_error(sighting)] if error is not None]
    if following and not following.is_cut and (error := _flow_error(following)) is not None:
        pulls.append(error)
    return box.centres(sighting.box) + _NEIGHBOUR_WEIGHT * sum(pulls) / (1 + _NEIGHBOUR_WEIGHT * len(pulls))


def _steady_size(sightings: list[Sighting], index: int) -> Array:
    """A weighted straight line through the sizes nearby in time, so that growth is followed without lag."""
    sighting = sightings[index]
    near = [each for each in sightings[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1] if not each.is_cut]
    times = np.array([each.moment.time - sighting.moment.time for each in near]) / _SIZE_SECONDS
    zooms = box.zoom_of(np.array([each.moment.to_scene for each in near])) / box.zoom_of(sighting.moment.to_scene)
    sizes = np.log(box.sizes(np.array([each.box for each in near])) * zooms[:, None])
    trust = np.array([(0.2 + min(each.strength, STRONGEST)) * (1 if each.is_clear else _HIDDEN_TRUST) for each in near])
    weights = trust * np.exp(-0.5 * times**2)
    weights /= weights.sum()
    middle, mean = weights @ times, weights @ sizes
    slope = (weights * (times - middle)) @ sizes / (weights @ (times - middle) ** 2 + 0.1)
    return np.exp(mean - slope * middle)


_HIDDEN_TRUST = 0.5
