"""The one way to make a report: a template, filled and escaped, with everything inline."""

import base64
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from uavwatch.core.arrays import Image
from uavwatch.core.jpeg import to_jpeg


def render_page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def picture_url(picture: Image | bytes) -> str:
    """Pixels or a JPEG as a data URL."""
    jpeg = picture if isinstance(picture, bytes) else to_jpeg(picture)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()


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
