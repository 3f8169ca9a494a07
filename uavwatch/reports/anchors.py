"""The report of an anchor analysis."""

from collections.abc import Sequence

import numpy as np

from uavwatch.core.arrays import Array
from uavwatch.detectors.anchors import DOUBLING_COST, PAPER_CHOICE, THRESHOLDS, AnchorSet, Fit, Objects, pyramid
from uavwatch.reports.chart import Chart, line_chart
from uavwatch.reports.page import render_page

_MOST_DOTS = 1500
_BINS = 40
# One huge box must not squeeze all the others into a corner.
_SHOWN_PERCENT = 99.5


def render_anchors_report(
    title: str, objects: Objects, search: list[Fit], single: list[Fit], multi: list[Fit], notices: Sequence[str]
) -> str:
    sides, shapes = objects.sides, objects.sizes[1] / objects.sizes[0]
    plotted = {"The best set": search[0].anchor_set, "The paper's choice for one level": PAPER_CHOICE}
    for level in (3, 2):
        name = f"Levels {level} to {level + 4}, scales 16 to 256"
        plotted |= {name: pyramid(level, 16, False), f"{name} with intermediate ones": pyramid(level, 16, True)}
    return render_page(
        "anchors.html",
        title=title,
        pictures=sum(objects.pictures.values()),
        objects=len(sides),
        median_side=float(np.median(sides)),
        notices=notices,
        search=search,
        single=single,
        multi=multi,
        thresholds=THRESHOLDS,
        doubling_cost=DOUBLING_COST,
        sizes=_histogram("Objects by size", sides),
        shapes=_histogram("Objects by shape", shapes),
        scatters={name: _scatter(name, objects, anchor_set) for name, anchor_set in plotted.items()},
    )


def _axis_end(values: Array) -> float:
    return 1.05 * float(np.percentile(values, _SHOWN_PERCENT, method="higher"))


def _histogram(name: str, values: Array) -> Chart:
    counts, edges = np.histogram(values, _BINS, (0, _axis_end(values)))
    steps = zip(np.repeat(edges, 2)[1:-1].tolist(), np.repeat(counts, 2).tolist(), strict=True)
    return line_chart({name: list(steps)}, edges[-1], mark="area")


def _scatter(name: str, objects: Objects, anchor_set: AnchorSet) -> Chart:
    sides = objects.sides
    end = _axis_end(sides)
    shown = np.random.default_rng(0).permutation(np.flatnonzero(sides <= end))[:_MOST_DOTS]
    dots = zip(sides[shown].tolist(), objects.best_ious(anchor_set)[shown].tolist(), strict=True)
    return line_chart({name: list(dots)}, end, y_end=1, mark="dots")
