"""Pairs a source with its truth, and refuses a pair that does not fit."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from uavwatch.background.blobs import find_blobs
from uavwatch.configs.comparison import TruthSettings
from uavwatch.core.arrays import Mask
from uavwatch.core.errors import SettingsError, SourceError
from uavwatch.core.truth import FOREGROUND, UNSCORED
from uavwatch.datasets import cdnet
from uavwatch.datasets.masks import mask_size, numbers_in_names, read_mask, to_truth
from uavwatch.datasets.mot import fill_boxes, read_mot
from uavwatch.datasets.numbering import match_to_frames
from uavwatch.video.discovery import find_sources, open_source
from uavwatch.video.images import ImageFolder, pictures_in, read_picture
from uavwatch.video.source import Source, SourceSettings

_INPUT_NAMES = (cdnet.INPUT, "img1")
_TRUTH_PLACES = (cdnet.TRUTH, "gt/gt.txt", "gt.txt")
_BOX_SUFFIXES = (".txt", ".csv", ".tsv")
_MOST_BOXES_OUTSIDE = 0.05
_MOST_FOREGROUND, _MASKS_SAMPLED, _DARK = 0.75, 5, 40

_Reader = Callable[[int], Mask | None]


@dataclass(frozen=True)
class Sequence:
    source: Path
    truth: Path | None
    home: Path
    """What names it: the folder around an `input`, or else the source."""


def find_sequences(path: Path, truth: Path | None = None) -> list[Sequence]:
    """The footage at or below a path, without the masks that lie beside it."""
    sources = [each for each in find_sources(path) if each == path or not (truth and _is_within(each, truth, path))]
    homes = {each: each.absolute().parent for each in sources if each.stem in _INPUT_NAMES}
    sequences = []
    for source in sources:
        if home := homes.get(source):
            beside = home / cdnet.TRUTH
            sequences.append(Sequence(source, truth or (beside if beside.is_dir() else None), home))
        elif not any(_belongs_to(source, home) for home in homes.values()):
            sequences.append(Sequence(source, truth, source))
    if truth and len(sequences) != 1:
        raise SettingsError(f"--truth needs one source, and {path} holds {len(sequences)}.")
    return sequences


def scored_source(paths: list[Path], truth: Path) -> Path:
    """The one source that a truth belongs to."""
    if len(paths) != 1:
        raise SettingsError(f"--truth needs one source, and {len(paths)} were given.")
    return find_sequences(paths[0], truth)[0].source


def _is_within(source: Path, truth: Path, searched: Path) -> bool:
    return truth.resolve() != searched.resolve() and source.resolve().is_relative_to(truth.resolve())


def _belongs_to(source: Path, home: Path) -> bool:
    is_data_set = any((home / place).exists() for place in _TRUTH_PLACES)
    return is_data_set and source.absolute().is_relative_to(home)


class Truth:
    """The true masks of one source, from a folder of masks, a mask video or MOT boxes."""

    def __init__(self, path: Path, source: Source, settings: TruthSettings) -> None:
        if not path.exists():
            raise SourceError(f"Cannot read the truth {path}: no such file or folder.")
        self.path = next((path / place for place in _TRUTH_PLACES if (path / place).exists()), path)
        self._source, self._settings = source, settings
        self._last_frame = 0
        if self.path.is_dir():
            self._read = self._open_folder()
        else:
            self._read = self._open_boxes() if self.path.suffix.lower() in _BOX_SUFFIXES else self._open_video()
        # A header's count may be an estimate, so frames are counted before they are called too few.
        if self._last_frame > (source.expected_frames or self._last_frame):
            self._check_length(_count_frames(source))

    def mask(self, frame: int) -> Mask | None:
        """None for a frame that is not scored. Frames must be asked for in order."""
        mask = self._read(frame)
        if mask is None or mask.min() == mask.max() == UNSCORED:
            return None
        if self._settings.boxes:
            for left, top, right, bottom in find_blobs(mask == FOREGROUND).astype(int):
                mask[top:bottom, left:right] = FOREGROUND
        return mask

    def check_end(self, last_frame: int) -> None:
        """Once the source is read: refuses truth that has turned out not to line up with it."""
        if isinstance(self._source, ImageFolder):
            return
        if self._source.dropped_frames:
            raise self._refusal(f"{self._source.path} has lost frames, so the rest may not meet their masks")
        self._check_length(last_frame)

    def _check_length(self, frames: int) -> None:
        """Refuses truth that runs on past the last frame, since it is then numbered for other footage."""
        if self._last_frame > frames:
            raise self._refusal(f"it runs to frame {self._last_frame}, and {self._source.path} has only {frames}")

    def _open_folder(self) -> _Reader:
        pictures = pictures_in(self.path)
        numbers = numbers_in_names(pictures)
        if numbers is None:
            raise self._refusal(
                "each mask needs its frame's number in its name, once" if pictures else "it has no masks"
            )
        frames, scored = self._match(numbers), cdnet.scored_range(self.path)
        files = {frames[n]: file for n, file in zip(numbers, pictures, strict=True) if not scored or n in scored}
        if not files:
            raise self._refusal("none of its masks is in the range of temporalROI.txt")
        for file in files.values():
            self._check_size(file.name, *mask_size(file))
        sample = list(files.values())[:: math.ceil(len(files) / _MASKS_SAMPLED)]
        if all(_marked_share(file) > _MOST_FOREGROUND for file in sample):
            raise self._refusal(
                f"nearly all of {sample[0].name} is marked as moving; a mask needs a black or transparent background"
            )
        return lambda frame: read_mask(files[frame]) if frame in files else None

    def _open_boxes(self) -> _Reader:
        width, height, numbered = self._source.width, self._source.height, read_mot(self.path)
        corners = np.concatenate(list(numbered.values()))[:, :2]
        if (corners > (width, height)).any(axis=1).mean() > _MOST_BOXES_OUTSIDE:
            raise self._refusal(f"many of its boxes lie outside the frames, which are {width}x{height}")
        boxes = {frame: numbered[number] for number, frame in self._match(list(numbered)).items()}
        labelled = range(min(boxes), max(boxes) + 1)
        return lambda n: fill_boxes(boxes.get(n, np.empty((0, 5))), width, height) if n in labelled else None

    def _open_video(self) -> _Reader:
        video = open_source(self.path, SourceSettings())
        self._check_size("the video", video.width, video.height)
        self._last_frame = _count_frames(video)
        if video.damage:
            raise SourceError(video.damage)
        frames = self._source.expected_frames
        if frames != self._last_frame and (frames := _count_frames(self._source)) != self._last_frame:
            raise self._refusal(f"it has {self._last_frame} frames and {self._source.path} has {frames}")
        masks = video.frames()

        def read(frame: int) -> Mask | None:
            picture = next((each.image for each in masks if each.number == frame), None)
            return None if picture is None else to_truth(picture, f"frame {frame} of {self.path}", lossy=True)

        return read

    def _match(self, numbers: list[int]) -> dict[int, int]:
        names = numbers_in_names(self._source.pictures) if isinstance(self._source, ImageFolder) else None
        frames = match_to_frames(numbers, names, self._settings.first_number, self.path)
        self._last_frame = max(frames.values())
        return frames

    def _check_size(self, name: str, width: int, height: int) -> None:
        if (width, height) != (self._source.width, self._source.height):
            raise self._refusal(
                f"{name} is {width}x{height} and the frames are {self._source.width}x{self._source.height}"
            )

    def _refusal(self, cause: str) -> SourceError:
        return SourceError(f"Cannot score against {self.path}: {cause}.")


def _marked_share(file: Path) -> float:
    """A JPEG is cut at half its brightness, which would make a plausible mask of a painted-over frame."""
    is_jpeg = file.suffix.lower() in (".jpg", ".jpeg")
    return float(np.mean(read_picture(file).max(axis=2) > _DARK if is_jpeg else read_mask(file) == FOREGROUND))


def _count_frames(source: Source) -> int:
    return len(source.pictures) if isinstance(source, ImageFolder) else sum(1 for _ in source.frames())
