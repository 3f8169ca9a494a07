"""Sets pictures aside for scoring. Neighbouring frames are nearly one picture, so they go to one side together."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from uavwatch.core.labels import LabelledPicture
from uavwatch.core.pictures import natural_order
from uavwatch.datasets.files import UPLOAD_PREFIX

FEWEST_TO_SPLIT = 10

_SMALLEST_VAL_SHARE, _VAL_SHARE, _LARGEST_VAL_SHARE = 0.12, 0.2, 0.35
_BLOCKS = 15
# Steps of the golden ratio spread the chosen blocks evenly, however many are taken.
_SPREAD = 0.6180339887
_ROBOFLOW_SUFFIX = re.compile(r"(_[a-z]+)?\.rf\.\w+$")

Block = list[LabelledPicture]


def in_order(pictures: Iterable[LabelledPicture]) -> list[LabelledPicture]:
    """By folder, and by the names that the pictures had before a labelling tool added to them."""
    return sorted(
        pictures, key=lambda each: (natural_order(each.path.parent.as_posix()), natural_order(_name(each)), each.path)
    )


def split_pictures(pictures: Sequence[LabelledPicture]) -> tuple[Block, Block]:
    """To train on and to score on, from pictures that are `in_order`. The second is empty if none can be spared."""
    if len(pictures) < FEWEST_TO_SPLIT:
        return list(pictures), []
    blocks = _with_rare_classes_apart(_blocks(pictures))
    chosen = _choose(blocks, len(pictures))
    train, val = (
        [picture for place, block in enumerate(blocks) if (place in chosen) == is_val for picture in block]
        for is_val in (False, True)
    )
    return (train, val) if classes_in(val) else (list(pictures), [])


def classes_in(pictures: Iterable[LabelledPicture]) -> set[int]:
    return {index for picture in pictures for index in picture.classes[~picture.is_crowd].tolist()}


def _name(picture: LabelledPicture) -> str:
    return _ROBOFLOW_SUFFIX.sub("", UPLOAD_PREFIX.sub("", picture.path.stem.casefold()))


def _sequence(picture: LabelledPicture) -> tuple[object, str]:
    """The folder, and the name without its last number."""
    return picture.path.parent, re.sub(r"[0-9]+(?=[^0-9]*$)", "", _name(picture))


def _blocks(pictures: Sequence[LabelledPicture]) -> list[Block]:
    """Runs of neighbours: short sequences are joined, and only one too long to set aside whole is cut."""
    size = max(len(pictures) / _BLOCKS, 2)
    blocks: list[Block] = []
    for _, group in itertools.groupby(pictures, _sequence):
        run = list(group)
        if len(run) > _VAL_SHARE * len(pictures):
            count = max(int(len(run) / size), 1)
            blocks += [run[len(run) * piece // count : len(run) * (piece + 1) // count] for piece in range(count)]
        elif blocks and len(blocks[-1]) + len(run) <= size:
            blocks[-1] += run
        else:
            blocks.append(run)
    return blocks


def _with_rare_classes_apart(blocks: list[Block]) -> list[Block]:
    """Cuts a block that holds every picture of some class, which could otherwise be on one side only."""
    for index in sorted(classes_in(itertools.chain(*blocks))):
        shown = (
            (place, at) for place, block in enumerate(blocks) for at, each in enumerate(block) if index in each.classes
        )
        (place, first), *rest = shown
        if rest and rest[-1][0] == place:
            cut = [first, *(at for _, at in rest)][(len(rest) + 1) * 2 // 3]
            blocks[place : place + 1] = blocks[place][:cut], blocks[place][cut:]
    return blocks


def _choose(blocks: list[Block], total: int) -> set[int]:
    classes = [classes_in(block) for block in blocks]
    in_train = Counter(itertools.chain(*classes))
    order = sorted(range(len(blocks)), key=lambda place: (place + 1) * _SPREAD % 1)
    chosen: set[int] = set()

    def classes_lost(place: int) -> int:
        return sum(in_train[index] == 1 for index in classes[place])

    def take(place: int, share: float, *, at_any_cost: bool = False) -> bool:
        # A block is taken if that brings the share nearer to its aim.
        count = sum(len(blocks[each]) for each in chosen) + len(blocks[place]) / 2
        if place in chosen or count > share * total or (classes_lost(place) and not at_any_cost):
            return False
        chosen.add(place)
        in_train.subtract(classes[place])
        return True

    for index in sorted(in_train, key=lambda index: (in_train[index], index)):
        if not any(index in classes[place] for place in chosen):
            any(take(place, _LARGEST_VAL_SHARE) for place in order if index in classes[place])
    for place in order:
        take(place, _VAL_SHARE)
    # Among many rare classes, nearly every block is the only one of some class.
    for place in sorted(order, key=classes_lost):
        take(place, _SMALLEST_VAL_SHARE, at_any_cost=True)
    return chosen
