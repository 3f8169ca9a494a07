"""What the annotated video shows."""

from pydantic import Field

from uavwatch.core.settings import StageSettings


class AnnotationSettings(StageSettings):
    trail: float = Field(default=1.5, ge=0, le=60)
    """Seconds of path drawn behind each object."""
    labels: bool = True
    """Write each object's class and id on its box."""
    counts: bool = True
    """Show the running counts."""
    mask: bool = False
    """Tint the foreground."""
