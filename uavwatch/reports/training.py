"""The report of a training."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from uavwatch.reports.chart import line_chart
from uavwatch.reports.page import render_page
from uavwatch.training.history import History
from uavwatch.training.settings import TrainSettings

# The first losses are many times the rest, and would flatten the curve.
_HIGHEST_LOSS = 3


def render_training_report(
    folder: Path, facts: Mapping[str, Any], history: History, settings: TrainSettings, notices: Sequence[str]
) -> str:
    end, label = max(history.step, 1), "{:,.0f}".format
    ceiling = _HIGHEST_LOSS * median([loss for _, loss in history.losses] or [0])
    losses = {"Loss": [(step, min(loss, ceiling)) for step, loss in history.losses]}
    precisions = {
        "AP at IoU 0.5": [(0, 0.0), *((each.step, each.ap50 or 0) for each in history.snapshots)],
        "AP at 0.5 to 0.95": [(0, 0.0), *((each.step, each.ap or 0) for each in history.snapshots)],
    }
    return render_page(
        "training.html",
        title=folder.name,
        folder=folder,
        facts=facts,
        history=history,
        settings=settings,
        notices=notices,
        loss_chart=line_chart(losses, end, label),
        precision_chart=line_chart(precisions, end, label),
    )
