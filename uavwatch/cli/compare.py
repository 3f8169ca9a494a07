"""uavwatch compare"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table

from uavwatch.cli import options, terminal

if TYPE_CHECKING:
    from uavwatch.jobs.compare.sequence import CompareOutcome

_COLUMNS = {
    "f_measure": ("F-measure", ".3f"),
    "precision": ("Precision", ".3f"),
    "recall": ("Recall", ".3f"),
    "mse": ("MSE", ",.0f"),
    "psnr": ("PSNR", ".2f"),
    "fps": ("fps", ",.0f"),
}
_UNSCORED_COLUMNS = {"foreground_share": ("Foreground", ".1%"), "fps": _COLUMNS["fps"]}


def compare(
    source: Annotated[Path, typer.Argument(help="A video, a folder of frames, or a folder of sequences.")],
    truth: options.Truth = None,
    methods: Annotated[
        str | None, typer.Option(metavar="A,B", help="By default all. With settings: gray:level=40.")
    ] = None,
    save_masks: Annotated[bool, typer.Option("--save-masks", help="Write every mask as a PNG.")] = False,
    output: options.Output = options.DEFAULT_OUTPUT,
    config: options.Config = None,
    preset: options.Preset = None,
    assignments: options.Assignments = None,
    no_video: Annotated[bool, typer.Option("--no-video", help="Skip compare.mp4.")] = False,
    verbose: options.Verbose = False,
) -> None:
    """Run foreground methods side by side, and rank them against truth."""
    with terminal.reporting_errors(verbose):
        from uavwatch.configs.loading import load_settings
        from uavwatch.jobs.compare.job import compare_methods

        overrides = options.overrides_from(assignments)
        overrides |= {} if methods is None else {"compare.methods": methods}
        overrides |= {"compare.save_masks": True} if save_masks else {}
        overrides |= {"output.video": False} if no_video else {}
        settings = load_settings(preset=preset, config=config, overrides=overrides)
        with terminal.stop_on_signal() as stop, terminal.progress_bar() as progress:
            outcome = compare_methods(source, truth, output, settings, progress, stop)
        for problem in outcome.problems:
            terminal.complain(problem)
        _print_ranking(outcome)
        if outcome.problems:
            raise typer.Exit(terminal.INTERRUPTED if stop.is_set() else 1)


def _print_ranking(outcome: "CompareOutcome") -> None:
    from uavwatch.reports.compare import ranked

    rows = ranked(outcome.methods) | ({"(empty mask)": outcome.empty_mask} if outcome.empty_mask else {})
    columns = _COLUMNS if any("mse" in scores for scores in rows.values()) else _UNSCORED_COLUMNS
    table = Table(Column("Method", overflow="fold"), *(Column(name, justify="right") for name, _ in columns.values()))
    for name, scores in rows.items():
        cells = ("-" if scores.get(key) is None else format(scores[key], form) for key, (_, form) in columns.items())
        table.add_row(terminal.printable(name), *cells)
    terminal.out.print(table)
    terminal.out.print(terminal.printable(f"Results: {outcome.folder}"))
