"""Flight logs in CSV, as logging tools and spreadsheets save them."""

import csv
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from uavwatch.core.arrays import Array
from uavwatch.core.flight import Flight, Pose

# Best name first. A bare `altitude` is left out: in most logs it is above the sea.
_NAMES = {
    "time": ("time", "seconds", "t", "elapsed", "timestamp", "datetime"),
    "lat": ("lat", "latitude", "gpslatitude"),
    "lon": ("lon", "longitude", "lng", "long", "gpslongitude"),
    "height": ("height", "agl", "heightagl", "heightabovetakeoff", "relalt", "relativealtitude", "altitudeagl"),
    "yaw": ("gimbalyaw", "gimbalheading", "gbyaw", "camerayaw", "yaw", "heading", "compassheading"),
    "pitch": ("gimbalpitch", "gbpitch", "camerapitch", "pitch"),
    "roll": ("gimbalroll", "gbroll", "cameraroll", "roll"),
    "focal_length": ("focallength", "focallen"),
}
_ANGLE_UNITS = dict.fromkeys(("deg", "degree", "degrees"), 1.0) | dict.fromkeys(("rad", "radians"), 180 / math.pi)
_UNITS = {
    "time": dict.fromkeys(("s", "sec", "second", "seconds", "utc"), 1.0)
    | dict.fromkeys(("ms", "millisecond", "milliseconds"), 0.001),
    "height": dict.fromkeys(("m", "metres", "meters"), 1.0) | dict.fromkeys(("ft", "feet"), 0.3048),
    "focal_length": {"mm": 1.0},
}
_HEADINGS = {
    name + unit: (field, rank, factor)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names)
    for unit, factor in {"": 1.0, **_UNITS.get(field, _ANGLE_UNITS)}.items()
}
_LIMITS = {"lat": 90, "lon": 180, "pitch": 180, "yaw": 360, "roll": 360}
_BLANKS = frozenset({"", "-", "--", "#div/0!", "#value!", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"})  # noqa: RUF001
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)(?:°|�)?([a-z]*)")
_STOPWATCH = re.compile(r"(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)")
_TIME_OF_DAY = re.compile(r"(?:.*\s)?(\d\d?):(\d\d):(\d\d(?:\.\d+)?)\s*(am|pm)?", re.IGNORECASE)
_HEADER_LINES = 50
# No video starts this many seconds into its own time, so larger values are a clock's.
_CLOCK_VALUES = 3600
_DAY = 86_400
_FINEST_STEP = 5e-4


@dataclass(frozen=True)
class _Column:
    index: int
    heading: str
    factor: float


def flight_in_log(text: str) -> Flight | None:
    """None for a table with no latitude and longitude columns. A fault raises ValueError with its line."""
    lines = text.splitlines()
    if not (header := _find_header(lines)):
        if "latitude" in "".join(lines[:_HEADER_LINES]).lower():
            raise ValueError("its header must name the columns lat and lon, or latitude and longitude")
        return None
    start, delimiter, columns = header
    if "time" not in columns:
        raise ValueError("it has no column named time")
    rows = list(_data_rows(lines, start, delimiter, columns))
    decimal_comma = any("," in cells["lat"] for _, cells in rows)
    records = []
    for line, cells in rows:
        values = {}
        for field, cell in cells.items():
            try:
                values[field] = _value(field, cell, decimal_comma, columns[field].factor)
            except ValueError as error:
                raise ValueError(f"line {line} has {cell[:40]!r} for {columns[field].heading}, {error}") from None
        records.append((values.pop("time"), Pose(**values)))
    if not records:
        raise ValueError("it has no rows below its header")
    times, poses = zip(*records, strict=True)
    return Flight.of(zip(_from_start(np.array(times)), poses, strict=True))


def _from_start(times: Array) -> Array:
    """Seconds into the video. A clock's times count from its earliest."""
    times = np.unwrap(times, period=_DAY)
    if times.min() < _CLOCK_VALUES:
        return times
    steps = np.diff(np.unique(times))
    # A spreadsheet may save a date as a number of days, and drops the seconds from one that it shows.
    if len(steps) and times.max() < _DAY and np.median(steps) < _FINEST_STEP:
        return ((times - times.min()) * _DAY).round(2)
    if len(steps) + 1 < len(times) and not (times % 60).any():
        raise ValueError("its times have lost their seconds")
    return times - times.min()


def _find_header(lines: list[str]) -> tuple[int, str, dict[str, _Column]] | None:
    for start, line in enumerate(lines[:_HEADER_LINES]):
        for delimiter in ",;\t|":
            columns = _columns_in(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
            if "lat" in columns and "lon" in columns:
                return start, delimiter, columns
    return None


def _columns_in(headings: list[str]) -> dict[str, _Column]:
    known = [(*_HEADINGS[key], index) for index, text in enumerate(headings) if (key := _key(text)) in _HEADINGS]
    # The best name is written last, so it stays.
    known.sort(key=lambda each: (each[1], each[3]), reverse=True)
    columns = {field: _Column(index, headings[index].strip(), factor) for field, _, factor, index in known}
    # Beside a gimbal's pitch, a bare roll is the aircraft's, which the gimbal cancels.
    is_bare = {field: _key(column.heading).startswith(field) for field, column in columns.items()}
    if is_bare.get("roll") and not is_bare.get("pitch"):
        del columns["roll"]
    return columns


def _key(heading: str) -> str:
    return re.sub(r"[^a-z]", "", heading.lower())


def _data_rows(
    lines: list[str], start: int, delimiter: str, columns: dict[str, _Column]
) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    width = len(next(reader))
    for row in reader:
        line = start + reader.line_num
        cells = {field: row[each.index].strip() if each.index < len(row) else "" for field, each in columns.items()}
        # Notes, units, totals and repeated headers have no time, or nothing but a first cell.
        if not re.search(r"\d", cells["time"]) or not any(row[1:]) or row[0].startswith("#"):
            continue
        if any(cell.strip() for cell in row[width:]):
            raise ValueError(f"line {line} has more cells than the header")
        yield line, cells


def _value(field: str, cell: str, decimal_comma: bool, factor: float) -> float:
    cell = cell.lstrip("'").replace("−", "-")  # noqa: RUF001
    if cell.lower() in _BLANKS:
        return math.nan
    if field == "time" and ":" in cell:
        return _seconds(cell.replace(",", "."))
    digits = re.sub(r"[\s'’]", "", cell.lower())  # noqa: RUF001
    grouping = r"\.(?=\d{3}(\D|$))" if decimal_comma else r",(?=\d{3}(\D|$))"
    number = _NUMBER.fullmatch(re.sub(grouping, "", digits).replace(",", "."))
    factors = {"": factor, **_UNITS.get(field, _ANGLE_UNITS)}
    if not number or number[2] not in factors:
        raise ValueError("which is not a plain number")
    value = float(number[1]) * factors[number[2]]
    if abs(value) > _LIMITS.get(field, math.inf):
        raise ValueError(f"which is beyond {_LIMITS[field]} degrees")
    return value


def _seconds(cell: str) -> float:
    if parts := _STOPWATCH.fullmatch(cell):
        return 3600 * int(parts[1] or 0) + 60 * int(parts[2]) + float(parts[3])
    with suppress(ValueError):
        moment = datetime.fromisoformat(cell)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    # Only differences matter, so a date whose day and month could be either way round need not be read.
    if not (parts := _TIME_OF_DAY.fullmatch(cell)):
        raise ValueError("which is neither seconds nor a time like 2024-05-31 14:03:07")
    hour = int(parts[1]) % 12 + 12 * (parts[4].lower() == "pm") if parts[4] else int(parts[1])
    return _DAY + 3600 * hour + 60 * int(parts[2]) + float(parts[3])
