"""The page and the table that sum up a job's sources."""

import itertools
import logging
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from uavwatch.core.errors import OutputError
from uavwatch.core.secrets import hide_secrets
from uavwatch.jobs.folder import csv_text, numbered_folder, write_whole, writing_to
from uavwatch.jobs.many.earlier import SUPERSEDED, EarlierRun
from uavwatch.jobs.many.index_table import listed_sources, source_cell, table_rows
from uavwatch.jobs.many.sources import INDEX_NAME, paths_below_common_folder
from uavwatch.jobs.outcome import RunOutcome
from uavwatch.jobs.ruling import rule_totals
from uavwatch.reports.index import Line, render_index

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Succession:
    """What a resumed job's index takes over."""

    tables: Sequence[Path] = ()
    """The earlier indexes that list any of its sources."""
    others: Mapping[Path, RunOutcome | None] = field(default_factory=dict)
    """Their other sources that are still there, with None for one that has no results."""

    @classmethod
    def of(cls, output: Path, sources: Iterable[Path], other_results: Mapping[Path, list[EarlierRun]]) -> "Succession":
        own, tables, listed = set(map(source_cell, sources)), [], dict[str, str]()
        for table in sorted(output.glob("index*.csv")):
            if INDEX_NAME.fullmatch(table.name) and not own.isdisjoint(rows := listed_sources(table)):
                tables.append(table)
                listed |= {cell: problem for cell, problem in rows.items() if cell not in own}
        # A cell cannot hold every name.
        paths = {source_cell(path): path for path in other_results}
        others: dict[Path, RunOutcome | None] = {}
        for cell, problem in listed.items():
            if not os.access(path := paths.get(cell, Path(cell)), os.F_OK):
                continue
            if runs := other_results.get(path):
                others[path] = max(runs, key=lambda run: run.written_at).outcome(path)
            elif not problem:
                others[path] = None
            elif path.is_file():
                others[path] = RunOutcome(path, None, {}, problem=problem)
        if gone := len(listed) - len(others):
            _log.info("Sources that are no longer in their place, and so leave the index: %d.", gone)
        return cls(tables, others)


class Index:
    def __init__(self, sources: Sequence[Path], output: Path, succession: Succession) -> None:
        self.page: Path | None = None
        """None until it is first written."""
        self._output, self._replaced = output, succession.tables
        self._lines = dict.fromkeys([*succession.others, *sources], Line())
        # What is not a file may be a camera's address, with its password.
        shown = [source if source.exists() else Path(hide_secrets(str(source))) for source in self._lines]
        self._paths = list(map(source_cell, shown))
        self._labels = list(map(str, paths_below_common_folder(shown)))
        self._is_stale, self._due = True, 0.0
        for outcome in filter(None, succession.others.values()):
            self.add(outcome)

    def add(self, outcome: RunOutcome) -> None:
        folder = outcome.folder
        rules: dict[str, int] = {}
        for rule, way, _, count in rule_totals(outcome.rules):
            rules[f"{rule}.{way}"] = rules.get(f"{rule}.{way}", 0) + count
        self._lines[outcome.source] = Line(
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
        lines = list(self._lines.values())
        with writing_to(self._output):
            self.page = self.page or self._claim()
            table = self.page.with_suffix(".csv")
            write_whole(table, csv_text(table_rows(self._paths, lines)))
            write_whole(self.page, render_index(self._labels, lines, table.name))
        self._is_stale = False

    def _claim(self) -> Path:
        for table in filter(Path.exists, self._replaced):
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
