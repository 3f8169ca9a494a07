"""Folders of numbered pictures."""

import re
import warnings
from collections.abc import Generator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from uavwatch.core.arrays import Image
from uavwatch.core.errors import SourceError
from uavwatch.core.frame import Frame
from uavwatch.video.source import MAX_PIXELS, Source, SourceSettings

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm"})


def natural_order(path: Path) -> list[str | int]:
    """A sort key that puts 2.jpg before 10.jpg."""
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def entries_of(folder: Path) -> list[Path]:
    """A folder's entries in natural order, without hidden ones such as macOS's `._` files."""
    return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=natural_order)


def pictures_in(folder: Path) -> list[Path]:
    return [path for path in entries_of(folder) if path.suffix.lower() in IMAGE_SUFFIXES and path.is_file()]


def read_picture(path: Path) -> Image:
    """An upright BGR picture."""
    too_large = SourceError(f"Cannot read {path}: it is over the limit of {MAX_PIXELS // 10**6} megapixels.")
    try:
        # Pillow reads the size from the header, before any memory is spent on pixels.
        with warnings.catch_warnings(action="ignore"), Pillow.open(path) as header:
            if header.width * header.height > MAX_PIXELS:
                raise too_large
        image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except Pillow.DecompressionBombError as error:
        raise too_large from error
    except OSError as error:
        cause = error.strerror.lower() if error.strerror else "it is not a picture"
        raise SourceError(f"Cannot read {path}: {cause}.") from error
    if image is None:
        raise SourceError(f"Cannot read {path}: the picture is damaged.")
    return image


class ImageFolder(Source):
    def __init__(self, path: Path, settings: SourceSettings) -> None:
        super().__init__(path, settings)
        self.pictures = pictures_in(path)
        self.expected_frames = len(self.pictures)
        self._use_given_rate()
        first = next(self._readable([]), None)
        if first is None:
            raise self._refusal("it holds no readable pictures")
        self.height, self.width = first[1].shape[:2]

    def frames(self) -> Generator[Frame]:
        unreadable: list[Path] = []
        for place, image in self._readable(unreadable):
            if image.shape[:2] != (self.height, self.width):
                image = cv2.resize(image, (self.width, self.height), interpolation=cv2.INTER_AREA)
            # A bad picture keeps its number, so that later frames still match their files and labels.
            yield Frame(place + 1, float(place / self.rate), image)
        if unreadable:
            cause = f"{len(unreadable)} of its pictures cannot be read, starting with {unreadable[0].name}"
            self._note_damage(cause, len(unreadable))

    def _readable(self, unreadable: list[Path]) -> Generator[tuple[int, Image]]:
        for place, picture in enumerate(self.pictures):
            try:
                yield place, read_picture(picture)
            except SourceError:
                unreadable.append(picture)
