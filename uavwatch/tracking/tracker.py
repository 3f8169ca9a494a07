"""Keeps the live tracks: carries them through every frame, and corrects them when a look is answered."""

from dataclasses import dataclass

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Image, Mask, Transform
from uavwatch.core.classes import kind_of
from uavwatch.core.detections import Detections
from uavwatch.tracking import appearance, association
from uavwatch.tracking.flow import Flow
from uavwatch.tracking.motion import Correction, Motion
from uavwatch.tracking.timeline import Moment, Timeline
from uavwatch.tracking.track import STRONGEST, Sighting, Track

_MATCH_LIMIT = 5.0
_MISSED_COST = 1.0
_CLEAR_COVERAGE = 0.3
_PART_COVERAGE = 0.8
_BIRTH_STRENGTH = 1.0
_LONE_BIRTH_STRENGTH = 0.3
_MISSES = 2
_STILL_MISSES = 4
_UNCHANGED = 0.85
_SETTLED_EVIDENCE = 2.5


@dataclass(frozen=True, slots=True)
class View:
    """What a look showed."""

    step: int
    region: Array
    image: Image
    """The region's pixels."""
    foreground: Mask
    """The whole frame's mask, at any scale."""


class Tracker:
    def __init__(self, width: int, height: int) -> None:
        self.timeline = Timeline()
        self.tracks: dict[int, Track] = {}
        """The live tracks by key."""
        self.frame_box = np.array([0, 0, width, height], float)
        self._keys_used = 0

    @property
    def motion(self) -> Motion:
        """The live tracks in the present frame."""
        return self.timeline.latest.motion if self.timeline.latest else Motion.empty()

    def advance(self, time: float, camera: Transform | None, flow: Flow) -> Moment:
        moment = self.timeline.append(time, camera, flow)
        if moment.step:
            self._carry_into(moment)
        return moment

    def absorb(self, view: View, found: Detections) -> list[Track]:
        """Match an answer against the tracks as they stood at its frame, and carry the result to now.

        Returns the tracks that it started.
        """
        moment = self.timeline[view.step]
        self._end_tracks_of_earlier_shots(moment)
        # Part of an object would drag its track to the edge of the crop.
        found = found[~box.cut_by(found.boxes, view.region, self.frame_box)]
        patches, looks = self._describe(view, found)
        tracks, expected, costs = self._costs(moment.motion, found, looks)
        rows, columns = association.assign(costs, _MATCH_LIMIT)

        overlaps = box.coverage(found.boxes, found.boxes) * (1 - np.eye(len(found)))
        born = self._births(found, columns, overlaps, moment)
        started = [self._start(looks[index]) for index in born]
        owners = [*(tracks[row] for row in rows), *started]
        indices = np.concatenate([columns, born])
        trusted = np.isin(np.arange(len(found)), indices)
        is_clear = (overlaps * trusted).max(axis=1, initial=0) < _CLEAR_COVERAGE
        is_cut = box.cut_by(found.boxes, self.frame_box, np.full(4, np.inf))
        for track, index, carried in zip(owners, indices, [*expected[rows], *[None] * len(born)], strict=True):
            score, strength = float(found.scores[index]), float(found.strengths[index])
            sighting = Sighting(moment, found.boxes[index], score, strength, carried, is_clear[index], is_cut[index])
            track.add_detection(sighting, str(found.classes[index]), looks[index])
            track.patch = patches[index]
            _offer_thumbnail(track, sighting, view)

        unmatched = np.setdiff1d(np.arange(len(tracks)), rows)
        missed = [tracks[row] for row in unmatched if self._misses(tracks[row], expected[row], view)]
        ended = [track.key for track in tracks if not track.is_live]
        keys = [np.array(each, int) for each in ([t.key for t in owners], [t.key for t in missed], ended)]
        self._correct(moment, Correction(keys[0], found.boxes[indices], keys[1], keys[2]))
        moment.looked_at.append(view.region)
        return started

    def _describe(self, view: View, found: Detections) -> tuple[Array, Array]:
        patches = appearance.patches(view.image, found.boxes - np.tile(view.region[:2], 2))
        masks = appearance.patches(view.foreground, found.boxes * view.foreground.shape[1] / self.frame_box[2])
        return patches, appearance.describe(patches, masks)

    def _costs(self, motion: Motion, found: Detections, looks: Array) -> tuple[list[Track], Array, Array]:
        live = np.isin(motion.ids, list(self.tracks))
        tracks, expected = [self.tracks[key] for key in motion.ids[live]], motion.boxes[live]
        # The detector boxes only what is in view.
        visible = box.clip(expected, *self.frame_box[2:])
        visible = np.where((box.sizes(visible) >= 1).all(axis=1, keepdims=True), visible, expected)
        costs = association.detection_costs(visible, motion.variances[live], found.boxes, found.strengths)
        known = np.array([track.appearance for track in tracks]).reshape(len(tracks), looks.shape[1])
        costs += association.appearance_cost(appearance.distances(known, looks))
        costs += association.kind_cost([t.kind for t in tracks], [kind_of(name) for name in found.classes])
        costs += _MISSED_COST * motion.missed[live, None]
        return tracks, expected, costs

    def _births(self, found: Detections, matched: Array, overlaps: Array, moment: Moment) -> Array:
        """The unmatched detections that are objects of their own, rather than parts, groups or noise."""
        taken = np.isin(np.arange(len(found)), matched)
        kinds = np.array([kind_of(name) for name in found.classes])
        shared = np.maximum(overlaps, overlaps.T) * (kinds[:, None] == kinds[None])
        born = []
        for index in np.argsort(-found.strengths, kind="stable"):
            overlap = shared[index, taken].max(initial=0)
            needed = _LONE_BIRTH_STRENGTH if overlap < _CLEAR_COVERAGE else _BIRTH_STRENGTH
            if overlap > _PART_COVERAGE:
                needed = STRONGEST
            if not taken[index] and found.strengths[index] >= needed:
                taken[index] = True
                born.append(index)
        return np.array(born, int)

    def _start(self, look: Array) -> Track:
        self._keys_used += 1
        track = self.tracks[self._keys_used] = Track(self._keys_used, look)
        return track

    def _misses(self, track: Track, place: Array, view: View) -> bool:
        """Whether a look that did not find the track counts against it, which may end the track."""
        moment, last = self.timeline[view.step], track.sightings[-1]
        in_view = box.coverage(place[None], self.frame_box[None])[0, 0]
        visible = box.clip(place, *self.frame_box[2:])
        is_outside = box.cut_by(visible[None], view.region, self.frame_box)[0] and in_view > 0.3
        if is_outside or last.moment.step >= view.step:
            return False
        is_settled = track.is_still and track.evidence >= _SETTLED_EVIDENCE
        if is_settled and track.patch is not None:
            where = box.move_boxes(last.box, moment.seen_from(last.moment))
            now = appearance.patches(view.image, where[None] - np.tile(view.region[:2], 2))[0]
            if appearance.correlation(now, track.patch) > _UNCHANGED:
                track.add(Sighting(moment, where, last.score, 0.0, place, last.is_clear, last.is_cut))
                return False
        track.missed_at.append(moment)
        if in_view <= 0.3 or len(track.missed_at) >= (_STILL_MISSES if is_settled else _MISSES):
            self._end(track)
        return True

    def _end_tracks_of_earlier_shots(self, moment: Moment) -> None:
        for track in list(self.tracks.values()):
            if track.sightings[-1].moment.shot < moment.shot:
                self._end(track)

    def _end(self, track: Track) -> None:
        track.is_live = False
        del self.tracks[track.key]

    def _correct(self, moment: Moment, change: Correction) -> None:
        moment.corrections.append(change)
        moment.motion = moment.motion.corrected(change)
        for later in self.timeline.after(moment.step):
            self._carry_into(later)

    def _carry_into(self, moment: Moment) -> None:
        before = self.timeline[moment.step - 1]
        moment.motion = Motion.empty()
        if moment.camera is not None:
            moment.motion = before.motion.carried(moment.camera, moment.flow, moment.time - before.time)
        for change in moment.corrections:
            moment.motion = moment.motion.corrected(change)


def _offer_thumbnail(track: Track, sighting: Sighting, view: View) -> None:
    size = float(np.sqrt(box.areas(sighting.box)))
    merit = min(size, 100) * (0.5 + min(sighting.strength, STRONGEST)) * (1 + sighting.is_clear) / (1 + sighting.is_cut)
    if merit > 1.15 * track.thumbnail_merit:
        track.thumbnail = appearance.thumbnail(view.image, sighting.box - np.tile(view.region[:2], 2))
        track.thumbnail_merit = merit
