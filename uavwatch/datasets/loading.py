"""From a folder or a label file, in any of the formats, to a checked data set."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from uavwatch.core.errors import SourceError, unknown_name
from uavwatch.core.labels import Dataset, LabelledPicture
from uavwatch.datasets.coco import read_coco
from uavwatch.datasets.files import PLAIN_FOLDERS, Files
from uavwatch.datasets.fitting import Fitter
from uavwatch.datasets.listing import Entry, Listing, Part, some_of
from uavwatch.datasets.splitting import classes_in, in_order, split_pictures
from uavwatch.datasets.voc import read_voc
from uavwatch.datasets.yolo import read_yolo
from uavwatch.datasets.yolo_description import YAML_SUFFIXES, find_description, read_description

TOLERATED_FAULTS = 0.02
"""Up to this share of the pictures are left out with a notice. More point to a fault of the whole set."""

# Where a picture is listed twice, scoring has it, so that no score is of a picture that was trained on.
_PRECEDENCE: tuple[Part | None, ...] = (None, "train", "test", "val")


def read_dataset(path: Path, classes: tuple[str, ...] = (), *, split: bool = True) -> Dataset:
    """COCO, YOLO or VOC labels with their pictures' paths, checked against the pictures' headers.

    A set without a split of its own is given one, the same whatever `classes` are picked. With `split` off,
    all of its pictures are in `train`, and `val` is empty.
    """
    listing = _read_labels(path)
    names = _distinct(listing.classes)
    picked = _pick(names, classes)
    parts = _fitted_parts(listing, names, path)
    train, val = _own_split(parts, listing.notices)
    if split and not val:
        train, val = _made_split(train, listing.notices)
    dataset = _with_classes(Dataset(names, tuple(train), tuple(val)), picked)
    if not classes_in((*dataset.train, *dataset.val)):
        cause = f"it has no box of {some_of(dataset.classes)}" if classes else "it has no usable box"
        raise SourceError(f"Cannot use {path}: {cause}.")
    return replace(dataset, notices=(*listing.notices, *_one_sided_classes(dataset)))


def _read_labels(given: Path) -> Listing:
    if not given.exists():
        raise SourceError(f"Cannot read {given}: no such file or folder.")
    path = Path(os.path.normpath(given.absolute()))
    chosen, suffix = (None, "") if path.is_dir() else (path, path.suffix.lower())
    if chosen and suffix not in (".json", ".xml", ".txt", ".names", ".data", ".labels", *YAML_SUFFIXES):
        hint = "unpack it first" if suffix == ".zip" else "give the set's folder, or its COCO, YOLO or VOC label file"
        raise SourceError(f"Cannot read {given} as a data set: {hint}.")
    if suffix in YAML_SUFFIXES:
        description = read_description(path)
        listing = read_yolo(Files(description.root), description) if description else None
    else:
        folder = path.parent if chosen else path
        files = Files(folder.parent if folder.name.casefold() in PLAIN_FOLDERS and _is_half(folder) else folder)
        listing = _recognise(files, chosen)
    if listing is None:
        raise SourceError(f"Cannot read {given}: it holds no COCO, YOLO or Pascal VOC labels.")
    return listing


def _is_half(folder: Path) -> bool:
    """Whether a folder such as `labels` has its other half, such as `images`, beside it and not inside."""
    files = Files(folder)
    return not (files.pictures and files.ending_in(".json", ".xml", ".txt"))


def _recognise(files: Files, chosen: Path | None) -> Listing | None:
    suffix = chosen.suffix.lower() if chosen else None
    if suffix == ".json":
        return read_coco(files, chosen)
    if suffix == ".xml":
        return read_voc(files)
    if listing := None if chosen else read_coco(files) or read_voc(files):
        return listing
    description = find_description(files)
    if description and not description.root.is_relative_to(files.root):
        files = Files(description.root)
    return read_yolo(files, description)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Names that differ only in case are one class."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return tuple(first.values())


def _pick(names: tuple[str, ...], asked: tuple[str, ...]) -> list[int]:
    places = {name.casefold(): place for place, name in enumerate(names)}
    words = [word.strip().casefold() for word in asked]
    if not names or not words or ("all" in words and "all" not in places):
        return list(range(len(names)))
    for word, typed in zip(words, asked, strict=True):
        if word not in places:
            raise unknown_name("class", typed, names)
    return sorted({places[word] for word in words})


def _fitted_parts(listing: Listing, names: tuple[str, ...], path: Path) -> dict[Part | None, list[LabelledPicture]]:
    places = {name.casefold(): place for place, name in enumerate(names)}
    fitter = Fitter({name: places[name.casefold()] for name in listing.classes})
    parts: dict[Part | None, list[LabelledPicture]] = {part: [] for part in _PRECEDENCE}
    for entry in _each_picture_once(listing):
        try:
            parts[entry.part].append(fitter.fit(entry))
        except ValueError as error:
            listing.faults.append(f"{entry.picture.name} {error}")
    faults, usable = listing.faults, sum(map(len, parts.values()))
    if len(faults) > TOLERATED_FAULTS * (usable + len(faults)):
        raise SourceError(f"Cannot use {path}: {some_of(faults, '; ')}.")
    listing.notices += [f"Left out, since {fault}." for fault in faults] + fitter.notices
    return parts


def _each_picture_once(listing: Listing) -> list[Entry]:
    entries: dict[Path, Entry] = {}
    conflicts, on_both_sides = {}, []
    for entry in sorted(listing.entries, key=lambda entry: _PRECEDENCE.index(entry.part)):
        if earlier := entries.get(entry.picture):
            if earlier.part == entry.part and sorted(earlier.labels) != sorted(entry.labels):
                conflicts[entry.picture] = f"{entry.picture.name} is labelled twice, with different boxes"
            elif earlier.part == "train" != entry.part:
                on_both_sides.append(entry.picture.name)
        entries[entry.picture] = entry
    listing.faults += conflicts.values()
    if on_both_sides and any(entry.part == "train" for entry in entries.values()):
        listing.notices.append(f"Pictures listed for both training and scoring only score: {some_of(on_both_sides)}.")
    return [entry for picture, entry in entries.items() if picture not in conflicts]


def _own_split(
    parts: dict[Part | None, list[LabelledPicture]], notices: list[str]
) -> tuple[list[LabelledPicture], list[LabelledPicture]]:
    train, val = in_order(parts["train"] + parts[None]), in_order(parts["val"] or parts["test"])
    if parts["val"] and parts["test"]:
        notices.append(f"The test part ({len(parts['test']):,} pictures) is not used; the validation part is.")
    return (train, val) if train else (val, [])


def _made_split(
    pictures: list[LabelledPicture], notices: list[str]
) -> tuple[list[LabelledPicture], list[LabelledPicture]]:
    train, val = split_pictures(pictures)
    if not val:
        notices.append("There are too few labelled pictures to set any aside, so scores are of those trained on.")
        return train, train
    notices.append(
        f"The set has no split, so {len(val):,} of its {len(pictures):,} pictures are set aside to score on."
    )
    return train, val


def _with_classes(dataset: Dataset, picked: list[int]) -> Dataset:
    """Pictures stay, since those without the picked classes show what to pass over."""
    if len(picked) == len(dataset.classes):
        return dataset
    renumbered = np.full(len(dataset.classes), -1)
    renumbered[picked] = range(len(picked))

    def narrowed(picture: LabelledPicture) -> LabelledPicture:
        indices = renumbered[picture.classes]
        kept = indices >= 0
        boxes, is_crowd, areas = picture.boxes[kept], picture.is_crowd[kept], picture.areas[kept]
        return replace(picture, boxes=boxes, classes=indices[kept], is_crowd=is_crowd, areas=areas)

    names = tuple(dataset.classes[index] for index in picked)
    return Dataset(names, tuple(map(narrowed, dataset.train)), tuple(map(narrowed, dataset.val)))


def _one_sided_classes(dataset: Dataset) -> list[str]:
    train, val = classes_in(dataset.train), classes_in(dataset.val)
    lacking = {"train": val - train, "score": train - val if dataset.val else set()}
    return [
        f"There is no object to {work} on for: {some_of([dataset.classes[index] for index in sorted(indices)])}."
        for work, indices in lacking.items()
        if indices
    ]
