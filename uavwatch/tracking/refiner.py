"""Looks back over a window of tracks to join, drop, smooth and fill them before anyone sees them."""

from dataclasses import dataclass, field

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Image
from uavwatch.core.classes import MOTION
from uavwatch.core.tracks import Tracks
from uavwatch.tracking import paths, stitching
from uavwatch.tracking.timeline import Moment, Timeline
from uavwatch.tracking.track import Track

_CONFIRMING_EVIDENCE = 3.0
_CONFIRMING_STRENGTH = 0.7
_CONFIRMING_TRAVEL = 1.0
_MOVER_STRENGTH = 0.3
_STEADY_SHARE = 0.7
_JOIN_SECONDS = 0.5
_LEAD_OUT_SHARE = 0.5
_SIGHTINGS_KEPT = 12


@dataclass(eq=False)
class _Entry:
    """A track on its way to the user."""

    track: Track
    lead_in: list[Array]
    start: int
    """The first step at which it has a box."""
    id: int | None = None
    name: str = ""
    is_decided: bool = False
    """Its start has passed, so it can no longer turn out to continue another track."""
    boxes: dict[int, Array] = field(default_factory=dict)
    """Its path for the next few steps."""


class Refiner:
    def __init__(self, timeline: Timeline, frame_box: Array, classes: frozenset[str]) -> None:
        self._timeline, self._frame_box, self._classes = timeline, frame_box, classes
        self._entries: list[_Entry] = []
        self._ids_used = 0
        self._joined_until = -np.inf

    def add(self, track: Track) -> None:
        """Take on a track that has just started."""
        first = track.sightings[0]
        lead_in = paths.lead_in(first, self._timeline, self._frame_box)
        self._entries.append(_Entry(track, lead_in, first.moment.step - len(lead_in)))

    def settle(self, moment: Moment, *, is_ending: bool) -> tuple[Tracks, dict[int, Image]]:
        """The final tracks of the oldest unsettled frame, and the best picture so far of each, by id."""
        due = [entry for entry in self._entries if entry.start <= moment.step]
        if moment.time >= self._joined_until:
            self._join(moment)
            self._forget(moment)
            due = [entry for entry in self._entries if entry.start <= moment.step]
        rows = []
        for entry in due:
            if entry.id is None and not self._admit(entry, moment, is_ending):
                continue
            if (row := self._row(entry, moment)) is not None:
                rows.append(row)
        rows.sort(key=lambda row: row[0].id or 0)
        shown, places, scores, seen = zip(*rows, strict=True) if rows else ((), (), (), ())
        tracks = Tracks(
            ids=np.array([entry.id for entry in shown], int),
            boxes=box.clip(np.array(places).reshape(-1, 4), *self._frame_box[2:]),
            classes=np.array([entry.name for entry in shown], str),
            scores=np.array(scores, float),
            seen=np.array(seen, bool),
        )
        return tracks, {entry.id: entry.track.thumbnail for entry in shown}

    def _join(self, moment: Moment) -> None:
        """Make the joins that cannot wait. The others take part, as rivals, but are judged again later."""
        self._joined_until = moment.time + _JOIN_SECONDS
        while True:
            entries = {entry.track: entry for entry in self._entries}
            ended = [track for track in entries if not track.is_live or (track.missed_at and self._is_last(moment))]
            started = [track for track, entry in entries.items() if entry.id is None and self._worth(track)]
            ended = [track for track in ended if self._worth(track)]
            urgent = [
                (entries[earlier], entries[later])
                for earlier, later in stitching.find_joins(ended, started)
                if earlier.sightings[-1].moment.time <= self._joined_until
                or (
                    entries[earlier].id is None
                    and self._timeline[max(entries[earlier].start, moment.step)].time <= self._joined_until
                )
            ]
            if not urgent:
                return
            merged: set[_Entry] = set()
            for earlier, later in urgent:
                if earlier not in merged and later not in merged:
                    later.track.take_over(earlier.track)
                    earlier.track = later.track
                    self._entries.remove(later)
                    merged |= {earlier, later}

    def _is_last(self, moment: Moment) -> bool:
        return False

    def _worth(self, track: Track) -> bool:
        return track.evidence >= _JOIN_EVIDENCE

    def _forget(self, moment: Moment) -> None:
        def is_needed(entry: _Entry) -> bool:
            memory = stitching.LONGEST_STILL_GAP if entry.track.is_still and entry.id else stitching.LONGEST_GAP
            return entry.track.is_live or moment.time - entry.track.sightings[-1].moment.time <= memory

        self._entries = list(filter(is_needed, self._entries))
        for entry in self._entries:
            past = sum(each.moment.step < moment.step for each in entry.track.sightings)
            del entry.track.sightings[: max(past - _SIGHTINGS_KEPT, 0)]

    def _admit(self, entry: _Entry, moment: Moment, is_ending: bool) -> bool:
        track = entry.track
        if track.name not in self._classes or (not track.is_live and track.sightings[-1].moment.step < moment.step):
            return False
        strength = track.evidence / track.hits
        is_proven = track.evidence >= _CONFIRMING_EVIDENCE and strength >= _CONFIRMING_STRENGTH
        # The footage may end before a second look.
        is_unchallenged = is_ending and strength >= 1 and track.is_live and not track.missed_at
        if track.name == MOTION:
            is_proven = is_unchallenged = False
        if not (is_proven or is_unchallenged or (strength >= _MOVER_STRENGTH and self._moves_steadily(entry))):
            return False
        self._ids_used += 1
        entry.id, entry.name = self._ids_used, track.name
        return True

    def _moves_steadily(self, entry: _Entry) -> bool:
        """Whether it stands apart from others and foreground carried it some way in one direction."""
        track = entry.track
        if 2 * sum(each.is_clear for each in track.sightings) <= len(track.sightings):
            return False
        first = track.sightings[0]
        places = [
            box.move_points(box.centres(place), self._timeline[step].to_scene)
            for step, place in enumerate(entry.lead_in[::-1], entry.start)
            if step in self._timeline
        ]
        places.append(box.centres(first.scene_box))
        for moment in self._timeline.after(max(first.moment.step, self._timeline.first_step)):
            row = moment.motion.row_of(track.key)
            if row is None or moment.motion.missed[row]:
                break
            if moment.motion.moving[row]:
                places.append(box.move_points(moment.motion.state[row, :2], moment.to_scene))
        if len(places) < 3:
            return False
        reach = np.linalg.norm(np.array(places) - places[0], axis=1)
        farthest = int(reach.argmax())
        walked = np.linalg.norm(np.diff(places[: farthest + 1], axis=0), axis=1).sum()
        size = np.sqrt(box.areas(first.scene_box))
        return bool(reach[farthest] >= max(_CONFIRMING_TRAVEL * size, _STEADY_SHARE * walked))

    def _row(self, entry: _Entry, moment: Moment) -> tuple[_Entry, Array, float, bool] | None:
        sightings = entry.track.sightings
        index = sum(each.moment.step <= moment.step for each in sightings) - 1
        latest = sightings[max(index, 0)]
        if index < 0:
            back = latest.moment.step - moment.step
            if back > len(entry.lead_in):
                return None
            place = entry.lead_in[back - 1] + paths.smoothed(sightings, 0) - latest.box
        elif latest.moment is moment:
            place = paths.smoothed(sightings, index)
        elif moment.step in entry.boxes:
            place = entry.boxes.pop(moment.step)
        else:
            place = self._lead_out(entry.track, index, moment)
        if place is None:
            return None
        if index >= 0 and index + 1 < len(sightings) and moment.step + 1 not in entry.boxes:
            self._plan(entry, place, index + 1, moment)
        if not paths.is_in_view(place, self._frame_box):
            return None
        return entry, place, latest.score, latest.moment is moment and latest.strength > 0

    def _plan(self, entry: _Entry, place: Array, index: int, moment: Moment) -> None:
        """Lay the path from here to the next sighting."""
        target = entry.track.sightings[index]
        steps = range(moment.step, target.moment.step + 1)
        moments = [self._timeline[step] for step in steps]
        path = paths.between(place, target, paths.smoothed(entry.track.sightings, index), moments, entry.track.key)
        entry.boxes = dict(zip(steps[1:-1], path[1:-1], strict=True))

    def _lead_out(self, track: Track, index: int, moment: Moment) -> Array | None:
        """Where flow has carried a track since its sighting, until about when it was lost."""
        last = track.sightings[index]
        row = moment.motion.row_of(track.key)
        if row is None or moment.motion.missed[row]:
            return None
        if track.missed_at and index == len(track.sightings) - 1:
            lost = last.moment.time + _LEAD_OUT_SHARE * (track.missed_at[0].time - last.moment.time)
            if moment.time > lost and not (last.is_clear and moment.motion.moving[row]):
                return None
        carried = moment.motion.state[row]
        size = box.sizes(paths.smoothed(track.sightings, index))
        return box.from_centres(carried[:2], size * box.zoom_of(moment.seen_from(last.moment)))


_JOIN_EVIDENCE = 0.8
