"""COCO JSON: one file of pictures, categories and boxes for a set, or for each of its parts."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from uavwatch.core.errors import SourceError
from uavwatch.core.reading import MEGABYTE, read_json
from uavwatch.datasets.files import Files, PictureNotFoundError
from uavwatch.datasets.listing import Entry, Label, Listing, part_named, tidy_name

MAX_JSON_BYTES = 500 * MEGABYTE

Json = dict[str, Any]


def read_coco(files: Files, chosen: Path | None = None) -> Listing | None:
    """The labels in the chosen file, or in all of the folder's. None if there is no COCO file."""
    paths = [chosen] if chosen else files.ending_in(".json")
    # COCO and CVAT keep captions and key points of the same pictures beside the boxes.
    paths = [path for path in paths if path.name.casefold().startswith("instances")] or paths
    listing, is_coco, broken = Listing(), False, None
    for path in paths:
        try:
            document = read_json(path, MAX_JSON_BYTES)
        except SourceError as error:
            broken = broken or error
            continue
        if isinstance(document, dict) and "images" in document and document.keys() & {"annotations", "categories"}:
            is_coco = True
            try:
                _add(listing, document, path, files)
            except KeyError as error:
                raise SourceError(f"Cannot read {path}: a picture, category or annotation has no {error}.") from error
            except (TypeError, AttributeError) as error:
                cause = "its images, categories and annotations are not lists of records"
                raise SourceError(f"Cannot read {path}: {cause}.") from error
    if broken and (is_coco or chosen or not files.ending_in(".txt", ".xml")):
        raise broken
    return listing if is_coco else None


def _add(listing: Listing, document: Json, path: Path, files: Files) -> None:
    annotations = document.get("annotations") or []
    names = _class_names(document.get("categories") or [], {_id(each["category_id"]) for each in annotations}, path)
    listing.classes += names.values()
    by_picture = defaultdict(list)
    for annotation in annotations:
        by_picture[_id(annotation["image_id"])].append(annotation)
    part, seen = part_named(path.stem) or files.part_of(path), set()
    for image in document["images"]:
        name, number = str(image["file_name"]), _id(image["id"])
        if number in seen:
            raise SourceError(f"Cannot read {path}: two pictures have the id {number}, and one is {name}.")
        seen.add(number)
        try:
            labels = [_label(annotation, names) for annotation in by_picture.pop(number, ())]
            listing.entries.append(Entry(files.find(name, path, part), labels, part, _size(image)))
        except PictureNotFoundError as error:
            listing.faults.append(str(error))
        except ValueError as error:
            listing.faults.append(f"{name} has {error}")
    listing.faults += [f"{files.shown(path)} has boxes for the id {each}, which no picture has" for each in by_picture]


def _id(value: Any) -> str:
    """Converters write one and the same id as 1, 1.0 and "1"."""
    return str(value).strip().removesuffix(".0")


def _class_names(categories: list[Json], used: set[str], path: Path) -> dict[str, str]:
    # Roboflow adds the project itself as a category, and makes it the parent of the real ones.
    parents = {each.get("supercategory") for each in categories if each.get("supercategory") != each["name"]}
    names: dict[str, str] = {}
    for category in categories:
        number, name = _id(category["id"]), tidy_name(category["name"])
        if category["name"] is None or not name:
            raise SourceError(f"Cannot read {path}: the category {number} has no name.")
        if (number in used or category["name"] not in parents) and names.setdefault(number, name) != name:
            raise SourceError(f"Cannot read {path}: '{names[number]}' and '{name}' both have the id {number}.")
    return names


def _size(image: Json) -> tuple[float, float] | None:
    try:
        return float(image["width"]), float(image["height"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _label(annotation: Json, names: Mapping[str, str]) -> Label:
    if (name := names.get(category := _id(annotation["category_id"]))) is None:
        raise ValueError(f"a box of the category {category}, which is not listed")
    is_crowd = _id(annotation.get("iscrowd")).casefold() in ("1", "true")
    try:
        return Label(name, _box(annotation), is_crowd, float(annotation.get("area") or 0))
    except (TypeError, ValueError, OverflowError):
        raise ValueError("an annotation whose bbox is not four numbers, or whose area is not one") from None


def _box(annotation: Json) -> tuple[float, float, float, float]:
    if annotation.get("bbox"):
        left, top, width, height = map(float, annotation["bbox"])
        return left, top, left + width, top + height
    outline = [float(value) for polygon in annotation.get("segmentation") or () for value in polygon]
    return min(outline[::2]), min(outline[1::2]), max(outline[::2]), max(outline[1::2])
