"""Which files are pictures, how large they may be, and their order."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image as Pillow

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm"})
MAX_PIXELS = 8192 * 8192
TOO_MANY_PIXELS = f"is over the limit of {MAX_PIXELS // 10**6} megapixels"


class PictureError(ValueError):
    """Its text goes on from the picture's name to say why it cannot be used."""


@contextmanager
def opened_picture(path: Path) -> Iterator[Pillow.Image]:
    """Its size is checked from the header, before any memory is spent on pixels."""
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path) as picture:
            if picture.width * picture.height <= MAX_PIXELS:
                yield picture
                return
    except Pillow.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError) as error:
        raise PictureError("cannot be read as a picture") from error
    raise PictureError(TOO_MANY_PIXELS)


def natural_order(path: Path | str) -> list[str | int]:
    """A sort key that puts 2.jpg before 10.jpg."""
    parts = re.split(r"([0-9]+)", (path if isinstance(path, str) else path.name).casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
