"""The report of one tracked source."""

from collections.abc import Mapping

from uavwatch.analytics.census import Census
from uavwatch.analytics.occupancy import Occupancy
from uavwatch.reports.chart import line_chart
from uavwatch.reports.page import clock, render_page


def render_run_report(
    name: str,
    census: Census,
    occupancy: Occupancy,
    duration: float,
    facts: Mapping[str, str | None],
    video: str | None,
    problem: str | None,
) -> str:
    counts = census.counts.most_common()
    starts = [index * occupancy.bin_seconds for index in occupancy.peaks]
    spans = list(zip(starts, [*starts[1:], duration], occupancy.peaks.values(), strict=False))
    series = {
        class_name: [(time, peak[class_name]) for start, end, peak in spans for time in (start, end)]
        for class_name, _ in counts
    }
    return render_page(
        "run.html",
        title=name,
        counts=counts,
        peaks={class_name: max(count for _, count in points) for class_name, points in series.items()},
        timeline=line_chart(series, duration, clock),
        objects=census.objects.values(),
        duration=duration,
        facts={label: fact for label, fact in facts.items() if fact},
        video=video,
        problem=problem,
    )
