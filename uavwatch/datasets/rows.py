"""Text files of numbers, as programs and spreadsheets save them."""

import csv
import math
import re
from collections.abc import Iterator
from pathlib import Path

from uavwatch.core.errors import SourceError
from uavwatch.core.reading import MEGABYTE, reading

_MAX_BYTES = 200 * MEGABYTE
_SPACE = " \t\u00a0'\""
_NUMBER_START = re.compile(r"[-+.]?\d")
_SPACED_DECIMAL_COMMAS = re.compile(r"(-?\d+(,\d[-\deE]*)?( +|$)){3,}")
_MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


def number_rows(path: Path) -> Iterator[tuple[int, list[float]]]:
    """The line number and numbers of each row. Empty rows, comments and the headings above are skipped."""
    with reading(path, _MAX_BYTES), path.open(encoding="utf-8-sig") as file:
        started = False
        for line_number, line in enumerate(file, 1):
            cells = [] if line.startswith("# ") else _cells(line)
            if cells and (started or not _is_heading(cells)):
                started = True
                yield line_number, [_number(cell, path, line_number) for cell in cells]


def _is_heading(cells: list[str]) -> bool:
    """A word before a row of numbers is a fault in the row, which must not pass unseen."""
    is_row = len(cells) > 4 and all(map(_NUMBER_START.match, cells[1:]))
    return not (is_row or _NUMBER_START.match(cells[0]))


def _cells(line: str) -> list[str]:
    line = line.strip().rstrip(";|, \t")
    separator = next((mark for mark in ";\t|," if mark in line), None)
    if separator == "," and _SPACED_DECIMAL_COMMAS.fullmatch(line):
        separator = None
    if separator == "," and '"' in line and len(line) < csv.field_size_limit():
        quoted = next(csv.reader([line], skipinitialspace=True))
        # A quoted 1,260 is left to be refused, as it could be either of two numbers.
        cells = [cell if _MAYBE_THOUSANDS.fullmatch(cell) else cell.strip(_SPACE).replace(",", ".") for cell in quoted]
    else:
        # Where something else separates the cells, a comma is a decimal mark.
        cells = [cell.strip(_SPACE).replace(",", ".") for cell in line.split(separator)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _number(cell: str, path: Path, line_number: int) -> float:
    try:
        number = float(cell.replace("\u2212", "-"))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        raise SourceError(f"Cannot read {path}: '{cell[:20]}' on line {line_number} is not a usable number.")
    return number
