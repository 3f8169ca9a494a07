"""One object's sightings, and what they add up to."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from uavwatch.core import boxes as box
from uavwatch.core.arrays import Array, Image
from uavwatch.core.classes import kind_of
from uavwatch.tracking.timeline import Moment

_APPEARANCE_MEMORY = 0.75
STRONGEST = 1.5
"""No one sighting counts for more than this."""


@dataclass(slots=True)
class Sighting:
    moment: Moment
    box: Array
    score: float
    strength: float
    """0 where the detector missed a still object whose pixels had not changed."""
    expected: Array | None
    """Where flow had carried the track from its previous sighting, if it had."""
    is_clear: bool
    """No other detection overlaps it much."""
    is_cut: bool
    """It reaches the edge of the frame, so its size is not the object's."""
    smoothed: Array | None = None

    @property
    def scene_box(self) -> Array:
        return box.move_boxes(self.box, self.moment.to_scene)


@dataclass(eq=False)
class Track:
    key: int
    """The tracker's own number, which is not the id that users see."""
    appearance: Array
    sightings: list[Sighting] = field(default_factory=list)
    """The recent ones."""
    votes: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    hits: int = 0
    evidence: float = 0.0
    """The sum of its sightings' strengths."""
    missed_at: list[Moment] = field(default_factory=list)
    """The looks that have not found it since its last sighting."""
    is_live: bool = True
    is_still: bool = False
    """It stood in one place between its last two sightings."""
    patch: Image | None = None
    """Its pixels when last detected."""
    thumbnail: Image | None = None
    thumbnail_merit: float = 0.0

    @property
    def name(self) -> str:
        return max(self.votes, key=self.votes.__getitem__)

    @property
    def kind(self) -> str:
        return kind_of(self.name)

    def add(self, sighting: Sighting) -> None:
        if self.sightings:
            earlier, later = self.sightings[-1].scene_box, sighting.scene_box
            self.is_still = bool(box.iou(earlier[None], later[None])[0, 0] > 0.75)
        self.sightings.append(sighting)
        self.sightings.sort(key=lambda each: each.moment.step)
        self.missed_at = []

    def add_detection(self, sighting: Sighting, name: str, appearance: Array) -> None:
        self.add(sighting)
        weight = min(sighting.strength, STRONGEST)
        self.votes[name] += weight + 0.1
        self.hits += 1
        self.evidence += weight
        # A box that overlaps another shows some of its neighbour.
        share = max(1 - _APPEARANCE_MEMORY, 1 / self.hits) * (1.0 if sighting.is_clear else 0.4)
        self.appearance = _blend(self.appearance, appearance, share)

    def take_over(self, earlier: "Track") -> None:
        """Become the continuation of a track that has ended."""
        self.sightings = earlier.sightings + self.sightings
        for name, votes in earlier.votes.items():
            self.votes[name] += votes
        self.appearance = _blend(self.appearance, earlier.appearance, earlier.hits / (earlier.hits + 2 * self.hits))
        self.hits += earlier.hits
        self.evidence += earlier.evidence
        if earlier.thumbnail_merit > self.thumbnail_merit:
            self.thumbnail, self.thumbnail_merit = earlier.thumbnail, earlier.thumbnail_merit


def _blend(old: Array, new: Array, share: float) -> Array:
    return np.sqrt((1 - share) * old**2 + share * new**2)
