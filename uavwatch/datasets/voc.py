"""Pascal VOC: an XML file for each picture."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from uavwatch.core.errors import SourceError
from uavwatch.core.reading import reading
from uavwatch.datasets.files import Files, PictureNotFoundError
from uavwatch.datasets.listing import MAX_LABEL_BYTES, Entry, Label, Listing, some_of, tidy_name
from uavwatch.datasets.parts import keep_members, members_in, unlabelled_neighbours

_CORNERS = ("xmin", "ymin", "xmax", "ymax")


@dataclass(frozen=True, slots=True)
class _Sheet:
    entry: Entry
    is_from_roboflow: bool
    counts_from_zero: bool


def read_voc(files: Files) -> Listing | None:
    """None if the folder has no VOC labels."""
    listing, sheets, labelled, broken = Listing(), [], set(), None
    for path in files.ending_in(".xml"):
        try:
            root = _parse(path)
        except SourceError as error:
            broken = broken or error
            continue
        if root.tag != "annotation":
            continue
        try:
            labelled.add(picture := _picture(root, path, files))
            sheets.append(_sheet(root, picture, files))
        except PictureNotFoundError as error:
            listing.faults.append(str(error))
        except ValueError as error:
            listing.faults.append(f"{files.shown(path)} has {error}")
    if broken and (sheets or not files.ending_in(".txt")):
        raise broken
    if not (sheets or listing.faults):
        return None
    listing.entries = _from_zero(sheets)
    listing.classes = sorted({label.name for entry in listing.entries for label in entry.labels}, key=str.casefold)
    faulty = labelled - {entry.picture for entry in listing.entries}
    lists = [path for path in files.ending_in(".txt") if path.parent.name.casefold() in ("main", "imagesets")]
    if members := members_in(lists, files, listing):
        keep_members(listing, [member for member in members if member[0] not in faulty], files)
    elif bare := [files.shown(picture) for picture in unlabelled_neighbours(labelled, files)]:
        listing.notices.append(f"Pictures without an XML file are left out: {some_of(bare)}.")
    return listing


def _parse(path: Path) -> Element:
    try:
        with reading(path, MAX_LABEL_BYTES):
            root = ElementTree.fromstring(path.read_bytes().lstrip())
    except DefusedXmlException as error:
        raise SourceError(f"Cannot read {path}: it declares XML entities, which are not allowed.") from error
    except ParseError as error:
        raise SourceError(f"Cannot read {path}: it is not valid XML ({error}).") from error
    except (LookupError, ValueError) as error:
        raise SourceError(f"Cannot read {path}: its encoding is not supported; save it as UTF-8.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].casefold()
    return root


def _picture(root: Element, path: Path, files: Files) -> Path:
    """By the label file's own name first, since the name inside goes stale when files are renamed."""
    inner, part = Path(root.findtext("filename") or "").suffix, files.part_of(path)
    try:
        return files.find(path.stem + inner, path, part)
    except PictureNotFoundError:
        try:
            return files.find(path.stem, path, part)
        except PictureNotFoundError:
            return files.find(root.findtext("filename") or path.stem, path, part)


def _sheet(root: Element, picture: Path, files: Files) -> _Sheet:
    labels, has_decimals = [], False
    for thing in root.findall("object"):
        name, corners = tidy_name(thing.findtext("name") or ""), thing.find("bndbox")
        if not name or corners is None:
            raise ValueError("an object without a name or a bndbox")
        texts = [(corners.findtext(corner) or "").replace(",", ".") for corner in _CORNERS]
        has_decimals |= "." in "".join(texts)
        try:
            left, top, right, bottom = map(float, texts)
        except ValueError:
            raise ValueError("a bndbox whose xmin, ymin, xmax and ymax are not all numbers") from None
        is_difficult = (thing.findtext("difficult") or "").strip().casefold() in ("1", "true")
        labels.append(Label(name, (left, top, right, bottom), is_difficult))
    try:
        size = float(root.findtext("size/width", "")), float(root.findtext("size/height", ""))
    except ValueError:
        size = None
    return _Sheet(
        Entry(picture, labels, files.part_of(picture), size),
        "roboflow" in root.findtext("source/database", "").casefold(),
        has_decimals or root.findtext("owner/name") == "Label Studio" or any(0 in label.box[:2] for label in labels),
    )


def _from_zero(sheets: list[_Sheet]) -> list[Entry]:
    """VOC numbers pixels from 1 and includes the last. Roboflow adds 1 to all; CVAT and Label Studio add nothing."""
    counts_from_zero = any(sheet.counts_from_zero and not sheet.is_from_roboflow for sheet in sheets)
    for sheet in sheets:
        near, far = (1, 1) if sheet.is_from_roboflow else (0, 0) if counts_from_zero else (1, 0)
        for place, label in enumerate(sheet.entry.labels):
            left, top, right, bottom = label.box
            sheet.entry.labels[place] = label._replace(box=(left - near, top - near, right - far, bottom - far))
    return [sheet.entry for sheet in sheets]
