"""Finds a source's telemetry and completes it from the settings."""

import csv
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from uavwatch.core.arrays import Array
from uavwatch.core.errors import SourceError
from uavwatch.core.flight import Flight, Pose, wrapped
from uavwatch.core.reading import MEGABYTE, NOT_UTF8, reading
from uavwatch.video.telemetry.log import flight_in_log
from uavwatch.video.telemetry.settings import TelemetrySettings
from uavwatch.video.telemetry.subtitles import cues_in_text, cues_in_video, flight_in

TELEMETRY_SUFFIXES = (".srt", ".csv")
# Over four hours of subtitles at 60 frames a second.
MAX_BYTES = 256 * MEGABYTE
_COURSE_SECONDS = 1.0
# About a metre. Over less, the direction of travel is GPS noise.
_LEAST_COURSE_DEGREES = 1e-5


def flight_of_video(source: Path, settings: TelemetrySettings) -> Flight | None:
    """From the file in the settings, else a namesake beside the source, else the subtitles inside it."""
    flight = _find(source, settings.file)
    if flight is None:
        return None
    flight.times = flight.times - settings.offset
    return _completed(flight, settings)


def flight_of_photographs(poses: Sequence[Pose], settings: TelemetrySettings) -> Flight:
    """Its times are the photographs' places in the sequence, from 0."""
    return _completed(Flight.of(enumerate(poses)), settings)


def read_flight(path: Path) -> Flight | None:
    """None for a file that is not telemetry."""
    try:
        with reading(path, MAX_BYTES):
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            if "\0" in text[:100]:
                raise ValueError(NOT_UTF8)
            return flight_in(cues_in_text(text)) if path.suffix.lower() == ".srt" else flight_in_log(text)
    except (ValueError, csv.Error) as error:
        raise SourceError(f"Cannot read the telemetry in {path}: {error}.") from error


def _find(source: Path, given: Path | None) -> Flight | None:
    if given:
        if (flight := read_flight(given)) is None:
            raise SourceError(f"Cannot read the telemetry in {given}: it names no latitude and longitude.")
        return flight
    # Of two files, the one that holds more is the one that someone added to make up for the other.
    if flights := [flight for path in telemetry_beside(source) if (flight := read_flight(path))]:
        return max(flights, key=lambda flight: np.isfinite(flight.poses).any(axis=0).sum())
    # A damaged video is reported by the reader of its frames.
    with suppress(av.FFmpegError):
        return flight_in(cues_in_video(source)) if source.is_file() else None
    return None


def telemetry_beside(source: Path) -> list[Path]:
    """Beside a link, or else beside what it points to."""
    source = source.absolute()
    stem = source.name if source.is_dir() else source.stem
    names = [stem + spelling for suffix in TELEMETRY_SUFFIXES for spelling in (suffix, suffix.upper())]
    found = [path for name in names if (path := source.parent / name).is_file()]
    return telemetry_beside(source.resolve()) if not found and source.is_symlink() and source.exists() else found


def _completed(flight: Flight, settings: TelemetrySettings) -> Flight:
    flight.column("height")[:] -= settings.ground
    # A gimbal keeps the horizon level.
    np.nan_to_num(flight.column("roll"), copy=False)
    for name in ("height", "pitch", "yaw", "focal_length"):
        if (given := getattr(settings, name)) is not None:
            flight.column(name)[:] = _course(flight) if given == "course" else given
    return flight


def _course(flight: Flight) -> Array:
    """The direction of travel at each record. A hovering drone keeps the one that it arrived with."""
    times, path = flight.times[flight.fixed], flight.path
    earlier = np.maximum(np.searchsorted(times, times - _COURSE_SECONDS, "right") - 1, 0)
    later = np.minimum(np.searchsorted(times, times + _COURSE_SECONDS), len(times) - 1)
    north, east = wrapped(path[later] - path[earlier]).T
    east = east * np.cos(np.radians(path[:, 0]))
    moving = np.hypot(east, north) > _LEAST_COURSE_DEGREES
    if not moving.any():
        return np.full(len(flight.times), np.nan)
    latest = np.maximum(np.searchsorted(times[moving], flight.times, "right") - 1, 0)
    return np.degrees(np.arctan2(east, north))[moving][latest]
