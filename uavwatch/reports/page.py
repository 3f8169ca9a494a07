"""The one way to make a report: a template, filled and escaped, with everything inline."""

import base64
from functools import cache
from typing import Any

import cv2
from jinja2 import Environment, PackageLoader, StrictUndefined

from uavwatch.core.arrays import Image


def render_page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def picture_url(image: Image) -> str:
    """A picture as a data URL."""
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 82])[1]
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.tobytes()).decode()


def clock(seconds: float) -> str:
    """1:02:03, or 2:03 under an hour."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("uavwatch.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"picture_url": picture_url, "clock": clock}
    return environment
