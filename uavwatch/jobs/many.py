"""Runs several sources, one after another."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from uavwatch.configs.schema import Settings
from uavwatch.core.errors import SettingsError, UavwatchError
from uavwatch.detectors.detector import Detector
from uavwatch.jobs.outcome import Progress, RunOutcome
from uavwatch.jobs.ruling import check_rules
from uavwatch.jobs.run import Run
from uavwatch.jobs.survey import Survey
from uavwatch.jobs.truth import scored_source
from uavwatch.video.discovery import find_sources, holds_frames, holds_videos, stills_in, without_companions
from uavwatch.video.images import is_picture

_log = logging.getLogger(__name__)


def gather_sources(paths: Iterable[Path], truth: Path | None = None) -> tuple[list[Path], list[RunOutcome]]:
    """Each source that the paths stand for, once, and an outcome for each path that gives none."""
    if truth:
        return [scored_source(list(paths), truth)], []
    sources: dict[Path, Path] = {}
    failures = []
    for path in without_companions(list(paths)):
        try:
            for source in find_sources(path):
                sources.setdefault(source.resolve(), source)
        except UavwatchError as error:
            failures.append(RunOutcome(path, None, {}, problem=str(error)))
    return list(sources.values()), failures


def run_sources(
    sources: Iterable[Path],
    output: Path,
    settings: Settings,
    detector: Detector | None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    truth: Path | None = None,
) -> Iterator[RunOutcome]:
    """An outcome for each source. One that fails does not stop the rest."""
    stop = stop or threading.Event()
    if output.is_file():
        raise SettingsError(f"The output {output} is a file; it must be a folder.")
    for source, pictures in _grouped(sources).items():
        if stop.is_set():
            return
        check_rules(settings.rules, detector)
        try:
            if not truth and (photographs := pictures or _photographs_in(source, settings)):
                yield Survey(source, photographs, output, settings, detector, stop).execute(progress)
            else:
                yield Run(source, output, settings, detector, stop, truth).execute(progress)
        except UavwatchError as error:
            yield RunOutcome(source, None, {}, problem=str(error))
        except Exception as error:
            _log.debug("Tracking failed.", exc_info=True)
            cause = UavwatchError(f"{source} failed with an unexpected {type(error).__name__}; --verbose shows where.")
            yield RunOutcome(source, None, {}, problem=str(cause))


def _grouped(sources: Iterable[Path]) -> dict[Path, list[Path]]:
    """Each source, with the pictures that stand for it: those named one by one in a folder are one survey."""
    grouped: dict[Path, list[Path]] = {source: [] for source in sources}
    whole = set(grouped)
    for picture in filter(is_picture, list(grouped)):
        del grouped[picture]
        if picture.parent not in whole:
            grouped.setdefault(picture.parent, []).append(picture)
    return grouped


def _photographs_in(source: Path, settings: Settings) -> list[Path]:
    """Empty for a video or its frames."""
    kind = settings.stills.folders
    # Opening a folder that cannot be listed names the cause.
    with suppress(OSError):
        if source.is_dir() and kind != "frames":
            may_be_frames = kind == "auto" and (settings.source.fps or settings.telemetry.file or holds_frames(source))
            return [] if may_be_frames and not holds_videos(source) else stills_in(source)
    return []
