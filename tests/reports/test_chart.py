import math

import pytest

from uavwatch.reports.chart import line_chart
from uavwatch.reports.page import clock


def labels(ticks):
    return " ".join(label for _, label in ticks)


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([0.1, 0.58], "0 0.1 0.2 0.3 0.4 0.5 0.6"),
        ([0.5, 1.0], "0 0.2 0.4 0.6 0.8 1"),
        ([0.0007, math.nan, math.inf], "0 0.0002 0.0004 0.0006 0.0008"),
        ([1, 2], "0 1 2"),
        ([0, 0], "0 1"),
        ([4300.5], "0 1,000 2,000 3,000 4,000 5,000"),
    ],
)
def test_ticks_are_round_and_cover_the_values(values, ticks):
    chart = line_chart({"loss": list(enumerate(values))}, 3)
    assert (labels(chart.y_ticks), labels(chart.x_ticks)) == (ticks, "0 1 2 3")
    assert all(0 <= float(point.split(",")[1]) <= 100 for point in chart.lines[0].points.split())


def test_fractional_ticks_appear_only_where_their_labels_differ():
    series = {"cars": [(0, 1), (1.3, 2)]}
    assert labels(line_chart(series, 1.3).x_ticks) == "0 0.5 1"
    assert labels(line_chart(series, 1.3, clock).x_ticks) == "0:00 0:01"
