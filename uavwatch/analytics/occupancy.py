"""How many objects were in view over time, in bounded memory."""

from collections import Counter
from collections.abc import Iterable

_MOST_BINS = 600


class Occupancy:
    def __init__(self) -> None:
        self.bin_seconds = 0.125
        self.peaks: dict[int, Counter[str]] = {}
        """The most of each class in view at once, by time bin."""

    def add(self, time: float, classes: Iterable[str]) -> None:
        while time / self.bin_seconds >= _MOST_BINS:
            self.bin_seconds *= 2
            narrow, self.peaks = self.peaks, {}
            for index, peak in narrow.items():
                self._raise(index // 2, peak)
        self._raise(int(time / self.bin_seconds), Counter(classes))

    def _raise(self, index: int, counts: Counter[str]) -> None:
        self.peaks[index] = self.peaks.get(index, Counter()) | counts
