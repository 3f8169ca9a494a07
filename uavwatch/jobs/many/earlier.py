"""What earlier jobs left in an output folder, as `--resume` sees it."""

import shutil
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from uavwatch.configs.loading import load_settings
from uavwatch.configs.schema import Settings
from uavwatch.configs.site import SiteSettings
from uavwatch.core.errors import SettingsError
from uavwatch.jobs.folder import FORMAT, new_folder, writing_to
from uavwatch.jobs.many.inputs import Inputs
from uavwatch.jobs.outcome import RunOutcome
from uavwatch.video.discovery import read_summary
from uavwatch.video.images import entries_of

SUPERSEDED = ".superseded"
"""Hidden, so that a pattern such as `OUTPUT/*/objects.csv` meets each source once."""

_CONFIG = "config.yaml"
_OTHER_COMMANDS_SETTINGS = {"compare", *SiteSettings.model_fields} - {"rules"}


@dataclass(frozen=True)
class EarlierRun:
    folder: Path
    summary: dict[str, Any]
    has_these_settings: bool

    def is_current(self, inputs: Inputs) -> bool:
        """Whether it is complete, and was made from these files with the job's settings."""
        if not (self.summary.get("complete") and self.has_these_settings):
            return False
        if "input" in self.summary:
            return bool(self.summary["input"]["fingerprint"] == inputs.fingerprint)
        # A summary without a fingerprint has only its date: the settings are written as a run begins.
        return inputs.last_touched <= (self.folder / _CONFIG).stat().st_mtime

    def outcome(self, source: Path) -> RunOutcome:
        summary = self.summary
        figures = summary["counts"], summary["frames"], summary["seconds"]["processing"]
        rules = {key: value for key, value in summary.items() if key in ("lines", "zones")}
        return RunOutcome(source, self.folder, *figures, notices=tuple(summary["notices"]), rules=rules, skipped=True)

    def make_way(self) -> Path | None:
        """Complete results are moved, and their new place returned. Partial ones are deleted."""
        output = self.folder.parent
        with writing_to(output):
            if not self.summary.get("complete"):
                shutil.rmtree(self.folder)
                return None
            place = new_folder(output / SUPERSEDED, self.folder)
            place.rmdir()
            return self.folder.rename(place)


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
    return settings.model_dump(mode="json", exclude=_OTHER_COMMANDS_SETTINGS)
