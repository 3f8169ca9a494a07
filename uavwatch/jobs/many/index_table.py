"""index.csv, written and read back."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from uavwatch.jobs.folder import as_text
from uavwatch.reports.index import Line, class_totals

_FORMAT = 1
_COLUMNS = ("format", "source", "folder", "status", "problem", "frames", "seconds", "objects")

Table = dict[str, Line]
"""By the source's cell."""


def source_cell(source: Path) -> str:
    return str(source.resolve()).encode(errors="replace").decode()


def table_rows(paths: Sequence[Path], lines: Sequence[Line]) -> Iterator[Sequence[object]]:
    classes, rules = sorted(class_totals(lines)), list(dict.fromkeys(rule for line in lines for rule in line.rules))
    yield *_COLUMNS, *(f"count.{name}" for name in classes), *(f"rule.{name}" for name in rules)
    for path, line in zip(paths, lines, strict=True):
        figures: list[object] = [line.frames, round(line.seconds, 3), line.objects]
        # A zero would say that nothing was there, when nothing was looked at.
        figures += [*(line.counts.get(name, 0) for name in classes), *(line.rules.get(name, "") for name in rules)]
        cells = figures if line.frames else [""] * len(figures)
        yield _FORMAT, path, as_text(line.folder), line.status, as_text(line.problem), *cells


def read_table(path: Path) -> Table:
    """Empty for any other file, such as the user's own or one that a spreadsheet has reworked."""
    with suppress(OSError, ValueError, csv.Error), path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, restkey="", restval="")
        if tuple(rows.fieldnames or ())[: len(_COLUMNS)] == _COLUMNS:
            return {row["source"]: _line_of(row, path.parent) for row in rows}
    return {}


def _line_of(row: Mapping[str, Any], output: Path) -> Line:
    def figures(prefix: str) -> dict[str, int]:
        return {key.removeprefix(prefix): int(cell) for key, cell in row.items() if key.startswith(prefix) and cell}

    folder, problem = (cell[1:] if as_text(cell[1:]) == cell else cell for cell in (row["folder"], row["problem"]))
    return Line(
        status=row["status"],
        folder=folder,
        has_report=bool(folder) and (output / folder / "report.html").exists(),
        problem=problem,
        frames=int(row["frames"] or 0),
        seconds=float(row["seconds"] or 0),
        counts={name: count for name, count in figures("count.").items() if count},
        rules=figures("rule."),
    )
