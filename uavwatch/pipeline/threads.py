"""Runs an iterator ahead of its consumer."""

import atexit
import queue
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from typing import TypeVar

Item = TypeVar("Item")


def ahead(items: Generator[Item], depth: int) -> Generator[Item]:
    """The same items, made in a thread at most `depth` ahead. Its errors are raised here; closing ends it."""
    ready: queue.Queue[tuple[Item] | BaseException | None] = queue.Queue(depth)
    stopping = threading.Event()

    def produce() -> None:
        try:
            with closing(items):
                for item in items:
                    ready.put((item,))
                    if stopping.is_set():
                        return
            ready.put(None)
        except BaseException as error:
            ready.put(error)

    def stop() -> None:
        stopping.set()
        while thread.is_alive():
            with suppress(queue.Empty):
                ready.get_nowait()
            thread.join(0.005)
        # The consumer may be another such thread, which would otherwise wait for ever.
        with suppress(queue.Full):
            ready.put_nowait(None)

    thread = threading.Thread(target=produce, name="uavwatch-ahead", daemon=True)
    thread.start()
    # A program may end without closing this, and a thread caught in native code then aborts it.
    atexit.register(stop)
    try:
        while (message := ready.get()) is not None:
            if isinstance(message, BaseException):
                raise message
            yield message[0]
    finally:
        stop()
        atexit.unregister(stop)
