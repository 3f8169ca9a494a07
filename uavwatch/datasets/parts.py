"""Lists that say which pictures are for training and which for scoring, in YOLO and VOC sets."""

from collections.abc import Iterable
from pathlib import Path

from uavwatch.datasets.files import Files, PictureNotFoundError
from uavwatch.datasets.listing import Entry, Listing, Part, some_of, text_lines

Members = list[tuple[Path, Part | None]]

LIST_PARTS: dict[str, Part | None] = {
    "train": "train",
    "trainval": None,
    "default": None,
    "val": "val",
    "valid": "val",
    "validation": "val",
    "test": "test",
}
"""By the name of a list."""


def listed_pictures(path: Path, part: Part | None, files: Files, listing: Listing) -> Members:
    members: Members = []
    for name in text_lines(path):
        try:
            members.append((files.find(name, path, part), part))
        except PictureNotFoundError as error:
            listing.faults.append(str(error))
    return members


def members_in(lists: Iterable[Path], files: Files, listing: Listing) -> Members:
    """The pictures in those of the files that are named as lists."""
    named = [path for path in lists if path.stem.casefold() in LIST_PARTS]
    return [each for path in named for each in listed_pictures(path, LIST_PARTS[path.stem.casefold()], files, listing)]


def keep_members(listing: Listing, members: Members, files: Files) -> None:
    """Makes the entries those of the members. A member without labels shows no object."""
    labelled = {entry.picture: entry for entry in listing.entries}
    listing.entries = []
    for picture, part in members:
        entry = labelled.get(picture) or Entry(picture, [])
        listing.entries.append(Entry(picture, entry.labels, part, entry.size, entry.in_shares))
    listed = {picture for picture, _ in members}
    if unlisted := [files.shown(picture) for picture in labelled if picture not in listed]:
        listing.notices.append(f"Labelled pictures that no part of the set lists are left out: {some_of(unlisted)}.")


def unlabelled_neighbours(labelled: set[Path], files: Files) -> list[Path]:
    """The other pictures in the folders of the labelled ones."""
    folders = {picture.parent for picture in labelled}
    return [picture for picture in files.pictures if picture not in labelled and picture.parent in folders]
