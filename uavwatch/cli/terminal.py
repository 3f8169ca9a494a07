"""Messages, progress and the way a command ends."""

import logging
import shlex
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Protocol

import typer
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    Task,
    TextColumn,
    TimeRemainingColumn,
)
from rich.text import Text
from typer.core import TyperGroup

from uavwatch.core.errors import UavwatchError
from uavwatch.core.secrets import hide_secrets

INTERRUPTED = 130

# File and class names stay text: no markup, no emoji codes, and no line breaks inside a path.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def printable(text: object) -> str:
    """Without the control characters by which a file's name could steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text))


def command_line(*words: object) -> str:
    """A command for the user to copy, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return printable(join([str(word) for word in words]))


def complain(sentence: object) -> None:
    err.print(printable(hide_secrets(str(sentence))), style="red")


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        err.print("\n".join(map(printable, hide_secrets(self.format(record)).split("\n"))))


class DiscreetGroup(TyperGroup):
    """Usage errors quote the words that were not understood, and one may be a camera's address."""

    def make_context(self, *arguments: Any, **options: Any) -> Any:
        with _hiding_secrets():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: Any) -> Any:
        with _hiding_secrets():
            return super().invoke(ctx)


@contextmanager
def _hiding_secrets() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(getattr(error, "message", None), str):
            vars(error)["message"] = hide_secrets(vars(error)["message"])
        raise


@contextmanager
def reporting_errors(verbose: bool) -> Iterator[None]:
    """Ends the command with one sentence and the right exit status."""
    log = logging.getLogger("uavwatch")
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.DEBUG if verbose else logging.INFO)
    try:
        yield
    except typer.Exit:
        raise
    except KeyboardInterrupt:
        complain("Interrupted.")
        raise typer.Exit(INTERRUPTED) from None
    except Exception as error:
        if verbose:
            err.print(hide_secrets(traceback.format_exc()))
        if isinstance(error, UavwatchError):
            complain(error)
            raise typer.Exit(error.exit_status) from None
        complain(f"Unexpected {type(error).__name__} ({error}); --verbose shows where.")
        raise typer.Exit(1) from None


@contextmanager
def stop_on_signal() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM sets the event, so that files are closed in order; a second does not wait."""
    stop = threading.Event()

    def handle(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    previous = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


class _RateColumn(ProgressColumn):
    def render(self, task: Task) -> Text:
        frames = task.fields.get("frames", task.completed)
        return Text(f"{frames / task.elapsed:.0f} fps" if task.elapsed and frames else "")


@contextmanager
def progress_bar() -> Iterator[Callable[[Path, int, int | None], None]]:
    """One bar on standard error, for whichever source reports to it."""
    name = TextColumn("{task.description}", markup=False)
    columns = name, BarColumn(), MofNCompleteColumn(), _RateColumn(), TimeRemainingColumn()
    with Progress(*columns, console=err, refresh_per_second=4) as bar:
        task, current = bar.add_task("", visible=False), None

        def show(source: Path, done: int, expected: int | None) -> None:
            nonlocal current
            if source != current:
                current = source
                bar.reset(task, description=printable(source.name)[:40], visible=True)
            bar.tasks[0].total = expected and max(expected, done)
            bar.update(task, completed=done)

        yield show


class JobProgress(Protocol):
    def advance(self, source: Path, done: int, expected: int | None, /) -> None: ...

    def finish(self, source: Path, frames: int | None, /) -> None:
        """`frames` is None for a source that was skipped."""


@contextmanager
def job_progress(sources: int) -> Iterator[JobProgress]:
    """One bar on standard error: of frames for a single source, and of sources for several."""
    if sources == 1:
        with progress_bar() as show:
            yield SimpleNamespace(advance=show, finish=lambda *_: None)
        return
    columns = TextColumn("{task.description}"), BarColumn(), _RateColumn(), TimeRemainingColumn()
    with Progress(*columns, console=err, refresh_per_second=4, speed_estimate_period=600) as bar:
        yield _SourcesBar(bar, sources)


class _SourcesBar:
    def __init__(self, bar: Progress, sources: int) -> None:
        self._bar, self._sources = bar, sources
        self._task = bar.add_task("", visible=False)
        self._running: dict[Path, tuple[int, float]] = {}
        self._finished = self._skipped = self._frames = 0

    def advance(self, source: Path, done: int, expected: int | None) -> None:
        self._running[source] = done, min(done / expected, 1) if expected else 0
        self._show()

    def finish(self, source: Path, frames: int | None) -> None:
        self._running.pop(source, None)
        if frames is None:
            self._skipped += 1
        else:
            self._finished, self._frames = self._finished + 1, self._frames + frames
        self._show()

    def _show(self) -> None:
        # Skipped sources stay out of the bar, or the time left would be reckoned from them.
        self._bar.update(
            self._task,
            description=f"{self._skipped + self._finished:,}/{self._sources:,} sources",
            total=self._sources - self._skipped,
            completed=self._finished + sum(share for _, share in self._running.values()),
            frames=self._frames + sum(done for done, _ in self._running.values()),
            visible=True,
        )
