"""Joins a track that ended to the one that it became after an occlusion."""

from dataclasses import dataclass

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array
from uavwatch.tracking import appearance, association
from uavwatch.tracking.track import Sighting, Track

LONGEST_GAP = 5.0
"""Seconds for which a mover may be hidden."""
LONGEST_STILL_GAP = 120.0
"""Seconds for which something parked may be hidden or missed."""

_JOIN_LIMIT = 8.0
_FIT_SECONDS = 1.5
# In object sizes, and sizes a second.
_PLACE_NOISE = 0.3
_WANDER = 0.3
_UNKNOWN_WANDER = 1.0
_SPEED_WANDER = 0.25
_VERTICAL_SHARE = 0.6
_SIZE_SLACK = 0.3
_APPEARANCE_WEIGHT = 1.5
_EDGE_COST = 2.0
_VAGUENESS_WEIGHT = 1.0


@dataclass(frozen=True, slots=True)
class _Tips:
    """One end of each of several tracks, in the stabilised scene."""

    times: Array
    shots: Array
    boxes: Array
    velocities: Array
    has_velocity: Array
    is_cut: Array


def find_joins(ended: list[Track], started: list[Track]) -> list[tuple[Track, Track]]:
    """Pairs of an ended track and its continuation, judged by motion from both sides, size and appearance."""
    if not ended or not started:
        return []
    tails = _tips([track.sightings[::-1] for track in ended])
    heads = _tips([track.sightings for track in started])
    gaps = heads.times[None] - tails.times[:, None]
    is_parked = np.array([track.is_still for track in ended])[:, None] & (box.iou(tails.boxes, heads.boxes) > 0.6)
    possible = (gaps > 0) & (gaps <= np.where(is_parked, LONGEST_STILL_GAP, LONGEST_GAP))
    possible &= tails.shots[:, None] == heads.shots[None]
    is_parked &= np.array([track.is_still for track in started])[None]
    possible &= is_parked | (gaps <= LONGEST_GAP)
    gaps = np.clip(gaps, 0, np.where(is_parked, 0.5, LONGEST_GAP))

    looks = (np.array([track.appearance for track in tracks]) for tracks in (ended, started))
    costs = _motion_costs(tails, heads, gaps)
    costs += association.size_cost(tails.boxes, heads.boxes, (1 + _SIZE_SLACK * gaps)[..., None])
    costs += _APPEARANCE_WEIGHT * association.appearance_cost(appearance.distances(*looks))
    costs += association.kind_cost([track.kind for track in ended], [track.kind for track in started])
    # What ends at the edge has probably left, and what starts there has probably just come.
    costs += _EDGE_COST * np.minimum(gaps, 1) * (tails.is_cut[:, None].astype(int) + heads.is_cut[None])
    rows, columns = association.assign(np.where(possible, costs, np.inf), _JOIN_LIMIT)
    return [(ended[row], started[column]) for row, column in zip(rows, columns, strict=True)]


def _motion_costs(tails: _Tips, heads: _Tips, gaps: Array) -> Array:
    size = (box.areas(tails.boxes)[:, None] * box.areas(heads.boxes)[None]) ** 0.25
    known = tails.has_velocity[:, None].astype(int) + heads.has_velocity[None]
    velocity = (tails.velocities[:, None] + heads.velocities[None]) / np.maximum(known, 1)[..., None]
    offsets = box.centres(heads.boxes)[None] - box.centres(tails.boxes)[:, None] - velocity * gaps[..., None]
    turn = np.linalg.norm(tails.velocities[:, None] - heads.velocities[None], axis=-1) * (known == 2)
    speed = np.linalg.norm(velocity, axis=-1)
    wander = np.where(known, _WANDER, _UNKNOWN_WANDER) + _SPEED_WANDER * speed / size
    spread = np.hypot(_PLACE_NOISE, wander * gaps)
    deviations = (spread * size)[..., None] * (1, _VERTICAL_SHARE)
    turning = association.surprise(turn[..., None], (size * _TURN + 0.3 * speed)[..., None])
    return association.surprise(offsets, deviations) + turning + _VAGUENESS_WEIGHT * np.log(spread / _PLACE_NOISE)


_TURN = 1.0


def _tips(runs: list[list[Sighting]]) -> _Tips:
    """Each run of sightings starts at the tip."""
    return _Tips(*map(np.array, zip(*map(_tip, runs), strict=True)))


def _tip(run: list[Sighting]) -> tuple[float, int, Array, Array, bool, bool]:
    tip = run[0]
    near = [each for each in run[:12] if abs(each.moment.time - tip.moment.time) <= _FIT_SECONDS]
    near = run[: max(len(near), 2)]
    times = np.array([each.moment.time - tip.moment.time for each in near])
    boxes = np.array([each.scene_box for each in near])
    velocity = np.zeros(2)
    if spread := times.var():
        velocity = (times - times.mean()) @ box.centres(boxes) / (spread * len(times))
    # The last box before an occlusion is often only part of the object.
    size = np.median(box.sizes(boxes[:3]), axis=0)
    place = box.from_centres(box.centres(boxes[0]), size)
    return tip.moment.time, tip.moment.shot, place, velocity, bool(spread), tip.is_cut
