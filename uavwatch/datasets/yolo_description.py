"""The data.yaml of a YOLO set: its class names, and where its parts are."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from uavwatch.core.errors import SourceError
from uavwatch.core.yaml_text import read_yaml
from uavwatch.datasets.files import Files
from uavwatch.datasets.listing import Part, some_of, tidy_name
from uavwatch.datasets.parts import LIST_PARTS

YAML_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Description:
    path: Path
    names: dict[int, str]
    places: list[tuple[Path, Part | None]]
    """Folders of pictures, and lists of them."""
    absent: list[str]
    """The places to train or score on that do not exist."""
    has_key_points: bool

    @property
    def root(self) -> Path:
        """The folder that holds its pictures and their labels."""
        if all(place.is_relative_to(self.path.parent) for place, _ in self.places):
            return self.path.parent
        return Path(os.path.commonpath([_above_images(place) for place, _ in self.places]))


def find_description(files: Files) -> Description | None:
    found = [each for path in files.ending_in(*YAML_SUFFIXES) if (each := read_description(path))]
    nearest = [each for each in found if each.path.parent == files.root] or found
    chosen = [each for each in nearest if each.path.stem.casefold() == "data"] or nearest
    if len(chosen) > 1:
        names = some_of([files.shown(each.path) for each in chosen])
        raise SourceError(f"Cannot read {files.root}: several files describe a set ({names}); give one of them.")
    return next(iter(chosen), None)


def read_description(path: Path) -> Description | None:
    """None for YAML that is about something else."""
    document = read_yaml(path, SourceError)
    values = {str(key).casefold(): each for key, each in document.items()} if isinstance(document, dict) else {}
    if "names" not in values:
        return None
    places, absent = [], []
    for key, part in LIST_PARTS.items():
        given = values.get(key) or []
        for name in map(str, given if isinstance(given, list) else [given]):
            if place := _locate(name, str(values.get("path") or "."), path.parent):
                places.append((place, part))
            elif part != "test":
                absent.append(name)
    return Description(path, _names(values["names"], path), places, absent, "kpt_shape" in values)


def _names(given: Any, path: Path) -> dict[int, str]:
    names = dict(enumerate(given)) if isinstance(given, list) else given
    if not (isinstance(names, dict) and names and all(str(number).isdecimal() for number in names)):
        raise SourceError(f"Cannot read {path}: 'names' must be a list of names, or 'number: name' lines.")
    for number, name in names.items():
        if type(name) not in (str, int, float):
            raise SourceError(f"Cannot read {path}: the name of class {number} is not text; put quotes around it.")
    return dict(sorted((int(number), tidy_name(name)) for number, name in names.items()))


def _locate(name: str, base: str, folder: Path) -> Path | None:
    """Beside the description if it can be, since its paths are often another machine's, or Roboflow's `../train`."""
    name, base = name.strip().replace("\\", "/"), base.strip().replace("\\", "/")
    steps = [step for step in name.split("/") if step.strip(".")]
    as_written = [folder / base / name, folder / name]
    endings = [folder.joinpath(*steps[start:]) for start in range(len(steps))]
    places = (Path(os.path.normpath(place)) for place in (*endings[:1], *as_written, *endings[1:]))
    return next(filter(os.path.exists, places), None)


def _above_images(place: Path) -> Path:
    folder = place if place.is_dir() else place.parent
    return next((each.parent for each in (folder, *folder.parents) if each.name.casefold() == "images"), folder)
