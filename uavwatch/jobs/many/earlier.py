"""What earlier jobs left in an output folder, as `--resume` sees it."""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from uavwatch.configs.loading import load_settings
from uavwatch.configs.schema import Settings
from uavwatch.configs.site import SiteSettings
from uavwatch.core.errors import SettingsError
from uavwatch.jobs.folder import FORMAT, new_folder, write_whole, writing_to
from uavwatch.jobs.many.inputs import Inputs
from uavwatch.jobs.outcome import UNFINISHED, RunOutcome
from uavwatch.video.discovery import read_summary
from uavwatch.video.images import entries_of

SUPERSEDED = ".superseded"
"""Hidden, so that a pattern such as `OUTPUT/*/objects.csv` meets each source once."""

_CONFIG = "config.yaml"
_ALWAYS_WRITTEN = ("tracks.csv", "objects.csv", "report.html")
_WRITTEN = {*_ALWAYS_WRITTEN, _CONFIG, "summary.json", "annotated.mp4", "mot.txt", "events.jsonl", "objects.geojson"}
_OTHER_COMMANDS_SETTINGS = {"compare", *SiteSettings.model_fields} - {"rules"}


@dataclass(frozen=True)
class EarlierRun:
    folder: Path
    summary: dict[str, Any]
    has_these_settings: bool

    @property
    def fingerprint(self) -> str | None:
        return self.summary["input"]["fingerprint"] if "input" in self.summary else None

    def is_current(self, inputs: Inputs) -> bool:
        """Whether it is complete, and was made from these files with the job's settings."""
        if not (self.summary.get("complete") and self.has_these_settings):
            return False
        if not all((self.folder / name).exists() for name in _ALWAYS_WRITTEN):
            return False
        if self.fingerprint:
            return self.fingerprint == inputs.fingerprint
        # A summary without a fingerprint has only its date: the settings are written as a run begins.
        return inputs.last_touched <= (self.folder / _CONFIG).stat().st_mtime

    def follow(self, source: Path) -> None:
        """Note where its source now lies, if that has moved."""
        if self.fingerprint and self.summary["input"]["path"] != (path := str(source.resolve())):
            summary = self.summary | {"input": self.summary["input"] | {"path": path}}
            with writing_to(self.folder):
                write_whole(self.folder / "summary.json", json.dumps(summary, indent=2) + "\n")

    def outcome(self, source: Path) -> RunOutcome:
        summary = self.summary
        figures = summary["counts"], summary["frames"], summary["seconds"]["processing"]
        rules = {key: value for key, value in summary.items() if key in ("lines", "zones")}
        return RunOutcome(source, self.folder, *figures, notices=tuple(summary["notices"]), rules=rules, skipped=True)

    def make_way(self, inputs: Inputs) -> Path | None:
        """It is moved, and its new place returned, unless running these inputs again gives back all that it holds."""
        output = self.folder.parent
        with writing_to(output):
            if not self.summary.get("complete") and self.fingerprint == inputs.fingerprint and self._is_untouched():
                shutil.rmtree(self.folder)
                return None
            place = new_folder(output / SUPERSEDED, self.folder)
            place.rmdir()
            return self.folder.rename(place)

    def _is_untouched(self) -> bool:
        """Whether nobody has added a file, or changed one after the run ended."""
        times = {path.name: path.lstat().st_mtime_ns for path in self.folder.iterdir()}
        # A run that was killed went on writing after its last summary.
        has_ended = self.summary.get("problem") != UNFINISHED
        return times.keys() <= _WRITTEN and not (has_ended and max(times.values()) > times["summary.json"])


def earlier_runs(output: Path, settings: Settings) -> dict[Path, list[EarlierRun]]:
    """By the resolved path of their source."""
    runs, verdicts = defaultdict(list), dict[bytes, bool]()
    with writing_to(output):
        for folder in entries_of(output):
            summary = read_summary(folder)
            if summary and summary.get("format") == FORMAT and (source := _source_of(folder, summary)):
                agrees = _holds_settings(folder / _CONFIG, settings, verdicts)
                runs[source.resolve()].append(EarlierRun(folder, summary, agrees))
    return runs


def former_paths(earlier: Mapping[Path, list[EarlierRun]], sources: Mapping[Path, Inputs]) -> dict[Path, Path]:
    """Where each source that has moved lay before: a path that is gone, with results of the same files."""
    new = defaultdict[str | None, list[Path]](list)
    for source, inputs in sources.items():
        if source.resolve() not in earlier:
            new[inputs.fingerprint].append(source)
    pairs = [(source, path) for path, runs in earlier.items() for run in runs for source in new[run.fingerprint]]
    former, taken = dict[Path, Path](), set[Path]()
    # Cameras that record in step can write files of one name, size and time. Their folders tell them apart.
    for source, path in sorted(pairs, key=lambda pair: -_shared_ending(pair[0].resolve(), pair[1])):
        if source not in former and path not in taken and not os.path.lexists(path):
            former[source] = path
            taken.add(path)
    return former


def _shared_ending(first: Path, second: Path) -> int:
    return len(os.path.commonprefix([first.parts[::-1], second.parts[::-1]]))  # noqa: RUF071


def _source_of(folder: Path, summary: dict[str, Any]) -> Path | None:
    """None for the results of another command."""
    if "input" in summary:
        return Path(summary["input"]["path"])
    is_run = "source" in summary and any((folder / name).exists() for name in ("tracks.csv", "events.jsonl"))
    return Path(summary["source"]) if is_run else None


def _holds_settings(config: Path, settings: Settings, verdicts: dict[bytes, bool]) -> bool:
    """`verdicts` spares thousands of folders the parsing of one and the same text."""
    try:
        if (text := config.read_bytes()) not in verdicts:
            verdicts[text] = _deciding(load_settings(config=config)) == _deciding(settings)
    except (OSError, SettingsError):
        return False
    return verdicts[text]


def _deciding(settings: Settings) -> dict[str, Any]:
    values = settings.model_dump(mode="json", exclude=_OTHER_COMMANDS_SETTINGS)
    del values["detector"]["device"]
    return values
