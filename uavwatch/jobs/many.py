"""Runs several sources, one after another."""

import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from uavwatch.configs.schema import Settings
from uavwatch.core.errors import UavwatchError
from uavwatch.detectors.detector import Detector
from uavwatch.jobs.run import Progress, Run, RunOutcome
from uavwatch.video.discovery import find_sources


def gather_sources(paths: Iterable[Path]) -> tuple[list[Path], list[RunOutcome]]:
    """Each source that the paths stand for, once, and an outcome for each path that gives none."""
    sources: dict[Path, Path] = {}
    failures = []
    for path in paths:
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
) -> Iterator[RunOutcome]:
    """An outcome for each source. One that fails does not stop the rest."""
    stop = stop or threading.Event()
    for source in sources:
        if stop.is_set():
            return
        try:
            yield Run(source, output, settings, detector, stop).execute(progress)
        except UavwatchError as error:
            yield RunOutcome(source, None, {}, problem=str(error))
