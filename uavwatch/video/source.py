"""What every source of frames offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from fractions import Fraction
from pathlib import Path

from pydantic import Field

from uavwatch.core.cores import core_count
from uavwatch.core.errors import SourceError
from uavwatch.core.frame import Frame
from uavwatch.core.pictures import MAX_PIXELS, TOO_MANY_PIXELS
from uavwatch.core.settings import StageSettings

ASSUMED_RATE = Fraction(25)


Choice = Callable[[int, float], bool]
"""Asked, with each frame's number and time, whether to deliver it."""


def every_frame(number: int, time: float) -> bool:
    return True


def codec_threads() -> int:
    """Threads cost a codec a sixth more work, and the other stages need cores too."""
    return max(core_count() // 2, 1)


class SourceSettings(StageSettings):
    fps: float | None = Field(default=None, ge=0.001, le=1000)
    """Frame rate of footage that records none: image folders and bare MJPEG. 25 is assumed if unset."""
    hardware: bool = True
    """Decode and encode files on the detector's GPU, where it can and they are long enough to gain."""


class Source(ABC):
    """Footage on disk. Each call of `frames` reads it anew, so two readers can be at different places."""

    width: int
    height: int
    rate: Fraction
    """Nominal frames a second. Times come from the frames, not from this."""
    expected_frames: int | None = None
    rate_is_assumed = False
    damage: str | None = None
    """What was wrong with the footage, in one sentence, once it has been read."""
    dropped_frames = 0
    cuda_index: int | None = None
    """The card on which to decode it, and to encode its annotated copy."""

    def __init__(self, path: Path, settings: SourceSettings) -> None:
        self.path = path
        self._settings = settings

    @abstractmethod
    def frames(self, takes: Choice = every_frame) -> Generator[Frame]: ...

    def frames_to_draw_on(self) -> Generator[Frame]:
        """The same frames, perhaps a little rougher, for when they are only to be encoded again."""
        return self.frames()

    def _use_given_rate(self) -> None:
        fps = self._settings.fps
        self.rate_is_assumed = fps is None
        self.rate = ASSUMED_RATE if fps is None else Fraction(fps).limit_denominator(1001)

    def _refusal(self, cause: str) -> SourceError:
        return SourceError(f"Cannot read {self.path}: {cause}.")

    def _note_damage(self, cause: str | None, dropped_frames: int) -> None:
        if cause:
            self.damage, self.dropped_frames = f"{self.path} is damaged: {cause}.", dropped_frames

    def _check_size(self, width: int, height: int) -> None:
        if width * height > MAX_PIXELS:
            raise self._refusal(f"{width}x{height} {TOO_MANY_PIXELS}")
