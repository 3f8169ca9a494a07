"""Which files are pictures, how large they may be, and their order."""

import re
from pathlib import Path

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm"})
MAX_PIXELS = 8192 * 8192


def natural_order(path: Path | str) -> list[str | int]:
    """A sort key that puts 2.jpg before 10.jpg."""
    parts = re.split(r"([0-9]+)", (path if isinstance(path, str) else path.name).casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
