"""The EXIF and XMP tags of a photograph."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from PIL import Image as Pillow
from PIL.ExifTags import GPS, IFD, Base

from uavwatch.core.flight import Pose
from uavwatch.core.pictures import PictureError, opened_picture

# The angles describe the stored picture, so turning it upright takes its turn out of the roll.
_ROLL_BY_ORIENTATION = {3: 180, 6: -90, 8: 90}


@dataclass(frozen=True)
class Tags:
    size: tuple[int, int] = (0, 0)
    """As stored."""
    is_from_camera: bool = False
    taken: datetime | None = None
    pose: Pose = Pose()  # noqa: RUF009


def read_tags(path: Path) -> Tags:
    """Empty for a file that cannot be read; reading its pixels then names the cause."""
    try:
        with opened_picture(path) as picture:
            main = picture.getexif()
            exif = {**main, **main.get_ifd(IFD.Exif)}
            pose = _pose(exif, main.get_ifd(IFD.GPSInfo), _xmp(picture))
            return Tags(picture.size, Base.Make in exif or pose.has_fix, _taken(exif), pose)
    except PictureError:
        return Tags()


def _pose(exif: Mapping[int, Any], gps: Mapping[int, Any], xmp: Mapping[str, str]) -> Pose:
    def first(*names: str) -> float:
        return _number(next((xmp[name] for name in names if name in xmp), None))

    lat = _degrees(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef), "NS")
    lon = _degrees(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef), "EW")
    if not Pose(lat, lon).has_fix:
        lat, lon = first("gpslatitude", "latitude"), first("gpslongitude", "gpslongtitude", "longitude")
    yaw = first("gimbalyawdegree", "camerayawdegree")
    if math.isnan(yaw) and gps.get(GPS.GPSImgDirectionRef) == "T":
        yaw = _number(gps.get(GPS.GPSImgDirection))
    roll = first("gimbalrolldegree", "camerarolldegree")
    roll = (0 if math.isnan(roll) else roll) + _ROLL_BY_ORIENTATION.get(exif.get(Base.Orientation, 1), 0)
    is_zoomed = _number(exif.get(Base.DigitalZoomRatio)) > 1
    focal_length = math.nan if is_zoomed else _number(exif.get(Base.FocalLengthIn35mmFilm)) or math.nan
    pitch = first("gimbalpitchdegree", "camerapitchdegree")
    return Pose(lat, lon, first("relativealtitude"), yaw, pitch, roll, focal_length)


def _xmp(picture: Pillow.Image) -> dict[str, str]:
    """Values by lower-case name, whether they were written as attributes or as elements."""
    with suppress(SyntaxError, ValueError):
        return dict(_leaves("", picture.getxmp()))
    return {}


def _leaves(name: str, node: Any) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        for key, child in node.items():
            yield from _leaves(key, child)
    elif isinstance(node, list):
        for child in node:
            yield from _leaves(name, child)
    else:
        yield name.lower(), node


def _degrees(parts: Any, side: Any, sides: str) -> float:
    """EXIF stores degrees, minutes and seconds without a sign, and the hemisphere apart."""
    side = str(side)[:1].upper()
    if not isinstance(parts, tuple) or side not in tuple(sides):
        return math.nan
    return sum(_number(part) / 60**place for place, part in enumerate(parts[:3])) * (1 if side == sides[0] else -1)


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, ZeroDivisionError):
        return math.nan


def _taken(exif: Mapping[int, Any]) -> datetime | None:
    try:
        return datetime.strptime(str(exif.get(Base.DateTimeOriginal))[:19], "%Y:%m:%d %H:%M:%S")
    except ValueError:
        return None
