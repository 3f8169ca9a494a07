"""Line charts, laid out for the `line_chart` macro. Inline SVG spares every run Matplotlib's start-up."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

SERIES_COLOURS = ("#2f7ed8", "#e8710a", "#1a9850", "#d6336c", "#8e5bd0", "#0aa5b5", "#a6761d", "#7a8794")
_MOST_TICKS = 6


@dataclass(frozen=True)
class Line:
    name: str
    colour: str
    points: str
    """SVG points in a square of 0 to 100."""


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    """Places from 0 to 100, with their labels."""
    y_ticks: list[tuple[float, str]]


def line_chart(
    series: Mapping[str, Sequence[tuple[float, float]]],
    x_end: float,
    x_label: Callable[[float], str] = "{:g}".format,
) -> Chart:
    """Both axes start at zero, with ticks at whole numbers."""
    highest = max((y for points in series.values() for _, y in points), default=0)
    y_step = _tick_step(highest)
    y_end = y_step * (highest // y_step + 1)
    lines = [
        Line(
            name,
            SERIES_COLOURS[index % len(SERIES_COLOURS)],
            " ".join(f"{100 * x / x_end:.2f},{100 - 100 * y / y_end:.2f}" for x, y in points),
        )
        for index, (name, points) in enumerate(series.items())
    ]
    x_ticks = [(100 * x / x_end, x_label(x)) for x in range(0, int(x_end) + 1, _tick_step(x_end))]
    y_ticks = [(100 * y / y_end, f"{y:,}") for y in range(0, int(y_end) + 1, y_step)]
    return Chart(lines, x_ticks, y_ticks)


def _tick_step(end: float) -> int:
    power = 10 ** max(math.floor(math.log10(max(end, 1) / _MOST_TICKS)), 0)
    return next(power * factor for factor in (1, 2, 5, 10) if end / (power * factor) <= _MOST_TICKS)
