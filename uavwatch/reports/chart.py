"""Charts, laid out for the `line_chart` macro. Inline SVG needs no plotting library and no script."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

SERIES_COLOURS = ("#2f7ed8", "#e8710a", "#1a9850", "#d6336c", "#8e5bd0", "#0aa5b5", "#a6761d", "#7a8794")
_MOST_TICKS = 6
_ROUNDING = 1e-9

Mark = Literal["line", "dots", "area"]


@dataclass(frozen=True)
class Line:
    name: str
    colour: str
    points: str
    """SVG points in a square of 0 to 100."""
    mark: Mark


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    """Places from 0 to 100, with their labels."""
    y_ticks: list[tuple[float, str]]


def line_chart(
    series: Mapping[str, Sequence[tuple[float, float]]],
    x_end: float,
    x_label: Callable[[float], str] = "{:,.10g}".format,
    *,
    y_end: float | None = None,
    mark: Mark = "line",
) -> Chart:
    """Both axes start at zero. An axis of whole numbers has whole ticks, and values that are not finite are skipped."""
    finite = {name: [(x, y) for x, y in points if math.isfinite(y)] for name, points in series.items()}
    xs, ys = ([point[axis] for points in finite.values() for point in points] for axis in (0, 1))
    y_label, x_end = "{:,.10g}".format, x_end or 1
    if y_end is None:
        highest = max([0, *ys]) or 1
        y_step = _tick_step(highest, _are_whole(ys), y_label)
        y_end = y_step * math.ceil(highest / y_step - _ROUNDING)
    else:
        y_step = _tick_step(y_end, False, y_label)
    lines = [
        Line(
            name,
            colour,
            " ".join(f"{100 * x / x_end:.2f},{100 - 100 * y / y_end:.2f}" for x, y in points),
            # A line through one point would not show.
            "dots" if len(points) == 1 else mark,
        )
        for (name, points), colour in zip(finite.items(), itertools.cycle(SERIES_COLOURS))
    ]
    x_step = _tick_step(x_end, x_end > 1 and _are_whole(xs), x_label)
    return Chart(lines, _ticks(x_end, x_step, x_label), _ticks(y_end, y_step, y_label))


def _are_whole(values: Sequence[float]) -> bool:
    return all(float(value).is_integer() for value in values)


def _ticks(end: float, step: float, label: Callable[[float], str]) -> list[tuple[float, str]]:
    return [(100 * index * step / end, label(index * step)) for index in range(int(end / step + _ROUNDING) + 1)]


def _tick_step(end: float, whole: bool, label: Callable[[float], str]) -> float:
    """The finest round step that gives few ticks. One under 1 must also give each tick a label of its own."""
    lowest = math.floor(math.log10(end / _MOST_TICKS))
    steps = (
        factor * 10**power for power in itertools.count(max(lowest, 0) if whole else lowest) for factor in (1, 2, 5)
    )
    return next(
        step for step in steps if end / step <= _MOST_TICKS + _ROUNDING and (step >= 1 or label(step) != label(0))
    )
