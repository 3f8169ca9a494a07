"""Gathers the requests of many threads into batches of one shape."""

from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class _Request:
    shape: Hashable
    item: Any
    answer: Future[Any] = field(default_factory=Future)


class Batcher:
    """Nothing waits for company: a batch is what arrived while the one before it ran."""

    def __init__(
        self, run: Callable[[Any, list[Any]], list[Any]], limit: int, too_large: type[Exception], alone: int = 0
    ) -> None:
        """`run` takes a shape and its items, always in the same thread. If it raises `too_large`, batches shrink.

        The first `alone` requests of a shape run singly, since each size of batch takes long to prepare.
        """
        self._alone, self._answered = alone, Counter[Hashable]()
        self._run, self._limit, self._too_large = run, limit, too_large
        self.limits: dict[Hashable, int] = {}
        """For the shapes that did not fit."""
        self._arrived: deque[_Request] = deque()
        self._waiting: list[_Request] = []
        self._thread = ThreadPoolExecutor(1, "uavwatch-batches")

    def ask(self, shape: Hashable, item: Any) -> Any:
        self._arrived.append(request := _Request(shape, item))
        self._thread.submit(self._drain)
        return request.answer.result()

    def _drain(self) -> None:
        while self._arrived or self._waiting:
            self._waiting += [self._arrived.popleft() for _ in range(len(self._arrived))]
            shape = self._waiting[0].shape
            limit = self.limits.get(shape, self._limit) if self._answered[shape] >= self._alone else 1
            self._answer([each for each in self._waiting if each.shape == shape][:limit])
            self._answered[shape] += 1
            self._waiting = [each for each in self._waiting if not each.answer.done()]

    def _answer(self, batch: list[_Request]) -> None:
        try:
            answers = self._run(batch[0].shape, [each.item for each in batch])
        except Exception as error:
            if isinstance(error, self._too_large) and len(batch) > 1:
                self.limits[batch[0].shape] = whole_batch(len(batch)) // 2
                return
            for each in batch:
                each.answer.set_exception(error)
            return
        for each, answer in zip(batch, answers, strict=True):
            each.answer.set_result(answer)


def whole_batch(count: int) -> int:
    """Batches come in powers of two, so that there are few to prepare for."""
    return 1 << (count - 1).bit_length()
