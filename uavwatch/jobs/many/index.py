"""The page and the table that sum up a job's sources."""

import csv
import itertools
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from uavwatch.core.errors import OutputError
from uavwatch.core.secrets import hide_secrets
from uavwatch.jobs.folder import as_text, csv_text, numbered_folder, write_whole, writing_to
from uavwatch.jobs.many.earlier import SUPERSEDED
from uavwatch.jobs.many.sources import paths_below_common_folder
from uavwatch.jobs.outcome import RunOutcome
from uavwatch.jobs.ruling import rule_totals
from uavwatch.reports.index import Line, class_totals, render_index

INDEX_FORMAT = 1
INDEX_COLUMNS = ("format", "source", "folder", "status", "problem", "frames", "seconds", "objects")


class Index:
    def __init__(self, sources: Sequence[Path], output: Path, *, resume: bool) -> None:
        self.page: Path | None = None
        """None until it is first written."""
        self._output, self._resume = output, resume
        # What is not a file may be a camera's address, with its password.
        shown = {source: source if source.exists() else Path(hide_secrets(str(source))) for source in sources}
        labels = paths_below_common_folder(list(shown.values()))
        self._lines = {source: Line(str(label)) for source, label in zip(shown, labels, strict=True)}
        self._paths = {source: _as_written(str(path.resolve())) for source, path in shown.items()}
        self._is_stale, self._due = True, 0.0

    def add(self, outcome: RunOutcome) -> None:
        folder = outcome.folder
        rules: dict[str, int] = {}
        for rule, way, _, count in rule_totals(outcome.rules):
            rules[f"{rule}.{way}"] = rules.get(f"{rule}.{way}", 0) + count
        self._lines[outcome.source] = Line(
            self._lines[outcome.source].label,
            "complete" if outcome.complete else "incomplete" if outcome.frames else "failed",
            folder.name if folder else "",
            bool(folder and (folder / "report.html").exists()),
            outcome.problem or "",
            outcome.frames,
            outcome.seconds,
            outcome.counts,
            rules,
        )
        self._is_stale = True

    def refresh(self) -> None:
        """Cheap enough for every frame. A failure to write is left for the last `write` to report."""
        if self._is_stale and (began := time.perf_counter()) >= self._due:
            with suppress(OutputError):
                self.write()
            # Rewriting thousands of rows must stay a small share of the work.
            self._due = began + 50 * (time.perf_counter() - began)

    def write(self) -> None:
        with writing_to(self._output):
            self.page = self.page or self._claim()
            write_whole(self.page.with_suffix(".csv"), csv_text(self._rows()))
            write_whole(self.page, render_index(list(self._lines.values()), self.page.with_suffix(".csv").name))
        self._is_stale = False

    def _rows(self) -> Iterator[Sequence[object]]:
        lines = list(self._lines.values())
        classes, rules = sorted(class_totals(lines)), list(dict.fromkeys(rule for line in lines for rule in line.rules))
        yield *INDEX_COLUMNS, *(f"count.{name}" for name in classes), *(f"rule.{name}" for name in rules)
        for path, line in zip(self._paths.values(), lines, strict=True):
            figures = [line.frames, round(line.seconds, 3), line.objects]
            figures += [*(line.counts.get(name, 0) for name in classes), *(line.rules.get(name, 0) for name in rules)]
            # A zero would say that nothing was there, when nothing was looked at.
            cells = figures if line.frames else [""] * len(figures)
            yield INDEX_FORMAT, path, as_text(line.folder), line.status, as_text(line.problem), *cells

    def _claim(self) -> Path:
        if self._resume:
            for table in self._output.glob("index*.csv"):
                if self._covers(table):
                    place = numbered_folder(self._output / SUPERSEDED, table.stem)
                    for file in filter(Path.exists, (table, table.with_suffix(".html"))):
                        file.rename(place / file.name)
        for number in itertools.count(1):
            page = self._output / ("index.html" if number == 1 else f"index-{number}.html")
            with suppress(FileExistsError):
                if not page.exists():
                    page.with_suffix(".csv").touch(exist_ok=False)
                    return page
        raise AssertionError("unreachable")

    def _covers(self, table: Path) -> bool:
        """Whether an earlier job's table lists only sources of this one, so that this one takes its place."""
        with suppress(OSError, ValueError, csv.Error), table.open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file)
            if tuple(rows.fieldnames or ())[: len(INDEX_COLUMNS)] == INDEX_COLUMNS:
                return {row["source"] for row in rows} <= set(self._paths.values())
        return False


def _as_written(text: str) -> str:
    return text.encode(errors="replace").decode()
