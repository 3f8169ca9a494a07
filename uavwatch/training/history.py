"""How far a training has come, and how it went. Plain data, without torch."""

from typing import Literal

from pydantic import BaseModel, Field


class Snapshot(BaseModel):
    step: int
    seconds: float
    ap: float | None
    ap50: float | None
    ap50_by_class: dict[str, float | None]


class History(BaseModel):
    format: Literal[1] = 1
    dataset: str
    fingerprint: str
    """Of the pictures' names and labels."""
    step: int = 0
    seconds: float = 0.0
    done: float = 0.0
    """The share of the budget that is spent."""
    val_pictures: int = 0
    planned_snapshots: int = 0
    scoring_seconds: float = 0.0
    losses: list[tuple[int, float]] = Field(default_factory=list)
    """The step, and the mean loss since the point before."""
    recent_losses: list[float] = Field(default_factory=list)
    snapshots: list[Snapshot] = Field(default_factory=list)

    @property
    def best(self) -> Snapshot | None:
        """Of equals, the latest."""
        return max(reversed(self.snapshots), key=lambda each: each.ap or 0, default=None)
