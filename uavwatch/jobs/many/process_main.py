"""The program of a local worker: orders come pickled on standard input, and news leaves on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading


def main() -> None:
    # A terminal or a service manager signals every process of the job, and the job decides how files are closed.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    news = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for news.
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(orders,), daemon=True).start()

    from uavwatch.jobs.many.worker import Worker

    worker = Worker(pickle.loads(orders.get()))

    def pass_on_orders() -> None:
        while True:
            worker.tell(pickle.loads(orders.get()))

    threading.Thread(target=pass_on_orders, daemon=True).start()
    try:
        while True:
            pickle.dump(worker.hear(), news)
            news.flush()
    except OSError:
        os._exit(1)


def _receive(orders: "queue.SimpleQueue[bytes]") -> None:
    """Orders are pickled twice, so that reading one imports nothing and the end of the job is seen at once."""
    try:
        with os.fdopen(sys.stdin.fileno(), "rb") as pipe:
            while True:
                orders.put(pickle.load(pipe))
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
