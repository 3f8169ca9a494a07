"""The size at which a model knows its objects."""

from pydantic import Field

from uavwatch.core.settings import StageSettings

USUAL_WINDOW = 2048
_NEAR_ENOUGH = 1.25


class Scale(StageSettings):
    input_size: tuple[int, int]
    """Width and height of the pictures that it learned from, as it saw them."""
    zoom: float = Field(default=1.0, gt=0, le=8)
    """How much those pictures were enlarged."""
    smallest_object: float = Field(default=32.0, gt=0)
    """Pixels across, as it saw them."""
    largest_object: float = Field(default=96.0, gt=0)
    window: int = Field(default=USUAL_WINDOW, ge=64)
    """The longest side that it is given at once."""

    def zooms(self, width: int, height: int) -> list[float]:
        """At which to look at a picture, the closest last."""
        fitted = max(self.input_size) / max(width, height)
        # Objects that bore shrinking are large for their picture, and so follow its size.
        if self.zoom < 1:
            return [min(fitted, 1.0)]
        if fitted * _NEAR_ENOUGH >= self.zoom:
            return [min(fitted, self.zoom)]
        # The training pictures may have been cut from one like this, or shrunk from it.
        return [fitted, self.zoom]
