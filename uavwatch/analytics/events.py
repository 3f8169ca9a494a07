"""What rules report, and the counts that it adds up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Kind = Literal["appeared", "crossed", "entered", "exited", "dwell", "camera_down", "camera_up"]


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    time: float
    """Seconds on the source's clock."""
    track: int | None = None
    class_name: str | None = None
    box: tuple[float, ...] | None = None
    """Left, top, right, bottom in pixels."""
    rule: str | None = None
    direction: str | None = None
    seconds: float | None = None
    """How long the object was in the zone, or the camera away."""
    occupancy: int | None = None
    """How many objects the zone holds after this event."""
    reason: str | None = None

    def as_json(self) -> dict[str, Any]:
        fields = {
            "kind": self.kind,
            "time": round(self.time, 3),
            "rule": self.rule,
            "direction": self.direction,
            "class": self.class_name,
            "track": self.track,
            "box": self.box and [round(side, 1) for side in self.box],
            "seconds": self.seconds and round(self.seconds, 2),
            "occupancy": self.occupancy,
            "reason": self.reason,
        }
        return {key: value for key, value in fields.items() if value is not None}


class Count(NamedTuple):
    """How many events there were of one sort. What does not apply to the kind is empty."""

    kind: str
    rule: str
    direction: str
    class_name: str
    events: int
    seconds: float

    @classmethod
    def of(cls, event: Event) -> "Count":
        return cls(event.kind, event.rule or "", event.direction or "", event.class_name or "", 1, event.seconds or 0)


class Tally:
    """One thread may add while others read."""

    def __init__(self, earlier: Iterable[Count] = ()) -> None:
        self._counts = {count[:4]: count for count in earlier}

    def add(self, event: Event) -> None:
        new = Count.of(event)
        if old := self._counts.get(new[:4]):
            new = new._replace(events=old.events + 1, seconds=old.seconds + new.seconds)
        self._counts[new[:4]] = new

    def rows(self) -> list[Count]:
        return sorted(self._counts.copy().values())

    def by_class(self, kind: Kind, rule: str = "", direction: str = "") -> dict[str, int]:
        return {row.class_name: row.events for row in self.rows() if row[:3] == (kind, rule, direction)}

    def mean_stay(self, zone: str) -> float | None:
        exits = [row for row in self.rows() if row[:2] == ("exited", zone)]
        return round(sum(row.seconds for row in exits) / sum(row.events for row in exits), 2) if exits else None
