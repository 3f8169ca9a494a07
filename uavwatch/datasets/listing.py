"""Labels as their files give them, before they are held against the pictures."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from uavwatch.core.reading import MEGABYTE, reading

Part = Literal["train", "val", "test"]

MAX_LABEL_BYTES = 10 * MEGABYTE
"""For any file but COCO's, which holds a whole set."""
_MOST_NAMED = 5
_PARTS: dict[str, Part] = {
    **dict.fromkeys(("train", "training", "trainval"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_FILLER_WORDS = frozenset({"data", "set", "images", "labels", "annotation", "annotations", "coco"})


class Label(NamedTuple):
    name: str
    box: tuple[float, float, float, float]
    is_crowd: bool = False
    area: float = 0.0
    """0 where the file gives none."""


@dataclass(slots=True)
class Entry:
    picture: Path
    labels: list[Label]
    part: Part | None = None
    size: tuple[float, float] | None = None
    """The width and height that the labels claim for the picture."""
    in_shares: bool = False
    """Whether the boxes are shares of the picture, and not pixels."""


@dataclass
class Listing:
    classes: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """A clause for each picture that cannot be used, which names it and the cause."""
    notices: list[str] = field(default_factory=list)


def part_named(name: str) -> Part | None:
    """The part that a name such as `valid`, `obj_train_data` or `instances_val2017` stands for."""
    words = [word for word in re.findall("[a-z]+", name.casefold()) if word not in _FILLER_WORDS]
    return _PARTS.get(words[-1]) if words else None


def some_of(names: Sequence[object], separator: str = ", ") -> str:
    rest = len(names) - _MOST_NAMED
    return separator.join(map(str, names[:_MOST_NAMED])) + (f"{separator}and {rest:,} more" if rest > 0 else "")


def text_lines(path: Path) -> list[str]:
    """The lines of a list of names, less empty ones and comments."""
    with reading(path, MAX_LABEL_BYTES):
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [name for line in lines if (name := line.strip().strip('"')) and not name.startswith("# ")]


def tidy_name(name: object) -> str:
    """A class name without stray spaces or control characters, and with one spelling of its accents."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", unicodedata.normalize("NFC", str(name))).split())
