"""YOLO: a text file for each picture, with a class number and a box or an outline on each line."""

from collections.abc import Mapping
from pathlib import Path

from uavwatch.core.errors import SourceError
from uavwatch.datasets.files import Files, PictureNotFoundError
from uavwatch.datasets.listing import Entry, Label, Listing, some_of, text_lines, tidy_name
from uavwatch.datasets.parts import (
    LIST_PARTS,
    Members,
    keep_members,
    listed_pictures,
    members_in,
    unlabelled_neighbours,
)
from uavwatch.datasets.rows import number_rows
from uavwatch.datasets.yolo_description import Description

_NAME_FILES = frozenset({"classes.txt", "labels.txt", "_darknet.labels"})
# A box may pass the picture's edge a little; pixels pass it by far.
_LARGEST_SHARE = 2.0


def read_yolo(files: Files, description: Description | None) -> Listing | None:
    """None if the folder has no YOLO labels."""
    names = description.names if description else _listed_names(files)
    listing, others, labelled = Listing(list(names.values())), [], set()
    for path in files.ending_in(".txt"):
        try:
            picture = files.find(path.stem, path, files.part_of(path))
        except PictureNotFoundError as error:
            others.append(path)
            listing.faults += [str(error)] if _holds_boxes(path) else []
            continue
        labelled.add(picture)
        try:
            labels = _labels(path, names, bool(description and description.has_key_points))
            listing.entries.append(Entry(picture, labels, files.part_of(picture), in_shares=True))
        except ValueError as error:
            listing.faults.append(f"{files.shown(path)} has {error}")
    if not (labelled or listing.faults):
        return None
    if not names:
        used = {label.name for entry in listing.entries for label in entry.labels}
        listing.classes = sorted(used, key=int)
        listing.notices.append("No data.yaml, classes.txt or obj.names names the classes, so they go by number.")
    faulty = labelled - {entry.picture for entry in listing.entries}
    members = _described_members(description, files, listing) if description else []
    members = members or members_in(others, files, listing)
    if not members:
        pictures = [*(entry.picture for entry in listing.entries), *unlabelled_neighbours(labelled, files)]
        members = [(picture, files.part_of(picture)) for picture in pictures]
    keep_members(listing, [member for member in members if member[0] not in faulty], files)
    if bare := [files.shown(picture) for picture in dict(members) if picture not in labelled]:
        listing.notices.append(f"Pictures without a label file are taken to show no object: {some_of(bare)}.")
    return listing


def _listed_names(files: Files) -> dict[int, str]:
    texts = files.ending_in(".txt", ".labels")
    paths = [*files.ending_in(".names"), *(path for path in texts if path.name.casefold() in _NAME_FILES)]
    lists = {tuple(map(tidy_name, text_lines(path))): path for path in paths}
    if len(lists) > 1:
        first, second, *_ = map(files.shown, lists.values())
        raise SourceError(f"Cannot read {files.root}: {first} and {second} list different classes.")
    return dict(enumerate(next(iter(lists), ())))


def _described_members(description: Description, files: Files, listing: Listing) -> Members:
    if description.absent:
        listing.notices.append(f"{description.path.name} names what is not there: {some_of(description.absent)}.")
    members: Members = []
    for place, part in description.places:
        if place.is_dir():
            members += [
                (picture, part) for picture in files.pictures if picture.parts[: len(place.parts)] == place.parts
            ]
        else:
            members += listed_pictures(place, part, files, listing)
    return members


def _holds_boxes(path: Path) -> bool:
    """Tells a label file whose picture is gone from a list or a note."""
    if path.stem.casefold() in LIST_PARTS:
        return False
    try:
        _, row = next(number_rows(path), (0, []))
    except SourceError:
        return False
    return len(row) >= 5 and max(row[1:5]) <= _LARGEST_SHARE


def _labels(path: Path, names: Mapping[int, str], has_key_points: bool) -> list[Label]:
    labels = []
    for line, (number, *values) in number_rows(path):
        if len(values) < 4 or number < 0 or not number.is_integer():
            raise ValueError(f"a line ({line}) that is not 'class x y width height'")
        if names and number not in names:
            raise ValueError(f"the class {number:.0f} on line {line}, but only {min(names)} to {max(names)} have names")
        # An odd value at the end is a score or a track's id.
        values = values[: 4 if has_key_points else len(values) // 2 * 2]
        if max(values) > _LARGEST_SHARE:
            raise ValueError(f"{max(values):g} on line {line}, where a share of the picture from 0 to 1 belongs")
        if len(values) == 4:
            x, y, width, height = values
            box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        else:
            box = min(values[::2]), min(values[1::2]), max(values[::2]), max(values[1::2])
        labels.append(Label(names[int(number)] if names else f"{number:.0f}", box))
    return labels
