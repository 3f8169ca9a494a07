"""What is known of a model without loading it."""

import json
from dataclasses import dataclass
from pathlib import Path

from uavwatch.core.classes import ANIMAL, KINDS, MOTION
from uavwatch.core.errors import ModelError, unknown_name

_GROUPS = {
    "people": KINDS["people"],
    "vehicles": KINDS["cycles"] + KINDS["vehicles"],
    "animals": KINDS["animals"],
}
_COCO_CLASS_COUNT = 80
# These score "no object" as one more class, so their scores crowd near 1.
_SOFTMAX_TYPES = {"detr", "yolos", "table-transformer"}
_IMAGENET_MEAN, _IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


@dataclass(frozen=True)
class ModelCard:
    architecture: str
    classes: tuple[str, ...]
    """Names by class index."""
    input_size: tuple[int, int] | None
    """Width and height, or None for a model that takes any size."""
    mean: tuple[float, ...]
    deviation: tuple[float, ...]

    @property
    def uses_softmax(self) -> bool:
        return self.architecture in _SOFTMAX_TYPES

    @property
    def score_thresholds(self) -> tuple[float, float]:
        """The scores at which a box is worth keeping, and sure."""
        return (0.6, 0.97) if self.uses_softmax else (0.25, 0.55)

    def select_classes(self, asked: tuple[str, ...]) -> frozenset[str]:
        """The model's classes that the names and groups in `asked` stand for."""
        known = {name for name in self.classes if name != "N/A"}
        meanings = {group: known.intersection(names) for group, names in _GROUPS.items()}
        if not asked:
            everyday = len(known) >= _COCO_CLASS_COUNT and all(meanings.values())
            asked = (*_GROUPS, MOTION) if everyday else ("all",)
        meanings |= {"all": known | {MOTION}, MOTION: {MOTION}, ANIMAL: meanings["animals"]}
        meanings |= {name.casefold(): {name} for name in known}
        valid = {word: names for word, names in meanings.items() if names}
        for word in asked:
            if word.casefold() not in valid:
                raise unknown_name("class", word, valid)
        return frozenset().union(*(valid[word.casefold()] for word in asked))


def read_card(folder: Path) -> ModelCard:
    """From the two description files of a transformers model."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        processor = json.loads((folder / "preprocessor_config.json").read_bytes())
        names = {int(index): str(name) for index, name in config["id2label"].items()}
        size = processor.get("size")
        normalises = processor.get("do_normalize", True)
        return ModelCard(
            architecture=config["model_type"],
            classes=tuple(names.get(index, "N/A") for index in range(len(names))),
            input_size=(size["width"], size["height"]) if isinstance(size, dict) and size.get("width") else None,
            mean=tuple(processor.get("image_mean", _IMAGENET_MEAN)) if normalises else (0, 0, 0),
            deviation=tuple(processor.get("image_std", _IMAGENET_DEVIATION)) if normalises else (1, 1, 1),
        )
    except OSError as error:
        missing = Path(error.filename).name
        raise ModelError(f"Cannot use the model in {folder}: it has no readable {missing}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"Cannot use the model in {folder}: its files do not describe a detector.") from error
