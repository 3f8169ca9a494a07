"""The foreground branch: one method and its clean-up."""

from typing import TYPE_CHECKING

from uavwatch.background.registry import METHODS
from uavwatch.background.settings import ForegroundSettings
from uavwatch.core.arrays import Image, Mask, Transform

if TYPE_CHECKING:
    from uavwatch.background.method import ForegroundMethod

__all__ = ["ForegroundBranch", "ForegroundSettings"]


class ForegroundBranch:
    """Turns one source's frames into clean masks of what moves."""

    def __init__(self, settings: ForegroundSettings | None = None) -> None:
        # Imported here so that reading the settings does not load the compiler.
        from uavwatch.background.morphology import clean

        self.settings = settings or ForegroundSettings()
        entry = METHODS[self.settings.method]
        arguments = [getattr(self.settings, entry.settings_field)] if entry.settings_field else []
        self.method: ForegroundMethod = entry.load()(*arguments)
        self._clean = clean

    def apply(self, image: Image, time: float, motion: Transform | None) -> Mask:
        """The mask of a frame at `time` seconds. `motion` is what `CameraMotion` measured for it."""
        return self._clean(self.method.apply(image, time, motion), self.settings.morphology)
