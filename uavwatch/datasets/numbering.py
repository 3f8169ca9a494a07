"""Which frame each label belongs to."""

from collections.abc import Collection, Sequence
from pathlib import Path

from uavwatch.core.errors import SourceError


def match_to_frames(
    labels: Collection[int], names: Sequence[int] | None, first: int | None, origin: Path
) -> dict[int, int]:
    """The frame, counting from 1, for each label's number.

    `names` are the numbers in the names of an image folder's frames, and `first` is the first frame's number
    among the labels if the user has given it. Frames beyond the end are for the caller to refuse.
    """
    lowest, highest = min(labels), max(labels)
    if first is None and names:
        frames = {name: frame for frame, name in enumerate(names, 1)}
        if frames.keys() >= set(labels):
            return {label: frames[label] for label in labels}
        renumbered = lowest in (0, 1) and (names[0] in (0, 1) or len(labels) == len(names))
        if not renumbered or highest - lowest >= len(names):
            raise SourceError(
                f"Cannot score against {origin}: it is numbered {lowest} to {highest} but the frames are "
                f"{min(names)} to {max(names)}, with no frame {min(set(labels) - frames.keys())}."
            )
    first = min(lowest, 1) if first is None else first
    if lowest < first:
        raise SourceError(f"Cannot score against {origin}: its number {lowest} is before the first frame, {first}.")
    return {label: label - first + 1 for label in labels}
